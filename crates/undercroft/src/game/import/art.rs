//! Keeps the art of imported rooms and floors, with one list of tilesets for the whole game.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use crate::game::Terrain;
use crate::geom::{Grid, Pos, Size};
use crate::maps::{ArtLayer, Editor, Layer, LayerTile, Object, ObjectLayer, Tileset};

/// Into how many steps a tile is cut for the pictures of objects. Each offset costs a layer.
const STEPS_IN_A_TILE: f64 = 4.0;

/// The art of one room or floor, with positions in its picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    /// The size of the picture. Art may hang over its edge.
    pub size: Size,
    pub layers: Vec<ArtLayer>,
    /// The terrain that a room's art shows, which is from before any socket was dug.
    pub drawn: Grid<Terrain>,
    /// The tiles of its sockets and of the ways dug to them, each with the floor behind it, whose art
    /// it takes if it was drawn shut and is open.
    pub doorways: BTreeMap<Pos, Pos>,
}

/// The pictures of a layer's objects, as a layer of tiles. `is_art` says which objects to show; those
/// that are turned or stretched cannot be.
pub(super) fn pictures(canvas: &Canvas, layer: &ObjectLayer, is_art: &[bool]) -> Option<Layer> {
    let cell = layer.look.cell;
    let split = |pixels: f64, cell: i32| {
        let step = (f64::from(cell) / STEPS_IN_A_TILE).floor().max(1.0);
        let index = ((pixels + step / 2.0) / f64::from(cell)).floor();
        let rest = ((pixels - index * f64::from(cell)) / step).round() * step;
        (index as i32, rest.max(0.0) as i16)
    };
    let picture = |object: &Object| {
        let Object { position, anchor, size, .. } = *object;
        let tile = object.tile.filter(|_| !object.hidden && object.degrees == 0.0)?;
        let (_, part) = canvas.tilesets[usize::from(tile.tileset)].picture(tile.id)?;
        let bottom = position[1] + (1.0 - anchor[1]) * size[1];
        let (x, right) = split(position[0] - anchor[0] * size[0], cell.width);
        let (y, down) = split(bottom - f64::from(cell.height), cell.height);
        let (at, nudge, flipped) = (Pos::new(x, y), [right, down], false);
        (size == [part.width, part.height].map(f64::from)).then_some(LayerTile {
            at,
            tile,
            nudge,
            opacity: u8::MAX,
            flipped,
        })
    };
    let shown = layer.objects.clone().filter(|&index| is_art[index]);
    let mut tiles: Vec<_> =
        shown.filter_map(|index| picture(&canvas.level.objects[index])).collect();
    tiles.sort_by_key(|tile| (tile.at.y, tile.nudge[1]));
    (!tiles.is_empty()).then(|| Layer {
        look: layer.look.blank(),
        groups: Vec::new(),
        class: String::new(),
        size: canvas.level.size,
        tiles,
        values: Vec::new(),
        value_names: Vec::new(),
    })
}

/// Lays a layer out on the canvas's grid, with `origin` for its top left. Tiles that are stacked,
/// nudged or faded each in their own way come out as several layers.
pub(super) fn flatten(canvas: &Canvas, layer: &Layer, origin: Pos) -> Vec<ArtLayer> {
    let (cell, own) = (canvas.cell, layer.look.cell);
    let mut sheets: Vec<ArtLayer> = Vec::new();
    let mut by_look: FxHashMap<(Pos, u8), Vec<usize>> = FxHashMap::default();
    let mut first_free: FxHashMap<Pos, usize> = FxHashMap::default();
    for placed in &layer.tiles {
        let tileset = &canvas.tilesets[usize::from(placed.tile.tileset)];
        if !tileset.has(placed.tile.id) {
            continue;
        }
        let split = |index: i32, own: i32, nudge: i16, cell: i32| {
            let pixel = i64::from(index) * i64::from(own) + i64::from(nudge);
            (
                pixel.div_euclid(cell.into()).clamp(-1 << 28, 1 << 28) as i32,
                pixel.rem_euclid(cell.into()) as i32,
            )
        };
        let (x, right) = split(placed.at.x, own.width, placed.nudge[0], cell.width);
        let (y, down) = split(placed.at.y, own.height, placed.nudge[1], cell.height);
        // LDtk hangs a tile from its top left, and Tiled stands it on its bottom left.
        let drop = match canvas.level.editor {
            Editor::Tiled => 0,
            Editor::Ldtk => tileset.tile_size.height - cell.height,
        };
        let at = Pos::new(x, y) - origin;
        let offset = layer.look.offset + Pos::new(right, down + drop);
        let opacity = (u32::from(layer.look.opacity) * u32::from(placed.opacity) / 255) as u8;
        let (alike, free) =
            (by_look.entry((offset, opacity)).or_default(), first_free.entry(at).or_default());
        let index =
            alike.get(alike.partition_point(|index| index < free)).copied().unwrap_or_else(|| {
                sheets.push(ArtLayer { cell, offset, opacity, ..layer.look.blank() });
                alike.push(sheets.len() - 1);
                sheets.len() - 1
            });
        sheets[index].tiles.push((at, placed.tile));
        *free = index + 1;
    }
    if sheets.is_empty() {
        // An empty layer still says where it lies among the others.
        sheets.push(ArtLayer { cell, ..layer.look.blank() });
    }
    sheets.iter_mut().for_each(|sheet| sheet.tiles.sort_by_key(|&(at, _)| at));
    sheets
}

/// The tilesets of a game, each once however many maps name it.
#[derive(Debug, Default)]
pub(super) struct Shelf {
    tilesets: Vec<Tileset>,
    used: Vec<BTreeSet<u32>>,
}

impl Shelf {
    /// Renumbers the tilesets in `layers` from those of their file to the game's. `known` remembers
    /// that for the file's other levels.
    pub fn adopt(
        &mut self,
        layers: &mut [ArtLayer],
        of_file: &[Tileset],
        known: &mut BTreeMap<u16, u16>,
    ) {
        for (_, tile) in layers.iter_mut().flat_map(|layer| &mut layer.tiles) {
            let own = &of_file[usize::from(tile.tileset)];
            tile.tileset = *known.entry(tile.tileset).or_insert_with(|| self.index_of(own));
            self.used[usize::from(tile.tileset)].insert(tile.id);
        }
    }

    fn index_of(&mut self, tileset: &Tileset) -> u16 {
        let index = self.tilesets.iter().position(|known| known == tileset).unwrap_or_else(|| {
            self.tilesets.push(tileset.clone());
            self.used.push(BTreeSet::new());
            self.tilesets.len() - 1
        });
        index as u16
    }

    pub fn len(&self) -> usize {
        self.tilesets.len()
    }

    /// The tilesets, with each collection cut down to the pictures that are shown.
    pub fn finish(mut self) -> Vec<Tileset> {
        for (tileset, used) in
            self.tilesets.iter_mut().zip(self.used).filter(|pair| pair.0.sheet.is_none())
        {
            let frames =
                used.iter().filter_map(|id| tileset.tiles.get(id)).flat_map(|tile| &tile.animation);
            let frames: BTreeSet<_> = frames.map(|&(id, _)| id).collect();
            tileset.tiles.retain(|id, _| used.contains(id) || frames.contains(id));
            for (_, tile) in tileset.tiles.iter_mut().filter(|(id, _)| !used.contains(id)) {
                tile.animation.clear();
            }
            for set in &mut tileset.terrain_sets {
                set.tiles.retain(|(id, _)| tileset.tiles.contains_key(id));
            }
        }
        self.tilesets
    }
}
