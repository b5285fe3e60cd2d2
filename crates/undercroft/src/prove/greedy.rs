//! Proves a dungeon by playing it once, where that is enough.
//!
//! Say that no way ever shuts and every step can be undone. Then a player can always walk back to
//! the start, and from there repeat any run that won by leaning only on what cannot be lost: kept
//! keys, dependable triggers, and single-use keys of which there are enough for every door that
//! could have been opened first. One such run therefore proves every state.
//!
//! Invariant: this says "proved" or nothing. Whatever it cannot show is left to the search.

use rustc_hash::FxHashMap;

use super::board::{Board, Deed, Move, Onward};
use super::graph::Act;
use super::model::Foe;
use super::play::{Certainty, Player};
use super::route::Milestone;
use super::trends::Trends;
use super::way_back::{Dominators, Link, if_every_step_can_be_undone};
use crate::dungeon::model::DoorId;
use crate::game::Terrain;
use crate::geom::Direction;
use crate::rules::{Fact, Feature, Happening, Progress, Way};

/// Tries, for each move of the board, before giving up. Only a counter can need so many.
const EFFORT: usize = 200;
/// The most that shortening a run may cost, in its milestones times the board's moves.
const PRUNING_EFFORT: usize = 4_000_000;

/// What lets a run stand for every state.
struct Argument<'a> {
    board: &'a Board,
    dependable: Vec<bool>,
    /// For each door with a key, how many must have been found before it is counted on to open.
    /// One whose key may be lost is not here.
    keys_needed: FxHashMap<(u32, DoorId), i32>,
    counts_on_deaths: bool,
}

/// A run that wins, if one proves the dungeon.
pub(super) fn plan(board: &Board) -> Option<Vec<Milestone>> {
    Argument::new(board)?.run(&[])
}

/// `plan` without the errands that it can do without.
pub(super) fn shortened(board: &Board, plan: &[Milestone]) -> Vec<Milestone> {
    let mut shortest = plan.to_vec();
    let is_worth_it = plan.len().saturating_mul(board.moves.len()) <= PRUNING_EFFORT;
    let Some(argument) = Argument::new(board).filter(|_| is_worth_it) else { return shortest };
    let mut barred = Vec::new();
    for errand in plan[1..].iter().rev() {
        barred.push(errand.act.index);
        match argument.run(&barred) {
            Some(run) if run.len() <= shortest.len() => shortest = run,
            _ => drop(barred.pop()),
        }
    }
    shortest
}

impl<'a> Argument<'a> {
    fn new(board: &'a Board) -> Option<Self> {
        let (model, rules) = (&board.model, board.rules());
        let stairs_vary = board.floor_numbers().any(|floor| model.keeps(Fact::StairsTaken(floor)));
        if model.kept.setbacks
            || model.doubts.grave.is_some()
            || !board.crowded.is_empty()
            || stairs_vary
        {
            return None;
        }
        let start = board.zone_of(rules.new_hero());
        let dominators = if_every_step_can_be_undone(board.zone_count(), start, &links(board))?;
        let trends = Trends::new(rules);
        let is_dependable = |it| model.kept.trigger(it) && trends.is_dependable(model, it);
        let is_beyond_triggers = |foe: &Foe| foe.birth.name.is_none() && foe.room.is_none();
        Some(Self {
            board,
            dependable: rules.triggers().map(is_dependable).collect(),
            keys_needed: keys_needed(board, &trends, &dominators),
            counts_on_deaths: !trends.changes_units() || model.foes.iter().all(is_beyond_triggers),
        })
    }

