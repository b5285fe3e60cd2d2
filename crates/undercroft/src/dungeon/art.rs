//! A floor's art layers, pieced together from the drawings of its rooms.
//!
//! Invariant: art follows from the floor and the game alone. So it is never stored, hashed or
//! saved, and it costs nothing until someone asks for it.

use std::collections::BTreeMap;

use super::model::{Floor, Placement};
use crate::game::{Game, Terrain};
use crate::geom::{Orientation, Pos, Size};
use crate::maps::{ArtLayer, ArtTile, Stack, Tileset};

impl Floor {
    /// The layers that came with imported rooms or with an imported floor, from the bottom up.
    /// Their tiles are from `game.content().imports.tilesets`.
    pub(crate) fn art(&self, game: &Game) -> Vec<ArtLayer> {
        let imports = &game.content().imports;
        let plans = game.content().plans.iter().enumerate();
        let plan = plans
            .flat_map(|(index, plan)| std::iter::repeat_n(index, plan.repeat))
            .nth(self.number as usize - 1);
        let mut stack = Stack::default();
        if let Some(drawing) = plan.and_then(|index| imports.floors.get(&index)) {
            self.add_art(&mut stack, drawing.layers.clone());
        }
        for placement in self.rooms.iter().filter_map(|room| room.placed) {
            let name = game.name_of(placement.template);
            let Some(drawing) = imports.rooms.get(name) else { continue };
            let own = &game.content().templates[placement.template].survey.terrain;
            let on_floor = |pos| placement.origin + placement.orientation.tile(pos, drawing.size);
            let terrain = |pos| self.terrain.get(on_floor(pos)).copied().unwrap_or_default();
            // What is painted beyond a room's walls must not spill over its neighbours.
            let is_shown = |pos| {
                own.get(pos).is_some_and(|&tile| tile != Terrain::Void)
                    || terrain(pos) == Terrain::Void
            };
            let layers = imports.room_art(name, |pos| terrain(pos).is_walkable());
            let layers = layers.iter().flat_map(|layer| {
                let tiles = layer.tiles.iter().copied().filter(|&(pos, _)| is_shown(pos)).collect();
                placed(layer, tiles, placement, drawing.size, &imports.tilesets)
            });
            self.add_art(&mut stack, layers.collect());
        }
        let mut layers = stack.into_layers();
        layers.retain(|layer| !layer.tiles.is_empty());
        for layer in &mut layers {
            layer.tiles.sort_by_key(|&(at, _)| at);
            layer.tiles.dedup_by_key(|&mut (at, _)| at);
        }
        layers
    }

    fn add_art(&self, stack: &mut Stack<ArtLayer>, layers: Vec<ArtLayer>) {
        let looks: Vec<_> = layers.iter().map(ArtLayer::blank).collect();
        for (layer, index) in layers.into_iter().zip(stack.merge(&looks)) {
            let inside =
                layer.tiles.into_iter().filter(|&(at, _)| self.terrain.size().contains(at));
            stack[index].tiles.extend(inside);
        }
    }
}

/// `tiles` moved and turned onto the floor. Tiles that overhang their cells in different ways need
/// different offsets once turned, and so come out as several layers.
fn placed(
    look: &ArtLayer,
    tiles: BTreeMap<Pos, ArtTile>,
    Placement { origin, orientation, .. }: Placement,
    drawn: Size,
    tilesets: &[Tileset],
) -> Vec<ArtLayer> {
    if tiles.is_empty() {
        return vec![look.blank()];
    }
    let mut by_offset: BTreeMap<Pos, Vec<_>> = BTreeMap::new();
    for (pos, tile) in tiles {
        let turned = ArtTile { orientation: tile.orientation.then(orientation), ..tile };
        let tileset = &tilesets[usize::from(tile.tileset)];
        let offset = turned_offset(look, tileset, tile, orientation);
        by_offset.entry(offset).or_default().push((origin + orientation.tile(pos, drawn), turned));
    }
    by_offset
        .into_iter()
        .map(|(offset, tiles)| ArtLayer { offset, tiles, ..look.blank() })
        .collect()
}

/// The layer offset that keeps a tile's picture where it was within its cell, as the cell turns.
fn turned_offset(look: &ArtLayer, tileset: &Tileset, tile: ArtTile, turn: Orientation) -> Pos {
    if turn == Orientation::default() || turn.transpose && look.cell.width != look.cell.height {
        return look.offset;
    }
    let pixels = turn.rect(tileset.pixels(tile, look.cell).moved(look.offset), look.cell);
    Pos::new(pixels.x, pixels.bottom() - look.cell.height) - tileset.offset
}
