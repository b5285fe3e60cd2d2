//! Finds the hero's way to a tile, and follows it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::Problem;
use super::line::Target;
use super::walk::{Gait, Stride, way};
use crate::dungeon::model::ThingId;
use crate::game::Terrain;
use crate::game::suggest::nearest;
use crate::geom::{Direction, Pos};
use crate::mines::Seen;
use crate::rules::Way;
use crate::world::{Command, DoorState, World};

// What a tile costs beyond its one step: a careful player goes a long way round these.
const TRAP_COST: u32 = 30;
const LOCK_COST: u32 = 10_000;
const MINE_COST: u32 = 1_000_000;
/// A hero who is turned aside this often will never get there.
const MAX_DETOURS: u32 = 200;

/// A walk to any of a set of tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct Journey {
    floor: u32,
    goals: FxHashSet<Pos>,
    /// What the goals are beside, if it cannot be stood on.
    sights: Vec<Pos>,
    /// The steps still to take, the next one last.
    steps: Vec<Direction>,
    stride: Option<Stride>,
    /// Tiles that proved to be blocked, or to lead somewhere else.
    shunned: FxHashSet<Pos>,
    detours: u32,
}

impl Journey {
    pub fn new(world: &World, goals: impl IntoIterator<Item = Pos>) -> Self {
        Self { floor: world.floor(), goals: goals.into_iter().collect(), ..Self::default() }
    }

    /// To what `goto` means by `target`. Where none of its tiles can be stood on, as with a lever
    /// on a wall, that is those beside them.
    pub fn to(world: &World, target: &Target) -> Result<Self, Problem> {
        let tiles = match target {
            Target::Tile(tile) => return Ok(Self::new(world, [*tile])),
            Target::Named(name) => named_tiles(world, name)?,
        };
        let can_stand = |&tile: &Pos| {
            let (rules, progress) = world.rules();
            world.terrain(tile).is_walkable()
                && !rules.has_solid_prop(progress, world.floor(), tile)
        };
        if tiles.iter().any(can_stand) {
            return Ok(Self::new(world, tiles));
        }
        let beside = tiles.iter().flat_map(|tile| tile.neighbours()).filter(can_stand);
        let journey = Self::new(world, beside);
        Ok(Self { sights: tiles, ..journey })
    }

    /// The way to face on arrival, if the walk was to something that cannot be stood on.
    pub fn last_turn(&self, world: &World) -> Option<Direction> {
        let hero = hero_tile(world).ok().filter(|_| world.floor() == self.floor)?;
        Direction::ALL.into_iter().find(|&way| self.sights.contains(&hero.step(way)))
    }

    pub fn interrupt(&mut self) {
        self.stride.iter_mut().for_each(Stride::interrupt);
    }

    /// This tick's commands, or `None` on arrival.
    pub fn advance(&mut self, world: &World) -> Result<Option<Vec<Command>>, Problem> {
        let hero = hero_tile(world)?;
        loop {
            if let Some(stride) = &mut self.stride {
                let aimed_at = stride.goal();
                match stride.advance(world) {
                    Gait::Going(commands) => return Ok(Some(commands)),
                    // A step may have opened or shut the way ahead.
                    Gait::Arrived
                        if self.steps.last().is_none_or(|&next| can_take(world, hero, next)) => {}
                    Gait::Arrived => self.turn_aside(None),
                    // Stairs or a teleport on the goal itself.
                    Gait::Displaced
                        if self.goals.contains(&aimed_at) && hero.steps_to(aimed_at) > 2 =>
                    {
                        return Ok(None);
                    }
                    Gait::Displaced if hero.steps_to(aimed_at) <= 2 => self.turn_aside(None),
                    Gait::Displaced | Gait::Blocked => self.turn_aside(Some(aimed_at)),
                }
            }
            if world.floor() != self.floor || self.goals.contains(&hero) {
                return Ok(None);
            }
            if self.steps.is_empty() && self.detours < MAX_DETOURS {
                self.steps = self.plan(world, hero).unwrap_or_default();
            }
            let lost = || {
                Problem::Failed(format!("no way leads there from {hero} on floor {}", self.floor))
            };
            self.stride = Stride::new(world, self.steps.pop().ok_or_else(lost)?);
        }
    }

