//! Asks for the file that a new floor, sprite or sound is to come from.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use eframe::egui::{Context, RichText};

use crate::editor::model::wording::sentence;
use crate::editor::session::{Request, Session};
use crate::editor::widgets::{confirm, dialog, hint, path_field, typed_path};
use crate::look::RED;

pub fn ui(ctx: &Context, session: &mut Session) {
    let Some(mut pending) = session.pending.take() else { return };
    let at = pending.address();
    let (what, endings): (_, &[_]) = match at.key_at(0) {
        Some("sprites" | "themes") => ("A PNG picture", &["png"]),
        Some("sounds") => ("A WAV or Ogg sound", &["wav", "ogg"]),
        _ => ("A Tiled or LDtk map", &["tmx", "tmj", "json", "ldtk"]),
    };
    // A path counts from the file that it is written in.
    let holder = session.draft().folder.join(&at.file);
    let folder = holder.parent().unwrap_or(&holder);
    let goes_ahead = dialog(ctx, "Which file?", |ui| {
        hint(ui, &format!("{what}. A short path counts from {}", folder.display()));
        path_field(ui, "File to add", &mut pending.typed, || {
            rfd::FileDialog::new().set_directory(folder).add_filter(what, endings).pick_file()
        });
        if let Some(failure) = &pending.failure {
            ui.label(RichText::new(failure).color(RED));
        }
        confirm(ui, "Add the file")
    });
    match goes_ahead.map(|goes_ahead| goes_ahead.then(|| written_path(folder, &pending.typed))) {
        Some(None) => return,
        Some(Some(Ok(file))) => {
            // The designer has chosen this one, wherever it lies.
            let chosen = folder.join(&file).canonicalize().ok();
            let outside = chosen.filter(|_| file.starts_with("../"));
            session.requests.extend(outside.map(|file| Request::Allow(vec![file])));
            return session.add_with_file(pending, &file);
        }
        Some(Some(Err(error))) => pending.failure = Some(sentence(&error.to_string())),
        None => {}
    }
    session.pending = Some(pending);
}

/// The way from `folder` to the file that was typed, so that the game can be moved and shared.
fn written_path(folder: &Path, typed: &str) -> Result<String> {
    ensure!(!typed.trim().is_empty(), "give the name of a file");
    let file = folder.join(typed_path(typed));
    let found = file.canonicalize().ok().filter(|file| file.is_file());
    let file = found.with_context(|| format!("there is no file {}", file.display()))?;
    let folder = folder.canonicalize()?;
    let mut ways = folder.ancestors().enumerate();
    let way = ways.find_map(|(up, shared)| Some((up, file.strip_prefix(shared).ok()?)));
    let (up, rest) = way.context("that is on another drive; copy it into the game's folder")?;
    let path: PathBuf =
        std::iter::repeat_n(Component::ParentDir, up).chain(rest.components()).collect();
    Ok(path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}
