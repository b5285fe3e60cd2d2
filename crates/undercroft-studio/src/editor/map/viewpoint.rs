//! Pans and zooms the map.

use eframe::egui::{Response, Vec2};
use undercroft::game::View;
use undercroft::geom::Rect;
use undercroft::scene::Camera;

use super::lens::Lens;
use crate::canvas::Canvas;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.005..=8.0;

#[derive(Default)]
pub struct Viewpoint {
    /// The centre and the zoom. Without them the whole floor is shown, however it changes.
    chosen: Option<(Vec2, f32)>,
    /// How far painting had moved the tiles when it last looked.
    origin: Vec2,
}

/// Whole and half steps keep the art crisp.
fn scale_for(zoom: f32) -> f32 {
    if zoom >= 2.0 {
        zoom.round()
    } else if zoom >= 1.0 {
        (zoom * 2.0).round() / 2.0
    } else {
        zoom
    }
}

impl Viewpoint {
    pub fn camera(&self, view: View, canvas: &Canvas, whole: Rect) -> Camera {
        let mut camera = Camera::new(view, canvas.size());
        match self.chosen {
            Some((centre, zoom)) => {
                (camera.centre, camera.scale) = (centre.into(), scale_for(zoom))
            }
            None => {
                // It fits in whole steps, so a view of twice the size gives the half steps too.
                let mut doubled = Camera::new(view, canvas.size().map(|side| 2 * side));
                doubled.fit(whole);
                camera.fit(whole);
                if camera.scale == 1.0 {
                    camera.scale = doubled.scale / 2.0;
                }
                camera.scale = camera.scale.clamp(*ZOOMS.start(), *ZOOMS.end());
            }
        }
        camera
    }

    /// Moves with the tiles, so that a picture that grows at its top or left stays where it was.
    pub fn follow(&mut self, origin: Vec2) {
        let shift = origin - std::mem::replace(&mut self.origin, origin);
        if let Some((centre, _)) = &mut self.chosen {
            *centre += shift;
        }
    }

    pub fn fit(&mut self) {
        self.chosen = None;
    }

    /// Stops following the floor's size, so that the ground stays still under a brush.
    pub fn hold(&mut self, camera: &Camera) -> &mut (Vec2, f32) {
        self.chosen.get_or_insert((camera.centre.into(), camera.scale))
    }

    pub fn pan(&mut self, lens: Lens, by: Vec2) {
        let middle = lens.painter().clip_rect().center();
        self.hold(&lens.camera).0 += lens.ground(middle) - lens.ground(middle + by);
    }

    /// Follows the wheel and a pinch, keeping the ground under the pointer where it is.
    pub fn zoom(&mut self, mut lens: Lens, response: &Response) {
        let Some(pointer) = response.hover_pos() else { return };
        let factor = response
            .ctx
            .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 160.0).exp());
        if factor != 1.0 {
            let (before, (centre, zoom)) = (lens.ground(pointer), self.hold(&lens.camera));
            *zoom = (*zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            lens.camera.scale = scale_for(*zoom);
            *centre += before - lens.ground(pointer);
        }
    }
}
