//! Draws circles and boxes with their handles.

use eframe::egui::{Color32, Rect, Stroke, StrokeKind, Vec2};

use super::lens::Lens;
use crate::editor::model::shape::{Figure, Handle};
use crate::look::{GOLD, INK, TEXT};

/// How near to a handle, in points, a press takes hold of it.
const REACH: f32 = 8.0;

pub fn draw(lens: Lens, figure: Figure, name: &str, color: Color32) {
    lens.polygon(&figure.outline(), color.gamma_multiply(0.16), Stroke::new(1.5, color));
    if !name.is_empty() {
        lens.label(figure.centre(), name, color);
    }
}

pub fn draw_handles(lens: Lens, figure: Figure) {
    let (painter, edge) = (lens.painter(), Stroke::new(1.0, INK));
    for handle in figure.handles().into_iter().rev() {
        let at = lens.point(figure.position_of(handle));
        if handle == Handle::Turn {
            let top = lens.point(figure.position_of(Handle::Resize(Vec2::UP)));
            painter.line_segment([top, at], Stroke::new(1.5, GOLD));
            painter.circle(at, 5.5, GOLD, edge);
        } else {
            painter.rect(
                Rect::from_center_size(at, Vec2::splat(8.0)),
                0.0,
                TEXT,
                edge,
                StrokeKind::Outside,
            );
        }
    }
}

/// What a press at `ground` takes hold of.
pub fn handle_at(lens: Lens, figure: Figure, ground: Vec2) -> Option<Handle> {
    let distance =
        |&handle: &Handle| lens.point(figure.position_of(handle)).distance(lens.point(ground));
    let near = figure.handles().into_iter().filter(|handle| distance(handle) <= REACH);
    let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.or(figure.contains(ground).then_some(Handle::Move))
}
