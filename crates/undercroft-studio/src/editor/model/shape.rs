//! Circles and boxes on the ground, and what dragging their handles does.
//!
//! Everything is in tiles, so it is the same in both views.

use std::f32::consts::TAU;

use eframe::emath::{Rot2, Vec2, vec2};
use serde_json::{Value, json};

use super::tidy_number;

const LEAST_SIZE: f32 = 0.25;
/// How far beyond a box its turning handle lies.
const TURN_REACH: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Circle {
        at: Vec2,
        radius: f32,
    },
    /// `angle` is in degrees, clockwise.
    Box {
        at: Vec2,
        size: Vec2,
        angle: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Move,
    /// On the side or the corner that lies this way from the centre, before turning.
    Resize(Vec2),
    Turn,
}

/// The steps that a drag moves in.
#[derive(Clone, Copy)]
pub struct Snap {
    tiles: f32,
    degrees: f32,
}

impl Snap {
    pub const COARSE: Self = Self { tiles: 0.25, degrees: 5.0 };
    pub const FINE: Self = Self { tiles: 0.01, degrees: 1.0 };

    fn length(self, length: f32) -> f32 {
        (length / self.tiles).round() * self.tiles
    }

    fn point(self, point: Vec2) -> Vec2 {
        vec2(self.length(point.x), self.length(point.y))
    }
}

impl Figure {
    /// The shape of an entry of `areas`, if it has one.
    pub fn read(area: &Value) -> Option<Self> {
        let number = |value: &Value| value.as_f64().map(|number| number as f32);
        let pair = |value: &Value| Some(vec2(number(&value[0])?, number(&value[1])?));
        if let Some(circle) = area.get("circle") {
            return Some(Self::Circle {
                at: pair(&circle["at"])?,
                radius: number(&circle["radius"])?,
            });
        }
        let written = area.get("box")?;
        let angle = number(&written["angle"]).unwrap_or(0.0);
        Some(Self::Box { at: pair(&written["at"])?, size: pair(&written["size"])?, angle })
    }

    /// `area` with this shape, and with its other keys as they are.
    pub fn written_into(self, mut area: Value) -> Value {
        let number = |number: f32| tidy_number(number.into());
        let pair = |pair: Vec2| json!([number(pair.x.max(0.0)), number(pair.y.max(0.0))]);
        match self {
            Self::Circle { at, radius } => {
                area["circle"]["at"] = pair(at);
                area["circle"]["radius"] = number(radius);
            }
            Self::Box { at, size, angle } => {
                area["box"]["at"] = pair(at);
                area["box"]["size"] = pair(size);
                if angle != 0.0 || area["box"].get("angle").is_some() {
                    area["box"]["angle"] = number(angle);
                }
            }
        }
        area
    }

    pub fn circle_from(centre: Vec2, rim: Vec2, snap: Snap) -> Self {
        let radius = snap.length((rim - centre).length()).max(LEAST_SIZE);
        Self::Circle { at: snap.point(centre), radius }
    }

    pub fn box_between(a: Vec2, b: Vec2, snap: Snap) -> Self {
        let (a, b) = (snap.point(a), snap.point(b));
        Self::Box {
            at: (a + b) / 2.0,
            size: (b - a).abs().max(Vec2::splat(LEAST_SIZE)),
            angle: 0.0,
        }
    }

    /// A box for a circle or a circle for a box, in the same place and of much the same size.
    pub fn other_kind(self) -> Self {
        match self {
            Self::Circle { at, radius } => {
                Self::Box { at, size: Vec2::splat(2.0 * radius), angle: 0.0 }
            }
            Self::Box { at, size, .. } => Self::Circle { at, radius: (size.x + size.y) / 4.0 },
        }
    }

    pub fn centre(self) -> Vec2 {
        let (Self::Circle { at, .. } | Self::Box { at, .. }) = self;
        at
    }

    fn half(self) -> Vec2 {
        match self {
            Self::Circle { radius, .. } => Vec2::splat(radius),
            Self::Box { size, .. } => size / 2.0,
        }
    }

    fn turn(self) -> Rot2 {
        match self {
            Self::Circle { .. } => Rot2::IDENTITY,
            Self::Box { angle, .. } => Rot2::from_angle(angle.to_radians()),
        }
    }

    /// Something to order by, so that a small area within a large one can be picked.
    pub fn bulk(self) -> f32 {
        self.half().x * self.half().y
    }

    pub fn contains(self, point: Vec2) -> bool {
        let local = (self.turn().inverse() * (point - self.centre())).abs();
        match self {
            Self::Circle { radius, .. } => local.length() <= radius,
            Self::Box { .. } => local.x <= self.half().x && local.y <= self.half().y,
        }
    }

    /// Clockwise.
    pub fn outline(self) -> Vec<Vec2> {
        let ways = match self {
            Self::Circle { .. } => {
                (0..48).map(|step| Vec2::angled(step as f32 * TAU / 48.0)).collect()
            }
            Self::Box { .. } => {
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from).to_vec()
            }
        };
        ways.into_iter().map(|way| self.position_of(Handle::Resize(way))).collect()
    }

    pub fn handles(self) -> Vec<Handle> {
        let sides = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP];
        let mut handles = sides.map(Handle::Resize).to_vec();
        if let Self::Box { .. } = self {
            handles.extend(sides.map(|side| Handle::Resize(side + side.rot90())));
            handles.push(Handle::Turn);
        }
        handles
    }

    pub fn position_of(self, handle: Handle) -> Vec2 {
        let local = match handle {
            Handle::Move => Vec2::ZERO,
            Handle::Resize(way) => way * self.half(),
            Handle::Turn => Vec2::UP * (self.half().y + TURN_REACH),
        };
        self.centre() + self.turn() * local
    }

    pub fn moved(mut self, by: Vec2) -> Self {
        let (Self::Circle { at, .. } | Self::Box { at, .. }) = &mut self;
        *at += by;
        self
    }

    /// The shape once `handle` has been dragged `by` so far. The side opposite stays put.
    pub fn dragged(self, handle: Handle, by: Vec2, snap: Snap) -> Self {
        let reach = self.position_of(handle) + by - self.centre();
        match (self, handle) {
            (_, Handle::Move) => self.moved(snap.point(by)),
            (Self::Circle { at, .. }, _) => {
                Self::Circle { at, radius: snap.length(reach.length()).max(LEAST_SIZE) }
            }
            (Self::Box { at, size, .. }, Handle::Turn) => {
                let angle = reach.x.atan2(-reach.y).to_degrees();
                Self::Box { at, size, angle: (angle / snap.degrees).round() * snap.degrees }
            }
            (Self::Box { at, size: old, angle }, Handle::Resize(way)) => {
                let growth = snap.point(self.turn().inverse() * by) * way;
                let size = (old + growth).max(Vec2::splat(LEAST_SIZE));
                Self::Box { at: at + self.turn() * ((size - old) * way / 2.0), size, angle }
            }
        }
    }
}