    /// Does all that can be done, nearest first, but for the `barred` moves.
    fn run(&self, barred: &[u32]) -> Option<Vec<Milestone>> {
        let (board, rules) = (self.board, self.board.rules());
        let mut player = Player::new(board, Some(&self.dependable));
        let mut progress = rules.new_progress();
        let mut reached = vec![false; board.zone_count() as usize];
        let (mut run, mut spent) = (Vec::new(), FxHashMap::default());
        // Moves wait for the next round if they were refused, or might do more then.
        let (mut round, mut later) = (vec![board.start_move()], Vec::new());
        let mut effort = EFFORT * board.moves.len();
        loop {
            let (mut next, milestones_before) = (0, run.len());
            while let Some(&index) = round.get(next) {
                (next, effort) = (next + 1, effort.checked_sub(1)?);
                let chosen = board.moves[index as usize];
                if barred.contains(&index) || !self.is_worth_trying(chosen, &reached) {
                    continue;
                }
                let (before, mut hero) = (progress.clone(), board.hero_for(chosen.zone, index));
                let was_at = hero.tile;
                if !self.may_spend(&progress, chosen, hero.floor, &mut spent) {
                    later.push(index);
                    continue;
                }
                let played = player.play(&mut progress, &mut hero, chosen.deed, true).ok()?;
                board.model.forget_story(&mut progress);
                if progress != before || chosen.deed == Deed::Start {
                    run.push(Milestone { zone: chosen.zone, act: Act { index, branch: 0 } });
                }
                if played.is_some_and(|certainty| certainty != Certainty::Sure) {
                    return None;
                } else if let Some((won, _)) = rules.ending(&progress) {
                    return won.then_some(run);
                }
                let zone = board.zone_of(hero);
                if !std::mem::replace(&mut reached[zone as usize], true) {
                    round.extend(board.moves_of(zone));
                }
                let has_pushed = matches!(chosen.deed, Deed::Step { .. }) && hero.tile == was_at;
                match played {
                    Some(_) if has_pushed && progress != before => round.push(index),
                    Some(_) if chosen.deed != Deed::Start => later.push(index),
                    _ => {}
                }
            }
            if run.len() == milestones_before {
                return None;
            }
            round = std::mem::take(&mut later);
        }
    }

    fn is_worth_trying(&self, chosen: Move, reached: &[bool]) -> bool {
        let (board, rules) = (self.board, self.board.rules());
        match (chosen.deed, chosen.at) {
            (Deed::Start, _) => true,
            (Deed::Step { to, direction }, Some(at)) => {
                let floor = board.spot_in(to).floor;
                let is_new = !matches!(board.onward(to), Onward::Zone(it) if reached[it as usize]);
                let raises = |tile| {
                    rules
                        .features_at(floor, tile)
                        .any(|it| matches!(it, Feature::Area(_) | Feature::Room(_)))
                };
                let has_loot = !board.hoards.is_empty();
                chosen.facing == direction
                    && (is_new || has_loot || raises(at) || raises(at.step(direction)))
            }
            // What listens under the hero might take the use from the tile that they face.
            (Deed::Use, Some(at)) => {
                let floor = board.spot_in(chosen.zone).floor;
                let listens = |tile| {
                    rules.features_at(floor, tile).any(|feature| match feature {
                        Feature::Area(area) => !rules.listeners(Happening::Use(area)).is_empty(),
                        other => matches!(other, Feature::Lever(_)),
                    })
                };
                !(listens(at) && listens(at.step(chosen.facing)))
            }
            (Deed::Defeat(_), Some(_)) => self.counts_on_deaths,
            _ => false,
        }
    }

    /// Whether the move opens no lock that cannot be counted on. It counts the key that it spends.
    fn may_spend(
        &self,
        progress: &Progress,
        chosen: Move,
        floor: u32,
        spent: &mut FxHashMap<Fact, i32>,
    ) -> bool {
        let rules = self.board.rules();
        let (Deed::Step { direction, .. }, Some(at)) = (chosen.deed, chosen.at) else {
            return true;
        };
        let door = match rules.way(progress, floor, at, direction) {
            Way::Opens(door) if rules.is(progress, Fact::DoorLocked(floor, door)) => door,
            way => return !matches!(way, Way::Refused(_)),
        };
        let (Some(key), Some(&needed)) =
            (rules.key_of(floor, door), self.keys_needed.get(&(floor, door)))
        else {
            return false;
        };
        let spent = spent.entry(key).or_default();
        let has_enough = rules.value(progress, key) + *spent >= needed;
        *spent += i32::from(has_enough && rules.is_single_use(key));
        has_enough
    }
}

