//! Parts of the generator that the tools use.

use crate::dungeon::Dungeon;
use crate::game::Game;
use crate::generate::{self, GenerateError};
use crate::geom::{Rect, Seed};

/// A dungeon with the floor `number` alone, just as it is in the whole. It is for looking at and
/// exporting, not for playing or proving.
pub fn one_floor(game: &Game, seed: &Seed, number: u32) -> Result<Dungeon, GenerateError> {
    generate::one_floor(game, seed, number)
}

/// The strips of tiles along which the floor `number` was split, if it is a `bsp` floor.
pub fn bsp_splits(dungeon: &Dungeon, number: u32) -> Vec<Rect> {
    generate::bsp_splits(dungeon, number)
}

/// What some seeds generate, as text. Every platform must give the library's `tests/seeds.txt`.
pub fn catalogue() -> String {
    generate::catalogue()
}
