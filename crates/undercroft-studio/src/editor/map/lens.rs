//! Draws lines and words on the ground, in either view.

use std::cell::RefCell;
use std::collections::BTreeSet;

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use undercroft::geom::{self, Direction, Pos};
use undercroft::scene::Camera;

use crate::canvas::Canvas;
use crate::look::{GOLD, INK};

/// Words are left out where a tile is narrower than this many points.
const LEAST_TILE_FOR_WORDS: f32 = 4.0;
const MOST_LABELS: usize = 400;

#[derive(Clone, Copy)]
pub struct Lens<'a> {
    pub canvas: &'a Canvas,
    pub camera: Camera,
    /// They are painted last, so that nothing is drawn over them.
    pub labels: &'a RefCell<Vec<(Pos2, String, Color32)>>,
}

pub fn corner_of(tile: Pos) -> Vec2 {
    vec2(tile.x as f32, tile.y as f32)
}

pub fn centre_of(tile: Pos) -> Vec2 {
    corner_of(tile) + Vec2::splat(0.5)
}

pub fn tile_at(ground: Vec2) -> Pos {
    Pos::new(ground.x.floor() as i32, ground.y.floor() as i32)
}

pub fn middle_of(rect: geom::Rect) -> Vec2 {
    vec2(rect.x as f32 + rect.width as f32 / 2.0, rect.y as f32 + rect.height as f32 / 2.0)
}

pub fn one_tile(tile: Pos) -> geom::Rect {
    geom::Rect::new(tile.x, tile.y, 1, 1)
}

impl Lens<'_> {
    pub fn painter(&self) -> &Painter {
        self.canvas.painter()
    }

    pub fn point(&self, ground: Vec2) -> Pos2 {
        self.canvas.to_point(self.camera.to_screen(ground.into()))
    }

    pub fn ground(&self, point: Pos2) -> Vec2 {
        self.camera.to_ground(self.canvas.to_pixels(point)).into()
    }

    /// The length of a tile's side, in points.
    pub fn tile_side(&self) -> f32 {
        self.point(Vec2::X).x - self.point(Vec2::ZERO).x
    }

    /// Bounds the tiles that can be seen.
    pub fn visible(&self) -> geom::Rect {
        let clip = self.painter().clip_rect();
        let corners = [clip.left_top(), clip.right_top(), clip.right_bottom(), clip.left_bottom()];
        let ground = Rect::from_points(&corners.map(|corner| self.ground(corner).to_pos2()));
        let (first, last) = (tile_at(ground.min.to_vec2()), tile_at(ground.max.to_vec2()));
        geom::Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
    }

    /// The tiles of `rect` that can be seen.
    pub fn visible_in(&self, rect: geom::Rect) -> impl Iterator<Item = Pos> + use<> {
        let seen = self.visible();
        let (x, y) = (rect.x.max(seen.x), rect.y.max(seen.y));
        let right = (rect.x + rect.width).min(seen.x + seen.width);
        let bottom = (rect.y + rect.height).min(seen.y + seen.height);
        geom::Rect::new(x, y, right - x, bottom - y).tiles()
    }

    /// Clockwise from the top left.
    pub fn corners(&self, rect: geom::Rect) -> [Pos2; 4] {
        let (left, top, right, bottom) =
            (rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
        [[left, top], [right, top], [right, bottom], [left, bottom]]
            .map(|at| self.point(corner_of(at.into())))
    }

    pub fn rectangle(&self, rect: geom::Rect, fill: Color32, stroke: Stroke) {
        let corners = self.corners(rect);
        if Rect::from_points(&corners).intersects(self.painter().clip_rect()) {
            self.painter().add(Shape::convex_polygon(corners.to_vec(), fill, stroke));
        }
    }

    pub fn polygon(&self, ground: &[Vec2], fill: Color32, stroke: Stroke) {
        let points = ground.iter().map(|&at| self.point(at)).collect();
        self.painter().add(Shape::convex_polygon(points, fill, stroke));
    }

    pub fn line(&self, from: Vec2, to: Vec2, stroke: Stroke) {
        self.painter().line_segment([self.point(from), self.point(to)], stroke);
    }

    /// Colours each tile, with no seams between them.
    pub fn tint(&self, tiles: impl IntoIterator<Item = (Pos, Color32)>) {
        let (visible, mut mesh) = (self.visible(), Mesh::default());
        for (tile, color) in tiles.into_iter().filter(|(tile, _)| visible.contains(*tile)) {
            let first = mesh.vertices.len() as u32;
            self.corners(one_tile(tile)).into_iter().for_each(|at| mesh.colored_vertex(at, color));
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
        self.painter().add(mesh);
    }

    /// Tints a set of tiles and draws a line round it.
    pub fn region(&self, tiles: impl IntoIterator<Item = Pos>, fill: Color32, stroke: Stroke) {
        let seen = self.visible();
        let near = geom::Rect::new(seen.x - 1, seen.y - 1, seen.width + 2, seen.height + 2);
        let tiles: BTreeSet<_> = tiles.into_iter().filter(|&tile| near.contains(tile)).collect();
        self.tint(tiles.iter().map(|&tile| (tile, fill)));
        let sides = [Direction::North, Direction::East, Direction::South, Direction::West];
        for &tile in &tiles {
            let open = (0..4).filter(|&side| !tiles.contains(&tile.step(sides[side])));
            for side in open {
                let corners = self.corners(one_tile(tile));
                self.painter().line_segment([corners[side], corners[(side + 1) % 4]], stroke);
            }
        }
    }

    /// Words on a dark plate that stands on `ground`.
    pub fn label(&self, ground: Vec2, text: &str, color: Color32) {
        let at = self.point(ground);
        if self.tile_side() >= LEAST_TILE_FOR_WORDS && self.painter().clip_rect().contains(at) {
            self.labels.borrow_mut().push((at, text.to_owned(), color));
        }
    }

    /// What is selected comes first, and then the newest. One that would cover another moves up a
    /// line, or else is left out.
    pub fn paint_labels(&self) {
        let (painter, mut taken) = (self.painter(), Vec::<Rect>::new());
        let mut labels = self.labels.take();
        labels.sort_by_key(|label| label.2 == GOLD);
        for (at, text, color) in labels.into_iter().rev().take(MOST_LABELS) {
            let words = painter.layout_no_wrap(text, FontId::proportional(12.0), color);
            let margin = vec2(4.0, 1.0);
            let plate =
                Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 2.0), words.size() + 2.0 * margin);
            let places = [plate, plate.translate(vec2(0.0, -plate.height() - 1.0))];
            let is_free = |place: &Rect| !taken.iter().any(|other| other.intersects(*place));
            let Some(plate) = places.into_iter().find(is_free) else { continue };
            painter.rect_filled(plate, 2.0, INK.gamma_multiply(0.85));
            painter.galley(plate.min + margin, words, color);
            taken.push(plate);
        }
    }
}