/// Every step that is open in some state.
fn links(board: &Board) -> Vec<Link> {
    let (rules, at_first) = (board.rules(), board.rules().new_progress());
    let is_step_back = |from: u32, to: u32| {
        let back = &board.moves[board.moves_of(to).start as usize..board.moves_of(to).end as usize];
        let next = back
            .partition_point(|it| it.deed < Deed::Step { to: from, direction: Direction::North });
        back.get(next).is_some_and(|it| matches!(it.deed, Deed::Step { to, .. } if to == from))
    };
    // The hero can be put on a tile that they could not step back onto.
    let can_be_entered = |zone| {
        let spot = board.spot_in(zone);
        let is_stairs_up = rules.floor(spot.floor).terrain[spot.tile] == Terrain::StairsUp;
        let is_shut = |it| matches!(it, Feature::Door(_) | Feature::Prop(_));
        let was_put_there = board.model.kept.landings.contains(&(spot.floor, spot.tile))
            && rules.features_at(spot.floor, spot.tile).any(is_shut);
        board.onward(zone) == Onward::Zone(zone) && !is_stairs_up && !was_put_there
    };
    let mut links = Vec::with_capacity(board.moves.len());
    for chosen in &board.moves {
        let (Deed::Step { to: next, direction }, Some(at)) = (chosen.deed, chosen.at) else {
            continue;
        };
        let Onward::Zone(to) = board.onward(next) else { continue };
        let (from, floor) = (chosen.zone, board.spot_in(next).floor);
        let always = match rules.way(&at_first, floor, at, direction) {
            Way::Clear => true,
            Way::Opens(door) => !rules.is(&at_first, Fact::DoorLocked(floor, door)),
            Way::Refused(_) => false,
        };
        let two_way = to == next && is_step_back(from, to) && can_be_entered(from);
        links.push(Link { from, to, always, two_way });
    }
    links
}

/// A player may have spent a single-use key on any door that does not lie behind the one at hand.
fn keys_needed(
    board: &Board,
    trends: &Trends,
    dominators: &Dominators,
) -> FxHashMap<(u32, DoorId), i32> {
    let rules = board.rules();
    let mut doors_by_key: FxHashMap<Fact, Vec<_>> = FxHashMap::default();
    for floor in board.floor_numbers() {
        for (id, door) in (0..).map(DoorId).zip(&rules.floor(floor).doors).filter(|it| it.1.locked)
        {
            let Some(key) = rules.key_of(floor, id) else { continue };
            let zones = door.tiles.tiles().filter_map(|tile| board.zone_at(floor, tile));
            let mut zones: Vec<_> = zones.filter(|&zone| dominators.reaches(zone)).collect();
            zones.dedup();
            doors_by_key.entry(key).or_default().push((floor, id, zones));
        }
    }
    let mut needed = FxHashMap::default();
    for (key, doors) in doors_by_key.into_iter().filter(|(key, _)| !trends.falls(*key)) {
        if !rules.is_single_use(key) {
            needed.extend(doors.iter().map(|&(floor, door, _)| ((floor, door), 1)));
        } else if !trends.rises(key) && are_all_held(board, key) {
            for (floor, door, zones) in &doors {
                let lies_behind = |other: &[u32]| matches!(zones[..], [own] if other.iter().all(|&it| it != own && dominators.dominates(own, it)));
                let rivals = doors.iter().filter(|other| !lies_behind(&other.2));
                needed.insert((*floor, *door), rivals.count() as i32);
            }
        }
    }
    needed
}

/// Whether the hero has room for every `key` that lies about, so that none is lost by picking it up.
fn are_all_held(board: &Board, key: Fact) -> bool {
    let rules = board.rules();
    let Fact::Item(item) = key else { return true };
    let placed = board.floor_numbers().flat_map(|floor| {
        let is_key = move |it: &&(_, Feature)| matches!(it.1, Feature::Pickup(thing) if rules.gain_of(floor, thing) == Some(key));
        rules.features(floor).iter().filter(is_key)
    });
    let dropped = board.model.foes.iter().flat_map(|foe| &foe.loot).filter(|loot| loot.0 == item);
    placed.count() + dropped.count() <= rules.game().content().items[item].max.0 as usize
}
