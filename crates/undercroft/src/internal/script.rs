//! Running scripts, and the result as the command line and the C interface both give it.

use serde_json::{Map, Value, json};

use crate::script::{Script, ScriptError};
use crate::world::{Minefield, World};

/// Reads a script, or gives every line that is miswritten or names what the game does not have.
pub fn parse_for(text: &str, world: &World) -> Result<Script, Vec<ScriptError>> {
    Script::parse_for(text, Some(world))
}

/// `ready`, `playing`, `won` or `lost`.
pub fn minefield_status(world: &World, field: &Minefield) -> &'static str {
    world.minefield_status(field)
}

/// How a game stands.
pub fn standing(world: &World) -> Value {
    fn object<V: Into<Value>>(entries: impl Iterator<Item = (String, V)>) -> Map<String, Value> {
        entries.map(|(name, value)| (name, value.into())).collect()
    }
    let player = world.hero().map(|hero| {
        let tile = hero.position().tile();
        json!({ "x": tile.x, "y": tile.y, "facing": hero.direction(), "health": hero.health() })
    });
    let minefields = world.minefields().map(|field| {
        let board = field.board();
        json!({
            "name": field.name(),
            "status": world.minefield_status(field),
            "mines_left": board.mines_left(),
            "x": board.bounds().x,
            "y": board.bounds().y,
            "rows": board.view().to_string().lines().collect::<Vec<_>>(),
        })
    });
    json!({
        "ending": world.ending(),
        "floor": world.floor(),
        "player": player,
        "inventory": object(world.inventory().map(|item| (item.name.to_owned(), item.count))),
        "gold": world.player_team().gold(),
        "switches": object(world.switches()),
        "variables": object(world.variables()),
        "minefields": minefields.collect::<Vec<_>>(),
        "hash": format!("{:016x}", world.hash()),
        "seed": world.dungeon().seed(),
        "ticks": world.tick(),
        "assisted": world.is_assisted(),
    })
}
