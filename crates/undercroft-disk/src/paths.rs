//! Where a path really leads.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};

/// More links in a row than this are a loop.
const MAX_LINKS: usize = 40;

/// What is at `path` itself, which may be a link.
pub fn entry(path: &Path) -> io::Result<Option<Metadata>> {
    match path.symlink_metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        found => found.map(Some),
    }
}

/// The end of the links that begin at `path`, whether or not anything is there yet.
pub fn link_target(path: &Path) -> Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !entry(&target)?.is_some_and(|found| found.is_symlink()) {
            ensure!(
                target == path || folder_of(&target).is_dir(),
                "it is a link to {}, whose folder does not exist",
                target.display()
            );
            return Ok(target);
        }
        target = folder_of(&target).join(fs::read_link(&target)?);
    }
    bail!("it is a link that leads back to itself")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `folder`, or the nearest above it that exists. The rest can be made, as far as can be told.
pub fn existing_folder(folder: &Path) -> Result<&Path> {
    for above in folder.ancestors().filter(|above| !above.as_os_str().is_empty()) {
        if entry(above)?.is_some() {
            let shown = above.display();
            ensure!(above.exists(), "{shown} is a link that leads nowhere");
            ensure!(above.is_dir(), "{shown} is a file, not a folder");
            return Ok(above);
        }
    }
    Ok(Path::new("."))
}

/// One spelling for each file, even if it or its folders are yet to be made.
pub fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let path = link_target(path).unwrap_or_else(|_| path.to_owned());
        let whole = path::absolute(&path).unwrap_or(path);
        whole.components().fold(PathBuf::new(), |mut so_far, part| {
            match part {
                Component::ParentDir => _ = so_far.pop(),
                _ => so_far.push(part),
            }
            so_far.canonicalize().unwrap_or(so_far)
        })
    })
}
