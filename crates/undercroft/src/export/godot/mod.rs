//! Writes floors as scenes for Godot 4.3 and later.
//!
//! Invariant: users' text appears only inside quotes, and every resource is declared before use.

mod tile_set;

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::File;
use super::tilemap::features::{self, Feature, GROUPS, rounded};
use super::tilemap::{Tilemap, add_images};
use crate::dungeon::{Dungeon, FloorView};
use crate::geom::{Pos, Shape};
use crate::maps::{ArtLayer, ArtTile};
use tile_set::Atlases;

const MIRROR_X: u16 = 0x1000;
const MIRROR_Y: u16 = 0x2000;
const TRANSPOSE: u16 = 0x4000;

pub(super) fn files(dungeon: &Dungeon, floors: &[FloorView]) -> Vec<File> {
    let mut files = Vec::new();
    for floor in floors.iter().map(|floor| floor.model()) {
        let map = Tilemap::of(dungeon, floor);
        let atlases = Atlases::of(&map);
        let bytes = scene(&map, &atlases, &dungeon.seed().to_string()).into_bytes();
        files.push(File { name: format!("floor-{}.tscn", floor.number), bytes });
        add_images(&mut files, &atlases.textures);
    }
    files
}

/// Godot reads JSON's escapes, and its lists and objects too.
fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn vector([x, y]: [f64; 2]) -> String {
    format!("Vector2({}, {})", rounded(x), rounded(y))
}

fn scene(map: &Tilemap, atlases: &Atlases, seed: &str) -> String {
    let mut scene =
        Scene { map, atlases, shapes: Vec::new(), nodes: Vec::new(), paths: BTreeSet::new() };
    scene.nodes.push(format!("\n[node name=\"Floor{}\" type=\"Node2D\"]", map.number));
    // Nearest, so that pixels stay sharp.
    scene.set("texture_filter", 1);
    scene.set("metadata/floor", map.number);
    scene.set("metadata/seed", quoted(seed));
    for name in GROUPS.iter().chain([&&*map.terrain.name]) {
        scene.paths.insert(format!("./{name}"));
    }
    map.layers.iter().for_each(|layer| scene.add_art(layer));
    scene.open(&map.terrain.name, "TileMapLayer", ".");
    scene.set("visible", false);
    scene.set_tiles(&map.terrain.tiles);
    for group in GROUPS {
        scene.open(group, "Node2D", ".");
        let members = map.features.iter().zip(1..).filter(|(feature, _)| feature.group == group);
        members.for_each(|(feature, id)| scene.add_feature(feature, id));
    }
    let textures = atlases.textures.iter().enumerate().map(|(id, image)| {
        format!(
            "[ext_resource type=\"Texture2D\" path={} id=\"texture_{id}\"]\n",
            quoted(&image.path)
        )
    });
    let (textures, shapes) = (textures.collect::<String>(), scene.shapes.concat());
    format!(
        "[gd_scene format=4]\n\n{textures}{}{shapes}{}\n",
        atlases.resources,
        scene.nodes.join("\n")
    )
}

struct Scene<'a> {
    map: &'a Tilemap,
    atlases: &'a Atlases,
    /// The `sub_resource` sections of areas.
    shapes: Vec<String>,
    /// Lines.
    nodes: Vec<String>,
    /// The paths of the root's children, which must differ.
    paths: BTreeSet<String>,
}

