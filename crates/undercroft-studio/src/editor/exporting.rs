//! Asks what to export and where, and writes it without loss of anybody's work.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use eframe::egui::{Context, ScrollArea};
use undercroft::export::Format;
use undercroft_disk::{Conflicts, ExportFolder, Inputs, Request};

use super::dialogs::is_escaped;
use super::model::wording::counted;
use super::session::Session;
use super::widgets::{answers, confirm, dialog, folder_field, hint, typed_path};
use super::work::Built;

/// What to export, and where to.
#[derive(Clone)]
pub struct Export {
    formats: Vec<(Format, bool)>,
    folder: String,
}

/// An export of one dungeon.
pub struct Job {
    export: Export,
    built: Built,
    force: bool,
}

pub enum Outcome {
    /// With a notice that says what was done.
    Done(String),
    Held(Box<Held>),
}

/// A job that has written nothing, since files are in its way.
pub struct Held {
    job: Job,
    conflicts: Conflicts,
}

impl Export {
    pub fn new(session: &Session) -> Self {
        let is_usual = |format: Format| ["png", "json"].contains(&format.name());
        Self {
            formats: Format::ALL.iter().map(|&format| (format, is_usual(format))).collect(),
            folder: session.document.draft().folder.join("export").display().to_string(),
        }
    }

    /// Gives whether to go ahead.
    pub fn ui(&mut self, ctx: &Context, session: &Session) -> Option<bool> {
        dialog(ctx, "Export", |ui| {
            ui.label(format!("Every floor of seed {}, as it is in the editor now.", session.seed));
            for (format, is_wanted) in &mut self.formats {
                ui.checkbox(is_wanted, describe(*format));
            }
            folder_field(ui, "Export folder", &mut self.folder);
            hint(ui, "It takes the place of an earlier export there, and asks if that was edited.");
            confirm(ui, "Export")
        })
    }

    pub fn of(self, built: Built) -> Job {
        Job { export: self, built, force: false }
    }
}

impl Job {
    pub fn run(self) -> Result<Outcome> {
        self.write().map(Outcome::Done).or_else(|error| {
            Ok(Outcome::Held(Held { job: self, conflicts: error.downcast()? }.into()))
        })
    }

    /// A relative folder lies in the game's.
    fn folder(&self) -> PathBuf {
        self.built.draft.folder.join(typed_path(&self.export.folder))
    }

    fn write(&self) -> Result<String> {
        let Built { dungeon, draft } = &self.built;
        let wanted = self.export.formats.iter().filter(|(_, is_wanted)| *is_wanted);
        let formats: Vec<_> = wanted.map(|&(format, _)| format).collect();
        ensure!(!formats.is_empty(), "tick a format to export");
        let (game, seed, folder) = (dungeon.game(), dungeon.seed(), self.folder());
        let inputs = Inputs::of_game(&draft.main_path(), game);
        let request =
            Request { game, seed, formats: &formats, floor: None, inputs, force: self.force };
        let exported = ExportFolder::open(&folder, request)?.write(dungeon)?;
        let written = counted(exported.written.len(), "file");
        let mut text = format!("Wrote {written} to {}", folder.display());
        if let count @ 1.. = exported.removed.len() {
            text += &format!(", and removed {} of an earlier dungeon", counted(count, "file"));
        }
        Ok(text)
    }
}

impl Held {
    /// Gives whether to give the files up.
    pub fn ui(&self, ctx: &Context) -> Option<bool> {
        dialog(ctx, "Files are in the way", |ui| {
            ui.label("Nothing was exported, since this would be lost:");
            ScrollArea::vertical()
                .max_height(240.0)
                .show(ui, |ui| ui.label(self.conflicts.to_string()));
            let options = [("Keep them", false), ("Give them up and export", true)];
            answers(ui, &options).or(is_escaped(ui).then_some(false))
        })
    }

    pub fn forced(self) -> Job {
        Job { force: true, ..self.job }
    }
}

fn describe(format: Format) -> String {
    let what = match format.name() {
        "png" => "Pictures",
        "txt" => "Text",
        "json" => "Everything, for your own engine",
        "tmx" | "tmj" => "Tiled maps",
        "ldtk" => "An LDtk project",
        "tscn" => "Godot scenes",
        _ => "Files",
    };
    format!("{what} (.{format})")
}
