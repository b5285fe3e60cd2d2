//! What the units that bear on progress can do, or have done to them, that the search cannot follow.

use super::{
    Birth, Cast, Origin, Part, Roster, brood, each_action, is_armed, is_threat, meant_by, watches,
};
use crate::game::action::Action;
use crate::game::condition::Condition;
use crate::game::names::{NamedUnitId, TeamId};
use crate::game::status::Boost;
use crate::game::trigger::Event;
use crate::geom::Fixed;
use crate::prove::model::bearing::Bearing;
use crate::rules::{Fact, Feature, Identity, Rules, holds_a_room};

impl Roster {
    pub(in crate::prove::model) fn raise_doubts(&self, cast: &Cast, bearing: &mut Bearing) {
        let rules = bearing.rules;
        let found = (self.doubt_about_kinds(bearing))
            .or_else(|| cast.parts.iter().find_map(|part| self.doubt_about(part, cast, bearing)))
            .or_else(|| doubt_about_actions(cast, rules))
            .or_else(|| doubt_about_walking(rules))
            .or_else(|| self.doubt_about_endless_deaths(rules));
        if let Some(doubt) = found {
            bearing.doubts.add_grave(|| doubt);
        }
    }

    fn doubt_about_kinds(&self, bearing: &Bearing) -> Option<String> {
        let rules = bearing.rules;
        let (game, content) = (rules.game(), rules.game().content());
        for birth in &self.births {
            let kind = birth.stats(rules);
            if kind.castle {
                return Some(format!("the game ends if {} falls in battle", birth.label(rules)));
            }
            let breeds_in_watched_room = brood(kind).next().is_some()
                && birth.room.is_some_and(|room| bearing.keeps(Fact::Cleared(room)));
            if breeds_in_watched_room && kind.invulnerable {
                let breeder = birth.label(rules);
                return Some(format!(
                    "clearing a room bears on progress, and {breeder} refills it"
                ));
            }
        }
        let bought = content.teams.iter().flat_map(|(_, team)| {
            let waves = team.waves.iter().flat_map(|wave| wave.units.iter().map(|unit| unit.0));
            let spent = team.spending.iter().flat_map(|it| it.units.iter().map(|unit| unit.0));
            waves.chain(spent).chain(team.roster.iter().copied())
        });
        let mut unplaced = content.units.iter().flat_map(|(_, kind)| brood(kind)).chain(bought);
        let kind = unplaced.find(|&kind| {
            let stats = &content.units[kind];
            watches(bearing, kind)
                || stats.stands() && !(is_armed(rules) && holds_a_room(stats, None))
        })?;
        let kind = game.name_of(kind);
        Some(format!("every {kind} bears on progress, and battle decides how many come and where"))
    }

    fn doubt_about(&self, part: &Part, cast: &Cast, bearing: &Bearing) -> Option<String> {
        let (rules, birth) = (bearing.rules, &part.birth);
        let is_spawned = |birth: &Birth| matches!(birth.origin, Origin::Spawned(..));
        let is_twin = |other: &Birth| {
            (other.origin == birth.origin || birth.name.is_some() && other.name == birth.name)
                && is_spawned(other)
                && (other.floor, other.tile, other.kind) != (birth.floor, birth.tile, birth.kind)
        };
        let drops_by_luck = birth.stats(rules).drops.iter().any(|loot| {
            part.loot.contains(&loot.item) && loot.chance.is_some_and(|it| it.0 < Fixed::ONE)
        });
        let is_nameless = birth.identity() == Identity::Nameless;
        // The search takes a death to be the player's choice, so it would steer clear of this one.
        let is_heard = birth.name.is_some() || part.room.is_some() || watches(bearing, birth.kind);
        let may_lose = is_heard && bearing.kept.losses;
        let is_patch =
            |it| matches!(it, Feature::Patch(it) if bearing.keeps(Fact::Tiles(birth.floor, it)));
        let cause = if drops_by_luck {
            "it drops by chance"
        } else if birth.stats(rules).stands()
            && rules.features_at(birth.floor, birth.tile).any(is_patch)
        {
            "the tile that it stands on can change"
        } else if is_spawned(birth) && !part.loot.is_empty() {
            "what a spawned unit drops is not counted; `give_item` on its `death` would be"
        } else if is_spawned(birth) && cast.parts.iter().any(|other| is_twin(&other.birth)) {
            "it can be spawned in more than one way"
        } else if part.is_watched && is_nameless {
            "units that are spawned without a name are not counted"
        } else if part.is_watched && part.room.is_some() && birth.is_swarm(rules) {
            "the units that it makes are not counted"
        } else if (may_lose || !birth.can_be_defeated(rules)) && self.has_killer_for(birth, rules) {
            "it can die by other means than the hero's blows"
        } else {
            return None;
        };
        Some(format!("the death of {} bears on progress, and {cause}", birth.label(rules)))
    }

