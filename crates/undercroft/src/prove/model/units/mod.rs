//! The units that bear on progress: those whose deaths do, and those that stand in the way.

mod births;
mod doubts;

use std::collections::BTreeSet;

pub(in crate::prove) use births::{Birth, Origin};

use super::Kept;
use super::bearing::Bearing;
use crate::game::action::Action;
use crate::game::names::{ItemId, NamedUnitId, TeamId, UnitKindId};
use crate::game::thing::Thing;
use crate::game::trigger::Event;
use crate::game::unit::Behaviour;
use crate::geom::Pos;
use crate::rules::{
    Fact, Happening, Identity, Owner, Progress, RoomRef, Rules, Slot, TriggerRef, holds_a_room,
};
use births::{brood, is_armed, is_threat};

/// Where progress says whether a unit lives.
#[derive(Clone, Copy, Debug)]
pub(in crate::prove) struct Life {
    pub slot: Slot,
    alive: i32,
}

impl Life {
    pub fn goes_on(self, rules: &Rules, progress: &Progress) -> bool {
        rules.read(progress, self.slot) == self.alive
    }
}

/// A mortal unit whose death bears on progress.
#[derive(Debug)]
pub(in crate::prove) struct Foe {
    pub birth: Birth,
    pub life: Life,
    /// The room that is not cleared while it lives, if that matters.
    pub room: Option<RoomRef>,
    /// Whether its own death matters, and not only as one of its room's.
    pub is_watched: bool,
    /// Whether it stands for a number of units that a script can name only as its room's.
    pub is_swarm: bool,
    pub can_be_defeated: bool,
    /// What it drops, each with the flag that says that it lies there.
    pub loot: Vec<(ItemId, Slot)>,
    /// Whether it may leave its place of its own accord.
    pub roams: bool,
    /// Whether anything but the hero might kill it.
    pub has_killer: bool,
    /// Where triggers `walk` it to.
    pub errands: Vec<Pos>,
}

/// A unit that stands, and that the hero cannot simply kill and walk over.
#[derive(Debug)]
pub(in crate::prove) struct Blocker {
    pub birth: Birth,
    /// Those whose centres it may keep the hero from.
    pub tiles: Vec<Pos>,
    /// Without this it is always there.
    pub life: Option<Life>,
}

impl Blocker {
    pub fn spots(&self) -> impl Iterator<Item = (u32, Pos)> {
        self.tiles.iter().map(|&tile| (self.birth.floor, tile))
    }
}

/// Every way in which a unit is placed or spawned.
pub(super) struct Roster {
    births: Vec<Birth>,
    /// Each floor and team that has a unit which can hurt others.
    threats: BTreeSet<(u32, TeamId)>,
}

/// The units that bear on progress, before they have slots.
pub(super) struct Cast {
    parts: Vec<Part>,
    pub blockers: Vec<Blocker>,
}

struct Part {
    birth: Birth,
    room: Option<RoomRef>,
    is_watched: bool,
    loot: Vec<ItemId>,
}

/// Visits every action of every trigger.
fn each_action<'a>(rules: &'a Rules, mut visit: impl FnMut(&'a Action, TriggerRef, Owner)) {
    for trigger in rules.triggers() {
        let (written, owner) = rules.trigger(trigger);
        let content = rules.game().content();
        content.each_action(&written.actions, &mut |action| visit(action, trigger, owner));
    }
}

/// Whom `unit` stands for in `trigger`, which may be anyone.
pub(super) fn meant_by(rules: &Rules, trigger: TriggerRef, unit: NamedUnitId) -> NamedUnitId {
    match rules.trigger(trigger).0.on.as_deref() {
        Some(Event::Touch(touch)) if unit == NamedUnitId::TOUCHER => touch.by,
        _ => unit,
    }
}

/// Whether `trigger` waits for the hero and a unit that moves about to touch.
pub(super) fn is_pursuers_touch(rules: &Rules, trigger: TriggerRef) -> bool {
    let (written, owner) = rules.trigger(trigger);
    let Some(Event::Touch(touch)) = written.on.as_deref() else { return false };
    let name = match (touch.unit, touch.by) {
        (Some(NamedUnitId::PLAYER), other) | (Some(other), NamedUnitId::PLAYER) => other,
        _ => return false,
    };
    let rests = |behaviour| matches!(behaviour, Some(Behaviour::Idle | Behaviour::Hold));
    let (mut bearers, mut is_sent_off) = (Vec::new(), false);
    for &(floor, thing) in rules.units_named(rules.named(name, owner)) {
        if let Some(Thing::Unit(unit)) = rules.written(floor, thing) {
            bearers.push((unit.kind, unit.behaviour));
        }
    }
    each_action(rules, |action, _, _| match action {
        Action::Spawn(spawn) if spawn.name.is_some_and(|own| own.0 == name) => {
            bearers.push((spawn.kind, spawn.behaviour));
        }
        Action::SetBehaviour(set) => is_sent_off |= set.unit == name && !rests(Some(set.to)),
        _ => {}
    });
    let moves = |&(kind, behaviour): &(UnitKindId, Option<Behaviour>)| {
        let kind = &rules.game().content().units[kind];
        !kind.stands() && (is_sent_off || !rests(behaviour.or(kind.behaviour)))
    };
    name != NamedUnitId::ANYONE && bearers.iter().all(moves)
}

