//! The one place where the library touches a disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::limits::MAX_FILE_BYTES;
use super::suggest::did_you_mean;
use super::{Fault, Game, LoadError, MAIN_FILE, Source};

/// Files under a folder on disk.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The files under `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }
}

impl Source for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        // One byte past the limit is enough to be refused, however large the file.
        let mut bytes = Vec::new();
        File::open(self.0.join(path))?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(Path::new(".").join(&self.0).join(folder))? {
            let entry = entry?;
            if entry.path().is_file() {
                names.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        Ok(names)
    }

    fn describe(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }
}

/// The folder and the main file of the game at `path`, which is that file or that folder.
pub fn locate(path: &Path) -> (PathBuf, String) {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => {
            (folder.into(), name.to_string_lossy().into())
        }
        _ => (path.into(), MAIN_FILE.into()),
    }
}

impl Game {
    /// Loads a JSON file, a folder that holds `game.json`, or else the bundled game of that name.
    pub fn open(game: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = game.as_ref();
        let (folder, main) = locate(path);
        let name = path.to_string_lossy();
        // A folder of exported floors that is named after a bundled game does not hide the game.
        if !folder.join(&main).exists() && Self::bundled_names().any(|bundled| bundled == name) {
            return Self::bundled(&name);
        }
        if !path.exists() {
            return Err(no_such_game(&name, "there is no such file, folder or bundled game"));
        }
        Self::load(&Folder::new(folder), &main)
    }
}

pub(super) fn no_such_game(name: &str, message: &str) -> LoadError {
    let help = did_you_mean(name, Game::bundled_names(), "the bundled games are");
    Fault::about_file(name, message.to_owned(), help).into()
}
