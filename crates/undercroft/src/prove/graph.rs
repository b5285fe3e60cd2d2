//! The states that a search has found, the moves between them, and which of them can still win.
//!
//! Invariant: a verdict leans on each [`Certainty`] in the safe direction only. `Proved` needs a
//! way to win by sure moves from every state, however it was reached; `Softlock` needs a surely
//! reachable state with no hope at all. States are numbered breadth first, the surely reachable
//! ones before the others, so the first stuck state has the shortest story.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Budget;
use super::play::Certainty;
use crate::rules::Progress;

const NONE: u32 = u32::MAX;
/// The state that the search begins from.
pub(super) const ROOT: u32 = 0;

// What each takes on a 64-bit machine, with the room that a growing list or table keeps spare.
const LAYER_BYTES: u64 = 136;
const STATE_BYTES: u64 = 84;
const EDGE_BYTES: u64 = 20;
const DEFERRED_BYTES: u64 = 48;
/// With what a late death adds to the search.
const STRAY_BYTES: u64 = 80;

/// One move, with one set of answers to whatever it asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Act {
    /// Indexes the board's moves.
    pub index: u32,
    /// Counts through the sets of answers, in the order that they are tried.
    pub branch: u32,
}

/// Progress, by its number, and the hero's zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub layer: u32,
    pub zone: u32,
}

/// A move from one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Departure {
    pub from: u32,
    pub act: Act,
    pub certainty: Certainty,
}

/// The best way to win that is known from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hope {
    None,
    Possible,
    Sure,
}

