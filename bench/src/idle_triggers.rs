//! A tick of a small game with few triggers that never fire, and with very many.

use anyhow::ensure;
use serde_json::{Value, json};
use undercroft::game::Game;
use undercroft::geom::Direction;
use undercroft::world::{Command, Event, World};

use crate::measure::{Report, Target, side_by_side, time};

const FEW: usize = 10;
const MANY: usize = 10_000;
/// The hero paces for this long each way.
const TICKS_PER_LAP: u32 = 60;

/// The `number`th trigger. Between them they wait in every way that a trigger can, each on a
/// switch, a shape, a timer or a bound of its own.
fn trigger(number: usize, game: &mut Value) -> Value {
    let name = format!("idle_{number}");
    let (on, condition) = match number % 8 {
        kind @ 0..3 => {
            let at = [1.5 + (number % 28) as f64, 20.5 + (number / 28 % 8) as f64];
            game["floors"][0]["layout"]["drawn"]["areas"][&name] =
                json!({ "circle": { "at": at, "radius": 0.6 } });
            (json!({ ["enter", "use", "touch"][kind]: name }), None)
        }
        3 => {
            game["timers"][&name] = json!({ "seconds": 86_400 });
            let starts = game["triggers"][0]["do"].as_array_mut();
            starts.expect("the first trigger has actions").push(json!({ "start_timer": name }));
            (json!({ "timer_ended": name }), None)
        }
        4 => (json!({ "signal": name }), None),
        5 => {
            game["switches"][&name] = json!(false);
            (Value::Null, Some(json!({ "switch_on": name })))
        }
        6 => (Value::Null, Some(json!({ "unit_health": { "is": 100 + number } }))),
        _ => {
            let far = 100.0 + number as f64 / 10.0;
            (Value::Null, Some(json!({ "distance": { "unit": "cat", "at_least": far } })))
        }
    };
    json!({ "on": on, "if": Vec::from_iter(condition), "do": [{ "say": "awake" }] })
}

/// A hero and a cat in an empty hall: the less else a tick does, the more the triggers show.
fn world(triggers: usize) -> anyhow::Result<World> {
    let mut rows = vec![".".repeat(32); 32];
    rows[2].replace_range(2..3, "@");
    rows[8].replace_range(8..9, "c");
    let legend = json!({ "c": { "unit": { "kind": "cat", "name": "cat" } } });
    let mut game = json!({
        "format": 1,
        "fog": { "mode": "none" },
        "units": { "cat": { "behaviour": "wander", "team": "player" } },
        "floors": [{ "layout": { "drawn": { "rows": rows, "legend": legend } } }],
        "triggers": [{ "on": "start", "do": [] }],
    });
    let idle: Vec<_> = (0..triggers).map(|number| trigger(number, &mut game)).collect();
    game["triggers"].as_array_mut().expect("it is a list").extend(idle);
    Ok(World::new(&undercroft::generate::dungeon(&Game::from_json(&game.to_string())?, 0)?))
}

/// Paces east and back, and gives how many triggers fired.
fn pace(world: &mut World) -> usize {
    let mut fired = 0;
    for direction in [Direction::East, Direction::West] {
        let order = [Command::Move { direction: direction.into() }];
        for _ in 0..TICKS_PER_LAP {
            fired +=
                world.step(&order).iter().filter(|it| matches!(it, Event::Said { .. })).count();
        }
    }
    fired
}

pub fn run(report: &mut Report) -> anyhow::Result<()> {
    report.heading("A tick with idle triggers");
    let (mut few, mut many) = (world(FEW)?, world(MANY)?);
    ensure!(pace(&mut few) + pace(&mut many) == 0, "a trigger that should be idle has fired");
    let laps = side_by_side([&mut |_| _ = pace(&mut few), &mut |_| _ = pace(&mut many)]);
    let [few, many] = laps.map(|seconds| seconds / f64::from(2 * TICKS_PER_LAP));
    let label = format!("{FEW} triggers {}, {MANY} triggers {}, ratio", time(few), time(many));
    report.figure(&label, many / few, Target::AtMost(2.0));
    Ok(())
}
