//! How much triggers and items can hurt the hero, who is taken to survive all but certain death.

use super::bearing::Bearing;
use super::units::{is_pursuers_touch, meant_by};
use crate::game::Content;
use crate::game::action::Action;
use crate::game::names::{NamedUnitId, StatusId};
use crate::game::value::At;
use crate::rules::{Happening, Rules, TriggerRef};

impl Bearing<'_> {
    /// Whether `trigger`, with those that always fire on its event, can kill the hero at full health.
    pub(super) fn is_deadly(&mut self, trigger: TriggerRef) -> bool {
        let rules = self.rules;
        let of_one = |it| harm(rules, &rules.trigger(it).0.actions, it);
        let always_fires = |it| rules.trigger(it).0.conditions.is_empty();
        let (written, owner) = rules.trigger(trigger);
        let mut most = of_one(trigger);
        for happening in written.on.iter().flat_map(|event| rules.happenings(event, owner)) {
            // Touches are all one happening, though each is of its own.
            if happening != Happening::Touch {
                let listeners = rules.listeners(happening).iter().copied();
                let of_all = || listeners.filter(|&it| always_fires(it)).map(of_one).sum();
                let own = if always_fires(trigger) { 0 } else { of_one(trigger) };
                most = most.max(own + *self.harm_by_event.entry(happening).or_insert_with(of_all));
            }
        }
        kills(rules.game().content(), most) && !is_pursuers_touch(rules, trigger)
    }

    /// An instant item is consumed whether the hero likes it or not.
    pub(super) fn doubt_deadly_items(&mut self) {
        let (game, content) = (self.rules.game(), self.rules.game().content());
        for (id, item) in content.items.iter().filter(|(_, item)| item.instant) {
            if item.status.is_some_and(|status| kills(content, harm_of_status(content, status))) {
                let name = game.name_of(id);
                self.doubts.add_grave(|| format!("the {name} can kill the hero at full health"));
            }
        }
    }
}

/// The most hit points that `actions`, which are of `trigger`, can take from the hero.
pub(super) fn harm(rules: &Rules, actions: &[At<Action>], trigger: TriggerRef) -> i64 {
    let content = rules.game().content();
    let is_hero =
        |unit| matches!(meant_by(rules, trigger, unit), NamedUnitId::PLAYER | NamedUnitId::ANYONE);
    let of_one = |action: &At<Action>| match &action.value {
        Action::Damage(points) if is_hero(points.unit) => points.amount.0.into(),
        Action::GiveStatus(given) if is_hero(given.unit) => harm_of_status(content, given.status),
        Action::Run(name) => harm(rules, &content.actions[*name], trigger),
        other => other.branches().map(|it| harm(rules, it, trigger)).max().unwrap_or(0),
    };
    actions.iter().map(of_one).sum()
}

fn harm_of_status(content: &Content, id: StatusId) -> i64 {
    let status = &content.statuses[id];
    let pulses = i64::from(status.duration.ticks.max(1) / status.every.ticks.max(1));
    let (damage, heal) = (i64::from(status.damage.0), i64::from(status.heal.0));
    // The healing of the first pulse is wasted on a hero at full health.
    if pulses == 0 { 0 } else { damage + (pulses - 1) * (damage - heal).max(0) }
}

/// Whether `harm` is all the health of a hero who bears everything that lowers it.
fn kills(content: &Content, harm: i64) -> bool {
    let Some(hero) = content.player.map(|kind| &content.units[kind]) else { return false };
    let boosts = (content.items.iter().map(|(_, item)| item.boost))
        .chain(content.statuses.iter().map(|(_, status)| status.boost))
        .chain(hero.upgrades.iter().map(|tier| tier.boost));
    let lost: i64 = boosts.map(|boost| i64::from(boost.health.0.min(0))).sum();
    !hero.invulnerable && harm >= (i64::from(hero.health.0) + lost).max(1)
}
