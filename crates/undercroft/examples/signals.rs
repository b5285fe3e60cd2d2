//! Passes signals between a game's triggers and the host engine.

use undercroft::game::Game;
use undercroft::geom::Direction;
use undercroft::world::{Command, Event, World};

/// The engine has a lock-picking game of its own. The triggers ask for it, and wait for its answer.
const GAME: &str = r#"{
  "format": 1,
  "floors": [{ "layout": { "drawn": {
    "rows": ["@.mG.>"],
    "legend": { "m": { "area": "mat" }, "G": { "door": { "name": "gate", "locked": true } } }
  } } }],
  "triggers": [
    { "on": { "enter": "mat" }, "once": true, "do": [{ "signal": "pick_lock" }] },
    { "on": { "signal": "lock_picked" }, "do": [{ "open_door": "gate" }] }
  ]
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(&undercroft::generate::dungeon(&Game::from_json(GAME)?, 0)?);
    let mut commands = vec![Command::Move { direction: Direction::East.into() }];

    while world.ending().is_none() {
        for event in world.step(&std::mem::take(&mut commands)) {
            if let Event::Signalled { name, .. } = event {
                println!("the triggers ask for {name}, and the engine answers");
                commands.push(Command::Signal { name: "lock_picked".into() });
            }
        }
    }
    println!("out after {} ticks", world.tick());
    Ok(())
}
