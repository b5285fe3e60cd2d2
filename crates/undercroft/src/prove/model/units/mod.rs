//! The units that bear on progress: those whose deaths do, and those that stand in the way.

mod doubts;

use std::collections::BTreeSet;

use super::bearing::Bearing;
use super::{Kept, address};
use crate::dungeon::model::{ThingId, ThingKind};
use crate::game::action::{Action, Spawn};
use crate::game::attack::Attack;
use crate::game::names::{ItemId, NamedUnitId, TeamId, UnitKindId};
use crate::game::thing::Thing;
use crate::game::trigger::Event;
use crate::game::unit::{Behaviour, UnitKind};
use crate::geom::{Fixed, Pos, Rect, Shape, Vec2};
use crate::rules::{
    Fact, Happening, Identity, Named, Owner, Progress, RoomRef, Rules, Slot, TriggerRef,
    holds_a_room,
};

/// More than any attack takes, from its landing until the next can begin.
const TICKS_TO_RECOVER: u32 = 60;

/// One placed unit, or all that one `spawn` action makes on one floor.
#[derive(Clone, Copy, Debug)]
pub(in crate::prove) struct Birth {
    pub origin: Origin,
    pub floor: u32,
    pub tile: Pos,
    pub kind: UnitKindId,
    pub name: Option<Named<NamedUnitId>>,
    team: TeamId,
    /// What it is given in place of its kind's.
    behaviour: Option<Behaviour>,
    room: Option<RoomRef>,
    /// The tiles that it may appear on.
    pub ground: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::prove) enum Origin {
    Placed(ThingId),
    /// By the [`address`] of the action, and whose it is.
    Spawned(usize, Owner),
}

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

impl Birth {
    pub fn identity(&self) -> Identity {
        match (self.origin, self.name) {
            (Origin::Placed(thing), _) => Identity::Placed(self.floor, thing),
            (_, Some(name)) => Identity::Spawned(name),
            (_, None) => Identity::Nameless,
        }
    }

    /// Such as `the rat at 3,4`.
    pub fn label(&self, rules: &Rules) -> String {
        let kind = rules.game().name_of(self.kind);
        format!("the {kind} at {}", crate::prove::explain::place(rules, self.floor, self.tile))
    }

    /// The fact that tells whether it lives, and its value while it does.
    fn life(&self) -> Option<(Fact, i32)> {
        match self.identity() {
            Identity::Placed(floor, thing) => Some((Fact::Dead(floor, thing), 0)),
            Identity::Spawned(name) => Some((Fact::Spawned(name), 1)),
            Identity::Nameless => None,
        }
    }

    fn stats<'a>(&self, rules: &'a Rules) -> &'a UnitKind {
        &rules.game().content().units[self.kind]
    }

    fn can_be_defeated(&self, rules: &Rules) -> bool {
        is_armed(rules) && holds_a_room(self.stats(rules), Some(self.team))
    }

    /// Whether it stands, and is wide enough to be in the way on the far side of a wall.
    fn is_bulky(&self, rules: &Rules) -> bool {
        let is_far = |tile: &Pos| !self.ground.grown(1).contains(*tile);
        self.stats(rules).stands() && self.crowded_tiles(rules).iter().any(is_far)
    }

    /// `may_be_roused` tells whether any trigger sets a unit going.
    fn roams(&self, rules: &Rules, may_be_roused: bool) -> bool {
        let kind = self.stats(rules);
        let rests =
            matches!(self.behaviour.or(kind.behaviour), Some(Behaviour::Idle | Behaviour::Hold));
        !kind.stands() && (!rests || may_be_roused && self.name.is_some())
    }

    fn is_swarm(&self, rules: &Rules) -> bool {
        self.identity() == Identity::Nameless || brood(self.stats(rules)).next().is_some()
    }

    fn crowded_tiles(&self, rules: &Rules) -> Vec<Pos> {
        let content = rules.game().content();
        let body = |tile| self.stats(rules).collider(Vec2::centre_of(tile));
        let mut radius = content.player.map_or(Fixed::ZERO, |hero| content.units[hero].radius.0);
        // Only a turned box can cut the way between two centres that are both clear of it.
        if matches!(body(self.tile), Shape::Obb { .. }) {
            radius = radius + Fixed::HALF;
        }
        let whole = Rect::from(rules.floor(self.floor).terrain.size());
        let near = body(self.tile).bounds().grown(1).tiles();
        let touched = |&tile: &Pos| {
            body(self.tile).overlaps(Shape::Circle { centre: Vec2::centre_of(tile), radius })
        };
        if self.ground.size().area() == 1 {
            return near.filter(touched).filter(|&tile| whole.contains(tile)).collect();
        }
        let reach = near.filter(touched).map(|tile| tile - self.tile);
        let margin = reach.map(|offset| offset.x.abs().max(offset.y.abs())).max().unwrap_or(0);
        self.ground.grown(margin).clipped(whole).tiles().collect()
    }
}

