//! Proves that a dungeon can be finished and that no player can get stuck.
//!
//! ```
//! use undercroft::game::Game;
//! use undercroft::prove::{Verdict, prove};
//!
//! let game = Game::from_json(
//!     r#"{"format": 1, "floors": [{"layout": {"drawn": {
//!         "rows": [">.@.e.."], "legend": {"e": {"one_way": "east"}}}}}]}"#,
//! )?;
//! let proof = prove(&undercroft::generate::dungeon(&game, 0)?);
//! assert_eq!(proof.verdict(), Verdict::Softlock);
//! assert_eq!(proof.route().unwrap().to_string(), "move east 2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Invariant: progress changes only through the rules that the world runs, and whatever they
// cannot tell leads to `Unknown`. A proof goes through these in order:
//
//   model    what bears on progress, and whether all of that is modelled exactly
//   board    each floor cut into zones, and the moves that can be made from each
//   greedy   a quick argument, for dungeons where ways only open and every step can be undone
//   search   failing that, every state that can be reached
//   route    the script, and `explain` the words, made only when they are asked for

mod afar;
mod board;
mod explain;
mod graph;
mod greedy;
mod marks;
mod model;
mod pathfinder;
mod play;
mod proof;
mod route;
mod search;
mod sketch;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
mod trends;
mod verdict;
mod way_back;
mod zones;

pub use proof::Proof;
pub use route::{Route, Spot};
pub use verdict::{Budget, Verdict};

use crate::dungeon::Dungeon;
use board::Board;
use search::{Finding, Search};

/// Proves `dungeon` within the default [`Budget`].
pub fn prove(dungeon: &Dungeon) -> Proof {
    Prover::new(dungeon).finish()
}

/// A proof in the making, for a caller that has other things to do meanwhile.
#[derive(Debug)]
pub struct Prover {
    board: Board,
    budget: Budget,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    Searching(Box<Search>),
    Done(Finding),
}

impl Prover {
    /// Begins a proof within the default [`Budget`]. This takes about as long as generating did,
    /// and is all that most generated dungeons need.
    pub fn new(dungeon: &Dungeon) -> Self {
        Self::with_budget(dungeon, Budget::default())
    }

    /// As [`Self::new`], within `budget`.
    pub fn with_budget(dungeon: &Dungeon, budget: Budget) -> Self {
        let board = Board::new(dungeon);
        let stage = if dungeon.game().content().player.is_none() {
            Stage::Done(Finding::NoHero)
        } else if let Some(plan) = greedy::plan(&board) {
            Stage::Done(Finding::AlwaysOpen(plan))
        } else if let Some(doubt) = board.model.doubts.first() {
            Stage::Done(Finding::Undecided(doubt.to_owned()))
        } else {
            Stage::Searching(Box::new(Search::new(&board, budget)))
        };
        Self { board, budget, stage }
    }

    /// Tries about `work` more moves, and tells whether the verdict is in. A release build tries
    /// a few thousand in a millisecond.
    pub fn step(&mut self, work: u32) -> bool {
        if let Stage::Searching(search) = &mut self.stage
            && let Some(finding) = search.step(&self.board, work.max(1))
        {
            self.stage = Stage::Done(finding);
        }
        matches!(self.stage, Stage::Done(_))
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Proof {
        loop {
            if let Stage::Done(finding) = self.stage {
                return Proof::new(self.board, self.budget, finding);
            }
            self.step(u32::MAX);
        }
    }
}
