//! One value for each tile of a rectangle.

use std::ops::{Index, IndexMut};

use super::{Pos, Rect, Size};

/// Values stored row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    pub fn from_fn(size: Size, value_at: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: Rect::from(size).tiles().map(value_at).collect() }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `pos`, or `None` beyond the edge.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[T] {
        let start = self.offset(Pos::new(0, y));
        &self.cells[start..start + self.size.width as usize]
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        let start = self.offset(Pos::new(0, y));
        &mut self.cells[start..start + self.size.width as usize]
    }

    /// Every value, in reading order.
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every tile with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        Rect::from(self.size).tiles().zip(&self.cells)
    }

    /// The tiles that hold `wanted`, in reading order.
    pub fn positions_of(&self, wanted: T) -> impl Iterator<Item = Pos>
    where
        T: PartialEq,
    {
        let width = self.size.width;
        let found = (0..).zip(&self.cells).filter(move |(_, value)| **value == wanted);
        found.map(move |(offset, _): (i32, _)| Pos::new(offset % width, offset / width))
    }

    /// Sets every tile of `rect`, which must lie inside the grid.
    #[inline]
    pub fn fill(&mut self, rect: Rect, value: T)
    where
        T: Copy,
    {
        debug_assert!(rect.size().area() == 0 || rect.clipped(self.size.into()) == rect);
        let (mut start, pitch) = (self.offset(rect.origin()), self.size.width as usize);
        for _ in 0..rect.height {
            // Doors and corridors are mostly one tile wide, for which a call to fill costs most.
            if rect.width == 1 {
                self.cells[start] = value;
            } else {
                self.cells[start..start + rect.width as usize].fill(value);
            }
            start += pitch;
        }
    }

    #[inline]
    fn offset(&self, pos: Pos) -> usize {
        pos.y as usize * self.size.width as usize + pos.x as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;
    #[inline]
    fn index(&self, pos: Pos) -> &T {
        debug_assert!(self.size.contains(pos), "{pos} is outside {}", self.size);
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        debug_assert!(self.size.contains(pos), "{pos} is outside {}", self.size);
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}
