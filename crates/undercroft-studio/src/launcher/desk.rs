//! The part of the launcher that needs a disk: opening, making and editing games.

use std::path::Path;

use anyhow::Result;
use eframe::egui::{Align2, Ui, vec2};

use super::open_dialog::{self, Answer};
use super::{Launcher, Title, files};
use crate::Start;
use crate::look::{self, Button};

impl Launcher {
    pub(super) fn desk(&mut self, ui: &Ui) -> Option<Result<Start>> {
        let corner = ui.max_rect().shrink2(vec2(32.0, 20.0));
        let buttons = look::pinned(ui, "desk", corner, Align2::LEFT_BOTTOM, |ui| {
            ui.horizontal(|ui| {
                ["Open a game", "New game"].map(|label| ui.add(Button::new(label)).clicked())
            })
            .inner
        });
        match buttons.inner {
            [true, _] => self.typed_path = Some(String::new()),
            [_, true] => return Some(Ok(Start::NewGame)),
            _ => {}
        }
        if let Some(dropped) =
            ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
        {
            return self.open(&dropped);
        }
        let answer = open_dialog::show(ui.ctx(), self.typed_path.as_mut()?)?;
        let start = match answer {
            Answer::Open(path) => self.open(&path),
            Answer::Edit(game) => {
                Some(Ok(Start::Edit { game, seed: self.seed().unwrap_or_default() }))
            }
            Answer::Cancel => None,
        };
        // A slip in a long path should not cost the whole of it.
        if !matches!(start, Some(Err(_))) {
            self.typed_path = None;
        }
        start
    }

    /// A game joins the list; a save or a replay starts at once.
    fn open(&mut self, path: &Path) -> Option<Result<Start>> {
        files::open_save_or_replay(path).or_else(|| {
            let listed = Title::open(path).map(|title| self.offer(&title));
            listed.err().map(|error| Err(error.into()))
        })
    }

    pub(super) fn edit_chosen(&self) -> Option<Start> {
        let entry = &self.entries[self.chosen];
        let game = entry.title.origin().cloned().or(entry.bundled_as.map(Into::into))?;
        Some(Start::Edit { game, seed: self.seed().unwrap_or_default() })
    }

    /// A game that no longer loads stays as it was; "Play" then shows its faults.
    pub(super) fn reload_from_disk(&mut self) {
        for entry in &mut self.entries {
            if let Some(Ok(title)) = entry.title.origin().map(|path| Title::open(path)) {
                entry.title = title;
            }
        }
    }
}
