//! Steps a world with commands, and reacts to its events.

use undercroft::game::Game;
use undercroft::geom::Direction;
use undercroft::world::{Command, Event, World};

const GAME: &str = r#"{
  "format": 1,
  "items": { "key": {} },
  "units": { "rat": { "health": 3, "attacks": [{ "damage": 1 }] } },
  "floors": [{ "layout": { "drawn": {
    "rows": ["@.k..D...r..>"],
    "legend": { "k": { "item": "key" }, "D": { "door": { "key": "key" } }, "r": { "unit": "rat" } }
  } } }]
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(&undercroft::generate::dungeon(&Game::from_json(GAME)?, 0)?);
    let input =
        [Command::Move { direction: Direction::East.into() }, Command::Attack { aim: None }];

    // An engine calls `step` 60 times a second, with whatever the player is pressing.
    while world.ending().is_none() {
        for event in world.step(&input) {
            match event {
                Event::PickedUp { item, .. } => println!("play a chime for the {item}"),
                Event::DoorOpened { door, .. } => println!("swing door {door}"),
                Event::Hit { unit, damage, .. } => {
                    println!("flash unit {unit}, and show -{damage}")
                }
                Event::Died { kind, .. } => println!("topple the {kind}"),
                Event::Ended { won, .. } => println!("roll the credits; won: {won}"),
                _ => {}
            }
        }
    }
    Ok(())
}
