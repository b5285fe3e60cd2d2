//! Finds the fewest steps from one milestone of a route to the next.

use rustc_hash::FxHashMap;

use super::Spot;
use super::board::{Board, Deed};
use super::play::{Certainty, Player};
use super::route::Milestone;
use crate::geom::{Direction, Grid};
use crate::rules::{Hero, Progress, Way};

const NO_ZONE: u32 = u32::MAX;

pub(super) struct Pathfinder<'a> {
    board: &'a Board,
    /// Whether a step may change what is kept.
    is_forgiving: bool,
    /// By floor, made when first walked on: each tile's zone, and the last leg that came to it.
    maps: Vec<Option<Grid<(u32, u32)>>>,
    leg: u32,
}

#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    zone: u32,
    /// The visit before this one, and the step from there.
    came: Option<(usize, Deed)>,
}

/// What comes of a step from one zone to another.
#[derive(Clone, Copy)]
enum Crossing {
    Barred,
    Plain,
    Jump(Spot),
}

impl<'a> Pathfinder<'a> {
    pub fn new(board: &'a Board, is_forgiving: bool) -> Self {
        Self { board, is_forgiving, maps: board.floor_numbers().map(|_| None).collect(), leg: 0 }
    }

    /// The steps to where `goal` can be done. If it is a step itself, it is the last of them.
    pub fn steps_to(&mut self, now: &(Progress, Hero), goal: Milestone) -> Option<Vec<Deed>> {
        let (board, wanted) = (self.board, self.board.moves[goal.act.index as usize]);
        let mut progress = now.0.clone();
        board.model.forget_story(&mut progress);
        let (mut visits, mut crossings) = (Vec::new(), FxHashMap::default());
        self.leg += 1;
        self.visit(Spot::of(now.1), None, &mut visits);
        let mut last = None;
        let mut next = 0;
        'search: loop {
            let Visit { spot, zone, .. } = *visits.get(next)?;
            let is_step = matches!(wanted.deed, Deed::Step { .. });
            if !is_step && zone == goal.zone && wanted.at.is_none_or(|at| at == spot.tile) {
                break;
            }
            for direction in Direction::ALL {
                let ahead = Spot { tile: spot.tile.step(direction), ..spot };
                let to = self.map(spot.floor).get(ahead.tile).map_or(NO_ZONE, |tile| tile.0);
                let deed = Deed::Step { to, direction };
                if to == zone {
                    self.visit(ahead, Some((next, deed)), &mut visits);
                }
                if to == zone
                    || to == NO_ZONE
                    || matches!(
                        board.rules().way(&progress, spot.floor, spot.tile, direction),
                        Way::Refused(_)
                    )
                {
                    continue;
                }
                let is_goal = matches!(wanted.deed, Deed::Step { to: wanted_to, direction: way }
                    if wanted_to == to && (way == direction || !board.model.kept.facing));
                if is_goal && zone == goal.zone {
                    last = Some(deed);
                    break 'search;
                }
                let hero = Hero { floor: spot.floor, tile: spot.tile, facing: direction };
                let cross = || self.cross(&progress, hero, deed);
                match *crossings.entry((zone, to, direction)).or_insert_with(cross) {
                    Crossing::Barred => {}
                    Crossing::Plain => self.visit(ahead, Some((next, deed)), &mut visits),
                    Crossing::Jump(spot) => self.visit(spot, Some((next, deed)), &mut visits),
                }
            }
            next += 1;
        }
        let back = std::iter::successors(visits[next].came, |&(before, _)| visits[before].came);
        let mut steps: Vec<_> = last.into_iter().chain(back.map(|came| came.1)).collect();
        steps.reverse();
        Some(steps)
    }

    fn cross(&self, progress: &Progress, from: Hero, deed: Deed) -> Crossing {
        let (mut after, mut hero) = (progress.clone(), from);
        let mut player = Player::without_story(self.board);
        let played = player.play(&mut after, &mut hero, deed, true);
        self.board.model.forget_story(&mut after);
        let is_harmless = after == *progress || self.is_forgiving;
        let has_jumped = hero.floor != from.floor || hero.tile != from.tile.step(from.facing);
        if played != Ok(Some(Certainty::Sure)) || !is_harmless || Spot::of(hero) == Spot::of(from) {
            Crossing::Barred
        } else if has_jumped {
            Crossing::Jump(Spot::of(hero))
        } else {
            Crossing::Plain
        }
    }

    fn visit(&mut self, spot: Spot, came: Option<(usize, Deed)>, visits: &mut Vec<Visit>) {
        let leg = self.leg;
        let (zone, last_leg) = &mut self.map(spot.floor)[spot.tile];
        if std::mem::replace(last_leg, leg) != leg {
            visits.push(Visit { spot, zone: *zone, came });
        }
    }

    fn map(&mut self, floor: u32) -> &mut Grid<(u32, u32)> {
        self.maps[floor as usize - 1].get_or_insert_with(|| {
            let mut map =
                Grid::filled(self.board.rules().floor(floor).terrain.size(), (NO_ZONE, 0));
            self.board.zones(floor).tiles().for_each(|(tile, zone)| map[tile].0 = zone);
            map
        })
    }
}