/// Whether the hero can always deal damage. They use the first attack that is ready, so a harmless
/// one that is quick to be ready again keeps them from those after it.
fn is_armed(rules: &Rules) -> bool {
    let content = rules.game().content();
    let attacks = content.player.map_or(&[][..], |hero| &content.units[hero].attacks);
    let hurts = |attack: &Attack| attack.damage.0 > 0 && attack.summon.is_none();
    let is_slow = |attack: &Attack| attack.cooldown.ticks > attack.windup.ticks + TICKS_TO_RECOVER;
    let usable = attacks.iter().take_while(|it| hurts(it) || it.summon.is_some() || is_slow(it));
    usable.filter(|it| hurts(it)).any(|attack| attack.below_health.0 >= Fixed::ONE)
}

fn is_threat(kind: &UnitKind) -> bool {
    !kind.attacks.is_empty() || kind.spawner.is_some()
}

/// The kinds that a unit can make.
fn brood(kind: &UnitKind) -> impl Iterator<Item = UnitKindId> {
    let summoned = kind.attacks.iter().filter_map(|attack| Some(attack.summon.as_ref()?.unit));
    summoned.chain(kind.spawner.as_ref().map(|spawner| spawner.unit))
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
        let (game, mut births) = (rules.game(), Vec::new());
        for model in rules.dungeon().models() {
            let floor = model.number;
            for (id, thing) in (0..).map(ThingId).zip(&model.things) {
                let ThingKind::Written(spec) = thing.kind else { continue };
                let Thing::Unit(unit) = game.thing(spec) else { continue };
                let room = thing.room.map(|room| RoomRef { floor, room });
                births.push(Birth {
                    origin: Origin::Placed(id),
                    floor,
                    tile: thing.pos,
                    kind: unit.kind,
                    name: unit.name.map(|name| rules.named(name.0, room)),
                    team: unit.team.unwrap_or(game.content().units[unit.kind].usual_team()),
                    behaviour: unit.behaviour,
                    room,
                    ground: Rect::of_tile(thing.pos),
                });
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        each_action(rules, |action, _, owner| {
            if let Action::Spawn(spawn) = action
                && seen.insert((address(action), owner))
            {
                births.extend(spawned(rules, spawn, address(action), owner));
            }
        });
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

fn spawned(rules: &Rules, spawn: &Spawn, action: usize, owner: Owner) -> Vec<Birth> {
    let parts = rules.area(spawn.at, owner).map_or(&[][..], |area| rules.area_parts(area));
    let count = spawn.count.map_or(1, |count| count.0 as usize);
    let on_each_floor = parts.iter().filter_map(|part| {
        let tile = part.landing?;
        let mut tiles = part.tiles.clone();
        tiles.retain(|&it| rules.is_open_ground(part.floor, it) || it == tile);
        tiles.sort_by_key(|it| it.steps_to(tile));
        Some(Birth {
            origin: Origin::Spawned(action, owner),
            floor: part.floor,
            tile,
            kind: spawn.kind,
            name: spawn.name.map(|name| rules.named(name.0, owner)),
            team: spawn.team.unwrap_or(rules.game().content().units[spawn.kind].usual_team()),
            behaviour: spawn.behaviour,
            room: rules.home_of(spawn, owner, part.floor),
            ground: Rect::bounding(tiles.into_iter().take(count)),
        })
    });
    on_each_floor.collect()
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
