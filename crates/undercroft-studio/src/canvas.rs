//! Puts the library's pictures and quads on the screen.
//!
//! Invariant: one pixel of a camera is one physical pixel, so the window and PNGs agree.

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Ui,
    Vec2, pos2, vec2,
};
use undercroft::geom;
use undercroft::scene::{Picture, Quad};

use crate::look::DOT;

/// A picture on the graphics card, drawn without smoothing.
#[derive(Clone)]
pub struct Sheet {
    texture: TextureHandle,
    size: Vec2,
}

impl Sheet {
    pub fn new(ctx: &Context, picture: &Picture) -> Self {
        Self::of_part(
            ctx,
            picture,
            geom::Rect::new(0, 0, picture.width() as i32, picture.height() as i32),
        )
    }

    /// The pixels of `picture` within `part`, thinned out if the graphics card cannot hold them.
    pub fn of_part(ctx: &Context, picture: &Picture, part: geom::Rect) -> Self {
        let [x, y, width, height] = [part.x, part.y, part.width, part.height].map(|n| n as usize);
        let stride = width.max(height).div_ceil(ctx.input(|input| input.max_texture_side)).max(1);
        let rows =
            picture.rgba().as_chunks().0.chunks(picture.width() as usize).skip(y).take(height);
        let pixels = rows.step_by(stride).flat_map(|row| row[x..x + width].iter().step_by(stride));
        let pixels = pixels.map(|&[r, g, b, a]| Color32::from_rgba_unmultiplied(r, g, b, a));
        let image =
            ColorImage::new([width, height].map(|side| side.div_ceil(stride)), pixels.collect());
        let texture = ctx.load_texture("sheet", image, TextureOptions::NEAREST);
        Self { texture, size: vec2(width as f32, height as f32) }
    }

    /// The picture's size in its own pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Stretches the picture over `rect`.
    pub fn paint(&self, painter: &Painter, rect: Rect, tint: Color32) {
        painter.image(
            self.texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            tint,
        );
    }

    /// Centres the picture in `rect` as large as fits, at a whole scale unless it must shrink.
    pub fn paint_within(&self, painter: &Painter, rect: Rect, tint: Color32) {
        let fit = (rect.size() / self.size()).min_elem() * painter.pixels_per_point();
        let size =
            self.size() * if fit < 1.0 { fit } else { fit.floor() } / painter.pixels_per_point();
        self.paint(painter, Rect::from_min_size((rect.center() - size / 2.0).round(), size), tint);
    }

    /// Centres a sprite in `rect` at the interface's own scale, so that all icons have pixels of one
    /// size. Their empty margins may spill over; only one that is far too large is shrunk.
    pub fn paint_as_icon(&self, painter: &Painter, rect: Rect) {
        let room = (self.size() * DOT).min(rect.size() * 1.3);
        self.paint_within(painter, Rect::from_center_size(rect.center(), room), Color32::WHITE);
    }

    /// Stretches the picture between four corners, clockwise from its top left.
    pub fn paint_between(&self, painter: &Painter, corners: [Pos2; 4]) {
        let mut mesh = Mesh::with_texture(self.texture.id());
        let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
        mesh.vertices.extend(corners.into_iter().zip(uvs).map(|(pos, uv)| Vertex {
            pos,
            uv,
            color: Color32::WHITE,
        }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        painter.add(mesh);
    }
}

/// A part of the window that a camera looks through.
pub struct Canvas {
    painter: Painter,
    origin: Pos2,
    size: [u32; 2],
    pixels_per_point: f32,
}

impl Canvas {
    pub fn new(ui: &Ui, rect: Rect) -> Self {
        let pixels_per_point = ui.pixels_per_point();
        let size = (rect.size() * pixels_per_point).ceil().max(Vec2::splat(1.0));
        Self {
            painter: ui.painter_at(rect),
            origin: (rect.min * pixels_per_point).round() / pixels_per_point,
            size: [size.x as u32, size.y as u32],
            pixels_per_point,
        }
    }

    /// The size that its camera should have.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Paints within the canvas.
    pub fn painter(&self) -> &Painter {
        &self.painter
    }

    /// The camera's pixel at a point of the window.
    pub fn to_pixels(&self, point: Pos2) -> [f32; 2] {
        ((point - self.origin) * self.pixels_per_point).into()
    }

    /// The point of the window at a pixel of the camera.
    pub fn to_point(&self, [x, y]: [f32; 2]) -> Pos2 {
        pos2(self.origin.x + x / self.pixels_per_point, self.origin.y + y / self.pixels_per_point)
    }

    /// Draws `quads`, whose texels lie in `atlas`.
    pub fn paint(&self, atlas: &Sheet, quads: &[Quad]) {
        let Vec2 { x: width, y: height } = atlas.size();
        let mut mesh = Mesh::with_texture(atlas.texture.id());
        mesh.reserve_vertices(4 * quads.len());
        mesh.reserve_triangles(2 * quads.len());
        for quad in quads {
            let first = mesh.vertices.len() as u32;
            for corner in 0..4 {
                let ([u, v], [r, g, b, a]) = (quad.texels[corner], quad.colours[corner]);
                mesh.vertices.push(Vertex {
                    pos: self.to_point(quad.corners[corner]),
                    uv: pos2(u / width, v / height),
                    color: Color32::from_rgba_premultiplied(r, g, b, a),
                });
            }
            mesh.indices.extend_from_slice(&[
                first,
                first + 1,
                first + 2,
                first,
                first + 2,
                first + 3,
            ]);
        }
        self.painter.add(mesh);
    }
}
