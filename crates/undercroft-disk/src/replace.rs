//! Replaces one file whole or not at all.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::paths::{existing_folder, folder_of, link_target};

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file that will replace `path` once it is committed. Its folder is made if need be. A link is
/// written through, and stays a link.
pub fn stage(path: &Path, bytes: &[u8]) -> Result<AtomicWriteFile> {
    let stage = || {
        // Given a link, the new file would take its permissions, which let everybody write.
        let target = link_target(path)?;
        existing_folder(folder_of(&target))?;
        fs::create_dir_all(folder_of(&target))?;
        let mut file = AtomicWriteFile::open(&target)?;
        file.write_all(bytes)?;
        anyhow::Ok(file)
    };
    stage().with_context(|| cannot_write(path))
}

/// [Stages](stage) a file and commits it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    stage(path, bytes)?.commit().with_context(|| cannot_write(path))
}
