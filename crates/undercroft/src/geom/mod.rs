//! Tiles, grids, fixed-point shapes and seeded chance.
//!
//! Invariant: no floats and no `usize` reach a result, so every answer is the same on every
//! platform. Lengths are in tiles, with x to the right and y down.

mod bit_grid;
mod buckets;
mod collide;
mod fixed;
mod grid;
mod groups;
mod length;
mod nearest;
mod orientation;
mod path;
mod rng;
mod shape;
mod sight;
mod tile;

pub use fixed::{Fixed, Vec2};
pub use nearest::NearestEnemies;
pub use rng::Seed;
pub use shape::Shape;
pub use tile::{Direction, Pos, Rect, Size};

pub(crate) use bit_grid::BitGrid;
pub(crate) use buckets::Buckets;
pub(crate) use grid::Grid;
pub(crate) use groups::Groups;
pub(crate) use orientation::Orientation;
pub(crate) use path::{FlowField, PathFinder};
pub(crate) use rng::Rng;
pub(crate) use sight::{field_of_view, line_is_clear};
