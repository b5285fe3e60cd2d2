//! A line across the window for as long as something is wrong with the files themselves.

use eframe::egui::{Label, Panel, Ui};

use crate::editor::document::Document;
use crate::editor::widgets::panel_frame;
use crate::look::{PANEL, RED};

pub fn ui(ui: &mut Ui, document: &Document) {
    let Some(text) = trouble(document) else { return };
    let frame = panel_frame().fill(RED.lerp_to_gamma(PANEL, 0.7));
    Panel::top("alert").frame(frame).show(ui, |ui| ui.add(Label::new(text).wrap()));
}

fn trouble(document: &Document) -> Option<String> {
    let draft = document.draft();
    let broken = draft.broken().collect::<Vec<_>>().join(", ");
    let missing = draft.missing().collect::<Vec<_>>().join(", ");
    if !broken.is_empty() {
        let or_undo = match document.can_fall_back() {
            true => ", or Undo to go back to the last good version",
            false => "",
        };
        Some(format!(
            "Editing is paused: {broken} cannot be read. Mend it in a text editor{or_undo}."
        ))
    } else {
        (!missing.is_empty())
            .then(|| format!("Moved or deleted: {missing}. Save to keep the editor's copy."))
    }
}
