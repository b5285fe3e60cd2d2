//! Turns the milestones of a proof into a script, tile by tile.
//!
//! Invariant: every line is played through the whole of the rules, story and all, as it is written.

use std::fmt;

use super::board::{Board, Deed};
use super::graph::Act;
use super::model::Origin;
use super::pathfinder::Pathfinder;
use super::play::{Forks, Heard, Player};
use crate::dungeon::model::ThingKind;
use crate::game::action::Action;
use crate::game::thing::Thing;
use crate::geom::{Direction, Pos};
use crate::rules::{Fact, Hero, Progress, Rules, Way};
use crate::script::quote;

/// A tile of one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Spot {
    /// Counted from 1.
    pub floor: u32,
    /// Where on that floor.
    pub tile: Pos,
}

impl Spot {
    pub(super) fn of(hero: Hero) -> Self {
        Self { floor: hero.floor, tile: hero.tile }
    }
}

/// A way through a dungeon. It displays as a script, one command to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    lines: Vec<String>,
    tiles: Vec<Spot>,
    steps: usize,
}

impl Route {
    /// The lines of its script.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Every tile that the hero is on, in order. Stairs and teleports make it jump.
    pub fn tiles(&self) -> &[Spot] {
        &self.tiles
    }

    /// How many steps are walked.
    pub fn steps(&self) -> usize {
        self.steps
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A move that a route must make, and the zone that it is made from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Milestone {
    pub zone: u32,
    pub act: Act,
}

/// A route, and how its last move came out.
#[derive(Debug)]
pub(super) struct Journey {
    pub route: Route,
    pub deed: Deed,
    pub before: (Progress, Hero),
    pub after: (Progress, Hero),
    pub heard: Vec<Heard>,
}

/// Walks from each milestone to the next by the shortest way on which nothing that is kept
/// changes or, if `is_forgiving`, on which whatever changes can do no harm.
pub(super) fn walk(board: &Board, path: &[Milestone], is_forgiving: bool) -> Option<Journey> {
    let now = (board.rules().new_progress(), board.rules().new_hero());
    let route = Route { tiles: vec![Spot::of(now.1)], ..Route::default() };
    let mut walker = Walker {
        board,
        player: Player::new(board, None),
        journey: Journey {
            route,
            deed: Deed::Start,
            before: now.clone(),
            after: now,
            heard: Vec::new(),
        },
        stride: None,
    };
    let mut pathfinder = Pathfinder::new(board, is_forgiving);
    for (number, milestone) in path.iter().enumerate() {
        let chosen = board.moves[milestone.act.index as usize];
        let mut last = chosen.deed;
        if number > 0 {
            let mut steps = pathfinder.steps_to(&walker.journey.after, *milestone)?;
            if matches!(chosen.deed, Deed::Step { .. }) {
                last = steps.pop()?;
            }
            steps.into_iter().try_for_each(|step| walker.make(step, chosen.facing, 0))?;
        }
        walker.make(last, chosen.facing, milestone.act.branch)?;
        if number == 0 && needs_assistance(board.rules()) {
            walker.say("assist".into());
        }
        if walker.is_over() {
            break;
        }
    }
    walker.journey.heard = walker.player.heard;
    Some(walker.journey)
}

/// Whether anything could hurt or hold up the hero.
pub(super) fn needs_assistance(rules: &Rules) -> bool {
    let (game, mut acts) = (rules.game(), false);
    for trigger in rules.triggers() {
        game.content().each_action(&rules.trigger(trigger).0.actions, &mut |action| {
            acts |= matches!(
                action.value,
                Action::Spawn(_) | Action::Damage(_) | Action::GiveStatus(_)
            );
        });
    }
    let mut things = rules.dungeon().models().iter().flat_map(|floor| &floor.things);
    acts || game.content().items.iter().any(|(_, item)| item.instant && item.status.is_some())
        || game.content().teams.iter().any(|(_, team)| !team.waves.is_empty() || team.spending.is_some())
        || things.any(|thing| {
            matches!(thing.kind, ThingKind::Written(spec)
                if matches!(game.thing(spec), Thing::Unit(_) | Thing::Trap(_) | Thing::Minefield(_)))
        })
}

struct Walker<'a> {
    board: &'a Board,
    player: Player<'a>,
    journey: Journey,
    /// The last line, if it is a `move` that the next step can join.
    stride: Option<(Direction, u32)>,
}

impl Walker<'_> {
    fn is_over(&self) -> bool {
        self.board.rules().ending(&self.journey.after.0).is_some()
    }