impl Roster {
    pub fn new(rules: &Rules) -> Self {
        let births = births::all(rules);
        let threats = births.iter().filter(|birth| is_threat(birth.stats(rules)));
        let threats = threats.map(|birth| (birth.floor, birth.team)).collect();
        Self { births, threats }
    }

    /// Picks out the units that bear on what is kept so far, and keeps their lives.
    pub fn cast(&self, bearing: &mut Bearing) -> Cast {
        let rules = bearing.rules;
        let kinds = &rules.game().content().units;
        let is_watched: Vec<_> = kinds.iter().map(|(kind, _)| watches(bearing, kind)).collect();
        let mut cast = Cast { parts: Vec::new(), blockers: Vec::new() };
        for &birth in &self.births {
            let (kind, life) = (&kinds[birth.kind], birth.life());
            let is_watched = is_watched[birth.kind.0 as usize]
                || birth.name.is_some_and(|name| bearing.hears(Happening::Death(name)))
                || (birth.name.is_some() || kind.boss)
                    && life.is_some_and(|it| bearing.keeps(it.0));
            let room = birth.room.filter(|&room| {
                holds_a_room(kind, Some(birth.team)) && bearing.keeps(Fact::Cleared(room))
            });
            let is_watched =
                is_watched || birth.identity() != Identity::Nameless && birth.is_bulky(rules);
            let is_foe = !kind.invulnerable && (is_watched || room.is_some());
            if is_foe {
                let loot = kind.drops.iter().map(|loot| loot.item);
                let loot: Vec<_> = loot.filter(|&item| bearing.wants(item)).collect();
                // Loot stays on the ground while the hero has no room for it.
                loot.iter().for_each(|&item| bearing.keep(Fact::Item(item)));
                cast.parts.push(Part { birth, room, is_watched, loot });
            }
            let blocks =
                kind.stands() && (is_watched || room.is_some() || !birth.can_be_defeated(rules));
            if blocks {
                cast.blockers.push(Blocker {
                    birth,
                    tiles: birth.crowded_tiles(rules),
                    life: None,
                });
            }
            let can_leave = matches!(birth.origin, Origin::Placed(_));
            if let Some((fact, _)) = life
                && (is_foe || blocks && can_leave && bearing.is_written(fact))
            {
                bearing.keep(fact);
            }
        }
        cast
    }
}

/// Whether the death of any unit of `kind` bears on progress.
fn watches(bearing: &Bearing, kind: UnitKindId) -> bool {
    let drops = &bearing.rules.game().content().units[kind].drops;
    bearing.hears(Happening::DeathOfKind(kind)) || drops.iter().any(|it| bearing.wants(it.item))
}

impl Cast {
    /// Gives each life and each drop a slot, and keeps it.
    pub fn track(
        mut self,
        roster: &Roster,
        rules: &mut Rules,
        kept: &mut Kept,
    ) -> (Vec<Foe>, Vec<Blocker>) {
        let mut notes = (0..).map(Fact::Note);
        let mut track = |rules: &mut Rules, fact: Option<Fact>| {
            let slot = rules.track(fact.or_else(|| notes.next()).expect("numbers do not run out"));
            kept.slots.resize(rules.slots().len(), false);
            kept.slots[slot.index()] = true;
            slot
        };
        let (mut foes, mut walks, mut is_any_roused) = (Vec::new(), Vec::new(), false);
        each_action(rules, |action, trigger, owner| {
            is_any_roused |= matches!(action, Action::SetBehaviour(_) | Action::Walk(_));
            if let Action::Walk(walk) = action {
                walks.push((
                    rules.named(meant_by(rules, trigger, walk.unit), owner),
                    walk.to,
                    owner,
                ));
            }
        });
        for Part { birth, room, is_watched, loot } in self.parts {
            let (fact, alive) = birth.life().unzip();
            let own = walks
                .iter()
                .filter(|it| it.0.id == NamedUnitId::ANYONE || Some(it.0) == birth.name);
            let goals = own.filter_map(|&(_, to, owner)| rules.landing(to, owner, birth.floor));
            let errands = goals.filter(|goal| goal.0 == birth.floor).map(|goal| goal.1).collect();
            foes.push(Foe {
                errands,
                roams: birth.roams(rules, is_any_roused),
                has_killer: roster.has_killer_for(&birth, rules),
                life: Life { slot: track(rules, fact), alive: alive.unwrap_or(1) },
                loot: loot.into_iter().map(|item| (item, track(rules, None))).collect(),
                is_swarm: !is_watched && birth.is_swarm(rules),
                can_be_defeated: birth.can_be_defeated(rules),
                birth,
                room,
                is_watched,
            });
        }
        // One that is spawned might come down on the hero, so its tiles are never counted on.
        for blocker in &mut self.blockers {
            if let Identity::Placed(floor, thing) = blocker.birth.identity() {
                let slot = rules.slot(Fact::Dead(floor, thing)).filter(|&slot| kept.slot(slot));
                blocker.life = slot.map(|slot| Life { slot, alive: 0 });
            }
        }
        (foes, self.blockers)
    }
}
