//! A dungeon as the search sees it: zones, and the moves that can be made from each.
//!
//! Invariant: whatever can change what is kept is a move of the zone where it can happen, and
//! walking within a zone changes nothing. So where in a zone the hero stands never matters.

mod minefields;
mod units;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(super) use units::in_the_way;

use super::Spot;
use super::marks::marks;
use super::model::Model;
use super::zones::Zones;
use crate::dungeon::Dungeon;
use crate::game::Terrain;
use crate::game::names::{ItemId, MinefieldId};
use crate::geom::{Direction, Pos};
use crate::rules::{Fact, Feature, Happening, Hero, Named, Progress, Rules};

/// Something that the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Deed {
    Start,
    /// A step into another zone or, if a closed door that matters is there, a push.
    Step {
        to: u32,
        direction: Direction,
    },
    Use,
    /// Kills one of the board's bands.
    Defeat(u32),
    EndMinefield {
        field: Named<MinefieldId>,
        won: bool,
    },
    Consume(ItemId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    /// Past the last zone, this stands for a whole floor, and then for the start of the game.
    pub zone: u32,
    pub deed: Deed,
    pub facing: Direction,
    /// Where the hero stands, unless any tile of the floor will do.
    pub at: Option<Pos>,
}

/// Where a step into a zone leaves the hero, triggers aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Onward {
    Zone(u32),
    Exit,
}

#[derive(Debug)]
pub(super) struct Board {
    pub model: Model,
    floors: Vec<Zones>,
    /// Sorted.
    pub moves: Vec<Move>,
    /// Where the moves of each zone begin.
    starts: Vec<u32>,
    /// Foes that are killed together, because nothing tells their deaths apart.
    pub bands: Vec<Vec<usize>>,
    /// The blockers that reach into each zone.
    pub crowded: FxHashMap<u32, Vec<usize>>,
    /// The foes whose loot would lie on each tile.
    pub hoards: FxHashMap<Spot, Vec<usize>>,
    fields: minefields::Fields,
}

impl Board {
    pub fn new(dungeon: &Dungeon) -> Self {
        let model = Model::new(dungeon);
        let mut floors: Vec<Zones> = Vec::with_capacity(dungeon.models().len());
        for layout in dungeon.models() {
            let first = floors.last().map_or(0, |zones| zones.end);
            floors.push(Zones::new(&layout.terrain, &marks(&model, layout.number), first));
        }
        let (moves, starts, bands, crowded, hoards, fields) = Default::default();
        let mut board = Self { model, floors, moves, starts, bands, crowded, hoards, fields };
        board.moves.reserve(board.zone_count() as usize * 6);
        board.add_blockers();
        board.add_foes();
        for floor in board.floor_numbers() {
            board.add_steps(floor);
            board.add_uses(floor);
        }
        board.add_minefields();
        board.add_consumables();
        let start = board.zone_count() + board.floors.len() as u32;
        board.moves.push(Move {
            zone: start,
            deed: Deed::Start,
            facing: Direction::South,
            at: None,
        });
        board.index_moves(start);
        board
    }

    pub fn rules(&self) -> &Rules {
        &self.model.rules
    }

    pub fn floor_numbers(&self) -> Range<u32> {
        1..self.floors.len() as u32 + 1
    }

    pub fn zone_count(&self) -> u32 {
        self.floors.last().map_or(0, |zones| zones.end)
    }

    pub fn zones(&self, floor: u32) -> &Zones {
        &self.floors[floor as usize - 1]
    }

    pub fn zone_at(&self, floor: u32, tile: Pos) -> Option<u32> {
        self.zones(floor).at(tile)
    }

    pub fn zone_of(&self, hero: Hero) -> u32 {
        self.zone_at(hero.floor, hero.tile).expect("wherever the hero can be put has a zone")
    }

    /// A tile of `zone`.
    pub fn spot_in(&self, zone: u32) -> Spot {
        let index = self.floors.partition_point(|zones| zones.end <= zone);
        Spot { floor: index as u32 + 1, tile: self.floors[index].sample(zone) }
    }

    /// The hero, about to make the move `index` from `zone`.
    pub fn hero_for(&self, zone: u32, index: u32) -> Hero {
        let (Move { deed, facing, at, .. }, rules) = (self.moves[index as usize], self.rules());
        if deed == Deed::Start {
            return rules.new_hero();
        }
        let spot = self.spot_in(zone);
        Hero { floor: spot.floor, tile: at.unwrap_or(spot.tile), facing }
    }

    pub fn start_move(&self) -> u32 {
        self.moves.len() as u32 - 1
    }

    /// The moves that belong to `zone` itself.
    pub fn moves_of(&self, zone: u32) -> Range<u32> {
        self.starts[zone as usize]..self.starts[zone as usize + 1]
    }

    /// Those, and the ones that can be made anywhere on its floor.
    pub fn moves_from(&self, zone: u32) -> impl Iterator<Item = u32> + use<> {
        self.moves_of(zone).chain(self.moves_anywhere_on(self.spot_in(zone).floor))
    }

    pub fn moves_anywhere_on(&self, floor: u32) -> Range<u32> {
        self.moves_of(self.whole(floor))
    }

