//! Visits every state that a player can reach, and then asks which of them can still win.

use std::collections::BTreeSet;

use super::Budget;
use super::afar::{LateDeaths, Passed};
use super::board::{Board, Deed, in_the_way};
use super::explain;
use super::graph::{Act, Departure, Graph, Hope, ROOT, State};
use super::play::{Certainty, Forks, Heard, Player};
use super::route::Milestone;
use crate::game::names::EndingId;
use crate::rules::{Progress, Unsettled, Way};

/// The sets of answers that one move may have. Only the budget's memory would end it otherwise,
/// and answers that all lead to the same state take none.
const MAX_BRANCHES: u32 = 1 << 16;
/// Stands for the hero's zone before the game has started.
const NOWHERE: u32 = u32::MAX;

/// What a proof came to.
#[derive(Debug)]
pub(super) enum Finding {
    NoHero,
    /// Proved by [`super::greedy`], with the way to win that it found.
    AlwaysOpen(Vec<Milestone>),
    Proved {
        path: Vec<Milestone>,
        reach: Reach,
    },
    Softlock {
        path: Vec<Milestone>,
        reach: Reach,
    },
    Unwinnable(Reach),
    Undecided(String),
    /// A player can set off triggers that never settle.
    Unsettled(Unsettled),
}

/// All that a search came across.
#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    pub states: u64,
    /// Whether no state was left unvisited.
    pub is_whole: bool,
    /// The zones that the hero can surely come to rest in.
    pub stood: Vec<bool>,
    /// The zones that the hero might set foot in at all.
    pub touched: Vec<bool>,
    pub fired: Vec<bool>,
    pub endings: BTreeSet<EndingId>,
}

