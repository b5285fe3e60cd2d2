//! Writes floors as Tiled maps. Both formats come from one document, so they cannot disagree.

mod document;
mod xml;

use super::File;
use super::tilemap::{Tilemap, add_images};
use crate::dungeon::{Dungeon, FloorView};
use crate::maps::Tileset;

pub(super) fn tmx(dungeon: &Dungeon, floors: &[FloorView]) -> Vec<File> {
    files(dungeon, floors, "tmx", xml::write)
}

pub(super) fn tmj(dungeon: &Dungeon, floors: &[FloorView]) -> Vec<File> {
    files(dungeon, floors, "tmj", |map| format!("{map}\n"))
}

fn files(
    dungeon: &Dungeon,
    floors: &[FloorView],
    ending: &str,
    write: fn(&serde_json::Value) -> String,
) -> Vec<File> {
    let mut files = Vec::new();
    for floor in floors.iter().map(|floor| floor.model()) {
        let map = Tilemap::of(dungeon, floor);
        let bytes = write(&document::map(&map, &dungeon.seed().to_string())).into_bytes();
        files.push(File { name: format!("floor-{}.{ending}", floor.number), bytes });
        add_images(&mut files, map.tilesets.iter().flat_map(Tileset::images));
    }
    files
}