    /// Whether anything but the hero might kill it.
    pub(super) fn has_killer_for(&self, victim: &Birth, rules: &Rules) -> bool {
        let content = rules.game().content();
        // A hero whose blows do no damage may still poison or summon.
        let is_harmful = |hero| {
            victim.team != TeamId::PLAYER
                && !victim.can_be_defeated(rules)
                && is_threat(&content.units[hero])
        };
        content.player.is_some_and(is_harmful)
            || content.traps.iter().any(|(_, trap)| trap.everyone)
            || content.teams.iter().any(|(_, team)| {
                !team.waves.is_empty() || !team.roster.is_empty() || team.spending.is_some()
            })
            || self
                .threats
                .range((victim.floor, TeamId::PLAYER)..(victim.floor + 1, TeamId::PLAYER))
                .any(|it| it.1 != victim.team)
    }
}

fn doubt_about_actions(cast: &Cast, rules: &Rules) -> Option<String> {
    let mut doubt = None;
    each_action(rules, |action, trigger, owner| {
        let (unit, verb) = match action {
            Action::Teleport(it) => (it.unit, "moves"),
            Action::Damage(it) => (it.unit, "hurts"),
            Action::GiveStatus(it) if rules.game().content().statuses[it.status].damage.0 > 0 => {
                (it.unit, "hurts")
            }
            Action::Remove(unit) => (*unit, "removes"),
            _ => return,
        };
        let unit = meant_by(rules, trigger, unit);
        let is_removal = matches!(action, Action::Remove(_));
        let foes = cast
            .parts
            .iter()
            .filter(|part| !is_removal || part.room.is_some() || !part.loot.is_empty());
        let blockers = cast.blockers.iter().filter(|_| matches!(action, Action::Teleport(_)));
        let mut births = foes.map(|part| &part.birth).chain(blockers.map(|it| &it.birth));
        let name = Some(rules.named(unit, owner));
        if doubt.is_none()
            && let Some(birth) = births.find(|it| unit == NamedUnitId::ANYONE || it.name == name)
        {
            let (unit, trigger) = (birth.label(rules), rules.trigger_label(trigger));
            doubt = Some(format!("{unit} bears on progress, and trigger {trigger} {verb} it"));
        }
    });
    doubt
}

