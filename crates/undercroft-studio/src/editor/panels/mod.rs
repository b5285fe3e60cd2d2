//! The panels round the map.

pub mod alert;
mod file_prompt;
pub mod inspector;
mod library;
mod palette;
mod places;
pub mod status;
pub mod top_bar;
pub mod triggers;
pub mod uses;

use eframe::egui::{Color32, ScrollArea, Ui};
use undercroft::prove::Verdict;

use super::session::{Session, Tab, Tool};
use super::widgets::Press;
use crate::look::{DIM, GOLD, GREEN, RED};

/// A verdict's word and colour.
pub fn verdict_look(verdict: Verdict) -> (&'static str, Color32) {
    match verdict {
        Verdict::Proved => ("Proved", GREEN),
        Verdict::Softlock => ("Softlock", RED),
        Verdict::Unwinnable => ("Unwinnable", RED),
        Verdict::NoHero => ("No hero", DIM),
        _ => ("Unknown", GOLD),
    }
}

/// The lists at the left.
#[derive(Default)]
pub struct Sidebar {
    trigger_query: String,
    library_query: String,
}

impl Sidebar {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            for (tab, label) in
                [(Tab::Map, "Map"), (Tab::Triggers, "Triggers"), (Tab::Library, "Library")]
            {
                if ui.add(Press::new(label).quiet().selected(session.tab == tab)).clicked() {
                    (session.tab, session.tool) = (tab, Tool::Select);
                }
            }
        });
        ui.separator();
        match session.tab {
            Tab::Map => {
                let height =
                    if palette::is_needed(session) { 0.22 } else { 1.0 } * ui.available_height();
                list(ui, "places", height, |ui| places::ui(ui, session));
                ui.add_enabled_ui(session.is_editable(), |ui| palette::ui(ui, session));
            }
            Tab::Triggers => triggers::ui(ui, session, &mut self.trigger_query),
            Tab::Library => library::ui(ui, session, &mut self.library_query),
        }
        file_prompt::ui(ui.ctx(), session);
    }
}

/// Rows with no gaps between them, which scroll beyond `height`.
pub fn list(ui: &mut Ui, name: &str, height: f32, rows: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).max_height(height).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows(ui);
        },
    );
}
