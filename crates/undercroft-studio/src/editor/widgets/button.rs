//! A button with an icon, words or both.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Color32, Response, Sense, Stroke, StrokeKind, TextStyle, Ui, Widget, WidgetInfo, pos2, vec2,
};

use super::{Icon, ROW_HEIGHT};
use crate::look::{AMBER, DIM, EDGE, GOLD, PANEL, RAISED, TEXT};

pub struct Press {
    label: String,
    icon: Option<Icon>,
    shows_label: bool,
    is_quiet: bool,
    is_lit: bool,
    is_selected: Option<bool>,
}

impl Press {
    pub fn new(label: impl Into<String>) -> Self {
        let label = label.into();
        Self {
            label,
            icon: None,
            shows_label: true,
            is_quiet: false,
            is_lit: false,
            is_selected: None,
        }
    }

    /// An icon alone. `label` is its tooltip, and its name for screen readers.
    pub fn icon(icon: Icon, label: impl Into<String>) -> Self {
        Self { shows_label: false, ..Self::new(label).with(icon).quiet() }
    }

    pub fn with(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// It has no box until it is pointed at.
    pub fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Marks it as the thing to do next.
    pub fn primary(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    /// Makes it one of several options, or a switch.
    pub fn selected(self, is_selected: bool) -> Self {
        Self { is_lit: is_selected, is_selected: Some(is_selected), ..self }
    }
}

impl Widget for Press {
    fn ui(self, ui: &mut Ui) -> Response {
        let shown = if self.shows_label { self.label.clone() } else { String::new() };
        let font = TextStyle::Button.resolve(ui.style());
        let words = ui.painter().layout_no_wrap(shown, font, Color32::PLACEHOLDER);
        let (padding, icon_width) = (8.0, self.icon.map_or(0.0, |icon| icon.size().x));
        let lead = padding + self.icon.map_or(0.0, |_| icon_width + 6.0);
        let width = if self.shows_label {
            lead + words.size().x + padding
        } else {
            icon_width.max(10.0) + 12.0
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(width.ceil(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| match self.is_selected {
            Some(on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), on, &self.label),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), &self.label),
        });

        let is_pointed_at = response.hovered() || response.has_focus();
        let (fill, edge, ink) = match (self.is_lit, is_pointed_at, self.is_quiet) {
            (true, true, _) => (AMBER.lerp_to_gamma(PANEL, 0.2), GOLD, TEXT),
            (true, false, _) => (AMBER.lerp_to_gamma(PANEL, 0.4), AMBER, TEXT),
            (false, true, _) => (EDGE, DIM, TEXT),
            (false, false, false) => (RAISED, EDGE, TEXT),
            (false, false, true) => (Color32::TRANSPARENT, Color32::TRANSPARENT, DIM),
        };
        let painter = ui.painter();
        painter.rect(rect, 0.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        if let Some(icon) = self.icon {
            let x = if self.shows_label {
                rect.left() + padding + icon_width / 2.0
            } else {
                rect.center().x
            };
            icon.paint(painter, pos2(x, rect.center().y), ink);
        }
        painter.galley(
            pos2(rect.left() + lead, rect.center().y - words.size().y / 2.0),
            words,
            ink,
        );
        if self.shows_label { response } else { response.on_hover_text(self.label) }
    }
}
