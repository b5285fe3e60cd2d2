//! The result of a run, as the command line and the C interface both give it.

use serde_json::{Map, Value, json};

use crate::world::World;

/// How a game stands.
pub fn standing(world: &World) -> Value {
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
        "gold": world.player_team().gold(),
        "switches": object(world.switches()),
        "variables": object(world.variables()),
        "hash": format!("{:016x}", world.hash()),
        "seed": world.dungeon().seed(),
        "ticks": world.tick(),
        "assisted": world.is_assisted(),
    })
}
