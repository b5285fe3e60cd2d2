//! Keeps the art of imported rooms and floors, with one list of tilesets for the whole game.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use crate::game::Terrain;
use crate::geom::{Grid, Pos, Rect, Size};
use crate::maps::{ArtLayer, ArtTile, Editor, Layer, Tileset};

/// The art of one room or floor, with positions in its picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    /// The size of the picture. Art may hang over its edge.
    pub size: Size,
    pub layers: Vec<ArtLayer>,
    pub patches: Vec<Patch>,
}

/// A tile in a socket, whose art has to follow whether the socket is used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub at: Pos,
    /// The tile whose art it takes when it is open. That is itself if it was drawn so.
    pub open: Pos,
    /// The same for when it is wall.
    pub shut: Pos,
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

/// The wall that best stands in for a socket's row: the commonest along that stretch of wall,
/// since the jambs themselves are often drawn as corners.
pub(super) fn plain_wall(
    terrain: &Grid<Terrain>,
    layers: &[ArtLayer],
    row: Rect,
    jambs: [Pos; 2],
) -> Pos {
    let mut by_art: BTreeMap<Vec<Option<ArtTile>>, Vec<Pos>> = BTreeMap::new();
    for jamb in jambs {
        let away = Pos::new((jamb.x - row.x).signum(), (jamb.y - row.y).signum());
        let stretch = std::iter::successors(Some(jamb), |&pos| Some(pos + away));
        for pos in stretch.take_while(|&pos| terrain.get(pos) == Some(&Terrain::Wall)) {
            by_art
                .entry(layers.iter().map(|layer| layer.tile_at(pos)).collect())
                .or_default()
                .push(pos);
        }
    }
    by_art.into_values().max_by_key(Vec::len).map_or(jambs[0], |alike| alike[0])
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
