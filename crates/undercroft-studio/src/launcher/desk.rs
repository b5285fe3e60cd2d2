//! The part of the launcher that needs a disk: opening, making and editing games.

use std::path::Path;

use anyhow::Result;
use eframe::egui::{Align2, Ui, vec2};

use super::open_dialog::{Answer, OpenDialog};
use super::{Entry, Launcher, Title, files};
use crate::Start;
use crate::look::{self, Button};
use crate::storage::{Storage, recent_games};

impl Launcher {
    pub(super) fn desk(&mut self, ui: &Ui, storage: &Storage) -> Option<Result<Start>> {
        let corner = ui.max_rect().shrink2(vec2(32.0, 20.0));
        let buttons = look::pinned(ui, "desk", corner, Align2::LEFT_BOTTOM, |ui| {
            ui.horizontal(|ui| {
                ["Open a game", "New game"].map(|label| ui.add(Button::new(label)).clicked())
            })
            .inner
        });
        match buttons.inner {
            [true, _] => self.opening = Some(OpenDialog::default()),
            [_, true] => return Some(Ok(Start::NewGame)),
            _ => {}
        }
        if let Some(dropped) =
            ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
        {
            return self.open(&dropped, storage);
        }
        let answer = self.opening.as_mut()?.show(ui.ctx())?;
        let start = match answer {
            Answer::Open(path) => self.open(&path, storage),
            Answer::Edit(game) => {
                Some(Ok(Start::Edit { game, seed: self.seed().unwrap_or_default() }))
            }
            Answer::Cancel => None,
        };
        // A slip in a long path should not cost the whole of it.
        if !matches!(start, Some(Err(_))) {
            self.opening = None;
        }
        start
    }

    /// A game joins the list; a save or a replay starts at once.
    fn open(&mut self, path: &Path, storage: &Storage) -> Option<Result<Start>> {
        files::open_save_or_replay(path).or_else(|| {
            let listed = Title::open(path, storage).map(|title| self.offer(&title, storage));
            listed.err().map(|error| Err(error.into()))
        })
    }

    /// Puts the games of earlier runs before any of this one, and chooses the latest.
    pub(super) fn list_recent(&mut self, storage: &Storage) {
        let mut files = recent_games(storage);
        files.retain(|file| self.entries.iter().all(|entry| entry.title.origin() != Some(file)));
        let titles = files.iter().filter_map(|file| Title::listed(file, storage));
        self.entries.splice(..0, titles.map(|title| Entry { title, bundled_as: None }));
        self.choose(self.entries.len().saturating_sub(1));
    }

    pub(super) fn edit_chosen(&self) -> Option<Start> {
        let entry = &self.entries[self.chosen];
        let game = entry.title.origin().cloned().or(entry.bundled_as.map(Into::into))?;
        Some(Start::Edit { game, seed: self.seed().unwrap_or_default() })
    }

    /// A game that no longer loads stays listed; "Play" then shows its faults.
    pub(super) fn reload_from_disk(&mut self, storage: &Storage) {
        for entry in &mut self.entries {
            if let Some(title) = entry.title.origin().and_then(|file| Title::listed(file, storage))
            {
                entry.title = title;
            }
        }
    }
}