    fn turn_aside(&mut self, shun: Option<Pos>) {
        self.shunned.extend(shun);
        self.steps.clear();
        self.detours += 1;
    }

    /// The cheapest steps from `start` to a goal, the first one last.
    fn plan(&self, world: &World, start: Pos) -> Option<Vec<Direction>> {
        let mut came_by: FxHashMap<Pos, Direction> = FxHashMap::default();
        let mut frontier = BinaryHeap::from([Reverse((0_u64, start, Direction::North))]);
        let mut tile = loop {
            let Reverse((cost, tile, step)) = frontier.pop()?;
            if came_by.contains_key(&tile) {
                continue;
            }
            came_by.insert(tile, step);
            if self.goals.contains(&tile) {
                break tile;
            }
            for step in
                Direction::ALL.into_iter().filter(|&step| !came_by.contains_key(&tile.step(step)))
            {
                let extra = self.extra_cost(world, tile, step);
                frontier
                    .extend(extra.map(|extra| {
                        Reverse((cost + 1 + u64::from(extra), tile.step(step), step))
                    }));
            }
        };
        let mut steps = Vec::new();
        while tile != start {
            steps.push(came_by[&tile]);
            tile = tile.step(came_by[&tile].opposite());
        }
        Some(steps)
    }

    fn extra_cost(&self, world: &World, from: Pos, direction: Direction) -> Option<u32> {
        let tile = from.step(direction);
        let is_stairs = matches!(world.terrain(tile), Terrain::StairsDown | Terrain::StairsUp);
        if self.shunned.contains(&tile)
            || is_stairs && !self.goals.contains(&tile)
            || !can_take(world, from, direction)
        {
            return None;
        }
        let is_covered = |seen| matches!(seen, Seen::Closed | Seen::Flag);
        let may_be_mined =
            world.minefields().any(|field| field.board().seen(tile).is_some_and(is_covered));
        let is_locked = matches!(way(world, from, direction), Way::Opens(door) if world.door(door.0) == Some(DoorState::Locked));
        let costs = [
            (world.traps_at(tile).next().is_some(), TRAP_COST),
            (is_locked, LOCK_COST),
            (may_be_mined, MINE_COST),
        ];
        Some(costs.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum())
    }
}

fn can_take(world: &World, from: Pos, direction: Direction) -> bool {
    !matches!(way(world, from, direction), Way::Refused(_))
}

pub(super) fn hero_tile(world: &World) -> Result<Pos, Problem> {
    let hero = world
        .hero()
        .ok_or_else(|| Problem::Miswritten("this game has no hero to do that".into()))?;
    Ok(hero.position().tile())
}

fn named_tiles(world: &World, name: &str) -> Result<Vec<Pos>, Problem> {
    let floor = world.dungeon().floor(world.floor()).expect("the active floor exists");
    let mut places: Vec<(&str, Pos)> = Vec::new();
    places.extend(floor.stairs_down().iter().map(|&tile| ("stairs", tile)));
    places.extend(floor.stairs_up().iter().map(|&tile| ("stairs_up", tile)));
    places.extend(floor.start().map(|tile| ("start", tile)));
    places.extend(
        floor.areas().flat_map(|area| area.tiles().iter().map(move |&tile| (area.name(), tile))),
    );
    let lying =
        floor.things().filter(|thing| thing.category() != "unit" && !world.is_taken(thing.id()));
    places.extend(lying.map(|thing| (thing.kind(), thing.tile())));
    places.extend(floor.things().filter_map(|thing| {
        let prop = world.rules().0.prop(floor.number(), ThingId(thing.id()))?;
        Some((world.dungeon().game().name_of(prop.name?.0), thing.tile()))
    }));
    places.extend(world.loot().map(|(tile, item)| (item, tile)));
    let tiles: Vec<_> =
        places.iter().filter(|place| place.0 == name).map(|place| place.1).collect();
    if tiles.is_empty() {
        let hint = nearest(name, places.iter().map(|place| place.0))
            .map(|near| format!("; did you mean `{near}`?"));
        let floor = floor.number();
        return Err(Problem::Failed(format!(
            "floor {floor} has no area or thing `{name}`{}",
            hint.unwrap_or_default()
        )));
    }
    Ok(tiles)
}
