//! A single output, at a path that the user chose.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::conflict::{Conflict, Conflicts};
use crate::kind::Kind;
use crate::paths::{entry, existing_folder, folder_of, link_target, resolve};
use crate::replace::{cannot_write, write_atomically};

/// These lead to whatever the caller has opened for us, even if that is a plain file.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
/// How games, maps and their parts begin. No single output does.
const SOURCE_STARTS: [&str; 6] = ["{", "/*", "<?xml", "<map", "<tileset", "[gd_"];
const SOURCE_ENDINGS: [&str; 2] = ["json", "jsonc"];

/// A path that has been tried, and found fit for one kind of output.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: Kind,
    force: bool,
}

impl OutputFile {
    /// Tries `path`, and changes nothing. With `force`, any file may be replaced but a game or a map.
    ///
    /// # Errors
    /// [`Conflicts`] where `force` would help.
    pub fn claim(path: &Path, kind: Kind, force: bool) -> Result<Self> {
        let file = Self { path: path.to_owned(), kind, force };
        if !file.is_stream() {
            file.probe().with_context(|| cannot_write(path))?;
            file.check()?;
        }
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether writing one would undo the other.
    pub fn collides_with(&self, other: &Self) -> bool {
        !self.is_stream() && resolve(&self.path) == resolve(&other.path)
    }

    /// Replaces the file whole or not at all. A pipe or a device is written to instead.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        if self.is_stream() {
            let stream = OpenOptions::new().append(true).open(&self.path);
            return stream.and_then(|mut it| it.write_all(bytes)).context(cannot_write(&self.path));
        }
        // The work since the claim may have taken hours.
        self.check()?;
        write_atomically(&self.path, &self.kind.stamped(bytes))
    }

    /// For when there is nothing to write: takes away an earlier output, which would pass for this
    /// one. Says whether there was one.
    pub fn withdraw(&self) -> Result<bool> {
        if self.is_stream() || !self.path.is_file() || self.conflict()?.is_some() {
            return Ok(false);
        }
        let removed = fs::remove_file(link_target(&self.path)?);
        removed.map(|()| true).with_context(|| format!("cannot remove {}", self.path.display()))
    }

    fn is_stream(&self) -> bool {
        DESCRIPTORS.iter().any(|descriptor| self.path.starts_with(descriptor))
            || self.path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn probe(&self) -> Result<()> {
        ensure!(self.path != Path::new("-"), "this cannot be printed; give a file's name");
        let names_folder = self.path.to_string_lossy().ends_with(path::is_separator)
            || self.path.file_name().is_none();
        ensure!(!names_folder && !self.path.is_dir(), "it is a folder; give a file's name");
        let target = link_target(&self.path)?;
        let folder = existing_folder(folder_of(&target))?;
        // Below a missing folder, the system would not say that the name is too long.
        entry(&folder.join(target.file_name().unwrap_or_default()))?;
        Ok(tempfile::tempfile_in(folder).map(drop)?)
    }

    fn check(&self) -> Result<()> {
        let Some(conflict) = self.conflict()? else { return Ok(()) };
        ensure!(
            !matches!(conflict, Conflict::OtherKind(_)) || !is_source(&self.path),
            "{} looks like a game or a map, and those are never replaced; choose another file",
            self.path.display()
        );
        ensure!(self.force, Conflicts(vec![(self.path.clone(), conflict)]));
        Ok(())
    }

    fn conflict(&self) -> Result<Option<Conflict>> {
        let Ok(found) = self.path.metadata() else { return Ok(None) };
        let conflict = File::open(&self.path).and_then(|file| self.kind.conflict(file));
        let conflict = conflict.with_context(|| cannot_write(&self.path))?;
        Ok(conflict.or(found.permissions().readonly().then_some(Conflict::ReadOnly)))
    }
}

fn is_source(path: &Path) -> bool {
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut head));
    // Without byte order marks, the zeros of UTF-16 and the comments that a game may open with.
    head.retain(|byte| (1..128).contains(byte));
    let head = String::from_utf8_lossy(&head);
    let first = head.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with("//"));
    let ending = path.extension().unwrap_or_default();
    first.is_some_and(|line| SOURCE_STARTS.iter().any(|start| line.starts_with(start)))
        || SOURCE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}
