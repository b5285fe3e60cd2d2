//! What each condition depends on and each action can change.
//!
//! Invariant: these never say too little. Waking triggers and the prover's reductions rest on that.

use super::{AreaRef, Fact, Owner, Rules, Slot, TriggerRef};
use crate::game::action::Action;
use crate::game::condition::Condition;
use crate::game::names::NamedUnitId;

/// Something that the answer to a condition depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Input {
    Slot(Slot),
    /// Whether the hero is in the area.
    Area(AreaRef),
    Facing,
    /// Which floor the hero is on.
    Floor,
    /// Bodies, hit points or statuses, which only the host knows.
    World,
    Chance,
}

impl Rules {
    /// All that `trigger` can change, in any of its branches, in order. [`Fact::Ending`] is among
    /// them if it can win or lose.
    pub fn slots_written(&self, trigger: TriggerRef) -> Vec<Slot> {
        let (written, owner) = self.trigger(trigger);
        let own = [Fact::Fired(trigger), Fact::Held(trigger)];
        let mut slots: Vec<_> = own.into_iter().filter_map(|fact| self.slot(fact)).collect();
        self.content().each_action(&written.actions, &mut |action| {
            self.facts_written(action, owner, &mut |fact| slots.extend(self.slot(fact)));
        });
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// What `condition` itself depends on, leaving out the conditions inside it.
    pub fn inputs(&self, condition: &Condition, owner: Owner, found: &mut dyn FnMut(Input)) {
        let other = match condition {
            Condition::InArea(name) => self.area(*name, owner).map(Input::Area),
            Condition::Facing(_) => Some(Input::Facing),
            Condition::OnFloor(_) => Some(Input::Floor),
            Condition::Chance(_) => Some(Input::Chance),
            Condition::UnitHealth(_)
            | Condition::UnitsLeft(_)
            | Condition::UnitInArea(_)
            | Condition::CanSee(_)
            | Condition::Distance(_)
            | Condition::HasStatus(_) => Some(Input::World),
            _ => None,
        };
        other.into_iter().for_each(&mut *found);
        self.facts_read(condition, owner, &mut |fact| {
            self.slot(fact).map(Input::Slot).into_iter().for_each(&mut *found);
        });
    }

    pub(super) fn facts_read(
        &self,
        condition: &Condition,
        owner: Owner,
        found: &mut dyn FnMut(Fact),
    ) {
        let doors = |&name| self.doors_named(name, owner).iter().copied();
        match condition {
            Condition::SwitchOn(name) | Condition::SwitchOff(name) => {
                found(Fact::Switch(self.named(*name, owner)));
            }
            Condition::Variable(test) => found(Fact::Variable(self.named(test.name, owner))),
            Condition::HasItem(item) => found(Fact::Item(*item)),
            Condition::ItemCount(test) => found(Fact::Item(test.item)),
            Condition::DoorOpen(name) => {
                doors(name).for_each(|(floor, door)| found(Fact::DoorOpen(floor, door)));
            }
            Condition::DoorLocked(name) => {
                doors(name).for_each(|(floor, door)| found(Fact::DoorLocked(floor, door)));
            }
            Condition::PropShown(name) => {
                for &(floor, prop) in self.props_named(*name, owner) {
                    found(Fact::PropHidden(floor, prop));
                }
            }
            Condition::RoomVisited(rooms) => {
                self.rooms(rooms, owner).map(Fact::Visited).for_each(found);
            }
            Condition::RoomCleared(rooms) => {
                self.rooms(rooms, owner).map(Fact::Cleared).for_each(found);
            }
            Condition::UnitAlive(name) => self.facts_of_life(*name, owner, found),
            Condition::TimerRunning(name) => found(Fact::TimerRunning(self.named(*name, owner))),
            Condition::TriggerFired(name) => {
                self.trigger_named(*name, owner).map(Fact::Fired).into_iter().for_each(found);
            }
            Condition::MinefieldWon(name) | Condition::MinefieldLost(name) => {
                found(Fact::Minefield(self.named(*name, owner)));
            }
            Condition::InArea(_)
            | Condition::Facing(_)
            | Condition::OnFloor(_)
            | Condition::UnitHealth(_)
            | Condition::UnitsLeft(_)
            | Condition::UnitInArea(_)
            | Condition::CanSee(_)
            | Condition::Distance(_)
            | Condition::HasStatus(_)
            | Condition::Chance(_)
            | Condition::Not(_)
            | Condition::Any(_)
            | Condition::All(_)
            | Condition::Holds(_) => {}
        }
    }

    /// What `action` itself can change, leaving out the actions inside it, the room that a
    /// teleport leads to, and what the host reports of it later. Some of these have no slot.
    pub fn facts_written(&self, action: &Action, owner: Owner, found: &mut dyn FnMut(Fact)) {
        match action {
            Action::TurnOn(name) | Action::TurnOff(name) | Action::Toggle(name) => {
                found(Fact::Switch(self.named(*name, owner)));
            }
            Action::Set(set) => found(Fact::Variable(self.named(set.name, owner))),
            Action::Add(add) => found(Fact::Variable(self.named(add.name, owner))),
            Action::GiveItem(item) | Action::TakeItem(item) => found(Fact::Item(*item)),
            Action::OpenDoor(name)
            | Action::CloseDoor(name)
            | Action::LockDoor(name)
            | Action::UnlockDoor(name) => {
                for &(floor, door) in self.doors_named(*name, owner) {
                    found(Fact::DoorOpen(floor, door));
                    found(Fact::DoorLocked(floor, door));
                    found(Fact::DoorPending(floor, door));
                }
            }
            Action::SetTiles(change) => {
                for &(floor, patch) in self.patches_of(change.area, owner) {
                    found(Fact::Tiles(floor, patch));
                }
            }
            Action::ShowProp(name) | Action::HideProp(name) => {
                for &(floor, prop) in self.props_named(*name, owner) {
                    found(Fact::PropHidden(floor, prop));
                }
            }
            Action::StartTimer(name) | Action::StopTimer(name) => {
                found(Fact::TimerRunning(self.named(*name, owner)));
            }
            Action::EnableTrigger(name) | Action::DisableTrigger(name) => {
                self.trigger_named(*name, owner).map(Fact::Disabled).into_iter().for_each(found);
            }
            Action::Win(_) | Action::Lose(_) => found(Fact::Ending),
            Action::Spawn(spawn) => {
                if let Some(name) = spawn.name {
                    found(Fact::Spawned(self.named(name.0, owner)));
                }
                let area = self.area(spawn.at, owner);
                let parts = area.into_iter().flat_map(|area| self.area_parts(area));
                let rooms = parts.filter_map(|part| self.room_invaded_by(spawn, owner, part.floor));
                rooms.map(Fact::Cleared).for_each(found);
            }
            Action::Remove(name) => self.facts_of_life(*name, owner, found),
            Action::Teleport(_)
            | Action::If(_)
            | Action::Run(_)
            | Action::Choose(_)
            | Action::Wait(_)
            | Action::Walk(_)
            | Action::SetBehaviour(_)
            | Action::Damage(_)
            | Action::Heal(_)
            | Action::GiveStatus(_)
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
            | Action::SendSignal(_) => {}
        }
    }

    fn facts_of_life(&self, name: NamedUnitId, owner: Owner, found: &mut dyn FnMut(Fact)) {
        let name = self.named(name, owner);
        found(Fact::Spawned(name));
        self.units_named(name).iter().for_each(|&(floor, thing)| found(Fact::Dead(floor, thing)));
    }
}
