//! Unpromised parts of `world`.

use crate::geom::{Direction, Pos, Vec2};
use crate::rules::Way;
use crate::world::World;

/// Whether the hero could now go from `from` to the next tile, opening any door there first.
pub fn can_step(world: &World, from: Pos, direction: Direction) -> bool {
    let (rules, progress) = world.rules();
    !matches!(rules.way(progress, world.floor(), from, direction), Way::Refused(_))
}

/// Whether nothing on the active floor would stop a blow or a shot between two points.
pub fn has_line_of_sight(world: &World, from: Vec2, to: Vec2) -> bool {
    world.has_line_of_sight(from, to)
}
