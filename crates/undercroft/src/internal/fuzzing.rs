//! What the fuzz targets need to get past a checksum, and to keep their work small.

use serde_json::Value;

use crate::game::Game;
use crate::game::floor::Layout;
use crate::world::archive::Archive;

/// A `save` or a `replay` that holds `contents`, whatever they are.
pub fn seal(kind: &'static str, contents: &Value) -> Vec<u8> {
    Archive { kind, version: 1 }.seal(contents)
}

/// What a `save` or a `replay` of any version holds.
pub fn unseal(kind: &'static str, bytes: &[u8]) -> Option<Value> {
    Archive { kind, version: u32::MAX }.open(bytes).ok()
}

/// Roughly how many tiles a dungeon of `game` has.
pub fn tile_count(game: &Game) -> usize {
    const PER_STITCHED_ROOM: usize = 200;
    let tiles = |layout: &Layout| match layout {
        Layout::Drawn(picture) => picture.size().area(),
        Layout::Bsp(bsp) => bsp.size.area(),
        Layout::Cells(cells) => cells.grid.area() * cells.cell.area(),
        Layout::Stitch(stitch) => stitch.rooms.max as usize * PER_STITCHED_ROOM,
    };
    game.content().plans.iter().map(|plan| plan.repeat * tiles(&plan.layout)).sum()
}
