//! How a game stands at the end of a run, in words or as JSON.

use anyhow::Result;
use serde_json::{Map, Value, json};
use undercroft::world::{TICKS_PER_SECOND, World};

use crate::io::out;

pub fn seconds(world: &World) -> f64 {
    world.tick() as f64 / f64::from(TICKS_PER_SECOND)
}

pub fn print(world: &World, failure: Option<&str>, as_json: bool) -> Result<()> {
    if as_json { out!("{:#}", json(world, failure)) } else { out!("{}", words(world)) }
}

fn json(world: &World, failure: Option<&str>) -> Value {
    fn object<V: Into<Value>>(entries: impl Iterator<Item = (String, V)>) -> Map<String, Value> {
        entries.map(|(name, value)| (name, value.into())).collect()
    }
    let player = world.hero().map(|hero| {
        let tile = hero.position().tile();
        json!({ "x": tile.x, "y": tile.y, "facing": hero.direction(), "health": hero.health() })
    });
    json!({
        "ending": world.ending(),
        "floor": world.floor(),
        "player": player,
        "inventory": object(world.inventory().map(|item| (item.name.to_owned(), item.count))),
        "switches": object(world.switches()),
        "variables": object(world.variables()),
        "hash": format!("{:016x}", world.hash()),
        "seed": world.dungeon().seed(),
        "ticks": world.tick(),
        "assisted": world.is_assisted(),
        "failure": failure,
    })
}

fn words(world: &World) -> String {
    let outcome = match world.ending() {
        Some(ending) => {
            format!("{} as \"{}\"", if ending.won { "Won" } else { "Lost" }, ending.name)
        }
        None => "Still going".into(),
    };
    let assisted = if world.is_assisted() { ", assisted" } else { "" };
    let mut lines = vec![format!(
        "{outcome} after {:.1} s on floor {}{assisted}",
        seconds(world),
        world.floor()
    )];
    let mut list = |label: &str, entries: Vec<String>| {
        lines.extend((!entries.is_empty()).then(|| format!("  {label}: {}", entries.join(", "))));
    };
    let hero = world.hero().map(|hero| {
        format!("at {}, health {} of {}", hero.position().tile(), hero.health(), hero.max_health())
    });
    list("hero", hero.into_iter().collect());
    list("holds", world.inventory().map(|item| format!("{} {}", item.count, item.name)).collect());
    list("switches on", world.switches().filter(|(_, on)| *on).map(|(name, _)| name).collect());
    list("variables", world.variables().map(|(name, value)| format!("{name} {value}")).collect());
    list("hash", vec![format!("{:016x}", world.hash())]);
    lines.join("\n")
}
