//! Puts what a search found into a designer's words. Nothing here can change a verdict.

mod cause;
mod growth;
mod obstacle;
mod unreachable;

pub(super) use growth::growth;
pub(super) use unreachable::unreachable;

use super::board::Board;
use super::route::{Journey, needs_assistance};
use super::search::{Reach, Search};
use super::{Budget, Spot};
use crate::dungeon::model::{DoorId, ThingKind};
use crate::game::thing::Thing;
use crate::geom::Pos;
use crate::rules::{Fact, Feature, Rules, TriggerRef};
use obstacle::Impasse;

/// Why a proof came out as it did.
#[derive(Debug, Default)]
pub(super) struct Account {
    pub reason: String,
    pub no_return: Option<Spot>,
    pub obstacles: Vec<Spot>,
    /// By zone, or empty.
    pub cut_off: Vec<bool>,
}

impl Account {
    pub fn of(reason: &str) -> Self {
        Self { reason: reason.to_owned(), ..Self::default() }
    }
}

pub(super) fn softlock(board: &Board, budget: Budget, journey: &Journey, all: &Reach) -> Account {
    let (mut progress, hero) = journey.after.clone();
    board.model.forget_story(&mut progress);
    let left = Search::reach_from(board, budget, &progress, Some(board.zone_of(hero)));
    let (cause, no_return) = cause::of(board, journey);
    let (blocks, obstacles) =
        Impasse { board, reach: &left, progress: &progress, hero, is_late: true }.describe();
    let is_lost = |(ever, still): (&bool, &bool)| *ever && !still;
    Account {
        reason: match blocks.split_once(" is locked, ") {
            Some((door, rest)) if cause.ends_with(door) => format!("{cause}, {rest}"),
            _ => format!("{cause}; {blocks}"),
        },
        no_return: Some(no_return),
        obstacles,
        cut_off: all.touched.iter().zip(&left.touched).map(is_lost).collect(),
    }
}

pub(super) fn unwinnable(board: &Board, budget: Budget, all: &Reach) -> Account {
    let (progress, hero) = (&board.rules().new_progress(), board.rules().new_hero());
    // A stray death may open ways that no player could.
    let without_strays = || Search::reach_from(board, budget, progress, None);
    let reach = if board.bands.is_empty() { all } else { &without_strays() };
    let (reason, obstacles) = Impasse { board, reach, progress, hero, is_late: false }.describe();
    let cut_off = reach.touched.iter().map(|touched| !touched).collect();
    Account { reason, no_return: None, obstacles, cut_off }
}

pub(super) fn assumptions(board: &Board) -> Vec<&'static str> {
    let (model, rules) = (&board.model, board.rules());
    let (game, floors) = (rules.game(), rules.dungeon().models());
    let has_minefield = floors.iter().flat_map(|floor| &floor.things).any(|thing| {
        matches!(thing.kind, ThingKind::Written(spec) if matches!(game.thing(spec), Thing::Minefield(_)))
    });
    let mut placed = floors.iter().flat_map(|floor| &floor.rooms).filter_map(|room| room.placed);
    let has_dangers = needs_assistance(rules);
    let all = [
        (has_dangers, "The player survives fights and traps, and gets past whatever attacks them."),
        (has_dangers, "The player evades pursuers, and units that move never block the way."),
        (
            !model.foes.is_empty(),
            "An armed player can kill a mortal enemy by reaching the place where it was put, and \
             what it drops lies there.",
        ),
        (has_minefield, "A minefield can be crossed without ending it, and can end either way."),
        (
            placed.any(|it| game.content().templates[it.template].picture.is_none()),
            "A room without a picture is connected inside.",
        ),
        (model.kept.any_forks(), "Any answer can be given, and any chance can fall either way."),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// `3,4`, with the floor if there are several.
pub(super) fn place(rules: &Rules, floor: u32, tile: Pos) -> String {
    match rules.dungeon().models().len() {
        1 => tile.to_string(),
        _ => format!("{tile} on floor {floor}"),
    }
}

/// Such as `the closet door at 3,4`.
fn door(rules: &Rules, floor: u32, door: DoorId) -> String {
    let door = &rules.floor(floor).doors[door.index()];
    let at = place(rules, floor, door.tiles.origin());
    match door.name.map(|name| rules.game().name_of(name)) {
        Some(name) if name.ends_with("door") || name.ends_with("gate") => {
            format!("the {name} at {at}")
        }
        Some(name) => format!("the {name} door at {at}"),
        None => format!("the door at {at}"),
    }
}

/// The name of the item or generated key that `count` counts.
fn item(rules: &Rules, count: Fact) -> &str {
    match count {
        Fact::Item(item) => rules.game().name_of(item),
        Fact::Key(floor, key) => rules.floor(floor).keys[key.index()].name,
        _ => "item",
    }
}

/// Where each thing lies that adds to `count`, with the fact that says that it has been taken.
fn pickups(rules: &Rules, count: Fact) -> impl Iterator<Item = (Spot, Fact)> {
    (1..=rules.dungeon().models().len() as u32).flat_map(move |floor| {
        rules.features(floor).iter().filter_map(move |&(pos, feature)| match feature {
            Feature::Pickup(thing) if rules.gain_of(floor, thing) == Some(count) => {
                Some((Spot { floor, tile: pos }, Fact::Taken(floor, thing)))
            }
            _ => None,
        })
    })
}

/// `a`, `a and b`, `a, b and c`, or the first few and how many more.
fn listed(entries: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 4;
    let mut entries: Vec<_> = entries.into_iter().collect();
    if entries.len() > MOST {
        let more = entries.split_off(MOST - 1).len();
        entries.push(format!("{more} more"));
    }
    match entries.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// `trigger a`, or `triggers a and b`.
fn triggers(rules: &Rules, triggers: &[TriggerRef]) -> String {
    let noun = if triggers.len() == 1 { "trigger" } else { "triggers" };
    format!("{noun} {}", listed(triggers.iter().map(|&trigger| rules.trigger_label(trigger))))
}
