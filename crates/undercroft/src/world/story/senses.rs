//! The conditions that ask about bodies, and the triggers that wait on them.

use std::ops::Bound;

use super::cast::Cast;
use crate::game::action::{Action, Choice};
use crate::game::condition::Condition;
use crate::game::names::NamedUnitId;
use crate::game::thing::Thing;
use crate::geom::Fixed;
use crate::rules::{Fact, Host, Owner, Pace, Stimulus};
use crate::world::World;
use crate::world::unit::Unit;

impl Cast<'_> {
    /// Whether a condition about bodies holds. Of several units with one name, any will do.
    pub fn senses(self, condition: &Condition, owner: Owner) -> bool {
        let (rules, stage) = (self.rules, self.stage);
        let any_pair = |first, second, test: &dyn Fn(&Unit, &Unit) -> bool| {
            let is_paired = |one| self.here(second, owner).any(|(_, other)| test(one, other));
            self.here(first, owner).any(|(_, one)| is_paired(one))
        };
        match condition {
            Condition::UnitHealth(test) => {
                let mut healths = self.healths(test.unit, owner).peekable();
                let of_the_dead = healths.peek().is_none().then_some(0);
                healths.chain(of_the_dead).any(|health| test.range().contains(&health))
            }
            Condition::UnitsLeft(test) => {
                test.range().contains(&(stage.level.head_count(test.team) as i32))
            }
            Condition::UnitInArea(test) => rules.area(test.area, owner).is_some_and(|area| {
                let mut units = self.anywhere(test.unit, owner);
                units.any(|(floor, unit)| rules.area_holds(area, floor, unit.tile()))
            }),
            Condition::CanSee(test) => any_pair(test.unit, test.target, &|looker, target| {
                let sight = stage.content().units[looker.kind].sight.0;
                (target.position - looker.position).is_within(sight)
                    && stage.ground.floor() == stage.level.number
                    && stage.ground.has_line_of_sight(looker.position, target.position)
            }),
            Condition::Distance(test) => any_pair(test.unit, test.target, &|one, other| {
                let least = test.at_least.map_or(Fixed::ZERO, |least| least.0);
                let distance = (one.position - other.position).length();
                distance >= least && test.at_most.is_none_or(|most| distance <= most.0)
            }),
            Condition::HasStatus(test) => {
                let mut statuses = self.anywhere(test.unit, owner).flat_map(|it| &it.1.statuses);
                statuses.any(|active| active.status == test.status)
            }
            // A question that is only being explained must not use up the world's luck.
            Condition::Chance(chance) => chance.0 > Fixed::ZERO,
            _ => false,
        }
    }

    /// Those of the living, the ones on floors that have yet to wake included.
    fn healths(self, name: NamedUnitId, owner: Owner) -> impl Iterator<Item = i32> {
        let (rules, game) = (self.rules, self.rules.game());
        let placed = rules.units_named(rules.named(name, owner)).iter();
        let unborn = placed.filter(move |(floor, _)| self.stage.level_numbered(*floor).is_none());
        let full = unborn.filter_map(move |&(floor, thing)| {
            let Thing::Unit(unit) = rules.written(floor, thing)? else { return None };
            Some(game.content().units[unit.kind].health.0)
        });
        self.anywhere(name, owner).map(|(_, unit)| unit.health).chain(full)
    }
}

/// A host for asking alone.
impl Host for Cast<'_> {
    fn test(&mut self, condition: &Condition, owner: Owner) -> bool {
        self.senses(condition, owner)
    }

    fn choose(&mut self, _: &Choice) -> Option<usize> {
        None
    }

    fn perform(&mut self, _: &Action, _: Owner) -> Pace {
        Pace::Done
    }
}

impl World {
    pub(super) fn cast(&self) -> Cast<'_> {
        Cast { rules: &self.story.rules, stage: &self.stage, toucher: self.story.staging.toucher }
    }

    /// Has the rules look at each trigger without `on` whose answer has changed as bodies moved.
    /// One that its switches or items hold back is dropped, until the rules say that it senses again.
    pub(super) fn look_again(&mut self) {
        let mut after = Bound::Unbounded;
        while self.is_free()
            && let Some(&trigger) =
                self.story.staging.sensing.range((after, Bound::Unbounded)).next()
        {
            after = Bound::Excluded(trigger);
            let (story, mut cast) = (&self.story, self.cast());
            let mut asking = story.rules.asking(&story.progress, story.hero, &mut cast);
            let has_changed = asking.hindrance(trigger).is_none() != story.is(Fact::Held(trigger));
            if !asking.has_asked_host {
                self.story.staging.sensing.remove(&trigger);
            } else if has_changed {
                self.stimulate(Stimulus::Look(trigger));
            }
        }
    }
}