    /// Stairs up are taken to lead to the first stairs down.
    pub fn onward(&self, zone: u32) -> Onward {
        let (Spot { floor, tile: pos }, rules) = (self.spot_in(zone), self.rules());
        let layout = rules.floor(floor);
        let arrival = match layout.terrain[pos] {
            Terrain::StairsDown if floor as usize == self.floors.len() => return Onward::Exit,
            Terrain::StairsDown => rules.floor(floor + 1).start.map(|tile| (floor + 1, tile)),
            Terrain::StairsUp if floor > 1 => {
                let above = rules.floor(floor - 1);
                above.stairs_down.first().copied().or(above.start).map(|tile| (floor - 1, tile))
            }
            _ => None,
        };
        Onward::Zone(arrival.and_then(|(floor, tile)| self.zone_at(floor, tile)).unwrap_or(zone))
    }

    /// Why a player in `zone` may have no way round `deed`, which loses the game.
    pub fn may_force(&self, progress: &Progress, zone: u32, deed: Deed) -> Option<String> {
        match deed {
            Deed::EndMinefield { field, won } => self.may_end_unbidden(field, won),
            // Steps past a body are counted on only because the step back must do as well.
            Deed::Step { .. } => {
                let blocker = self.blocker_in(progress, zone)?;
                Some(in_the_way(self.rules(), &self.model.blockers[blocker]))
            }
            _ => None,
        }
    }

    fn whole(&self, floor: u32) -> u32 {
        self.zone_count() + floor - 1
    }

    /// Adds the deed with each facing, if facing matters.
    fn add(&mut self, zone: u32, deed: Deed, facing: Direction, at: Option<Pos>) {
        let others =
            Direction::ALL.into_iter().filter(|&it| self.model.kept.facing && it != facing);
        self.moves.extend(others.chain([facing]).map(|facing| Move { zone, deed, facing, at }));
    }

    /// Adds the deed once for each zone that `tiles` reach into, at the first of its tiles.
    fn add_among(&mut self, floor: u32, tiles: impl IntoIterator<Item = Pos>, deed: Deed) {
        let mut seen = FxHashSet::default();
        for tile in tiles {
            if let Some(zone) = self.zone_at(floor, tile).filter(|&zone| seen.insert(zone)) {
                self.add(zone, deed, Direction::South, Some(tile));
            }
        }
    }

    fn add_steps(&mut self, floor: u32) {
        let features = self.rules().features(floor).iter();
        let one_ways: Vec<_> =
            features.filter(|it| matches!(it.1, Feature::OneWay(_))).copied().collect();
        let forbids = |tile: Pos, direction| {
            let rest = &one_ways[one_ways.partition_point(|it| it.0 < tile)..];
            rest.iter().take_while(|it| it.0 == tile).any(|it| it.1 != Feature::OneWay(direction))
        };
        for index in 0..self.zones(floor).marked().len() {
            let (tile, zone) = self.zones(floor).marked()[index];
            for out in Direction::ALL {
                let beside = tile.step(out);
                let Some(other) = self.zone_at(floor, beside).filter(|&other| other != zone) else {
                    continue;
                };
                for (from, at, to, direction) in
                    [(zone, tile, other, out), (other, beside, zone, out.opposite())]
                {
                    if !forbids(tile, direction) && !forbids(beside, direction) {
                        self.add(from, Deed::Step { to, direction }, direction, Some(at));
                    }
                }
            }
        }
    }

    fn add_uses(&mut self, floor: u32) {
        let (model, zones) = (&self.model, &self.floors[floor as usize - 1]);
        let listeners = |tile| -> SmallVec<[Feature; 2]> {
            let counts = |it: &Feature| {
                matches!(it, Feature::Area(_) | Feature::Lever(_) | Feature::Prop(_))
            };
            model.rules.features_at(floor, tile).filter(counts).collect()
        };
        let mut seen = FxHashSet::default();
        for &(target, feature) in model.rules.features(floor) {
            if !matches!(feature, Feature::Lever(_))
                && !matches!(feature, Feature::Area(area) if model.hears(Happening::Use(area)))
            {
                continue;
            }
            for facing in Direction::ALL {
                for at in [target.step(facing.opposite()), target] {
                    let Some(zone) = zones.at(at) else { continue };
                    if at == target && self.is_as_well_used_from_beside(floor, at, zone) {
                        continue;
                    }
                    let faced = model.kept.facing.then_some(facing);
                    if seen.insert((zone, faced, listeners(at), listeners(at.step(facing)))) {
                        self.moves.push(Move { zone, deed: Deed::Use, facing, at: Some(at) });
                    }
                }
            }
        }
    }

    fn add_consumables(&mut self) {
        let game = self.rules().game().clone();
        for (id, item) in game.content().items.iter() {
            if item.is_consumable() && !item.instant && self.model.keeps(Fact::Item(id)) {
                for floor in self.floor_numbers() {
                    self.add(self.whole(floor), Deed::Consume(id), Direction::South, None);
                }
            }
        }
    }

    fn index_moves(&mut self, last_zone: u32) {
        let facing_matters = self.model.kept.facing;
        self.moves.sort_unstable();
        self.moves.dedup_by(|a, b| match (a.deed, b.deed) {
            (Deed::Step { to, .. }, Deed::Step { to: other, .. }) => {
                (a.zone, to) == (b.zone, other)
                    && (!facing_matters || (a.deed, a.facing) == (b.deed, b.facing))
            }
            _ => false,
        });
        let mut next = 0;
        for zone in 0..=last_zone + 1 {
            next += self.moves[next..].iter().take_while(|it| it.zone < zone).count();
            self.starts.push(next as u32);
        }
    }
}
