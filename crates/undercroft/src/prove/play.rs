//! Makes one move through the rules, and stands in for the world while they run.

use super::Spot;
use super::board::{Board, Deed};
use super::model::{Foe, Origin, address};
use crate::game::action::{Action, Choice};
use crate::game::condition::Condition;
use crate::geom::{Direction, Fixed};
use crate::rules::{
    Fact, Hero, Host, MAX_PASSES, Notice, Owner, Pace, Progress, Slot, Stimulus, TriggerRef,
    Unsettled, Way,
};

/// How far a move can be counted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Certainty {
    Sure,
    /// Bodies decide whether the player can make it.
    Maybe,
    /// It can befall the player, as when an enemy dies far from home, but is never counted on.
    Stray,
}

/// Something that came of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heard {
    Fired(TriggerRef),
    /// Counted from 0.
    Answered(u32),
    Luck(bool),
    /// The foe with this index.
    Killed(usize),
    /// Stairs or a teleport put the hero here, perhaps on the way to somewhere else.
    Landed(Spot),
}

/// Goes through every set of answers to what one move asks, like an odometer.
#[derive(Clone, Debug, Default)]
pub(super) struct Forks {
    /// Each answer, and how many there are.
    taken: Vec<(u32, u32)>,
    next: usize,
}

impl Forks {
    fn pick(&mut self, count: u32) -> u32 {
        if self.next == self.taken.len() {
            self.taken.push((0, count));
        }
        self.next += 1;
        self.taken[self.next - 1].0
    }

    /// Moves on to the next set. After the last it gives `false`, and is ready for another move.
    pub fn advance(&mut self) -> bool {
        while let Some((answer, count)) = self.taken.pop() {
            if answer + 1 < count {
                self.taken.push((answer + 1, count));
                return true;
            }
        }
        false
    }
}

pub(super) struct Player<'a> {
    board: &'a Board,
    /// Which triggers run, unless all do.
    runs: Option<&'a [bool]>,
    pub forks: Forks,
    /// Of the last move.
    pub heard: Vec<Heard>,
    /// The lives of nameless foes that the rules have just spawned.
    born: Vec<Slot>,
}

impl<'a> Player<'a> {
    pub fn new(board: &'a Board, runs: Option<&'a [bool]>) -> Self {
        Self { board, runs, forks: Forks::default(), heard: Vec::new(), born: Vec::new() }
    }

    /// One who leaves out the triggers that are only story.
    pub fn without_story(board: &'a Board) -> Self {
        Self::new(board, Some(&board.model.kept.triggers))
    }

    /// Does `deed` with the answers that the forks stand at. `None` means that it cannot be done.
    /// `at_home` tells a death or a minefield's ending with the hero at its place from one elsewhere.
    pub fn play(
        &mut self,
        progress: &mut Progress,
        hero: &mut Hero,
        deed: Deed,
        at_home: bool,
    ) -> Result<Option<Certainty>, Unsettled> {
        let rules = self.board.rules();
        self.heard.clear();
        self.forks.next = 0;
        let stimulus = match deed {
            Deed::Start => Some(Stimulus::Start),
            Deed::Use => rules.usable_tile(progress, *hero).map(|_| Stimulus::Use),
            Deed::EndMinefield { field, won } => (!rules.is(progress, Fact::Minefield(field)))
                .then_some(Stimulus::MinefieldEnded { field, won }),
            Deed::Consume(item) => {
                (rules.held(progress, item) > 0).then_some(Stimulus::Consume(item))
            }
            Deed::Step { .. } | Deed::Defeat(_) => None,
        };
        let certainty = match (deed, stimulus) {
            (Deed::Step { to, direction }, _) => self.step(progress, hero, to, direction)?,
            (Deed::Defeat(band), _) => self.defeat(progress, hero, band as usize, at_home)?,
            (Deed::EndMinefield { .. }, Some(stimulus)) if !at_home => {
                self.apply(progress, hero, stimulus).map(|()| Some(Certainty::Stray))?
            }
            (_, Some(stimulus)) => {
                self.apply(progress, hero, stimulus).map(|()| Some(Certainty::Sure))?
            }
            (_, None) => None,
        };
        if certainty.is_some() {
            self.gather_loot(progress, hero)?;
        }
        Ok(certainty)
    }