    fn say(&mut self, line: String) {
        self.stride = None;
        self.journey.route.lines.push(line);
    }

    fn make(&mut self, deed: Deed, facing: Direction, branch: u32) -> Option<()> {
        if self.is_over() {
            return Some(());
        }
        let facing = if let Deed::Step { direction, .. } = deed { direction } else { facing };
        let before = self.journey.after.clone();
        self.player.forks = Forks::default();
        for tried in 0..=branch {
            if tried > 0 {
                self.player.forks.advance();
            }
            let (mut progress, mut hero) = (before.0.clone(), Hero { facing, ..before.1 });
            let played = self.player.play(&mut progress, &mut hero, deed, true).ok()?;
            // On a forgiving walk an errand may have been done in passing.
            if played.is_none() {
                return Some(());
            }
            self.journey.after = (progress, hero);
        }
        (self.journey.deed, self.journey.before) = (deed, (before.0, Hero { facing, ..before.1 }));
        self.write(deed, (facing != before.1.facing).then_some(facing));
        Some(())
    }

    fn write(&mut self, deed: Deed, turn: Option<Direction>) {
        let (model, rules) = (&self.board.model, self.board.rules());
        let heard = self.player.heard.clone();
        // Left alone, a question gets its first answer and a chance falls as it may.
        let asked = || heard.iter().filter(|_| model.kept.any_forks());
        if asked().any(|it| matches!(it, Heard::Answered(_))) {
            self.stride = None;
        }
        for heard in asked() {
            if let (Heard::Luck(holds), false) = (heard, deed == Deed::Start) {
                self.say(format!("chance {}", if *holds { "yes" } else { "no" }));
            }
        }
        let turn_matters =
            deed == Deed::Use || model.kept.facing && !matches!(deed, Deed::Step { .. });
        if let Some(facing) = turn.filter(|_| turn_matters) {
            self.say(format!("face {facing}"));
        }
        match deed {
            Deed::Start => {}
            Deed::Step { direction, .. } => self.write_step(direction),
            Deed::Use => self.say("use".into()),
            Deed::Consume(item) => self.say(format!("use {}", quote(rules.game().name_of(item)))),
            Deed::EndMinefield { field, won } => {
                let name = quote(rules.game().name_of(field.id));
                self.say(format!("minefield {name} {}", if won { "won" } else { "lost" }));
            }
            Deed::Defeat(_) => self.write_kills(&heard),
        }
        for heard in asked() {
            if let Heard::Answered(answer) = heard {
                self.say(format!("choose {}", answer + 1));
            }
        }
        let (spot, tiles) = (Spot::of(self.journey.after.1), &mut self.journey.route.tiles);
        if tiles.last() != Some(&spot) {
            tiles.push(spot);
            self.stride = None;
        }
    }

    fn write_step(&mut self, direction: Direction) {
        let ((progress, hero), rules) = (&self.journey.before, self.board.rules());
        let spot = Spot { floor: hero.floor, tile: hero.tile.step(direction) };
        if let Way::Opens(door) = rules.way(progress, hero.floor, hero.tile, direction)
            && self.board.model.keeps(Fact::DoorOpen(hero.floor, door))
        {
            return self.say(format!("push {direction}"));
        }
        let route = &mut self.journey.route;
        let earlier = self.stride.filter(|stride| stride.0 == direction).map_or(0, |it| it.1);
        route.lines.truncate(route.lines.len() - usize::from(earlier > 0));
        route.lines.push(format!("move {direction} {}", earlier + 1));
        route.tiles.push(spot);
        route.steps += 1;
        self.stride = Some((direction, earlier + 1));
    }

    fn write_kills(&mut self, heard: &[Heard]) {
        let (model, rules) = (&self.board.model, self.board.rules());
        for heard in heard {
            let Heard::Killed(foe) = *heard else { continue };
            let (birth, is_swarm) = (&model.foes[foe].birth, model.foes[foe].is_swarm);
            let whom = match (birth.origin, birth.name) {
                _ if is_swarm => return self.say("defeat room".into()),
                (Origin::Placed(thing), _) => {
                    let there: Vec<_> = rules.units_placed_on(birth.floor, birth.tile).collect();
                    match there.iter().position(|&it| it == thing).filter(|_| there.len() > 1) {
                        Some(before) => format!("{} {}", birth.tile, before + 1),
                        None => birth.tile.to_string(),
                    }
                }
                (_, Some(name)) => quote(&rules.label(name)),
                (_, None) => quote(rules.game().name_of(birth.kind)),
            };
            self.say(format!("defeat {whom}"));
        }
    }
}
