//! A line across the window for as long as something is wrong with the files themselves.

use eframe::egui::{Label, Panel, Ui};

use crate::editor::document::Document;
use crate::editor::session::{Request, Session};
use crate::editor::widgets::{Press, panel_frame};
use crate::look::{PANEL, RED};

/// More would fill the window. The rest are asked about once these are allowed.
const MOST_ASKED: usize = 6;

pub fn ui(ui: &mut Ui, session: &mut Session) {
    let frame = panel_frame().fill(RED.lerp_to_gamma(PANEL, 0.7));
    if let Some(text) = trouble(&session.document) {
        Panel::top("alert").frame(frame).show(ui, |ui| ui.add(Label::new(text).wrap()));
    }
    let asked: Vec<_> = session.work.outside.iter().take(MOST_ASKED).cloned().collect();
    if asked.is_empty() {
        return;
    }
    Panel::top("outside").frame(frame).show(ui, |ui| {
        let paths = asked.iter().map(|path| format!("\n{}", path.display())).collect::<String>();
        let text = "The game asks for files outside its project. Its saves and exports would carry \
                    them to whoever gets those.";
        ui.add(Label::new(format!("{text}{paths}")).wrap());
        if ui.add(Press::new("Allow these")).clicked() {
            session.requests.push(Request::Allow(asked));
        }
    });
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