/// `name` without the characters that Godot forbids in a node's name.
fn node_name(name: &str) -> String {
    name.replace(|c: char| c.is_control() || r#".:@/"%\"#.contains(c), "_")
}

impl Scene<'_> {
    fn open(&mut self, name: &str, kind: &str, parent: &str) {
        self.nodes.push(format!(
            "\n[node name={} type=\"{kind}\" parent={}]",
            quoted(name),
            quoted(parent)
        ));
    }

    fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        self.nodes.push(format!("{key} = {value}"));
    }

    /// Godot centres a tile on its cell, so tiles of each size get a node of their own, moved to
    /// where those tiles belong. The larger lie on top.
    fn add_art(&mut self, layer: &ArtLayer) {
        let mut by_shift: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(at, tile) in &layer.tiles {
            let (pixels, cell) = (self.map.tileset(tile).pixels(tile, layer.cell), layer.cell);
            let twice = Pos::new(
                pixels.x + pixels.right() - cell.width,
                pixels.y + pixels.bottom() - cell.height,
            );
            let key = (pixels.size().area(), twice + layer.offset + layer.offset);
            by_shift.entry(key).or_default().push((at, tile));
        }
        let base = if layer.name.is_empty() { "Layer".to_owned() } else { node_name(&layer.name) };
        for ((_, twice), tiles) in by_shift {
            let mut numbered =
                std::iter::once(base.clone()).chain((2..).map(|number| format!("{base} {number}")));
            let name =
                numbered.find(|name| self.paths.insert(format!("./{name}"))).unwrap_or_default();
            self.open(&name, "TileMapLayer", ".");
            if !layer.visible {
                self.set("visible", false);
            }
            let channels = layer.tint.into_iter().chain([layer.opacity]);
            if channels.clone().any(|channel| channel != u8::MAX) {
                let fractions: Vec<_> = channels
                    .map(|channel| rounded(f64::from(channel) / 255.0).to_string())
                    .collect();
                self.set("modulate", format!("Color({})", fractions.join(", ")));
            }
            if twice != Pos::default() {
                self.set(
                    "position",
                    vector([twice.x, twice.y].map(|twice| f64::from(twice) / 2.0)),
                );
            }
            self.set_tiles(&tiles);
            // The terrain layer alone collides, since it alone is sure to agree with the floor.
            self.set("collision_enabled", false);
            if name != *layer.name {
                self.set("metadata/name", quoted(&layer.name));
            }
        }
    }

    fn set_tiles(&mut self, tiles: &[(Pos, ArtTile)]) {
        let cell = |&(at, tile): &(Pos, ArtTile)| {
            let tileset = self.map.tileset(tile);
            let ([source, column, row], turn) =
                (self.atlases.locate(tileset, tile), tile.orientation);
            let flag = |set: bool, flag: u16| if set { flag } else { 0 };
            let flips = flag(turn.mirror_x, MIRROR_X)
                | flag(turn.mirror_y, MIRROR_Y)
                | flag(turn.transpose, TRANSPOSE);
            [at.x as u16, at.y as u16, source, column, row, flips]
        };
        let version = 0;
        let words = std::iter::once(version).chain(tiles.iter().flat_map(cell));
        let bytes: Vec<u8> = words.flat_map(u16::to_le_bytes).collect();
        if !tiles.is_empty() {
            self.set("tile_map_data", format!("PackedByteArray(\"{}\")", STANDARD.encode(bytes)));
        }
        self.set("tile_set", "SubResource(\"tile_set\")");
    }

    fn add_feature(&mut self, feature: &Feature, id: usize) {
        let label = if feature.name.is_empty() { feature.class } else { &feature.name };
        let name = format!("{}_{id}", node_name(label));
        let (tiles, is_area) = (feature.tiles, feature.class == "area");
        let (centre, size, turn) = feature.shape.map_or_else(
            || {
                let [x, y, width, height] =
                    [tiles.x, tiles.y, tiles.width, tiles.height].map(f64::from);
                ([x + width / 2.0, y + height / 2.0], [width, height], 0.0)
            },
            features::measures,
        );
        let cell = self.map.cell;
        let in_pixels = |[x, y]: [f64; 2]| [x * f64::from(cell.width), y * f64::from(cell.height)];
        self.open(&name, if is_area { "Area2D" } else { "Marker2D" }, feature.group);
        self.set("position", vector(in_pixels(centre)));
        if turn != 0.0 {
            self.set("rotation", rounded(turn));
        }
        self.set("metadata/id", id);
        self.set("metadata/class", quoted(feature.class));
        self.set("metadata/label", quoted(&feature.name));
        self.set(
            "metadata/tiles",
            format!("Rect2i({}, {}, {}, {})", tiles.x, tiles.y, tiles.width, tiles.height),
        );
        for (key, value) in &feature.properties {
            self.set(&format!("metadata/{key}"), value);
        }
        if !feature.data.is_null() {
            self.set("metadata/data", &feature.data);
        }
        if is_area {
            let (kind, measure) = match feature.shape {
                Some(Shape::Circle { .. }) => {
                    ("Circle", format!("radius = {}", rounded(in_pixels(size)[0] / 2.0)))
                }
                _ => ("Rectangle", format!("size = {}", vector(in_pixels(size)))),
            };
            self.shapes.push(format!(
                "\n[sub_resource type=\"{kind}Shape2D\" id=\"shape_{id}\"]\n{measure}\n"
            ));
            self.open("Shape", "CollisionShape2D", &format!("{}/{name}", feature.group));
            self.set("shape", format!("SubResource(\"shape_{id}\")"));
        }
    }
}
