//! A dungeon as the search sees it: zones, and the moves that can be made from each.
//!
//! Invariant: whatever can change what is kept is a move of the zone where it can happen, and
//! walking within a zone changes nothing. So where in a zone the hero stands never matters.

mod minefields;

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Spot;
use super::marks::marks;
use super::model::{Blocker, Foe, Model};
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

    /// Whoever squeezes onto the tile of a unit that stands could have used it from where they
    /// came. Trying that too would only leave them hemmed in whenever the use shuts a door.
    fn is_as_well_used_from_beside(&self, floor: u32, tile: Pos, zone: u32) -> bool {
        let (model, rules) = (&self.model, self.rules());
        let is_its_own =
            |feature| matches!(feature, Feature::Area(it) if !model.kept.edge_of(rules, it));
        self.crowded.contains_key(&zone)
            && !model.kept.facing
            && rules
                .features_at(floor, tile)
                .all(|it| is_its_own(it) || matches!(it, Feature::Room(_)))
            && tile.neighbours().into_iter().all(|beside| {
                let rooms = |tile| {
                    rules.features_at(floor, tile).filter(|it| matches!(it, Feature::Room(_)))
                };
                self.zone_at(floor, beside).is_none()
                    || rules.features_at(floor, beside).eq(rooms(tile))
            })
    }

    fn add_blockers(&mut self) {
        for (index, blocker) in self.model.blockers.iter().enumerate() {
            let rules = &self.model.rules;
            for (floor, tile) in blocker.spots() {
                let Some(zone) = self.floors[floor as usize - 1].at(tile) else { continue };
                self.crowded.entry(zone).or_default().push(index);
                // Elsewhere the hero comes up against it by a step, and can step back.
                let is_one_way =
                    rules.features_at(floor, tile).any(|it| matches!(it, Feature::OneWay(_)));
                if is_one_way || self.model.kept.landings.contains(&(floor, tile)) {
                    self.model.doubts.add_grave(|| in_the_way(rules, blocker));
                }
            }
        }
    }

    fn add_foes(&mut self) {
        let mut bands: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, foe) in self.model.foes.iter().enumerate() {
            let spot = Spot { floor: foe.birth.floor, tile: foe.birth.tile };
            if !foe.loot.is_empty() {
                self.hoards.entry(spot).or_default().push(index);
            }
            if foe.can_be_defeated {
                let zone =
                    self.floors[spot.floor as usize - 1].at(spot.tile).filter(|_| !foe.is_swarm);
                let alone = foe.is_watched.then_some(foe.life.slot);
                bands.entry((foe.room, foe.is_swarm, zone, alone)).or_default().push(index);
            }
        }
        for band in bands.into_values() {
            let (foes, deed) = (&self.model.foes, Deed::Defeat(self.bands.len() as u32));
            let (first, rules) = (&foes[band[0]], &self.model.rules);
            let (floor, home) = (first.birth.floor, first.birth.tile);
            let zones = &self.floors[floor as usize - 1];
            let mut ground = band.iter().flat_map(|&foe| foes[foe].birth.ground.tiles());
            if ground.any(|tile| zones.at(tile).is_some_and(|zone| Some(zone) != zones.at(home))) {
                let unit = first.birth.label(rules);
                let cause = "units are spawned in several parts of it";
                self.model.doubts.add_grave(|| {
                    format!("clearing the room of {unit} bears on progress, and {cause}")
                });
            }
            let is_sent_off = |foe: &&Foe| {
                let near = reach_of(rules, floor, foe.birth.tile, &[]);
                let is_near = |tile| near.iter().any(|&it| zones.at(it) == zones.at(tile));
                !foe.errands.iter().copied().all(is_near)
            };
            if let Some(foe) = band.iter().map(|&foe| &foes[foe]).find(is_sent_off) {
                let unit = foe.birth.label(rules);
                self.model.doubts.add_grave(|| {
                    format!("{unit} bears on progress, and a `walk` may take it out of reach")
                });
            }
            let is_it =
                |it: &&Blocker| (it.birth.floor, it.birth.origin) == (floor, first.birth.origin);
            let body = self.model.blockers.iter().find(is_it).map_or(&[][..], |it| &it.tiles);
            let mut within_reach = reach_of(rules, floor, home, body);
            if first.is_swarm {
                within_reach.retain(|&tile| rules.room_at(floor, tile) == first.room);
            }
            self.add_among(floor, within_reach, deed);
            self.add(self.whole(floor), deed, Direction::South, None);
            self.bands.push(band);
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

/// The tiles from which a unit at `home` can be struck: those beside as much of its `body` as
/// nothing could wall off.
fn reach_of(rules: &Rules, floor: u32, home: Pos, body: &[Pos]) -> Vec<Pos> {
    let is_open = |tile| {
        let may_shut = |it| matches!(it, Feature::Patch(_) | Feature::Prop(_));
        rules.floor(floor).terrain[tile] == Terrain::Floor
            && !rules.features_at(floor, tile).any(may_shut)
    };
    let (mut tiles, mut next) = (vec![home], 0);
    while let Some(&tile) = tiles.get(next) {
        if tile == home || body.contains(&tile) && is_open(tile) {
            let new: Vec<_> =
                tile.neighbours().into_iter().filter(|it| !tiles.contains(it)).collect();
            tiles.extend(new);
        }
        next += 1;
    }
    tiles
}

pub(super) fn in_the_way(rules: &Rules, blocker: &Blocker) -> String {
    let unit = blocker.birth.label(rules);
    format!("{unit} stands in the way, and whether the hero gets past it depends on their bodies")
}
