//! Opens games, saves and replays from disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use undercroft::script::Replay;
use undercroft::world::World;

use super::Title;
use crate::Start;
use crate::storage::read_file;

pub fn open_save(path: &Path, title: Option<Title>) -> Result<Start> {
    let world = World::load(&read_file(path)?);
    let world = world.with_context(|| format!("cannot load {}", path.display()))?;
    Ok(Start::Resume { world: world.into(), title })
}

pub fn open_replay(path: &Path) -> Result<Start> {
    let replay = Replay::from_bytes(&read_file(path)?);
    Ok(Start::Watch(replay.with_context(|| format!("cannot load {}", path.display()))?.into()))
}

/// What to do with a save or a replay, which are known by their endings.
pub fn open_save_or_replay(path: &Path) -> Option<Result<Start>> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "save" => Some(open_save(path, None)),
        "replay" => Some(open_replay(path)),
        _ => None,
    }
}

/// Asks for a file with the system's own dialog.
pub fn pick() -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title("Open a game");
    dialog.add_filter("Games, saves and replays", &["json", "jsonc", "save", "replay"]).pick_file()
}
