//! Controls for flags, numbers and text.

use eframe::egui::{Checkbox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use serde_json::Value;

use super::{Form, Site};
use crate::editor::document::Edit;
use crate::editor::model::blank::blank;
use crate::editor::model::schema::{Bounds, Schema, Shape};
use crate::editor::model::tidy_number;
use crate::editor::widgets::{Icon, Press, Row, finished_text, menu};
use crate::look::DIM;

/// A number with a wider range than this gets no slider.
const LONGEST_SLIDER: f64 = 4096.0;
/// How strongly a control is drawn while it only shows the default.
const UNSET_OPACITY: f32 = 0.6;
/// The keys whose text may run to several lines.
const PROSE: [&str; 3] = ["description", "say", "text"];

impl<'a> Form<'a> {
    pub(super) fn flag(&mut self, ui: &mut Ui, site: &Site) {
        let default = site.schema.default().and_then(|default| default.as_bool());
        let mut is_on = site.value.and_then(Value::as_bool).or(default).unwrap_or(false);
        if ui.add(Checkbox::without_text(&mut is_on)).accessible_name(&site.label).changed() {
            let edit = match default == Some(is_on) && site.value.is_some() {
                true => Edit::Remove(site.at.clone()),
                false => Edit::Set(site.at.clone(), is_on.into()),
            };
            self.session.edit(&format!("Change {}", site.label.to_lowercase()), &[edit]);
        }
    }

    /// Stands in for the control of a value that is not given and has no default to show.
    pub(super) fn give_button(&mut self, ui: &mut Ui, site: &Site) {
        let button = ui.add(Press::new("Set").with(Icon::ADD).quiet());
        if button.accessible_name(format!("Set {}", site.label.to_lowercase())).clicked() {
            self.start(site, blank(site.schema, self.names));
        }
    }

    pub(super) fn number(&mut self, ui: &mut Ui, site: &Site, bounds: Bounds) {
        let shown = site.given().cloned().or_else(|| site.default());
        let Some(mut number) = shown.as_ref().and_then(Value::as_f64) else {
            return self.give_button(ui, site);
        };
        let changed = ui.scope(|ui| {
            ui.multiply_opacity(if site.given().is_some() { 1.0 } else { UNSET_OPACITY });
            let changed = drag(ui, &mut number, bounds, &site.label);
            changed | slide(ui, &mut number, bounds, &site.label)
        });
        if changed.inner {
            self.set(site, tidy_number(number));
        }
    }

    pub(super) fn tuple(&mut self, ui: &mut Ui, site: &Site, item: Schema, count: usize) {
        let shown = site.given().cloned().or_else(|| site.schema.default());
        let (Some(Value::Array(mut numbers)), Shape::Number(bounds)) = (shown, item.shape()) else {
            return self.give_button(ui, site);
        };
        numbers.resize(count, tidy_number(bounds.least));
        let opacity = if site.given().is_some() { 1.0 } else { UNSET_OPACITY };
        let share = ui.available_width() / count as f32 - ui.spacing().item_spacing.x;
        for index in 0..count {
            let label = format!("{} {}", site.label, index + 1);
            let mut number = numbers[index].as_f64().unwrap_or(bounds.least);
            let changed = ui.allocate_ui([share, ui.spacing().interact_size.y].into(), |ui| {
                ui.multiply_opacity(opacity);
                let changed = drag(ui, &mut number, bounds, &label);
                changed | (bounds.least > 0.0 && slide(ui, &mut number, bounds, &label))
            });
            if changed.inner {
                numbers[index] = tidy_number(number);
                self.set(site, numbers.clone());
            }
        }
    }

    pub(super) fn text(&mut self, ui: &mut Ui, site: &Site) {
        let examples = site.schema.examples();
        if !examples.is_empty() {
            let button = ui.add(Press::icon(Icon::OPEN, format!("Suggestions for {}", site.label)));
            let offers = || examples.iter().map(|&example| (Row::new(example), example)).collect();
            menu(&button, offers).into_iter().for_each(|example| self.set(site, example));
        }
        let mut text = site.value.and_then(Value::as_str).unwrap_or_default().to_owned();
        let field = match site.at.last_key().is_some_and(|key| PROSE.contains(&key)) {
            true => TextEdit::multiline(&mut text).desired_rows(1),
            false => TextEdit::singleline(&mut text),
        };
        let field = field.id(site.id()).margin(4);
        if ui.add(field.desired_width(f32::INFINITY)).accessible_name(&site.label).changed() {
            self.set(site, text);
        }
    }

    /// What is not JSON is taken as text.
    pub(super) fn data(&mut self, ui: &mut Ui, site: &Site) {
        let written = site.given().map(Value::to_string).unwrap_or_default();
        if let Some(typed) = finished_text(ui, site.id(), &site.label, &written) {
            self.set(site, serde_json::from_str(&typed).unwrap_or(Value::String(typed)));
        }
    }
}

fn drag(ui: &mut Ui, number: &mut f64, bounds: Bounds, label: &str) -> bool {
    let field = DragValue::new(number).range(bounds.least..=bounds.most);
    let field = field.clamp_existing_to_range(false).update_while_editing(false);
    let field = if bounds.is_whole {
        field.speed(0.2).max_decimals(0)
    } else {
        field.speed(0.02).max_decimals(3)
    };
    let changed = ui
        .add(field.custom_formatter(|number, _| tidy_number(number).to_string()))
        .accessible_name(label)
        .changed();
    if changed && bounds.is_whole {
        *number = number.round();
    }
    changed
}

/// A slider in the rest of the line, if the range and the line suit one.
fn slide(ui: &mut Ui, number: &mut f64, bounds: Bounds, label: &str) -> bool {
    let (span, width) = (bounds.most - bounds.least, ui.available_width() - 4.0);
    if span > LONGEST_SLIDER || width < 50.0 {
        return false;
    }
    ui.spacing_mut().slider_width = width;
    ui.spacing_mut().slider_rail_height = 4.0;
    ui.spacing_mut().interact_size.y = 16.0;
    ui.visuals_mut().widgets.inactive.fg_stroke.color = DIM;
    let (range, mut slid) = (bounds.least..=bounds.most, *number);
    let slider = Slider::new(&mut slid, range).show_value(false).clamping(SliderClamping::Edits);
    let slider = slider.logarithmic(span > 100.0 && bounds.least >= 0.0);
    let slider = slider.smallest_positive(if bounds.is_whole { 1.0 } else { 0.1 });
    let changed = ui.add(slider).accessible_name(format!("{label} slider")).changed();
    if changed {
        *number = if bounds.is_whole { slid.round() } else { slid };
    }
    changed
}
