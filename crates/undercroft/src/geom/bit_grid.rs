//! A set of tiles, packed 64 to a word so that whole rows can be worked on at once.

use super::{Grid, Pos, Size};

/// Bit `x % 64` of word `x / 64` in row `y` is the tile `x`, `y`. Bits past the width stay clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    words_per_row: usize,
    words: Vec<u64>,
}

/// Tiles from which a flood goes on, up or down one column of words.
struct Stream {
    word: usize,
    tiles: u64,
    /// From one row's word to the next, wrapping round to go up.
    stride: usize,
}

impl BitGrid {
    /// An empty set.
    pub fn new(size: Size) -> Self {
        let words_per_row = (size.width as usize).div_ceil(64);
        Self { size, words_per_row, words: vec![0; words_per_row * size.height as usize] }
    }

    /// The tiles of `grid` whose values pass `test`.
    #[inline]
    pub fn matching<T: Copy>(grid: &Grid<T>, test: impl Fn(T) -> bool) -> Self {
        let mut set = Self::new(grid.size());
        // A byte for each tile first, which the compiler can work out many at a time.
        let mut bytes = vec![0; set.words_per_row * 64];
        for (y, words) in (0..).zip(set.words.chunks_mut(set.words_per_row.max(1))) {
            bytes
                .iter_mut()
                .zip(grid.row(y))
                .for_each(|(byte, &value)| *byte = u8::from(test(value)));
            words.iter_mut().zip(bytes.as_chunks().0).for_each(|(word, bytes)| *word = pack(bytes));
        }
        set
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

    /// The first tile in reading order.
    pub fn first(&self) -> Option<Pos> {
        let word = self.words.iter().position(|&word| word != 0)?;
        let x = (word % self.words_per_row * 64) as i32 + self.words[word].trailing_zeros() as i32;
        Some(Pos::new(x, (word / self.words_per_row) as i32))
    }

    /// Takes out `from` and every tile that side steps within the set lead to from there.
    pub fn remove_connected(&mut self, from: Pos) {
        if !self.contains(from) {
            return;
        }
        let (row, mut streams) = (self.words_per_row, Vec::with_capacity(32));
        streams.push(Stream { word: self.word_of(from), tiles: 1 << (from.x & 63), stride: row });
        let words = &mut self.words[..];
        while let Some(Stream { mut word, mut tiles, stride }) = streams.pop() {
            let back = stride.wrapping_neg();
            // Where a stream begins, the row behind it has not been looked at.
            let mut behind = words.get(word.wrapping_add(back)).copied().unwrap_or(0);
            while let Some(open) = words.get_mut(word).filter(|open| **open & tiles != 0) {
                tiles = spread(tiles & *open, *open);
                *open &= !tiles;
                let rest = *open;
                if behind & tiles != 0 {
                    streams.push(Stream { word: word.wrapping_add(back), tiles, stride: back });
                }
                if tiles & (1 << 63 | 1) != 0 {
                    spill(words, row, Stream { word, tiles, stride }, &mut streams);
                }
                (word, behind) = (word.wrapping_add(stride), rest);
            }
        }
    }

    #[inline]
    fn word_of(&self, pos: Pos) -> usize {
        pos.y as usize * self.words_per_row + (pos.x as usize >> 6)
    }
}

/// The lowest bit of each byte, the first byte's lowest.
#[inline]
fn pack(bytes: &[u8; 64]) -> u64 {
    // The product moves bit 8k to bit 56 + k, and no two of its terms land on one bit.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}

/// The whole of each run of `open` that holds one of `tiles`.
#[inline]
fn spread(tiles: u64, open: u64) -> u64 {
    // A carry runs up to the end of a run. Going down takes six doubling steps.
    let upwards = (open.wrapping_add(tiles) ^ open) & open;
    let (mut reached, mut passable) = (tiles, open);
    for distance in [1, 2, 4, 8, 16, 32] {
        reached |= passable & reached >> distance;
        passable &= passable >> distance;
    }
    reached | upwards
}

/// Carries a flood over into the words to the left and the right.
#[inline]
fn spill(words: &[u64], row: usize, from: Stream, streams: &mut Vec<Stream>) {
    let Stream { word, tiles, stride } = from;
    let beside = |word: usize| words.get(word).copied().unwrap_or(0);
    if tiles & beside(word.wrapping_sub(1)) >> 63 != 0 && !word.is_multiple_of(row) {
        streams.push(Stream { word: word - 1, tiles: 1 << 63, stride });
    }
    if tiles >> 63 & beside(word + 1) != 0 && !(word + 1).is_multiple_of(row) {
        streams.push(Stream { word: word + 1, tiles: 1, stride });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Rect, Rng};

    #[test]
    fn a_flood_by_words_takes_the_same_tiles_as_one_by_tiles() {
        for seed in 0..300 {
            let mut rng = Rng::stream(&seed.into(), 0, "flood");
            let size = Size::new([1, 7, 63, 64, 65, 128, 150][rng.index(7)], rng.between(1, 12));
            let percent_open = rng.between(50, 100);
            let mut open = Grid::from_fn(size, |_| rng.between(1, 100) <= percent_open);
            let from = Pos::new(rng.between(0, size.width - 1), rng.between(0, size.height - 1));
            let mut set = BitGrid::matching(&open, |open| open);
            set.remove_connected(from);

            let mut waiting = vec![from];
            while let Some(pos) = waiting.pop() {
                if open.get(pos) == Some(&true) {
                    open[pos] = false;
                    waiting.extend(pos.neighbours());
                }
            }
            assert_eq!(set, BitGrid::matching(&open, |open| open), "seed {seed}");
            assert!(open.iter().all(|(pos, &open)| set.contains(pos) == open));
            assert_eq!(set.first(), Rect::from(size).tiles().find(|&pos| open[pos]));
        }
    }
}
