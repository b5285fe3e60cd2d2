//! Tells what the step of no return did.

use super::{door, item, listed, pickups, place, triggers};
use crate::game::Terrain;
use crate::geom::Direction;
use crate::prove::Spot;
use crate::prove::board::{Board, Deed};
use crate::prove::play::Heard;
use crate::prove::route::Journey;
use crate::rules::{Fact, Feature, Happening, Rules, Slot, Way};

/// What the last move of `journey` did, and where.
pub(super) fn of(board: &Board, journey: &Journey) -> (String, Spot) {
    let (rules, (before, hero)) = (board.rules(), &journey.before);
    let pos = match journey.deed {
        Deed::Step { direction, .. } => hero.tile.step(direction),
        Deed::Use => rules.usable_tile(before, *hero).unwrap_or(hero.tile),
        _ => hero.tile,
    };
    let spot = Spot { floor: hero.floor, tile: pos };
    let mut fired = Vec::new();
    for heard in &journey.heard {
        match *heard {
            Heard::Fired(it) if board.model.kept.trigger(it) && !fired.contains(&it) => {
                fired.push(it)
            }
            _ => {}
        }
    }
    if let Some(sentence) = wasted_key(rules, journey).filter(|_| fired.is_empty()) {
        return (sentence, spot);
    }
    let kept = rules.slots().filter(|&slot| board.model.kept.slot(slot));
    let mut effects: Vec<_> = kept.filter_map(|slot| change(rules, journey, slot)).collect();
    let landing = Spot::of(journey.after.1);
    if !fired.is_empty() && landing != spot && landing != Spot::of(*hero) {
        effects.push(format!("leaves the hero at {}", place(rules, landing.floor, landing.tile)));
    }
    let doing = doing(board, journey, spot);
    let sentence = match (fired.len(), effects.is_empty()) {
        (0, true) => format!("{doing} cannot be undone"),
        (0, false) => format!("{doing} {}", listed(effects)),
        (_, true) => format!("{doing} fires {}", triggers(rules, &fired)),
        (_, false) => {
            format!("{doing} fires {} and so {}", triggers(rules, &fired), listed(effects))
        }
    };
    (sentence, spot)
}

fn wasted_key(rules: &Rules, journey: &Journey) -> Option<String> {
    let (Deed::Step { direction, .. }, (before, hero)) = (journey.deed, &journey.before) else {
        return None;
    };
    let Way::Opens(opened) = rules.way(before, hero.floor, hero.tile, direction) else {
        return None;
    };
    let key = rules.key_of(hero.floor, opened)?;
    let left = rules.value(&journey.after.0, key);
    let which = match pickups(rules, key).filter(|it| !rules.is(before, it.1)).count() {
        0 if left == 0 && pickups(rules, key).count() == 1 => "the only",
        0 if left == 0 => "the last",
        _ => "one",
    };
    let (name, door) = (item(rules, key), door(rules, hero.floor, opened));
    (left < rules.value(before, key)).then(|| format!("{which} {name} was spent on {door}"))
}

fn doing(board: &Board, journey: &Journey, spot: Spot) -> String {
    let (rules, game) = (board.rules(), board.rules().game());
    let at = place(rules, spot.floor, spot.tile);
    let doing = match journey.deed {
        Deed::Start => "starting the game".into(),
        Deed::Step { direction, .. } => stepping(rules, journey, spot, direction),
        Deed::Use => {
            let name = rules.features_at(spot.floor, spot.tile).find_map(|feature| match feature {
                Feature::Area(area) if board.model.hears(Happening::Use(area)) => {
                    Some(game.name_of(rules.area_name(area).id))
                }
                _ => None,
            });
            format!("using the {} at {at}", name.unwrap_or("lever"))
        }
        Deed::Defeat(band) => {
            format!(
                "killing {}",
                board.model.foes[board.bands[band as usize][0]].birth.label(rules)
            )
        }
        Deed::EndMinefield { field, won } => {
            format!(
                "{} the minefield {}",
                if won { "winning" } else { "losing" },
                rules.label(field)
            )
        }
        Deed::Consume(item) => format!("consuming the {}", game.name_of(item)),
    };
    let answers = journey.heard.iter().filter(|_| board.model.kept.any_forks()).filter_map(
        |heard| match heard {
            Heard::Answered(answer) => Some(format!("answer {}", answer + 1)),
            Heard::Luck(holds) => {
                Some(format!("a chance that {}", if *holds { "holds" } else { "fails" }))
            }
            _ => None,
        },
    );
    match listed(answers) {
        answers if answers.is_empty() => doing,
        answers => format!("{doing}, with {answers},"),
    }
}

fn stepping(rules: &Rules, journey: &Journey, spot: Spot, direction: Direction) -> String {
    let (before, hero) = &journey.before;
    let is_one_way =
        |tile| rules.features_at(spot.floor, tile).any(|it| matches!(it, Feature::OneWay(_)));
    let at = place(rules, spot.floor, spot.tile);
    match rules.terrain(before, spot.floor, spot.tile) {
        _ if let Way::Opens(opened) = rules.way(before, hero.floor, hero.tile, direction)
            && journey.after.1.tile == hero.tile =>
        {
            format!("opening {}", door(rules, spot.floor, opened))
        }
        Terrain::StairsDown | Terrain::StairsUp => format!("taking the stairs at {at}"),
        _ if is_one_way(spot.tile) => format!("stepping onto the one-way at {at}"),
        _ if is_one_way(hero.tile) => format!("stepping off the one-way to {at}"),
        _ => format!("stepping {direction} to {at}"),
    }
}

/// What the move did to `slot`, if a designer would want to know.
fn change(rules: &Rules, journey: &Journey, slot: Slot) -> Option<String> {
    let (old, new) = (rules.read(&journey.before.0, slot), rules.read(&journey.after.0, slot));
    let fact = rules.fact(slot);
    Some(match fact {
        _ if old == new => return None,
        Fact::Item(_) | Fact::Key(..) if matches!(journey.deed, Deed::Consume(_)) => return None,
        Fact::Item(_) | Fact::Key(..) if new < old => format!("takes the {}", item(rules, fact)),
        Fact::Item(_) | Fact::Key(..) => format!("gives the hero the {}", item(rules, fact)),
        Fact::DoorLocked(floor, id) if new == 1 => format!("locks {}", door(rules, floor, id)),
        Fact::DoorPending(floor, id) if new == Fact::WILL_LOCK => {
            format!("locks {} behind the hero", door(rules, floor, id))
        }
        Fact::Tiles(floor, patch) => {
            let to = match rules.patch_terrain(&journey.after.0, floor, patch) {
                Terrain::Wall => "wall",
                Terrain::Pit => "pit",
                _ => "floor",
            };
            format!("turns {} to {to}", place(rules, floor, rules.patch_tiles(patch)[0]))
        }
        Fact::PropHidden(floor, thing) => {
            let at = place(rules, floor, rules.floor(floor).things[thing.index()].pos);
            format!("{} the prop at {at}", if new == 1 { "hides" } else { "shows" })
        }
        Fact::Switch(name) => {
            format!("turns {} {}", rules.label(name), if new == 1 { "on" } else { "off" })
        }
        Fact::Variable(name) => format!("sets {} to {new}", rules.label(name)),
        Fact::Disabled(it) if new == 1 => format!("disables trigger {}", rules.trigger_label(it)),
        _ => return None,
    })
}