/// Every move of the search takes it that the hero can walk, sooner or later.
fn doubt_about_walking(rules: &Rules) -> Option<String> {
    let (game, content) = (rules.game(), rules.game().content());
    let stops = |boost: &Boost| boost.speed.0 == Fixed::ZERO;
    if let Some((item, _)) = content.items.iter().find(|it| stops(&it.1.boost)) {
        return Some(format!("whoever holds the {} cannot move", game.name_of(item)));
    }
    if content.units[content.player?].upgrades.iter().any(|tier| stops(&tier.boost)) {
        return Some("with one of their upgrades the hero cannot move".into());
    }
    let mut unstoppable =
        content.units.iter().filter(|it| it.1.invulnerable).flat_map(|it| it.1.attacks.iter());
    let by_blows = unstoppable.find_map(|attack| {
        let status = &content.statuses[attack.status?];
        attack
            .status
            .filter(|_| stops(&status.boost) && attack.cooldown.ticks <= status.duration.ticks)
    });
    let by_traps = content.traps.iter().find_map(|(_, trap)| {
        let status = &content.statuses[trap.status?];
        let is_in_time = trap.rearm.ticks + trap.delay.ticks <= status.duration.ticks;
        trap.status.filter(|_| stops(&status.boost) && is_in_time && !trap.once)
    });
    let mut renewed = by_blows.or(by_traps);
    each_action(rules, |action, trigger, _| {
        let written = rules.trigger(trigger).0;
        if let Action::GiveStatus(given) = action
            && given.unit == NamedUnitId::PLAYER
            && stops(&content.statuses[given.status].boost)
            && matches!(written.on.as_deref(), None | Some(Event::TimerEnded(_)))
            && !written.once
        {
            renewed = Some(given.status);
        }
    });
    let status = game.name_of(renewed?);
    Some(format!("while {status} lasts the hero cannot move, and a clock may renew it for ever"))
}

impl Roster {
    /// Deaths reach the rules through the world, so a loop through them is not seen by the search.
    fn doubt_about_endless_deaths(&self, rules: &Rules) -> Option<String> {
        let repeating = || rules.triggers().map(|it| rules.trigger(it).0).filter(|it| !it.once);
        let hears_death =
            |on: Option<&Event>| matches!(on, Some(Event::Death(_) | Event::RoomCleared(_)));
        let mut is_any_heard = repeating().any(|it| hears_death(it.on.as_deref()));
        for written in repeating().filter(|it| it.on.is_none()) {
            rules.game().content().each_condition(&written.conditions, &mut |condition| {
                is_any_heard |= !is_deaf_to_deaths(condition);
            });
        }
        let may_be_killed = |birth: &Birth| {
            matches!(birth.origin, Origin::Spawned(..)) && self.has_killer_for(birth, rules)
        };
        let (mut spawner, mut killer, mut pauser) = (None, None, None);
        each_action(rules, |action, trigger, _| {
            let (written, on) = (rules.trigger(trigger).0, rules.trigger(trigger).0.on.as_deref());
            match action {
                _ if written.once || !(hears_death(on) || on.is_none() && is_any_heard) => {}
                Action::Spawn(_) => spawner = Some(trigger),
                Action::Damage(points) if points.unit == NamedUnitId::PLAYER => {}
                Action::Damage(_) | Action::Remove(_) => killer = Some(trigger),
                Action::Wait(_) | Action::Walk(_) if spawner == Some(trigger) => pauser = spawner,
                _ => {}
            }
        });
        let cause = match (killer, pauser) {
            (Some(killer), _) => {
                format!("trigger {} does away with them", rules.trigger_label(killer))
            }
            (_, Some(_)) if self.births.iter().any(may_be_killed) => {
                "waits while they can be killed".into()
            }
            _ => return None,
        };
        let spawner = rules.trigger_label(if killer.is_some() { spawner? } else { pauser? });
        Some(format!(
            "trigger {spawner} spawns units and {cause}, which may never settle; \
             give it \"once\": true"
        ))
    }
}

/// Whether units can come and go without changing this condition itself. `false` is always safe.
fn is_deaf_to_deaths(condition: &Condition) -> bool {
    matches!(
        condition,
        Condition::SwitchOn(_)
            | Condition::SwitchOff(_)
            | Condition::Variable(_)
            | Condition::HasItem(_)
            | Condition::InArea(_)
            | Condition::OnFloor(_)
            | Condition::Not(_)
            | Condition::Any(_)
            | Condition::All(_)
    )
}