impl Hope {
    fn by(certainty: Certainty) -> Self {
        match certainty {
            Certainty::Sure => Self::Sure,
            Certainty::Maybe => Self::Possible,
            Certainty::Stray => Self::None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Record {
    first_reached: Departure,
    last_edge_in: u32,
    hope: Hope,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    next_in: u32,
    hope: Hope,
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    layers: IndexSet<Progress, FxBuildHasher>,
    states: IndexSet<State, FxBuildHasher>,
    records: Vec<Record>,
    edges: Vec<Edge>,
    /// How many states have been handed out to have their moves tried.
    expanded: u32,
    /// The unsure moves, which wait until the sure ones have run out.
    deferred: VecDeque<(Departure, State)>,
    /// How many states had been found by then.
    surely_reachable: Option<u32>,
    /// The stray moves, each with the state that it leads to unless it wins.
    strays: Vec<(Departure, Option<u32>)>,
    /// States whose hope has risen since those before them last heard of it.
    risen: Vec<u32>,
}

impl Graph {
    pub fn new(progress: &Progress, zone: u32) -> Self {
        let mut graph = Self::default();
        let layer = graph.intern(progress);
        let nowhere = Departure { from: NONE, act: Act::default(), certainty: Certainty::Sure };
        graph.reach(nowhere, State { layer, zone });
        graph
    }

    pub fn state_count(&self) -> u64 {
        self.states.len() as u64
    }

    pub fn state(&self, number: u32) -> State {
        self.states[number as usize]
    }

    pub fn number_of(&self, state: State) -> u32 {
        self.states.get_index_of(&state).expect("it has been linked") as u32
    }

    pub fn layer(&self, layer: u32) -> &Progress {
        &self.layers[layer as usize]
    }

    pub fn layers(&self) -> impl ExactSizeIterator<Item = &Progress> {
        self.layers.iter()
    }

    pub fn intern(&mut self, progress: &Progress) -> u32 {
        let known = self.layers.get_index_of(progress);
        known.unwrap_or_else(|| self.layers.insert_full(progress.clone()).0) as u32
    }

    pub fn exceeds(&self, budget: Budget) -> bool {
        let words = self.layer(0).words().len() as u64;
        let bytes = self.layers.len() as u64 * (LAYER_BYTES + 8 * words)
            + self.state_count() * STATE_BYTES
            + self.edges.len() as u64 * EDGE_BYTES
            + self.deferred.len() as u64 * DEFERRED_BYTES
            + self.strays.len() as u64 * STRAY_BYTES;
        // Indices are 32 bits wide, whatever the budget.
        let is_full = self.edges.len().max(self.states.len()) > (u32::MAX / 2) as usize;
        bytes > budget.bytes || self.state_count() > budget.states || is_full
    }

    pub fn link(&mut self, departure: Departure, to: State) {
        if departure.certainty != Certainty::Sure && self.surely_reachable.is_none() {
            return self.deferred.push_back((departure, to));
        }
        let (to, hope) = (self.reach(departure, to), Hope::by(departure.certainty));
        if hope == Hope::None {
            self.strays.push((departure, Some(to)));
        } else if to != departure.from {
            let last = &mut self.records[to as usize].last_edge_in;
            let next_in = std::mem::replace(last, self.edges.len() as u32);
            self.edges.push(Edge { from: departure.from, next_in, hope });
        }
    }

    fn reach(&mut self, first_reached: Departure, state: State) -> u32 {
        let (number, is_new) = self.states.insert_full(state);
        if is_new {
            self.records.push(Record { first_reached, last_edge_in: NONE, hope: Hope::None });
        }
        number as u32
    }

    /// A state whose moves have not been tried.
    pub fn next_to_expand(&mut self) -> Option<u32> {
        while self.expanded as usize == self.states.len() {
            self.surely_reachable.get_or_insert(self.expanded);
            let (departure, to) = self.deferred.pop_front()?;
            self.link(departure, to);
        }
        self.expanded += 1;
        Some(self.expanded - 1)
    }

    pub fn is_surely_reachable(&self, state: u32) -> bool {
        self.surely_reachable.is_none_or(|count| state < count)
    }

    /// Notes that a move wins.
    pub fn wins(&mut self, departure: Departure) {
        match Hope::by(departure.certainty) {
            Hope::None => self.strays.push((departure, None)),
            hope => self.raise(departure.from, hope),
        }
    }

    /// Gives some hope to the states that have none but by a stray move which `might_happen`.
    /// Hope must have spread before, and must again if this gives such a move.
    pub fn hope_for_strays(
        &mut self,
        might_happen: impl Fn(&Self, Departure) -> bool,
    ) -> Option<Departure> {
        let (mut strays, mut first) = (std::mem::take(&mut self.strays), None);
        strays.retain(|&(departure, to)| {
            let is_needed = self.hope(departure.from) == Hope::None;
            let helps = to.is_none_or(|to| self.hope(to) != Hope::None);
            if is_needed && helps && might_happen(self, departure) {
                self.raise(departure.from, Hope::Possible);
                first.get_or_insert(departure);
            }
            is_needed && !helps
        });
        self.strays = strays;
        first
    }

    /// Gives up on the moves that have not been followed, any of which might have led to a win.
    pub fn abandon(&mut self) {
        for (departure, _) in std::mem::take(&mut self.deferred) {
            self.raise(departure.from, Hope::Possible);
        }
        // The last state to be handed out may have been left half done.
        for state in self.expanded.saturating_sub(1)..self.states.len() as u32 {
            self.raise(state, Hope::Possible);
        }
    }

    /// Carries hope back along some of the edges, once all are linked. Says whether that is done.
    pub fn spread_hope(&mut self, work: u32) -> bool {
        for _ in 0..work {
            let Some(state) = self.risen.pop() else { return true };
            let Record { hope, last_edge_in: mut next, .. } = self.records[state as usize];
            while next != NONE {
                let edge = self.edges[next as usize];
                self.raise(edge.from, hope.min(edge.hope));
                next = edge.next_in;
            }
        }
        false
    }

    pub fn hope(&self, state: u32) -> Hope {
        self.records[state as usize].hope
    }

    /// The first state with no better hope than this.
    pub fn first_with_at_most(&self, hope: Hope) -> Option<u32> {
        self.records.iter().position(|record| record.hope <= hope).map(|state| state as u32)
    }

    /// The moves that first led to `state`, in the order of play.
    pub fn path_to(&self, mut state: u32) -> Vec<Departure> {
        let mut path = Vec::new();
        while state != ROOT {
            path.push(self.records[state as usize].first_reached);
            state = self.records[state as usize].first_reached.from;
        }
        path.reverse();
        path
    }

    fn raise(&mut self, state: u32, hope: Hope) {
        if self.records[state as usize].hope < hope {
            self.records[state as usize].hope = hope;
            self.risen.push(state);
        }
    }
}
