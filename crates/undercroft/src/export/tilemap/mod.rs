//! A floor as layers of tiles and objects: what the Tiled, LDtk and Godot writers all start from.
//!
//! Invariant: every layer is on the same grid, and every tile is in one of the tilemap's tilesets.

pub mod features;
pub mod sheets;

use std::collections::{BTreeMap, BTreeSet};

use super::File;
use crate::dungeon::Dungeon;
use crate::dungeon::model::Floor;
use crate::game::Game;
use crate::game::import::TERRAIN_LAYER;
use crate::geom::{Orientation, Pos, Rect, Size};
use crate::maps::{ArtLayer, ArtTile, Image, Tileset};
use crate::scene;
use features::Feature;
use sheets::OWN_CELL;

/// Tiles finer or coarser than this are scaled to it.
const CELL_SIDES: (i32, i32) = (1, 1024);

pub struct Tilemap {
    pub number: u32,
    pub size: Size,
    /// The pixels of one tile.
    pub cell: Size,
    pub tilesets: Vec<Tileset>,
    /// What is seen, from the bottom up.
    pub layers: Vec<ArtLayer>,
    /// A hidden layer that says what each tile is. Its tile ids index `TERRAIN_NAMES`.
    pub terrain: ArtLayer,
    pub features: Vec<Feature>,
}

/// The grid that the users' art on a floor was drawn on, if it has any.
pub fn drawn_cell(art: &[ArtLayer]) -> Option<Size> {
    let side = |side: i32| side.clamp(CELL_SIDES.0, CELL_SIDES.1);
    let fullest = art.iter().max_by_key(|layer| layer.tiles.len())?;
    Some(Size::new(side(fullest.cell.width), side(fullest.cell.height)))
}

impl Tilemap {
    /// `floor` on the grid of its own art.
    pub fn of(dungeon: &Dungeon, floor: &Floor) -> Self {
        Self::new(dungeon, floor, None)
    }

    /// `floor` on a grid of `cell`, with every feature made of whole tiles.
    pub fn on_grid(dungeon: &Dungeon, floor: &Floor, cell: Size) -> Self {
        Self::new(dungeon, floor, Some(cell))
    }

    fn new(dungeon: &Dungeon, floor: &Floor, grid: Option<Size>) -> Self {
        let game = dungeon.game();
        let art = floor.art(game);
        let cell = grid.or_else(|| drawn_cell(&art)).unwrap_or(OWN_CELL);
        let mut sources = sheets::rebased(game);
        let own = own_layers(game, floor, &art, sources.len() as u16);
        if !own.is_empty() {
            sources.push(sheets::of_theme(game, floor.theme));
        }
        let mut tilesets = Vec::new();
        let mut numbers = BTreeMap::new();
        let mut layers: Vec<_> = own.into_iter().chain(art).collect();
        for layer in &mut layers {
            let from = std::mem::replace(&mut layer.cell, cell);
            layer.offset = sheets::scaled(layer.offset, from, cell);
            for (_, tile) in &mut layer.tiles {
                let source = usize::from(tile.tileset);
                tile.tileset =
                    *numbers.entry((source, from.width, from.height)).or_insert_with(|| {
                        let drawn = &sources[source];
                        tilesets.push(if from == cell {
                            drawn.clone()
                        } else {
                            sheets::rescaled(drawn, source, from, cell)
                        });
                        tilesets.len() as u16 - 1
                    });
            }
        }
        let terrain = terrain_layer(floor, cell, tilesets.len() as u16);
        tilesets.push(sheets::of_terrain(cell));
        let features = features::of(game, floor, grid.is_none());
        Self {
            number: floor.number,
            size: floor.terrain.size(),
            cell,
            tilesets,
            layers,
            terrain,
            features,
        }
    }

    pub fn tileset(&self, tile: ArtTile) -> &Tileset {
        &self.tilesets[usize::from(tile.tileset)]
    }

    /// `tiles` in pixels.
    pub fn pixels(&self, tiles: Rect) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(tiles.x * width, tiles.y * height, tiles.width * width, tiles.height * height)
    }
}

/// Adds those of `images` that `files` does not have yet.
pub fn add_images<'a>(files: &mut Vec<File>, images: impl IntoIterator<Item = &'a Image>) {
    let mut names: BTreeSet<_> = files.iter().map(|file| file.name.clone()).collect();
    // A file that was no picture has no bytes.
    let images = images.into_iter().filter(|image| !image.bytes.is_empty());
    for image in images.filter(|image| names.insert(image.path.clone())) {
        files.push(File { name: image.path.clone(), bytes: image.bytes.to_vec() });
    }
}

fn upright(tileset: u16, id: u32) -> ArtTile {
    ArtTile { tileset, id, orientation: Orientation::default() }
}

/// The theme's tiles, wherever no art of the users' takes their place.
fn own_layers(game: &Game, floor: &Floor, art: &[ArtLayer], tileset: u16) -> Vec<ArtLayer> {
    let tiling = scene::Tiling::new(game, floor, art);
    let mut layers = scene::LAYER_NAMES.map(|name| ArtLayer::new(name, OWN_CELL));
    for pos in Rect::from(floor.terrain.size()).tiles() {
        for (layer, id) in layers.iter_mut().zip(tiling.layers_at(floor, pos)) {
            layer.tiles.extend(id.map(|id| (pos, upright(tileset, id.into()))));
        }
    }
    layers.into_iter().filter(|layer| !layer.tiles.is_empty()).collect()
}

fn terrain_layer(floor: &Floor, cell: Size, tileset: u16) -> ArtLayer {
    let tile = |(pos, &terrain): (Pos, _)| {
        Some((pos, upright(tileset, sheets::terrain_index(terrain)? as u32)))
    };
    let tiles = floor.terrain.iter().filter_map(tile).collect();
    ArtLayer { visible: false, tiles, ..ArtLayer::new(TERRAIN_LAYER, cell) }
}
