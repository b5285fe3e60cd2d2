//! The ways in which units are placed or spawned, and what each such unit is like.

use super::each_action;
use crate::dungeon::model::{ThingId, ThingKind};
use crate::game::action::{Action, Spawn};
use crate::game::attack::Attack;
use crate::game::names::{NamedUnitId, TeamId, UnitKindId};
use crate::game::thing::Thing;
use crate::game::unit::{Behaviour, UnitKind};
use crate::geom::{Fixed, Pos, Rect, Shape, Vec2};
use crate::prove::model::address;
use crate::rules::{Fact, Identity, Named, Owner, RoomRef, Rules, holds_a_room};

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
    pub(super) team: TeamId,
    /// What it is given in place of its kind's.
    behaviour: Option<Behaviour>,
    pub(super) room: Option<RoomRef>,
    /// The tiles that it may appear on.
    pub ground: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::prove) enum Origin {
    Placed(ThingId),
    /// By the [`address`] of the action, and whose it is.
    Spawned(usize, Owner),
}

pub(super) fn all(rules: &Rules) -> Vec<Birth> {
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
    births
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
    pub(super) fn life(&self) -> Option<(Fact, i32)> {
        match self.identity() {
            Identity::Placed(floor, thing) => Some((Fact::Dead(floor, thing), 0)),
            Identity::Spawned(name) => Some((Fact::Spawned(name), 1)),
            Identity::Nameless => None,
        }
    }

    pub(super) fn stats<'a>(&self, rules: &'a Rules) -> &'a UnitKind {
        &rules.game().content().units[self.kind]
    }

    pub(super) fn can_be_defeated(&self, rules: &Rules) -> bool {
        is_armed(rules) && holds_a_room(self.stats(rules), Some(self.team))
    }

    /// Whether it stands, and is wide enough to be in the way on the far side of a wall.
    pub(super) fn is_bulky(&self, rules: &Rules) -> bool {
        let is_far = |tile: &Pos| !self.ground.grown(1).contains(*tile);
        self.stats(rules).stands() && self.crowded_tiles(rules).iter().any(is_far)
    }

    /// `may_be_roused` tells whether any trigger sets a unit going.
    pub(super) fn roams(&self, rules: &Rules, may_be_roused: bool) -> bool {
        let kind = self.stats(rules);
        let rests =
            matches!(self.behaviour.or(kind.behaviour), Some(Behaviour::Idle | Behaviour::Hold));
        !kind.stands() && (!rests || may_be_roused && self.name.is_some())
    }

    pub(super) fn is_swarm(&self, rules: &Rules) -> bool {
        self.identity() == Identity::Nameless || brood(self.stats(rules)).next().is_some()
    }

    pub(super) fn crowded_tiles(&self, rules: &Rules) -> Vec<Pos> {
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
pub(super) fn is_armed(rules: &Rules) -> bool {
    let content = rules.game().content();
    let attacks = content.player.map_or(&[][..], |hero| &content.units[hero].attacks);
    let hurts = |attack: &Attack| attack.damage.0 > 0 && attack.summon.is_none();
    let is_slow = |attack: &Attack| attack.cooldown.ticks > attack.windup.ticks + TICKS_TO_RECOVER;
    let usable = attacks.iter().take_while(|it| hurts(it) || it.summon.is_some() || is_slow(it));
    usable.filter(|it| hurts(it)).any(|attack| attack.below_health.0 >= Fixed::ONE)
}

pub(super) fn is_threat(kind: &UnitKind) -> bool {
    !kind.attacks.is_empty() || kind.spawner.is_some()
}

/// The kinds that a unit can make.
pub(super) fn brood(kind: &UnitKind) -> impl Iterator<Item = UnitKindId> {
    let summoned = kind.attacks.iter().filter_map(|attack| Some(attack.summon.as_ref()?.unit));
    summoned.chain(kind.spawner.as_ref().map(|spawner| spawner.unit))
}
