//! What of a dungeon bears on progress, and whether all of that can be modelled exactly.
//!
//! Invariant: no fact or trigger that is left out can change one that is kept. So the search may
//! forget the former after every move, and story costs it nothing.

mod bearing;
mod harm;
mod loops;
mod places;
mod triggers;
mod units;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

pub(super) use units::{Blocker, Foe, Origin};

use crate::dungeon::Dungeon;
use crate::geom::{Fixed, Pos};
use crate::rules::{AreaRef, Fact, Happening, Progress, Rules, Slot, TriggerRef};
use bearing::Bearing;

#[derive(Debug)]
pub(super) struct Model {
    pub rules: Rules,
    pub kept: Kept,
    /// Set in the bits of the slots that are kept.
    mask: Progress,
    /// The units whose deaths bear on progress.
    pub foes: Vec<Foe>,
    pub blockers: Vec<Blocker>,
    pub doubts: Doubts,
}

/// What bears on progress.
#[derive(Debug, Default)]
pub(super) struct Kept {
    slots: Vec<bool>,
    pub triggers: Vec<bool>,
    /// The areas that an `in_area` asks about.
    asked_areas: FxHashSet<AreaRef>,
    /// The questions and chances whose every answer is tried, by [`address`].
    forks: FxHashSet<usize>,
    /// Where the hero can be put without a step, and so whatever stands there.
    pub landings: BTreeSet<(u32, Pos)>,
    pub facing: bool,
    /// Whether a trigger can shut a way, move the hero, lose the game or fail to settle.
    pub setbacks: bool,
    /// Whether one can lose it.
    losses: bool,
}

/// What bears on progress and is not modelled, as a sentence. The first of each kind is kept.
#[derive(Debug, Default)]
pub(super) struct Doubts {
    /// When or whether a trigger fires. That does no harm if the game can be proved without it.
    trigger: Option<String>,
    pub grave: Option<String>,
}

impl Doubts {
    pub fn first(&self) -> Option<&str> {
        self.grave.as_deref().or(self.trigger.as_deref())
    }

    pub fn add_grave(&mut self, doubt: impl FnOnce() -> String) {
        self.grave.get_or_insert_with(doubt);
    }
}

/// Tells one part of a game from another that is written alike. A loaded game never moves.
pub(super) fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}

impl Model {
    pub fn new(dungeon: &Dungeon) -> Self {
        let mut rules = Rules::new(dungeon);
        let roster = units::Roster::new(&rules);
        let mut bearing = Bearing::new(&rules);
        bearing.keep_locks_and_stairs();
        bearing.keep_loops();
        let cast = loop {
            bearing.weigh_triggers();
            let before = bearing.changes;
            let cast = roster.cast(&mut bearing);
            bearing.keep_minefields();
            bearing.keep_what_use_depends_on(&cast.blockers);
            if bearing.changes == before {
                break cast;
            }
        };
        bearing.keep_pickups();
        bearing.doubt_deadly_items();
        roster.raise_doubts(&cast, &mut bearing);
        let Bearing { mut kept, doubts, .. } = bearing;

        let (foes, blockers) = cast.track(&roster, &mut rules, &mut kept);
        let mut mask = rules.new_progress();
        for slot in rules.slots().filter(|&slot| kept.slot(slot)) {
            let (word, bits) = rules.bits(slot);
            mask.words_mut()[word] |= bits;
        }
        Self { rules, kept, mask, foes, blockers, doubts }
    }

    /// Puts all that does not bear on progress back as it was at the start.
    #[inline]
    pub fn forget_story(&self, progress: &mut Progress) {
        progress
            .words_mut()
            .iter_mut()
            .zip(self.mask.words())
            .for_each(|(word, mask)| *word &= mask);
    }

    /// Whether the hero can hurt a unit that is more than a step away.
    pub fn is_hero_ranged(&self) -> bool {
        let content = self.rules.game().content();
        let attacks = content.player.map_or(&[][..], |hero| &content.units[hero].attacks);
        attacks.iter().any(|attack| attack.range() > Fixed::ONE)
    }

    pub fn keeps(&self, fact: Fact) -> bool {
        self.kept.fact(&self.rules, fact)
    }

    pub fn hears(&self, happening: Happening) -> bool {
        self.kept.hears(&self.rules, happening)
    }
}

impl Kept {
    #[inline]
    pub fn slot(&self, slot: Slot) -> bool {
        self.slots[slot.index()]
    }

    #[inline]
    pub fn trigger(&self, trigger: TriggerRef) -> bool {
        self.triggers[trigger.0 as usize]
    }

    fn fact(&self, rules: &Rules, fact: Fact) -> bool {
        rules.slot(fact).is_some_and(|slot| self.slot(slot))
    }

    fn hears(&self, rules: &Rules, happening: Happening) -> bool {
        rules.listeners(happening).iter().any(|&trigger| self.trigger(trigger))
    }

    /// Whether it matters which side of the area's edge the hero is on.
    pub fn edge_of(&self, rules: &Rules, area: AreaRef) -> bool {
        self.asked_areas.contains(&area)
            || self.hears(rules, Happening::Enter(area))
            || self.hears(rules, Happening::Leave(area))
    }

    pub fn fork<T>(&self, part: &T) -> bool {
        self.forks.contains(&address(part))
    }

    pub fn any_forks(&self) -> bool {
        !self.forks.is_empty()
    }
}
