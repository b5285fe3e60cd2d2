//! Every proof here has its route played by the real world.

mod cases;

use serde_json::Value;

use super::{Proof, Spot, Verdict, prove};
use crate::dungeon::Dungeon;
use crate::game::Game;
use crate::generate;
use crate::script::Script;
use crate::world::World;

fn dungeon_of(game: &Value) -> Dungeon {
    let game = Game::from_json(&game.to_string()).unwrap_or_else(|error| panic!("{error}\n{game}"));
    generate::dungeon(&game, 0).unwrap()
}

/// Proves `dungeon`, and has the world play the route to the state that it claims.
fn checked(dungeon: &Dungeon) -> Proof {
    let proof = prove(dungeon);
    let text = format!("{proof}\n{}", dungeon.game().texts()[0].text);
    let has_route = matches!(proof.verdict(), Verdict::Proved | Verdict::Softlock);
    assert_eq!(proof.route().is_some(), has_route, "{text}");
    let Some(journey) = proof.journey() else { return proof };
    let text = format!("{}\n{text}", journey.route);
    let mut world = World::new(dungeon);
    let played = Script::parse(&journey.route.to_string()).unwrap().play(&mut world);
    played.unwrap_or_else(|error| panic!("{error}\n{text}"));
    let won = world.ending().map(|ending| ending.won);
    assert_eq!(won, (proof.verdict() == Verdict::Proved).then_some(true), "{text}");
    if proof.verdict() == Verdict::Softlock {
        let (progress, hero) = &journey.after;
        let spot = Spot { floor: world.floor(), pos: world.hero().unwrap().position().tile() };
        assert_eq!(spot, Spot::of(*hero), "{text}");
        let (model, (rules, real)) = (&proof.board.model, world.rules());
        for slot in rules.slots().filter(|&slot| model.kept.slot(slot)) {
            let fact = rules.fact_key(rules.fact(slot));
            assert_eq!(rules.read(real, slot), model.rules.read(progress, slot), "{fact}\n{text}");
        }
    }
    proof
}
