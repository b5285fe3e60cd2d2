//! An area's exact shape, which no editor can hold: LDtk has only rectangles, and Tiled rounds.

use serde::{Deserialize, Serialize};

use crate::game::import::canvas::Canvas;
use crate::game::limits::MAX_SIDE;
use crate::geom::{Fixed, Pos, Rect, Shape, Size, Vec2};
use crate::maps::{Object, Outline};

/// How far, in tiles and in radians, an editor's rounding may have moved a shape.
const TOLERANCE: f64 = 0.01;

/// In tiles.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ExactShape {
    is_round: bool,
    centre: [f64; 2],
    size: [f64; 2],
    /// The unit vector along its width, if it is turned.
    axis: Option<[f64; 2]>,
    /// What it covers, which stops at the edge of its room's picture.
    tiles: Vec<Rect>,
}

/// The tile that stands for a shape which covers none.
pub(crate) fn stand_in(shape: Shape, floor: Size) -> Rect {
    let Pos { x, y } = shape.centre().tile();
    Rect::of_tile(Pos::new(x.clamp(0, floor.width - 1), y.clamp(0, floor.height - 1)))
}

impl ExactShape {
    pub fn of(shape: Shape, tiles: &[Pos]) -> Self {
        let pair = |Vec2 { x, y }| [x.to_f64(), y.to_f64()];
        let (half, axis) = match shape {
            Shape::Circle { radius, .. } => (Vec2::new(radius, radius), None),
            Shape::Aabb { half, .. } => (half, None),
            Shape::Obb { half, axis, .. } => (half, Some(pair(axis))),
        };
        let (is_round, centre) = (matches!(shape, Shape::Circle { .. }), pair(shape.centre()));
        Self {
            is_round,
            centre,
            size: pair(half).map(|half| half * 2.0),
            axis,
            tiles: Rect::covering(tiles),
        }
    }

    fn shape(&self) -> Option<Shape> {
        let vector = |[x, y]: [f64; 2], most: i32| {
            (x.abs().max(y.abs()) <= most.into())
                .then(|| Vec2::new(Fixed::from_f64(x), Fixed::from_f64(y)))
        };
        let half = vector(self.size.map(|side| side.abs() / 2.0), 2 * MAX_SIDE)?;
        let centre = vector(self.centre, 2 * MAX_SIDE)?;
        Some(match self.axis {
            _ if self.is_round => Shape::Circle { centre, radius: half.x },
            Some(axis) => Shape::Obb { centre, half, axis: vector(axis, 1)? },
            None => Shape::Aabb { centre, half },
        })
    }

    /// The shape and its tiles, if `parts` are still the objects that were written for it.
    pub(super) fn if_untouched(
        &self,
        canvas: &Canvas,
        parts: &[Object],
    ) -> Option<(Shape, Vec<Pos>)> {
        let (shape, size) = (self.shape()?, canvas.size());
        let fits = |rect: &Rect| {
            size.contains(rect.origin())
                && (1..=size.width - rect.x).contains(&rect.width)
                && (1..=size.height - rect.y).contains(&rect.height)
        };
        let area: usize = self
            .tiles
            .iter()
            .map(|rect| fits(rect).then(|| rect.size().area()))
            .sum::<Option<_>>()?;
        canvas.charge(area, &parts.first()?.place).ok()?;
        let is_untouched = match parts {
            [object] if object.outline != Outline::Entity => self.is_drawn_by(canvas, object),
            _ => {
                let cover = |part| Some(Rect::bounding(canvas.cover(part).ok()?));
                let drawn: Vec<_> = parts.iter().map(cover).collect::<Option<_>>()?;
                drawn == self.tiles || self.tiles.is_empty() && drawn == [stand_in(shape, size)]
            }
        };
        let mut tiles: Vec<_> = self.tiles.iter().flat_map(|rect| rect.tiles()).collect();
        tiles.sort_unstable();
        is_untouched.then_some((shape, tiles))
    }

    fn is_drawn_by(&self, canvas: &Canvas, object: &Object) -> bool {
        let size = [0, 1].map(|axis| object.size[axis] / canvas.unit()[axis]);
        let axis = Vec2::from_degrees(Fixed::from_f64(object.degrees % 360.0));
        let drawn = [canvas.centre(object), size, [axis.x.to_f64(), axis.y.to_f64()]];
        let exact = [self.centre, self.size, self.axis.unwrap_or([1.0, 0.0])];
        (object.outline == Outline::Ellipse) == self.is_round
            && drawn
                .as_flattened()
                .iter()
                .zip(exact.as_flattened())
                .all(|(a, b)| (a - b).abs() < TOLERANCE)
    }
}
