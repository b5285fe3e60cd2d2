//! The controls above the map: the seed, the view and the overlays.

use eframe::egui::{Id, Popup, PopupCloseBehavior, Ui, vec2};
use undercroft::game::View;
use undercroft::geom::Seed;

use super::Map;
use super::seeds::{SeedSheet, stepped};
use crate::editor::session::Session;
use crate::editor::widgets::{Icon, Press, ROW_HEIGHT, dropdown, finished_text, line, use_style};
use crate::look::TEXT;

const LEAST_WIDTH_FOR_ONE_LINE: f32 = 490.0;

impl Map {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        let seed_controls = |ui: &mut Ui, (map, session): &mut (&mut Self, &mut Session)| {
            ui.add_enabled_ui(session.stage.room().is_none(), |ui| map.seed_controls(ui, session));
        };
        let view_controls = |ui: &mut Ui, (map, session): &mut (&mut Self, &mut Session)| {
            map.view_controls(ui, session);
        };
        let state = &mut (self, session);
        if ui.available_width() >= LEAST_WIDTH_FOR_ONE_LINE {
            line(ui, state, view_controls, seed_controls);
        } else {
            line(ui, state, |_, _| {}, seed_controls);
            line(ui, state, view_controls, |_, _| {});
        }
    }

    fn seed_controls(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.weak("Seed");
        let step = if self.sheet.is_some() { SeedSheet::COUNT } else { 1 } as i64;
        if ui.add(Press::icon(Icon::LEFT, "Previous seed")).clicked() {
            session.seed = stepped(&session.seed, -step);
        }
        let (id, current) = (Id::unique("editor seed"), session.seed.to_string());
        let typed = ui.allocate_ui(vec2(64.0, ROW_HEIGHT), |ui| {
            finished_text(ui, id, "Seed field", &current)
        });
        match typed.inner.map(|typed| typed.parse::<Seed>()) {
            Some(Ok(seed)) => session.seed = seed,
            Some(Err(error)) => session.complain(error),
            None => {}
        }
        if ui.add(Press::icon(Icon::RIGHT, "Next seed")).clicked() {
            session.seed = stepped(&session.seed, step);
        }
        if ui.add(Press::icon(Icon::DICE, "Random seed")).clicked() {
            session.seed = crate::player::random_seed();
        }
        let twelve = Press::new("Twelve").with(Icon::SHEET).quiet().selected(self.sheet.is_some());
        if ui.add(twelve).on_hover_text("This floor for twelve seeds, side by side").clicked() {
            self.sheet = self.sheet.is_none().then(SeedSheet::new);
        }
    }

    fn view_controls(&mut self, ui: &mut Ui, session: &Session) {
        if ui.add(Press::icon(Icon::FIT, "Fit to the window")).clicked() {
            self.viewpoint.fit();
        }
        let is_isometric = self.view(session) == View::Isometric;
        if ui.add(Press::new("Isometric").quiet().selected(is_isometric)).clicked() {
            self.view = Some(if is_isometric { View::TopDown } else { View::Isometric });
            self.viewpoint.fit();
        }
        let popup = Popup::from_toggle_button_response(&dropdown(ui, "Overlays", "Overlays", TEXT));
        popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            use_style(ui);
            for (label, is_on) in self.overlays.each() {
                ui.checkbox(is_on, label);
            }
        });
    }
}