    /// Applies `stimulus`, and then consumes any instant items, as the world does.
    fn apply(
        &mut self,
        progress: &mut Progress,
        hero: &mut Hero,
        stimulus: Stimulus,
    ) -> Result<(), Unsettled> {
        let rules = self.board.rules();
        let mut next = stimulus;
        for _ in 0..MAX_PASSES {
            rules.apply(progress, hero, next, self)?;
            self.born.drain(..).for_each(|life| rules.write(progress, life, 1));
            match rules.instant_item(progress).filter(|_| rules.ending(progress).is_none()) {
                Some(item) => next = Stimulus::Consume(item),
                None => return Ok(()),
            }
        }
        let mut involved: Vec<_> = self.fired().collect();
        involved.sort_unstable();
        involved.dedup();
        Err(rules.unsettled(involved))
    }

    fn step(
        &mut self,
        progress: &mut Progress,
        hero: &mut Hero,
        to: u32,
        direction: Direction,
    ) -> Result<Option<Certainty>, Unsettled> {
        let (board, rules) = (self.board, self.board.rules());
        let is_crowded = |zone| board.blocker_in(progress, zone).is_some();
        // Whoever has come up against a body can get away from it, so only coming up is in doubt.
        let meets_body = is_crowded(to) && !is_crowded(board.zone_of(*hero));
        let is_sure = !meets_body && hero.facing == direction;
        match rules.way(progress, hero.floor, hero.tile, direction) {
            Way::Refused(_) => return Ok(None),
            Way::Opens(door) if !board.model.keeps(Fact::DoorOpen(hero.floor, door)) => {
                self.apply(progress, hero, Stimulus::Push(direction))?;
            }
            Way::Opens(_) | Way::Clear => {}
        }
        self.apply(progress, hero, Stimulus::Step(direction))?;
        Ok(Some(if is_sure { Certainty::Sure } else { Certainty::Maybe }))
    }

    fn defeat(
        &mut self,
        progress: &mut Progress,
        hero: &mut Hero,
        band: usize,
        at_home: bool,
    ) -> Result<Option<Certainty>, Unsettled> {
        let (rules, foes, band) =
            (self.board.rules(), &self.board.model.foes, &self.board.bands[band]);
        let mut certainty = None;
        for &index in band {
            let foe = &foes[index];
            if !foe.life.goes_on(rules, progress) {
                continue;
            }
            let roommates = || {
                let is_left = |&other: &usize| {
                    foes[other].room == foe.room
                        && foes[other].life.slot != foe.life.slot
                        && foes[other].life.goes_on(rules, progress)
                };
                (0..foes.len()).filter(is_left)
            };
            let was_last = roommates().next().is_none();
            // A script can kill a swarm only with all else in its room.
            let can_be_named = !foe.is_swarm || roommates().all(|other| band.contains(&other));
            certainty =
                Some(if at_home && can_be_named { Certainty::Sure } else { Certainty::Stray });
            self.heard.push(Heard::Killed(index));
            if matches!(rules.fact(foe.life.slot), Fact::Note(_)) {
                rules.write(progress, foe.life.slot, 0);
            }
            foe.loot.iter().for_each(|&(_, lies)| rules.write(progress, lies, 1));
            self.apply(progress, hero, Stimulus::Died(foe.birth.kind, foe.birth.identity()))?;
            // Its death may have brought others.
            let is_left = |it: &Foe| it.room == foe.room && it.life.goes_on(rules, progress);
            if let Some(room) = foe.room.filter(|_| was_last && !foes.iter().any(is_left)) {
                self.apply(progress, hero, Stimulus::RoomCleared(room))?;
            }
        }
        Ok(certainty)
    }

