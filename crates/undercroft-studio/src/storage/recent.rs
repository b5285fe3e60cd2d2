//! The games on disk that were last played or edited.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Storage;

const NAME: &str = "recent.json";
const MOST_KEPT: usize = 8;

/// Their main files, the latest last. A damaged list is as good as none.
pub fn recent_games(storage: &Storage) -> Vec<PathBuf> {
    let stored = storage.read(NAME).ok();
    stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

pub fn remember_game(storage: &Storage, file: &Path) -> Result<()> {
    let mut files = recent_games(storage);
    files.retain(|other| other != file);
    files.push(file.to_owned());
    let kept = &files[files.len().saturating_sub(MOST_KEPT)..];
    storage.write(NAME, &serde_json::to_vec_pretty(kept)?)
}
