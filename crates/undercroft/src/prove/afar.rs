//! Deaths away from where the hero stands. The search tries them, but never counts on one.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Spot;
use super::board::{Board, Deed};
use super::graph::State;
use super::play::Heard;
use crate::game::Terrain;
use crate::geom::BitGrid;
use crate::rules::{Fact, Feature, Progress};

/// A unit can die while the hero is being taken off its floor, in a cut-scene or in that very tick.
/// Its death is heard only once they have arrived, where no move of their own floor tries it.
#[derive(Debug, Default)]
pub(super) struct LateDeaths {
    /// Sets of floors that one move passes over.
    floors: IndexSet<Vec<u32>, FxBuildHasher>,
    /// Each state that deaths on such a set can be heard in.
    arrivals: IndexSet<(State, Passed), FxBuildHasher>,
    tried: usize,
}

/// One of the sets of floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Passed(u32);

impl LateDeaths {
    /// The floors that a move from `floor` took the hero over, if it left that one.
    pub fn passed(&mut self, floor: u32, heard: &[Heard]) -> Option<Passed> {
        let landed = heard.iter().filter_map(|heard| match heard {
            Heard::Landed(spot) => Some(spot.floor),
            _ => None,
        });
        landed.clone().find(|&it| it != floor)?;
        let mut floors: Vec<_> = landed.chain([floor]).collect();
        floors.sort_unstable();
        floors.dedup();
        Some(Passed(self.floors.insert_full(floors).0 as u32))
    }

    pub fn expect(&mut self, state: State, passed: Passed) {
        self.arrivals.insert((state, passed));
    }

    /// A state that they have not been tried in, and the moves that stand for them.
    pub fn next(&mut self, board: &Board) -> Option<(State, Passed, Vec<u32>)> {
        let &(state, passed) = self.arrivals.get_index(self.tried)?;
        self.tried += 1;
        let floors = self.floors[passed.0 as usize].iter();
        let moves = floors.flat_map(|&floor| board.moves_anywhere_on(floor));
        let is_death = |&index: &u32| matches!(board.moves[index as usize].deed, Deed::Defeat(_));
        Some((state, passed, moves.filter(is_death).collect()))
    }
}

impl Board {
    /// Whether a player at `hero` might bring `deed` about without going to its place. A unit that
    /// is walled off, or that stays put where the hero's blows fall short, dies of nothing.
    pub fn might_happen_afar(&self, progress: &Progress, hero: Spot, deed: Deed) -> bool {
        let Deed::Defeat(band) = deed else { return true };
        let foes = self.bands[band as usize].iter().map(|&foe| &self.model.foes[foe]);
        foes.filter(|foe| foe.birth.floor == hero.floor).any(|foe| {
            let is_shot = self.model.is_hero_ranged();
            foe.has_killer
                || (is_shot || foe.roams)
                    && !self.shut_off(progress, hero, is_shot).contains(foe.birth.tile)
        })
    }

    /// The open tiles that walls and locks, and pits unless `over_pits`, keep from `hero`.
    fn shut_off(&self, progress: &Progress, hero: Spot, over_pits: bool) -> BitGrid {
        let (rules, floor) = (self.rules(), hero.floor);
        let is_open = |it: Terrain| it.is_walkable() || over_pits && it == Terrain::Pit;
        let mut open = BitGrid::matching(&rules.floor(floor).terrain, is_open);
        for &(tile, feature) in rules.features(floor) {
            if let Feature::Patch(_) = feature {
                open.set(tile, is_open(rules.terrain(progress, floor, tile)));
            }
        }
        for &(tile, feature) in rules.features(floor) {
            if matches!(feature, Feature::Door(it) if rules.is(progress, Fact::DoorLocked(floor, it)))
            {
                open.set(tile, false);
            }
        }
        open.set(hero.tile, true);
        open.remove_connected(hero.tile);
        open
    }
}
