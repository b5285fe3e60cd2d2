//! The one place where the library touches a disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::limits::{MAX_FILE_BYTES, check_file_size};
use super::source::composed;
use super::suggest::{did_you_mean, nearest};
use super::{Game, LoadError, MAIN_FILE, Source};

/// Files under a folder on disk.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The files under `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The files and folders in `folder`, in the order of their names.
    fn entries(&self, folder: &str) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(Path::new(".").join(&self.0).join(folder))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Source for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        // A Mac may spell a file's name with its letters taken apart, and a copy keeps that.
        let open = |path: &str| File::open(self.0.join(path));
        let file = open(path).or_else(|error| {
            open(&path.nfd().collect::<String>()).or_else(|_| open(&composed(path))).or(Err(error))
        })?;
        check_file_size(file.metadata()?.len())?;
        // A pipe or a device does not tell its size.
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        check_file_size(bytes.len() as u64)?;
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = self.entries(folder)?;
        Ok(entries.iter().filter(|path| path.is_file()).map(|path| name_of(path)).collect())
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
        let source = Folder::new(folder);
        if !matches!(path.try_exists(), Ok(false)) {
            return Self::load(&source, &main);
        }
        let message = "there is no such file, folder or bundled game";
        let neighbours = source.entries("").unwrap_or_default();
        let names: Vec<_> = neighbours.iter().map(|path| name_of(path)).collect();
        Err(match nearest(&main, names.iter().map(String::as_str)) {
            Some(near) => {
                let help = format!("did you mean `{}`?", source.describe(near));
                LoadError::about_file(&name, message, &help)
            }
            None => no_such_game(&name, message),
        })
    }
}

pub(super) fn no_such_game(name: &str, message: &str) -> LoadError {
    let help = did_you_mean(name, Game::bundled_names(), "the bundled games are");
    LoadError::about_file(name, message, &help)
}
