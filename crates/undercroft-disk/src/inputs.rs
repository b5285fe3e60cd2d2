//! Keeps a command from writing over what it reads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use undercroft::game::Game;
use undercroft::internal::files::locate;

use crate::paths::resolve;

/// The files that a command reads, each with what a message calls it.
#[derive(Clone, Debug, Default)]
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
}
