//! What a map file holds, in one form for both editors.
//!
//! Invariant: groups and object templates are resolved, layers run from the bottom up, and every
//! tile belongs to one of the file's tilesets.

use std::ops::Range;

use serde_json::Value;

use super::art::{ArtLayer, ArtTile};
use super::kind::Kinds;
use super::place::{MapError, Place};
use super::tileset::Tileset;
use crate::geom::{Pos, Size};

/// Custom properties or fields, by name.
pub type Properties = serde_json::Map<String, Value>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Editor {
    #[default]
    Tiled,
    Ldtk,
}

/// A Tiled map, which is one level, or an LDtk project.
#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    pub editor: Editor,
    pub version: String,
    pub tilesets: Vec<Tileset>,
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub name: String,
    pub editor: Editor,
    pub world: Option<String>,
    pub class: String,
    /// In cells. An infinite map's content takes no notice of it.
    pub size: Size,
    /// LDtk alone gives this.
    pub pixels: Size,
    /// The pixels of one cell.
    pub cell: Size,
    /// Tiled's word for the shape of the grid.
    pub projection: String,
    pub infinite: bool,
    pub properties: Properties,
    pub kinds: Kinds,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    /// Tiled alone gives these.
    pub object_layers: Vec<ObjectLayer>,
    /// What is left out of its art.
    pub warnings: Vec<MapError>,
    pub place: Place,
}

impl Level {
    pub fn is_blank(&self) -> bool {
        self.objects.is_empty()
            && self.layers.iter().all(|layer| layer.tiles.is_empty() && layer.values.is_empty())
    }
}

/// A layer of tiles, of IntGrid values, or of both.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The layer's name and looks, without its tiles.
    pub look: ArtLayer,
    /// The groups round it, outermost first.
    pub groups: Vec<String>,
    /// Tiled's class, or LDtk's type of layer.
    pub class: String,
    pub size: Size,
    /// The point that a tile of another size has in common with its cell, as fractions of both.
    pub pivot: [f64; 2],
    /// In drawing order; LDtk may stack several in a cell.
    pub tiles: Vec<LayerTile>,
    /// The IntGrid values other than 0.
    pub values: Vec<(Pos, u32)>,
    pub value_names: Vec<(u32, String)>,
}

/// How some of a level's objects are shown.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectLayer {
    /// Without its offset, which is part of the objects' positions.
    pub look: ArtLayer,
    /// Whether they are drawn as they are listed, and not from north to south.
    pub is_in_file_order: bool,
    /// How many layers of tiles lie under it.
    pub height: usize,
    pub objects: Range<usize>,
    /// In an image layer, which has no objects: its picture, cut into tiles that are no terrain.
    pub picture: Option<Layer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerTile {
    pub at: Pos,
    pub tile: ArtTile,
    /// Pixels by which an LDtk rule moved it from its cell.
    pub nudge: [i16; 2],
    pub opacity: u8,
    /// Whether any flip flag is set, the one for hexagons included.
    pub flipped: bool,
}

/// A Tiled object or an LDtk entity. Lengths are in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// What other objects' properties call it.
    pub id: String,
    pub name: String,
    pub class: String,
    pub layer: String,
    /// The point that it turns about.
    pub position: [f64; 2],
    /// Where that point lies within it, as fractions of its size from its top left.
    pub anchor: [f64; 2],
    pub size: [f64; 2],
    /// Clockwise.
    pub degrees: f64,
    pub outline: Outline,
    pub tile: Option<ArtTile>,
    pub hidden: bool,
    /// 0 is opaque.
    pub transparency: u8,
    /// The pixels of the cells that its points count in, unless those are the level's.
    pub grid: Option<Size>,
    /// Whether something in another level points at it.
    pub is_wanted_elsewhere: bool,
    pub properties: Properties,
    pub kinds: Kinds,
    pub place: Place,
}

impl Object {
    /// Its class or, failing that, its name.
    pub fn label(&self) -> &str {
        if self.class.is_empty() { &self.name } else { &self.class }
    }

    /// Stretches its place and its outline, across and down.
    pub fn scale(&mut self, factor: [f64; 2]) {
        let corners = match &mut self.outline {
            Outline::Polygon(corners) | Outline::Polyline(corners) => corners.as_mut_slice(),
            _ => &mut [],
        };
        for [x, y] in corners.iter_mut().chain([&mut self.position, &mut self.size]) {
            (*x, *y) = (*x * factor[0], *y * factor[1]);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// An LDtk entity, which has a size whether or not that means anything.
    Entity,
    Text(String),
    /// Corners, measured from the object's position.
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
}

/// In properties, the one key of a value that points at another object.
pub const REFERENCE: &str = "$ref";
/// In a marker's data, the key that such values point at.
pub const IDENTITY: &str = "$id";

pub fn reference(id: &str) -> Value {
    serde_json::json!({ REFERENCE: id })
}

/// The id that `value` points at, if it is a reference and nothing more.
pub fn referent(value: &Value) -> Option<&str> {
    value.as_object().filter(|members| members.len() == 1)?.get(REFERENCE)?.as_str()
}

/// Replaces each reference in `value` for whose id `replacement` has something.
pub fn replace_references(value: &mut Value, replacement: &dyn Fn(&str) -> Option<Value>) {
    match referent(value).and_then(replacement) {
        Some(new) => *value = new,
        None => match value {
            Value::Array(list) => {
                list.iter_mut().for_each(|entry| replace_references(entry, replacement))
            }
            Value::Object(members) => {
                members.values_mut().for_each(|member| replace_references(member, replacement))
            }
            _ => {}
        },
    }
}

/// Every id that `value` points at, however deep.
pub fn referents(value: &Value) -> Vec<&str> {
    let (mut pending, mut ids) = (vec![value], Vec::new());
    while let Some(value) = pending.pop() {
        ids.extend(referent(value));
        pending.extend(value.as_array().into_iter().flatten());
        pending.extend(value.as_object().into_iter().flat_map(Properties::values));
    }
    ids
}

/// An opacity from 0 to 1, which is 1 unless given, as a byte.
pub fn opacity(fraction: Option<f64>) -> u8 {
    (fraction.unwrap_or(1.0) * 255.0).round() as u8
}

/// The alpha, red, green and blue of `rrggbb`, `#rrggbb` or `#aarrggbb`.
pub fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = Some(text.trim_start_matches('#')).filter(|it| [6, 8].contains(&it.len()))?;
    let opaque = if digits.len() == 6 { 0xFF00_0000 } else { 0 };
    Some((u32::from_str_radix(digits, 16).ok()? | opaque).to_be_bytes())
}

/// `#rrggbb`.
pub fn hex_colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A path without its folders.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A path without its folders and its ending.
pub fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