impl Reach {
    fn note(&mut self, board: &Board, heard: &[Heard]) {
        for heard in heard {
            match *heard {
                Heard::Fired(trigger) => self.fired[trigger.0 as usize] = true,
                Heard::Landed(spot) => {
                    board
                        .zone_at(spot.floor, spot.tile)
                        .into_iter()
                        .for_each(|zone| self.touched[zone as usize] = true);
                }
                _ => {}
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Search {
    graph: Graph,
    budget: Budget,
    reach: Reach,
    is_exploring: bool,
    /// The first sure win from a surely reachable state.
    win: Option<Departure>,
    /// The first step that came up against a body.
    blocked: Option<Departure>,
    /// The first stray move without which some state has no hope.
    lucky: Option<Departure>,
    /// Why finding no state to be stuck is not enough.
    caveat: Option<String>,
    /// `None` if stray moves are left out.
    late: Option<LateDeaths>,
    /// Why the exploring was cut short.
    cut_short: Option<Finding>,
}

impl Search {
    pub fn new(board: &Board, budget: Budget) -> Self {
        Self::from(board, budget, &board.rules().new_progress(), NOWHERE)
    }

    fn from(board: &Board, budget: Budget, progress: &Progress, zone: u32) -> Self {
        let zones = vec![false; board.zone_count() as usize];
        let fired = vec![false; board.rules().triggers().len()];
        Self {
            graph: Graph::new(progress, zone),
            budget,
            reach: Reach { stood: zones.clone(), touched: zones, fired, ..Reach::default() },
            is_exploring: true,
            win: None,
            blocked: None,
            lucky: None,
            caveat: None,
            late: Some(LateDeaths::default()),
            cut_short: None,
        }
    }

    /// All that can be come across with no stray move: from one zone, or else from the very start.
    pub fn reach_from(
        board: &Board,
        budget: Budget,
        progress: &Progress,
        zone: Option<u32>,
    ) -> Reach {
        let mut search = Self::from(board, budget, progress, zone.unwrap_or(NOWHERE));
        search.late = None;
        while search.is_exploring {
            search.explore(board, u32::MAX);
        }
        search.reach
    }

    /// The progress and the zone of every state, unless the search is cut short.
    #[cfg(test)]
    pub fn every_state(board: &Board, budget: Budget) -> Option<Vec<(Progress, u32)>> {
        let mut search = Self::new(board, budget);
        search.explore(board, u32::MAX);
        let states = (1..search.graph.state_count() as u32).map(|it| search.graph.state(it));
        let states = states.map(|it| (search.graph.layer(it.layer).clone(), it.zone));
        search.reach.is_whole.then(|| states.collect())
    }

    pub fn step(&mut self, board: &Board, work: u32) -> Option<Finding> {
        if self.is_exploring {
            self.explore(board, work);
            return None;
        }
        self.graph.spread_hope(work).then_some(())?;
        let lucky = self.graph.hope_for_strays(|graph, departure| {
            let State { layer, zone } = graph.state(departure.from);
            let deed = board.moves[departure.act.index as usize].deed;
            board.might_happen_afar(graph.layer(layer), board.spot_in(zone), deed)
        });
        self.lucky = self.lucky.or(lucky);
        lucky.is_none().then(|| self.conclude(board))
    }

    fn explore(&mut self, board: &Board, work: u32) {
        let (mut player, mut done) = (Player::without_story(board), 0);
        while done < u64::from(work) {
            let tried = if let Some(state) = self.graph.next_to_expand() {
                self.expand(board, &mut player, state)
            } else if let Some((state, passed, deaths)) =
                self.late.as_mut().and_then(|it| it.next(board))
            {
                let from = self.graph.number_of(state);
                let try_death =
                    |index| self.try_move(board, &mut player, (from, index), Some(passed));
                deaths.into_iter().map(try_death).sum()
            } else {
                (self.is_exploring, self.reach.is_whole) = (false, true);
                return;
            };
            match tried {
                Ok(tried) => done += tried + 1,
                Err(finding) => {
                    self.graph.abandon();
                    (self.is_exploring, self.cut_short) = (false, Some(*finding));
                    return;
                }
            }
        }
    }

    /// Tries every move from `from`, and gives how many that was.
    fn expand(
        &mut self,
        board: &Board,
        player: &mut Player,
        from: u32,
    ) -> Result<u64, Box<Finding>> {
        let State { zone, .. } = self.graph.state(from);
        if zone == NOWHERE {
            return self.try_move(board, player, (from, board.start_move()), None);
        }
        self.reach.touched[zone as usize] = true;
        self.reach.stood[zone as usize] |= self.graph.is_surely_reachable(from);
        board.moves_from(zone).map(|index| self.try_move(board, player, (from, index), None)).sum()
    }

    /// If the move is a late death, `passed` are the floors on which more may be waiting.
    fn try_move(
        &mut self,
        board: &Board,
        player: &mut Player,
        (from, index): (u32, u32),
        passed: Option<Passed>,
    ) -> Result<u64, Box<Finding>> {
        let undecided = |reason| Err(Box::new(Finding::Undecided(reason)));
        let (State { layer, zone }, chosen) = (self.graph.state(from), board.moves[index as usize]);
        let before = board.hero_for(zone, index);
        for branch in 0..MAX_BRANCHES {
            let (mut progress, mut hero) = (self.graph.layer(layer).clone(), before);
            let played = player.play(&mut progress, &mut hero, chosen.deed, chosen.at.is_some());
            let played = played.map_err(|error| self.unsettled(from, error))?;
            let Some(certainty) = played else { return Ok(1) };
            if certainty == Certainty::Stray && self.late.is_none() {
                player.forks = Forks::default();
                return Ok(1);
            }
            let departure = Departure { from, act: Act { index, branch }, certainty };
            self.reach.note(board, &player.heard);
            if let Deed::Step { to, direction } = chosen.deed {
                let way = || {
                    board.rules().way(self.graph.layer(layer), before.floor, before.tile, direction)
                };
                let touched = &mut self.reach.touched[to as usize];
                *touched = *touched || hero.tile != before.tile || way() == Way::Clear;
            }
            if chosen.deed == Deed::Start && branch > 0 && is_luck_in(&player.heard) {
                return undecided(
                    "a `chance` at the very start bears on progress, and no route \
                                  could decide it; ask it on the first step instead"
                        .into(),
                );
            }
            if certainty == Certainty::Maybe && self.blocker_of(board, departure).is_some() {
                self.blocked.get_or_insert(departure);
            }
            if let Some((won, ending)) = board.rules().ending(&progress) {
                self.reach.endings.insert(ending);
                if won {
                    self.note_win(departure);
                } else if self.caveat.is_none() {
                    self.caveat = board.may_force(self.graph.layer(layer), zone, chosen.deed);
                }
            } else {
                board.model.forget_story(&mut progress);
                let then = self.graph.layer(layer);
                if let Some(blocker) = board.hems_in((then, before), (&progress, hero), chosen.deed)
                {
                    return undecided(in_the_way(board.rules(), &board.model.blockers[blocker]));
                }
                let is_same = progress == *self.graph.layer(layer);
                let layer = if is_same { layer } else { self.graph.intern(&progress) };
                let state = State { layer, zone: board.zone_of(hero) };
                self.graph.link(departure, state);
                if let Some(late) = self.late.as_mut().filter(|_| !board.bands.is_empty()) {
                    let own = late.passed(before.floor, &player.heard);
                    own.into_iter().chain(passed).for_each(|passed| late.expect(state, passed));
                }
                if self.caveat.is_none() {
                    self.caveat = board.leaps_off_minefield(&progress, chosen.deed, &player.heard);
                }
            }
            if self.graph.exceeds(self.budget) {
                return undecided(explain::growth(board, &self.graph));
            } else if !player.forks.advance() {
                return Ok(u64::from(branch) + 1);
            }
        }
        undecided(format!("one move asks questions that have over {MAX_BRANCHES} sets of answers"))
    }

    fn blocker_of(&self, board: &Board, departure: Departure) -> Option<usize> {
        let Deed::Step { to, .. } = board.moves[departure.act.index as usize].deed else {
            return None;
        };
        board.blocker_in(self.graph.layer(self.graph.state(departure.from).layer), to)
    }

    fn note_win(&mut self, departure: Departure) {
        self.graph.wins(departure);
        if departure.certainty == Certainty::Sure && self.graph.is_surely_reachable(departure.from)
        {
            self.win.get_or_insert(departure);
        }
    }

    fn unsettled(&self, from: u32, error: Unsettled) -> Box<Finding> {
        Box::new(if self.graph.is_surely_reachable(from) {
            Finding::Unsettled(error)
        } else {
            Finding::Undecided(format!("it may be that {error}"))
        })
    }

    fn conclude(&mut self, board: &Board) -> Finding {
        let graph = &self.graph;
        let reach = Reach { states: graph.state_count() - 1, ..std::mem::take(&mut self.reach) };
        let stuck =
            graph.first_with_at_most(Hope::None).filter(|&it| graph.is_surely_reachable(it));
        let unsure = graph.first_with_at_most(Hope::Possible);
        match (self.cut_short.take(), self.win, stuck, unsure) {
            (Some(error @ Finding::Unsettled(_)), ..) => error,
            (_, Some(_), Some(stuck), _) => {
                Finding::Softlock { path: self.milestones(board, &graph.path_to(stuck)), reach }
            }
            (Some(undecided), ..) => undecided,
            (None, Some(_), _, None) if let Some(doubt) = self.caveat.take() => {
                Finding::Undecided(doubt)
            }
            (None, Some(win), _, None) => {
                let path = [graph.path_to(win.from), vec![win]].concat();
                Finding::Proved { path: self.milestones(board, &path), reach }
            }
            _ if graph.hope(ROOT) == Hope::None => Finding::Unwinnable(reach),
            (None, _, _, unsure) => Finding::Undecided(self.blame(board, unsure.unwrap_or(ROOT))),
        }
    }

    /// Why `state` has no sure way to win, though it is not surely stuck.
    fn blame(&self, board: &Board, state: u32) -> String {
        let path = self.graph.path_to(state);
        let on_the_way = path.into_iter().find(|it| it.certainty != Certainty::Sure);
        let unsure = on_the_way.or(self.lucky).or(self.blocked);
        let outcome = match on_the_way {
            Some(_) => "the player can get stuck if",
            None => "the player can be left with no way to win unless",
        };
        match unsure.map(|it| board.moves[it.act.index as usize].deed) {
            Some(Deed::Defeat(band)) => {
                let foe =
                    board.model.foes[board.bands[band as usize][0]].birth.label(board.rules());
                return format!(
                    "{outcome} {foe} dies while they are elsewhere, \
                     as when it follows them or is shot from afar"
                );
            }
            Some(Deed::EndMinefield { field, .. }) => {
                let name = board.rules().label(field);
                return format!(
                    "{outcome} they win the minefield {name} by flags, from off its tiles"
                );
            }
            _ => {}
        }
        match unsure.and_then(|it| self.blocker_of(board, it)) {
            Some(blocker) => in_the_way(board.rules(), &board.model.blockers[blocker]),
            None => "it matters whether the hero can take a step while `facing` another way".into(),
        }
    }

    /// Leaves out the steps that only get the hero somewhere, for which a route finds a shorter way.
    fn milestones(&self, board: &Board, path: &[Departure]) -> Vec<Milestone> {
        let layer = |departure: &Departure| self.graph.state(departure.from).layer;
        let is_a_walk = |number: usize, departure: &Departure| {
            matches!(board.moves[departure.act.index as usize].deed, Deed::Step { .. })
                && departure.act.branch == 0
                && path.get(number + 1).is_some_and(|next| layer(next) == layer(departure))
        };
        let kept = path.iter().enumerate().filter(|&(number, it)| !is_a_walk(number, it));
        kept.map(|(_, it)| Milestone { zone: self.graph.state(it.from).zone, act: it.act })
            .collect()
    }
}

fn is_luck_in(heard: &[Heard]) -> bool {
    heard.iter().any(|heard| matches!(heard, Heard::Luck(_)))
}
