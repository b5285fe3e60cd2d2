//! Parts of the generator that the tools use.

use crate::dungeon::Dungeon;
use crate::game::Game;
use crate::generate::{self, GenerateError};
use crate::geom::{Rect, Seed};

/// A dungeon with the floors `numbers` alone, in rising order and each just as it is in the whole.
/// Unless they are all of them, it is for looking at and exporting, not for playing or proving.
pub fn some_floors(
    game: &Game,
    seed: Seed,
    numbers: impl IntoIterator<Item = u32>,
) -> Result<Dungeon, GenerateError> {
    generate::some_floors(game, seed, numbers)
}

/// The strips of tiles along which the floor `number` was split, if it is a `bsp` floor.
pub fn bsp_splits(dungeon: &Dungeon, number: u32) -> Vec<Rect> {
    generate::bsp_splits(dungeon, number)
}

/// What some seeds generate, as text. Every platform must give the library's `tests/seeds.txt`.
pub fn catalogue() -> String {
    generate::catalogue()
}