    fn gather_loot(&mut self, progress: &mut Progress, hero: &mut Hero) -> Result<(), Unsettled> {
        let (board, rules) = (self.board, self.board.rules());
        loop {
            let here = board.hoards.get(&Spot::of(*hero)).into_iter().flatten();
            let lying = here.flat_map(|&foe| &board.model.foes[foe].loot).find(|&&(item, lies)| {
                rules.read(progress, lies) == 1
                    && rules.held(progress, item) < rules.game().content().items[item].max.0
            });
            let Some(&(item, lies)) = lying.filter(|_| rules.ending(progress).is_none()) else {
                return Ok(());
            };
            rules.write(progress, lies, 0);
            self.apply(progress, hero, Stimulus::Collect(item))?;
        }
    }

    fn fired(&self) -> impl Iterator<Item = TriggerRef> {
        self.heard.iter().filter_map(|heard| match heard {
            Heard::Fired(trigger) => Some(*trigger),
            _ => None,
        })
    }
}

impl Board {
    /// A blocker that a move leaves the hero up against, perhaps with no way back. Steps through
    /// its tiles are counted on only because the state that the hero came from must win too.
    pub fn hems_in(
        &self,
        (then, was): (&Progress, Hero),
        (now, hero): (&Progress, Hero),
        deed: Deed,
    ) -> Option<usize> {
        if self.crowded.is_empty() {
            return None;
        }
        let (rules, blocker) = (self.rules(), self.blocker_in(now, self.zone_of(hero))?);
        let has_shut = |slot| {
            let (old, new) = (rules.read(then, slot), rules.read(now, slot));
            match rules.fact(slot) {
                Fact::DoorLocked(..) | Fact::DoorPending(..) => new > old,
                Fact::PropHidden(..) => new < old,
                Fact::Tiles(floor, patch) => {
                    new != old && !rules.patch_terrain(now, floor, patch).is_walkable()
                }
                _ => false,
            }
        };
        let is_barred_behind = matches!(deed, Deed::Step { direction, .. } if hero.tile != was.tile
            && matches!(rules.way(now, hero.floor, hero.tile, direction.opposite()), Way::Refused(_)));
        (is_barred_behind || then != now && rules.slots().any(has_shut)).then_some(blocker)
    }

    /// A blocker that reaches into `zone` and is still there.
    pub fn blocker_in(&self, progress: &Progress, zone: u32) -> Option<usize> {
        let is_there = |&blocker: &usize| {
            self.model.blockers[blocker]
                .life
                .is_none_or(|life| life.goes_on(self.rules(), progress))
        };
        self.crowded.get(&zone)?.iter().copied().find(is_there)
    }
}

impl Host for Player<'_> {
    /// Any answer will do for a condition about bodies: one that bears on progress is a doubt.
    fn test(&mut self, condition: &Condition, _: Owner) -> bool {
        let Condition::Chance(chance) = condition else { return false };
        let is_open = Fixed::ZERO < chance.0 && chance.0 < Fixed::ONE;
        let is_fork = is_open && self.board.model.kept.fork(condition);
        let holds = if is_fork { self.forks.pick(2) == 1 } else { chance.0 >= Fixed::ONE };
        self.heard.push(Heard::Luck(holds));
        holds
    }

    fn choose(&mut self, choice: &Choice) -> Option<usize> {
        let is_fork = self.board.model.kept.fork(choice);
        let answer = if is_fork { self.forks.pick(choice.answers.len() as u32) } else { 0 };
        self.heard.push(Heard::Answered(answer));
        Some(answer as usize)
    }

    fn perform(&mut self, action: &Action, owner: Owner) -> Pace {
        if matches!(action, Action::Spawn(spawn) if spawn.name.is_none()) {
            let origin = Origin::Spawned(address(action), owner);
            let born = self.board.model.foes.iter().filter(|foe| foe.birth.origin == origin);
            self.born.extend(born.map(|foe| foe.life.slot));
        }
        Pace::Done
    }

    fn runs(&mut self, trigger: TriggerRef) -> bool {
        self.runs.is_none_or(|runs| runs[trigger.0 as usize])
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Fired(trigger) => self.heard.push(Heard::Fired(trigger)),
            Notice::Arrived(hero) => self.heard.push(Heard::Landed(Spot::of(hero))),
            _ => {}
        }
    }
}
