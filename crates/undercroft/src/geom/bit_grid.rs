//! A set of tiles, packed 64 to a word so that whole rows can be worked on at once.

use super::{Pos, Size};

/// Bit `x % 64` of word `x / 64` in row `y` is the tile `x`, `y`. Bits past the width stay clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    words_per_row: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// An empty set.
    pub fn new(size: Size) -> Self {
        let words_per_row = (size.width as usize).div_ceil(64);
        Self { size, words_per_row, words: vec![0; words_per_row * size.height as usize] }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `pos` is in the set. Nothing beyond the edge is.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.size.contains(pos) && self.words[self.word_of(pos)] >> (pos.x & 63) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, present: bool) {
        debug_assert!(self.size.contains(pos), "{pos} is outside {}", self.size);
        let (word, bit) = (self.word_of(pos), pos.x & 63);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(present) << bit;
    }

    #[inline]
    fn word_of(&self, pos: Pos) -> usize {
        pos.y as usize * self.words_per_row + (pos.x as usize >> 6)
    }
}
