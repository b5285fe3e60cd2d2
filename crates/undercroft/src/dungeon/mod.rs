//! A generated dungeon, as plain data.
//!
//! Every layout gives the same kind of floor, and every later stage works on any floor.

pub(crate) mod model;

use std::sync::Arc;

use crate::game::Game;
use crate::geom::Seed;
use model::Floor;

/// The floors that one seed gives for one game. Clones are cheap, and share them.
#[derive(Clone, Debug)]
pub struct Dungeon {
    game: Game,
    seed: Seed,
    floors: Arc<[Floor]>,
}

impl Dungeon {
    pub(crate) fn new(game: Game, seed: Seed, floors: Vec<Floor>) -> Self {
        Self { game, seed, floors: floors.into() }
    }

    /// The game that it was made for.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The seed that it was made from.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The floors, from the top down.
    #[inline]
    pub(crate) fn models(&self) -> &[Floor] {
        &self.floors
    }
}
