//! Stitching the rooms of `examples/tiled-rooms`, at two sizes.

use std::hint::black_box;

use anyhow::Result;
use serde_json::json;
use undercroft::game::{Folder, Game};
use undercroft::generate;

use crate::measure::{Report, Target, side_by_side, time};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/tiled-rooms");

pub fn run(report: &mut Report) -> Result<()> {
    report.heading(
        "A finished stitch floor (connectors, caps, loops, doors, stairs, connectivity checked)",
    );
    for rooms in [20, 200] {
        let games = [game(rooms)?, game(10 * rooms)?];
        for game in &games {
            generate::dungeon(game, 0)?;
        }
        let [mut small, mut large] =
            games.each_ref().map(|game| move |seed| drop(black_box(generate::dungeon(game, seed))));
        let [small, large] = side_by_side([&mut small, &mut large]);
        let label =
            format!("{rooms} rooms {}, {} rooms {}, ratio", time(small), 10 * rooms, time(large));
        report.figure(&label, large / small, Target::AtMost(20.0));
    }
    Ok(())
}

/// The example, with one floor of `rooms` rooms in place of its own.
fn game(rooms: u32) -> Result<Game> {
    let mut files = Game::load(&Folder::new(EXAMPLE), "game.json")?.files().clone();
    let game = json!({
        "format": 1,
        "maps": [{
            "file": "rooms/*.tmx",
            "pits": { "property": "water" },
            "things": { "Monster": "marker", "Item": "marker" },
            "with": { "mirror": "x" },
        }],
        "floors": [{ "layout": { "stitch": { "count": rooms } } }],
    });
    files.insert("game.json", game.to_string());
    Ok(Game::load(&files, "game.json")?)
}
