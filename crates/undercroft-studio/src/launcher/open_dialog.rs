//! Asks which file to open. A path can be typed, since not every desktop has a file dialog.

use std::path::PathBuf;

use eframe::egui::{Context, Key};

use super::files;
use crate::look::{self, Button};
use crate::paths::{NoDialog, browse, typed_path};

pub enum Answer {
    Open(PathBuf),
    Edit(PathBuf),
    Cancel,
}

#[derive(Default)]
pub struct OpenDialog {
    typed: String,
    failure: Option<NoDialog>,
}

impl OpenDialog {
    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let Self { typed, failure } = self;
        look::dialog(ctx, "open", 640.0, |ui| {
            look::heading(ui, "Open a game", 3, look::GOLD);
            let about = "A game's folder or JSON file, a save or a replay. You can also drop one on the window.";
            ui.label(look::text(about, look::DIM));
            let field = look::text_field(
                ui,
                "Path",
                typed,
                "path/to/game.json",
                ui.available_width() - 60.0,
            );
            if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
                field.request_focus();
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if let Some(failure) = failure {
                ui.label(look::text(failure.to_string(), look::GOLD));
            }
            let path = typed_path(typed);
            let has_path = !path.as_os_str().is_empty();
            ui.horizontal(|ui| {
                let open = ui.add_enabled(has_path, Button::new("Open").primary());
                let edit = ui.add_enabled(has_path, Button::new("Open in the editor"));
                if ui.add(Button::new("Browse…")).clicked() {
                    *failure = browse(typed, files::pick).err();
                }
                let cancel = ui.add(Button::new("Cancel"));
                if open.clicked() || is_entered && has_path {
                    Some(Answer::Open(path))
                } else if edit.clicked() {
                    Some(Answer::Edit(path))
                } else {
                    (cancel.clicked() || ui.input(|input| input.key_pressed(Key::Escape)))
                        .then_some(Answer::Cancel)
                }
            })
            .inner
        })
    }
}
