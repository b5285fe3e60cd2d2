//! The hidden folder in which an export is put together. Whoever has it has the export folder.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use crate::paths::{entry, existing_folder};

const STAGING: &str = ".undercroft-staging";
const LOCK: &str = "lock";
const FILES: &str = "files";

/// Another export into the same folder is under way.
#[derive(Debug, thiserror::Error)]
#[error("another export into it is under way")]
pub struct Busy;

/// Dropping it takes away every trace of it.
#[derive(Debug)]
pub struct Staging {
    path: PathBuf,
    /// The export folder and those above it, as far as they were made for this.
    made: Vec<PathBuf>,
    next_number: usize,
    /// The system lets go of it however the process ends.
    _lock: Handle,
}

impl Staging {
    /// Makes `folder` if need be, and clears away what a killed export has left in it.
    pub fn begin(folder: &Path) -> Result<Self> {
        let existing = existing_folder(folder)?;
        let made = folder.ancestors().take_while(|&above| above != existing);
        let (made, path) = (made.map(Path::to_owned).collect(), folder.join(STAGING));
        for own in [&path, &path.join(LOCK)] {
            let is_link = entry(own)?.is_some_and(|found| found.is_symlink());
            ensure!(!is_link, "{} is a link; remove it", own.display());
        }
        let staging = Self { _lock: lock(&path)?, path, made, next_number: 0 };
        let files = staging.path.join(FILES);
        if entry(&files)?.is_some() {
            fs::remove_dir_all(&files)?;
        }
        fs::create_dir(files)?;
        Ok(staging)
    }

    /// A path in it that nothing has yet.
    pub fn free_path(&mut self) -> PathBuf {
        self.next_number += 1;
        self.path.join(FILES).join(self.next_number.to_string())
    }
}

fn lock(staging: &Path) -> Result<Handle> {
    let path = staging.join(LOCK);
    // Whoever had the lock before may be taking it and its folder away at this very moment.
    let opened = fs::create_dir_all(staging)
        .and_then(|()| OpenOptions::new().read(true).append(true).create(true).open(&path));
    let file: File = match opened {
        Err(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists)
                && can_make(staging) =>
        {
            Err(Busy)?
        }
        opened => opened?,
    };
    // Any other failure is a file system with no locks, where exports must still work.
    ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), Busy);
    let held = Handle::from_file(file)?;
    ensure!(Handle::from_path(path).is_ok_and(|now| now == held), Busy);
    Ok(held)
}

/// Some places, such as a folder that has been deleted, answer "not found" for good.
fn can_make(folder: &Path) -> bool {
    fs::create_dir_all(folder).is_ok()
}

impl Drop for Staging {
    fn drop(&mut self) {
        // What cannot be removed now is left to the next export. Only empty folders go.
        let _ = fs::remove_dir_all(self.path.join(FILES));
        let _ = fs::remove_file(self.path.join(LOCK));
        let _: io::Result<()> =
            [&self.path].into_iter().chain(&self.made).try_for_each(fs::remove_dir);
    }
}
