//! Decides, for every kind of event, condition and action, whether it is modelled exactly.
//!
//! No match here has a catch-all arm, so a new kind does not compile until it has been decided.

use super::address;
use super::bearing::Bearing;
use super::harm::harm;
use super::units::is_pursuers_touch;
use crate::game::Span;
use crate::game::action::{Action, SetTiles, Teleport};
use crate::game::condition::Condition;
use crate::game::names::{AreaId, NamedUnitId};
use crate::game::trigger::Event;
use crate::game::value::At;
use crate::rules::{Fact, Input, Owner, TriggerRef};

/// The trigger that is being weighed.
#[derive(Clone, Copy)]
struct Subject {
    trigger: TriggerRef,
    owner: Owner,
}

impl Bearing<'_> {
    /// Keeps `trigger` if it changes anything that is kept, and then all that decides whether it does.
    pub(super) fn weigh(&mut self, trigger: TriggerRef) {
        let (written, owner) = self.rules.trigger(trigger);
        let subject = Subject { trigger, owner };
        let acts = self.any_bears(&written.actions, subject);
        if !acts && !self.kept.trigger(trigger) && !self.keeps(Fact::Fired(trigger)) {
            return;
        }
        self.changes += u64::from(!self.kept.trigger(trigger));
        self.kept.triggers[trigger.0 as usize] = true;
        self.keep(Fact::Held(trigger));
        self.keep(Fact::Disabled(trigger));
        if written.once {
            self.keep(Fact::Fired(trigger));
        }
        if let Some(event) = &written.on {
            self.keep_event(event, subject);
        }
        self.keep_conditions(&written.conditions, subject, written.on.is_none());
    }

    fn keep_event(&mut self, event: &At<Event>, subject: Subject) {
        let unmodelled = match &event.value {
            Event::Start
            | Event::Enter(_)
            | Event::Leave(_)
            | Event::Use(_)
            | Event::Pickup(_)
            | Event::RoomEntered(_)
            | Event::FloorEntered(_)
            | Event::Death(_)
            | Event::MinefieldWon(_)
            | Event::MinefieldLost(_) => return,
            Event::RoomCleared(filter) => {
                let rules = self.rules;
                return rules
                    .rooms(filter, subject.owner)
                    .for_each(|it| self.keep(Fact::Cleared(it)));
            }
            Event::Touch(_) => "a touch, which goes by bodies rather than tiles as `enter` does",
            Event::TimerEnded(_) => "a clock",
            Event::Signal(_) => "a signal from the host engine",
        };
        self.doubt(subject, unmodelled, event.span);
    }

    fn keep_conditions(&mut self, conditions: &[At<Condition>], subject: Subject, is_watch: bool) {
        let rules = self.rules;
        rules.game().content().each_condition(conditions, &mut |condition| {
            let unmodelled = match &condition.value {
                Condition::SwitchOn(_)
                | Condition::SwitchOff(_)
                | Condition::Variable(_)
                | Condition::HasItem(_)
                | Condition::ItemCount(_)
                | Condition::DoorOpen(_)
                | Condition::DoorLocked(_)
                | Condition::PropShown(_)
                | Condition::InArea(_)
                | Condition::OnFloor(_)
                | Condition::RoomVisited(_)
                | Condition::RoomCleared(_)
                | Condition::UnitAlive(_)
                | Condition::TriggerFired(_)
                | Condition::MinefieldWon(_)
                | Condition::MinefieldLost(_)
                | Condition::Chance(_)
                | Condition::Not(_)
                | Condition::Any(_)
                | Condition::All(_)
                | Condition::Holds(_) => None,
                // The hero turns on every walk, so no zone would be free of events.
                Condition::Facing(_) => is_watch.then_some("turning, with no event to wait for"),
                Condition::TimerRunning(_) => Some("a clock"),
                Condition::UnitHealth(_) => Some("hit points"),
                Condition::HasStatus(_) => Some("a status, which wears off with time"),
                Condition::UnitsLeft(_) => Some("how many of a team are left"),
                Condition::UnitInArea(_) | Condition::CanSee(_) | Condition::Distance(_) => {
                    Some("where a unit is")
                }
            };
            match unmodelled {
                Some(cause) => self.doubt(subject, cause, condition.span),
                None => self.keep_inputs(condition, subject.owner),
            }
        });
    }

    fn keep_inputs(&mut self, condition: &Condition, owner: Owner) {
        let rules = self.rules;
        rules.inputs(condition, owner, &mut |input| match input {
            Input::Slot(slot) => self.keep_slot(slot),
            Input::Area(area) => self.changes += u64::from(self.kept.asked_areas.insert(area)),
            Input::Facing => self.kept.facing = true,
            Input::Chance => drop(self.kept.forks.insert(address(condition))),
            // Zones lie on one floor, and what asks the world has been doubted.
            Input::Floor | Input::World => {}
        });
    }

    fn any_bears(&mut self, actions: &[At<Action>], subject: Subject) -> bool {
        actions.iter().fold(false, |any, action| self.bears(action, subject) | any)
    }

    /// Whether `action` can change anything that is kept. What it changes of the ways is kept first.
    fn bears(&mut self, action: &At<Action>, subject: Subject) -> bool {
        let (rules, owner) = (self.rules, subject.owner);
        let is_setback = match &action.value {
            Action::If(fork) => {
                let bears = self.any_branch_bears(action, subject);
                if bears {
                    self.keep_conditions(&fork.conditions, subject, false);
                }
                return bears;
            }
            Action::Choose(choice) => {
                let bears = self.any_branch_bears(action, subject);
                self.kept.forks.extend(bears.then_some(address(choice)));
                return bears;
            }
            Action::Run(name) => {
                return self.any_bears(&rules.game().content().actions[*name], subject);
            }
            Action::Teleport(teleport) => return self.keep_teleport(teleport, owner),
            Action::Damage(_) | Action::GiveStatus(_) => {
                return self.doubt_if_deadly(action, subject);
            }
            Action::Lose(_) if is_pursuers_touch(rules, subject.trigger) => return false,
            Action::Spawn(spawn) => {
                let bears = self.writes_what_is_kept(action, owner);
                if let Some(name) = spawn.name.filter(|_| bears) {
                    self.keep_inputs(&Condition::UnitAlive(name.0), owner);
                }
                return bears;
            }

            Action::LockDoor(name) => {
                let doors = rules.doors_named(*name, owner);
                doors.iter().for_each(|&(floor, door)| self.keep(Fact::DoorLocked(floor, door)));
                true
            }
            Action::SetTiles(change) => self.keep_patches(change, owner),
            Action::ShowProp(name) => self.keep_solid_props(*name, owner, false),
            Action::HideProp(name) => self.keep_solid_props(*name, owner, true),
            Action::CloseDoor(_) => true,
            Action::Lose(_) => {
                self.kept.losses = true;
                true
            }

            Action::TurnOn(_)
            | Action::TurnOff(_)
            | Action::Toggle(_)
            | Action::Set(_)
            | Action::Add(_)
            | Action::GiveItem(_)
            | Action::TakeItem(_)
            | Action::OpenDoor(_)
            | Action::UnlockDoor(_)
            | Action::EnableTrigger(_)
            | Action::DisableTrigger(_)
            | Action::Remove(_)
            | Action::Win(_) => false,

            // These change nothing but what a doubted event or condition could tell.
            Action::StartTimer(_)
            | Action::StopTimer(_)
            | Action::Wait(_)
            | Action::Walk(_)
            | Action::SetBehaviour(_)
            | Action::Heal(_)
            | Action::CureStatus(_)
            | Action::Upgrade(_)
            | Action::Say(_)
            | Action::ShowPicture(_)
            | Action::SetSprite(_)
            | Action::PlaySound(_)
            | Action::PlayMusic(_)
            | Action::SetLight(_)
            | Action::Shake(_)
            | Action::Fade(_)
            | Action::Focus(_)
            | Action::RevealMap
            | Action::SendSignal(_) => return false,
        };
        let bears = self.writes_what_is_kept(action, owner);
        self.kept.setbacks |= bears && is_setback;
        bears
    }

    fn any_branch_bears(&mut self, action: &Action, subject: Subject) -> bool {
        action.branches().fold(false, |any, branch| self.any_bears(branch, subject) | any)
    }

    fn writes_what_is_kept(&self, action: &Action, owner: Owner) -> bool {
        let mut any = false;
        self.rules.facts_written(action, owner, &mut |fact| any |= self.keeps(fact));
        any
    }

    fn keep_teleport(&mut self, teleport: &Teleport, owner: Owner) -> bool {
        let rules = self.rules;
        let area = rules.area(teleport.to, owner).filter(|_| teleport.unit == NamedUnitId::PLAYER);
        let Some(area) = area else { return false };
        for part in rules.area_parts(area) {
            let is_new = part.landing.is_some_and(|it| self.kept.landings.insert((part.floor, it)));
            self.changes += u64::from(is_new);
        }
        self.kept.setbacks = true;
        true
    }

    /// Keeps the patches that this opens or shuts, and tells whether it can shut any.
    fn keep_patches(&mut self, change: &SetTiles, owner: Owner) -> bool {
        let (rules, mut shuts) = (self.rules, false);
        for &(floor, patch) in rules.patches_of(change.area, owner) {
            let original = rules.floor(floor).terrain[rules.patch_tiles(patch)[0]];
            let is_open = change.to.over(original).is_walkable();
            if is_open != original.is_walkable() {
                self.keep(Fact::Tiles(floor, patch));
            }
            shuts |= !is_open;
        }
        shuts
    }

    /// Keeps the props that this puts in the way or out of it, and tells whether it can do the first.
    fn keep_solid_props(&mut self, name: AreaId, owner: Owner, hides: bool) -> bool {
        let (rules, mut shuts) = (self.rules, false);
        for &(floor, thing) in rules.props_named(name, owner) {
            let Some(prop) = rules.prop(floor, thing).filter(|prop| prop.solid) else { continue };
            if prop.hidden != hides {
                self.keep(Fact::PropHidden(floor, thing));
            }
            shuts |= !hides;
        }
        shuts
    }

    /// The hero is taken to survive harm, but not a trigger that would kill them at full health.
    fn doubt_if_deadly(&mut self, action: &At<Action>, subject: Subject) -> bool {
        let is_harm = harm(self.rules, std::slice::from_ref(action), subject.trigger) > 0;
        let is_deadly = is_harm && self.is_deadly(subject.trigger);
        if is_deadly {
            self.kept.setbacks = true;
            self.doubt(subject, "hit points, where `lose` would be a certain death", action.span);
        }
        is_deadly
    }

    fn doubt(&mut self, subject: Subject, cause: &str, span: Span) {
        let rules = self.rules;
        self.doubts.trigger.get_or_insert_with(|| {
            let (trigger, place) =
                (rules.trigger_label(subject.trigger), rules.file_and_line(span));
            format!("trigger {trigger} bears on progress, and at {place} it depends on {cause}")
        });
    }
}
