//! Puts a staged export in the place of the old one.
//!
//! Invariant: files of the two are never in the folder together, and the record owns whichever are.
//! So a failure is undone, and after a kill the next export finds nothing in its way.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::record::{RECORD, Record};
use super::staging::Staging;
use crate::paths::{entry, folder_of};
use crate::replace::cannot_write;

pub struct Swap<'a> {
    pub folder: &'a Path,
    pub before: &'a Record,
    pub after: &'a Record,
    /// The names that are stale.
    pub outgoing: &'a [String],
    /// Each new file's name, and where it waits.
    pub incoming: &'a [(String, PathBuf)],
}

impl Swap<'_> {
    pub fn run(&self, staging: &mut Staging) -> Result<()> {
        let record = self.folder.join(RECORD);
        // All three are written first, so that a full disk cannot stop the swap or its undoing.
        let mut stage = |record: &Record| {
            let path = staging.free_path();
            let mut file = File::create_new(&path)?;
            file.write_all(&record.to_bytes())?;
            file.sync_all().map(|()| path)
        };
        let mut begin = || {
            let staged = [stage(self.before)?, stage(self.after)?];
            fs::rename(stage(&self.before.on_the_way_to(self.after))?, &record)?;
            io::Result::Ok(staged)
        };
        let [before, after] = begin().with_context(|| cannot_write(&record))?;

        let mut moved = Vec::new();
        let outcome = self
            .move_files(staging, &mut moved)
            .and_then(|()| fs::rename(after, &record).with_context(|| cannot_write(&record)));
        if outcome.is_err() && moved.iter().rev().all(|(from, to)| fs::rename(to, from).is_ok()) {
            let is_first = self.before.files.is_empty();
            let _ = if is_first { fs::remove_file(record) } else { fs::rename(before, record) };
        }
        self.remove_empty_folders();
        outcome
    }

    fn move_files(&self, staging: &mut Staging, moved: &mut Vec<(PathBuf, PathBuf)>) -> Result<()> {
        for name in self.names() {
            let (path, aside) = (self.folder.join(name), staging.free_path());
            if entry(&path)?.is_some() {
                fs::rename(&path, &aside).with_context(|| cannot_write(&path))?;
                moved.push((path, aside));
            }
        }
        for (name, staged) in self.incoming {
            let path = self.folder.join(name);
            let put = fs::create_dir_all(folder_of(&path)).and_then(|()| fs::rename(staged, &path));
            put.with_context(|| cannot_write(&path))?;
            moved.push((staged.clone(), path));
        }
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.outgoing.iter().chain(self.incoming.iter().map(|(name, _)| name))
    }

    fn remove_empty_folders(&self) {
        for (inner, _) in self.names().filter_map(|name| name.rsplit_once('/')) {
            let _ = fs::remove_dir(self.folder.join(inner));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folder::record::Written;

    #[test]
    fn a_swap_that_fails_midway_is_undone() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let files = ["kept", "stale"].map(|name| (name.to_owned(), Written::default()));
        let before = Record { dungeon: Some("old".into()), files: files.into() };
        before.files.keys().for_each(|name| fs::write(folder.join(name), "old").unwrap());
        fs::write(folder.join(RECORD), before.to_bytes()).unwrap();

        let mut staging = Staging::begin(folder).unwrap();
        let incoming = ["kept", "tiles/new", "lost"].map(|name| (name.into(), staging.free_path()));
        incoming[..2].iter().for_each(|(_, staged)| fs::write(staged, "new").unwrap());
        let (after, outgoing) = (&Record::default(), &["stale".to_owned()]);
        let swap = Swap { folder, before: &before, after, outgoing, incoming: &incoming };
        assert!(swap.run(&mut staging).unwrap_err().to_string().ends_with("lost"));
        drop(staging);

        assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
        assert_eq!(fs::read(folder.join(RECORD)).unwrap(), before.to_bytes());
        for name in before.files.keys() {
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "old");
        }
    }
}
