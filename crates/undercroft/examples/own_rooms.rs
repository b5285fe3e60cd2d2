//! Lays out rooms that have no pictures, for an engine that loads a scene of its own for each.

use undercroft::game::Game;

const GAME: &str = r#"{
  "format": 1,
  "floors": [{ "layout": { "cells": { "grid": [3, 3], "weights": { "1x1": 3, "2x1": 1 } } } }],
  "rooms": {
    "cell": { "shape": "1x1", "asset": "scenes/cell.tscn" },
    "shrine": { "shape": "1x1", "asset": "scenes/shrine.tscn", "limit": 1 },
    "gallery": { "shape": "2x1", "asset": "scenes/gallery.tscn" }
  }
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dungeon = undercroft::generate::dungeon(&Game::from_json(GAME)?, 7)?;
    let floor = dungeon.floor(1).ok_or("the dungeon has no floors")?;

    for room in floor.rooms() {
        let (scene, frame) = (room.asset().unwrap_or("nothing"), room.frame());
        println!("room {}: load {scene} at tile {},{}", room.id(), frame.x, frame.y);
    }
    for socket in floor.passages().flat_map(|passage| passage.ends()) {
        println!(
            "room {}: open a way {} at {}",
            socket.room().id(),
            socket.side(),
            socket.tiles().centre()
        );
    }
    Ok(())
}
