//! Works back from what decides the game to all that can change it.

use rustc_hash::FxHashMap;

use super::{Doubts, Kept};
use crate::rules::{Fact, Happening, Rules, Slot, TriggerRef};

/// A [`Kept`] while it grows.
pub(super) struct Bearing<'a> {
    pub rules: &'a Rules,
    pub kept: Kept,
    pub doubts: Doubts,
    /// Counts whatever is added, so that a round that adds nothing can be told.
    pub changes: u64,
    /// What the unconditional listeners of an event take from the hero, once it has been asked.
    pub harm_by_event: FxHashMap<Happening, i64>,
    writers: FxHashMap<Slot, Vec<TriggerRef>>,
    /// The triggers that write something that was kept after they were last weighed.
    waiting: Vec<TriggerRef>,
    is_waiting: Vec<bool>,
}

impl<'a> Bearing<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut writers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for trigger in rules.triggers() {
            for slot in rules.slots_written(trigger) {
                writers.entry(slot).or_default().push(trigger);
            }
        }
        let count = rules.triggers().len();
        let (slots, triggers) = (vec![false; rules.slots().len()], vec![false; count]);
        let mut waiting: Vec<_> = rules.triggers().collect();
        waiting.reverse();
        let mut bearing = Self {
            rules,
            kept: Kept { slots, triggers, ..Kept::default() },
            doubts: Doubts::default(),
            changes: 0,
            harm_by_event: FxHashMap::default(),
            writers,
            waiting,
            is_waiting: vec![true; count],
        };
        bearing.keep(Fact::Ending);
        bearing
    }

    pub fn keeps(&self, fact: Fact) -> bool {
        self.kept.fact(self.rules, fact)
    }

    pub fn hears(&self, happening: Happening) -> bool {
        self.kept.hears(self.rules, happening)
    }

    /// The triggers that can change `slot`.
    pub fn writers(&self, slot: Slot) -> &[TriggerRef] {
        self.writers.get(&slot).map_or(&[], Vec::as_slice)
    }

    pub fn is_written(&self, fact: Fact) -> bool {
        self.rules.slot(fact).is_some_and(|slot| !self.writers(slot).is_empty())
    }

    pub fn keep(&mut self, fact: Fact) {
        if let Some(slot) = self.rules.slot(fact) {
            self.keep_slot(slot);
        }
    }

    pub fn keep_slot(&mut self, slot: Slot) {
        if std::mem::replace(&mut self.kept.slots[slot.index()], true) {
            return;
        }
        self.changes += 1;
        for &writer in self.writers.get(&slot).into_iter().flatten() {
            if !std::mem::replace(&mut self.is_waiting[writer.0 as usize], true) {
                self.waiting.push(writer);
            }
        }
        if let Fact::DoorOpen(floor, door)
        | Fact::DoorLocked(floor, door)
        | Fact::DoorPending(floor, door) = self.rules.fact(slot)
        {
            let state = [Fact::DoorOpen, Fact::DoorLocked, Fact::DoorPending];
            let key = self.rules.key_of(floor, door);
            state.map(|fact| fact(floor, door)).into_iter().chain(key).for_each(|it| self.keep(it));
        }
    }

    pub fn weigh_triggers(&mut self) {
        while let Some(trigger) = self.waiting.pop() {
            self.is_waiting[trigger.0 as usize] = false;
            self.weigh(trigger);
        }
    }
}
