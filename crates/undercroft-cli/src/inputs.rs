//! Keeps a command from writing over what it reads.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};
use undercroft::game::Game;
use undercroft::internal::files::locate;

/// The files that a command reads, each with what a message calls it.
#[derive(Default)]
pub struct Inputs(BTreeMap<PathBuf, &'static str>);

impl Inputs {
    /// The files of `game`, which was opened from `path`. A bundled game has none.
    pub fn of_game(path: &Path, game: &Game) -> Self {
        let (folder, main) = locate(path);
        if !folder.join(main).exists() {
            return Self::default();
        }
        let files = game.files().iter();
        Self(files.map(|(name, _)| (resolve(&folder.join(name)), "part of the game")).collect())
    }

    /// With one more file. For `-` that is the file behind standard input, where the system tells.
    pub fn and(mut self, path: &Path, what: &'static str) -> Self {
        self.0.insert(resolve(if path == "-" { Path::new("/dev/stdin") } else { path }), what);
        self
    }

    /// What would be lost by writing to `path`.
    pub fn at(&self, path: &Path) -> Option<&'static str> {
        let path = resolve(path);
        self.0.get(&path).copied().filter(|_| path.is_file())
    }

    /// Refuses a flag's file if it is an input, or another flag's too.
    pub fn spare(&self, outputs: &[(&str, &Option<PathBuf>)]) -> Result<()> {
        let mut taken = BTreeMap::new();
        for (flag, path) in outputs {
            let Some(path) = path else { continue };
            if let Some(what) = self.at(path) {
                bail!("{} is {what}; choose another file for {flag}", path.display());
            }
            let is_device = path.metadata().is_ok_and(|found| !found.is_file());
            if let Some(other) = taken.insert(resolve(path), flag).filter(|_| !is_device) {
                bail!("{other} and {flag} would both write {}; give each its own", path.display());
            }
        }
        Ok(())
    }
}

/// One spelling for each file, even if it or its folders are yet to be made.
fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let whole = path::absolute(path).unwrap_or_else(|_| path.to_owned());
        whole.components().fold(PathBuf::new(), |mut so_far, part| {
            match part {
                Component::ParentDir => _ = so_far.pop(),
                _ => so_far.push(part),
            }
            so_far.canonicalize().unwrap_or(so_far)
        })
    })
}
