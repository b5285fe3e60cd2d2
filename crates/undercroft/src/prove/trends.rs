//! Which facts only ever go one way, and which triggers can therefore be counted on.

use super::model::Model;
use crate::game::action::Action;
use crate::game::condition::Condition;
use crate::game::trigger::Event;
use crate::game::value::At;
use crate::rules::{Fact, Owner, Rules, TriggerRef};

/// What any trigger at all, kept or not, can do to each slot.
pub(super) struct Trends<'a> {
    rules: &'a Rules,
    rises: Vec<bool>,
    falls: Vec<bool>,
    /// Whether a trigger brings units or takes them away.
    changes_units: bool,
}

impl<'a> Trends<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let still = vec![false; rules.slots().len()];
        let mut trends = Self { rules, rises: still.clone(), falls: still, changes_units: false };
        for trigger in rules.triggers() {
            let (written, owner) = rules.trigger(trigger);
            rules.game().content().each_action(&written.actions, &mut |it| trends.note(it, owner));
        }
        for (id, _) in rules.game().content().items.iter().filter(|it| it.1.is_consumable()) {
            trends.mark(Fact::Item(id), false, true);
        }
        trends
    }

    fn note(&mut self, action: &Action, owner: Owner) {
        let (rises, falls) = match action {
            Action::TurnOn(_) | Action::GiveItem(_) => (true, false),
            Action::TurnOff(_) | Action::TakeItem(_) => (false, true),
            Action::Add(add) => (add.amount.0 > 0, add.amount.0 < 0),
            _ => (true, true),
        };
        self.changes_units |= matches!(action, Action::Spawn(_) | Action::Remove(_));
        let rules = self.rules;
        rules.facts_written(action, owner, &mut |fact| self.mark(fact, rises, falls));
    }

    fn mark(&mut self, fact: Fact, rises: bool, falls: bool) {
        if let Some(slot) = self.rules.slot(fact) {
            self.rises[slot.index()] |= rises;
            self.falls[slot.index()] |= falls;
        }
    }

    pub fn rises(&self, fact: Fact) -> bool {
        self.rules.slot(fact).is_some_and(|slot| self.rises[slot.index()])
    }

    /// Leaving aside the keys that doors take.
    pub fn falls(&self, fact: Fact) -> bool {
        self.rules.slot(fact).is_some_and(|slot| self.falls[slot.index()])
    }

    pub fn is_fixed(&self, fact: Fact) -> bool {
        !self.rises(fact) && !self.falls(fact)
    }

    pub fn changes_units(&self) -> bool {
        self.changes_units
    }

    /// Whether a player who repeats what once fired `trigger` will have had its effects, whatever
    /// else they have done before. It is taken as given that no way ever shuts.
    pub fn is_dependable(&self, model: &Model, trigger: TriggerRef) -> bool {
        let rules = self.rules;
        let (written, owner) = rules.trigger(trigger);
        let is_unconditional = written.conditions.is_empty();
        let can_be_raised = match written.on.as_deref() {
            None
            | Some(Event::Enter(_) | Event::Leave(_))
            | Some(Event::RoomEntered(_) | Event::FloorEntered(_)) => true,
            Some(Event::Use(name)) => {
                let mut props = rules.props_named(*name, owner).iter();
                props.all(|&(floor, prop)| self.is_fixed(Fact::PropHidden(floor, prop)))
            }
            // These happen once, perhaps before the conditions hold.
            Some(Event::Start) => is_unconditional,
            // Loot stays where it is if the hero's hands are full.
            Some(Event::Pickup(item)) => {
                is_unconditional
                    && model.foes.iter().flat_map(|foe| &foe.loot).all(|it| it.0 != *item)
            }
            Some(Event::Death(_) | Event::RoomCleared(_)) => {
                is_unconditional && !self.changes_units
            }
            Some(_) => false,
        };
        let mut has_fork = false;
        rules.game().content().each_action(&written.actions, &mut |action| {
            has_fork |= action.branches().any(|branch| self.writes_kept(model, branch, owner));
        });
        can_be_raised
            && !has_fork
            && rules.slot(Fact::Disabled(trigger)).is_none()
            && written.conditions.iter().all(|condition| self.stays_true(condition, owner))
    }

    fn writes_kept(&self, model: &Model, actions: &[At<Action>], owner: Owner) -> bool {
        let mut any = false;
        self.rules.game().content().each_action(actions, &mut |action| {
            self.rules.facts_written(action, owner, &mut |fact| any |= model.keeps(fact));
        });
        any
    }

    /// Whether nothing can make `condition` false once it holds. `false` is always safe.
    fn stays_true(&self, condition: &Condition, owner: Owner) -> bool {
        let rules = self.rules;
        let never_falls = |fact| !self.falls(fact) && !rules.is_single_use(fact);
        match condition {
            Condition::SwitchOn(name) => never_falls(Fact::Switch(rules.named(*name, owner))),
            Condition::SwitchOff(name) => !self.rises(Fact::Switch(rules.named(*name, owner))),
            Condition::HasItem(item) => never_falls(Fact::Item(*item)),
            Condition::ItemCount(test) => {
                *test.range().end() == i32::MAX && never_falls(Fact::Item(test.item))
            }
            Condition::Variable(test) => {
                let variable = Fact::Variable(rules.named(test.name, owner));
                let most = rules.game().content().variables[test.name].max.0;
                *test.range().end() >= most && never_falls(variable)
            }
            Condition::DoorOpen(_) | Condition::TriggerFired(_) | Condition::RoomVisited(_) => true,
            Condition::RoomCleared(_) => !self.changes_units,
            Condition::Any(parts) | Condition::All(parts) => {
                parts.iter().all(|part| self.stays_true(part, owner))
            }
            Condition::Holds(name) => {
                self.stays_true(&rules.game().content().conditions[*name], owner)
            }
            _ => false,
        }
    }
}
