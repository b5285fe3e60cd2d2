//! Where units can be killed, and where they stand in the way.

use std::collections::BTreeMap;

use super::{Board, Deed};
use crate::game::Terrain;
use crate::geom::{Direction, Pos};
use crate::prove::Spot;
use crate::prove::model::{Blocker, Foe};
use crate::rules::{Feature, Rules};

impl Board {
    /// Whoever squeezes onto the tile of a unit that stands could have used it from where they
    /// came. Trying that too would only leave them hemmed in whenever the use shuts a door.
    pub(super) fn is_as_well_used_from_beside(&self, floor: u32, tile: Pos, zone: u32) -> bool {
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

    pub(super) fn add_blockers(&mut self) {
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

    pub(super) fn add_foes(&mut self) {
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

pub(in crate::prove) fn in_the_way(rules: &Rules, blocker: &Blocker) -> String {
    let unit = blocker.birth.label(rules);
    format!("{unit} stands in the way, and whether the hero gets past it depends on their bodies")
}
