//! The folder that a dungeon is exported to.
//!
//! Invariant: our files in it are all of one dungeon. Users' own files may lie among them, so it is
//! the files that are swapped, and never the folder.

mod plan;
mod record;
mod staging;
mod swap;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use anyhow::{Context, Result, bail, ensure};
use undercroft::dungeon::Dungeon;
use undercroft::export::{Format, Output};
use undercroft::game::Game;
use undercroft::geom::Seed;

pub use staging::Busy;

use crate::Inputs;
use crate::conflict::{Conflict, Conflicts};
use crate::fingerprint::Fingerprint;
use crate::paths::entry;
use crate::replace::cannot_write;
use plan::Plan;
use record::{RECORD, Record, Written};
use staging::Staging;
use swap::Swap;

/// Where the editors' formats keep their pictures.
const PICTURES: &str = "dungeon-tiles";

/// What to export.
pub struct Request<'a> {
    pub game: &'a Game,
    pub seed: &'a Seed,
    pub formats: &'a [Format],
    /// One floor, in place of all.
    pub floor: Option<u32>,
    pub inputs: Inputs,
    /// Whether the user gives up the files that would be [`Conflicts`].
    pub force: bool,
}

/// What an export did, by paths within its folder.
#[derive(Debug)]
pub struct Exported {
    pub written: Vec<String>,
    pub removed: Vec<String>,
}

/// A folder that has been tried and locked for one export. Dropping it leaves all as it was.
pub struct ExportFolder {
    path: PathBuf,
    record: Record,
    is_record_damaged: bool,
    plan: Plan,
    inputs: Inputs,
    force: bool,
    /// Empty once the export has been abandoned.
    staging: Arc<Mutex<Option<Staging>>>,
}

/// Lets another thread call an export off.
pub struct Abandoner(Weak<Mutex<Option<Staging>>>);

impl Abandoner {
    /// Waits for a swap that has begun, clears up, and calls `exit` before the export can go on.
    pub fn abandon(&self, exit: impl FnOnce()) {
        let Some(staging) = self.0.upgrade() else { return exit() };
        let mut staging = staging.lock().unwrap_or_else(PoisonError::into_inner);
        *staging = None;
        exit();
    }
}

impl ExportFolder {
    /// Tries every path that is known before the dungeon is.
    ///
    /// # Errors
    /// Among others, [`Conflicts`] and [`Busy`].
    pub fn open(path: &Path, request: Request) -> Result<Self> {
        let cannot = || format!("cannot write in {}", path.display());
        let staging = Staging::begin(path).with_context(cannot)?;
        let record = Record::read(path).with_context(cannot)?;
        let (is_record_damaged, record) = (record.is_none(), record.unwrap_or_default());
        let folder = Self {
            path: path.to_owned(),
            plan: Plan::new(&request, &record),
            record,
            is_record_damaged,
            inputs: request.inputs,
            force: request.force,
            staging: Arc::new(Mutex::new(Some(staging))),
        };
        let mut names: BTreeSet<_> = folder.plan.floor_files().into_iter().map(|it| it.0).collect();
        let mut checked = folder.check(&names);
        // A refusal must name all that forcing could cost.
        if checked.as_ref().is_err_and(|it| it.is::<Conflicts>()) && folder.plan.has_pictures() {
            names.extend(folder.pictures());
            checked = folder.check(&names);
        }
        checked?;
        folder.probe_pictures().with_context(|| cannot_write(&path.join(PICTURES)))?;
        Ok(folder)
    }

    /// The floors that [`Self::write`] needs. Where one was asked for, others may be among them:
    /// those that a file which is written again holds now.
    pub fn floors(&self) -> impl ExactSizeIterator<Item = u32> {
        self.plan.floors.iter().copied()
    }

    pub fn abandoner(&self) -> Abandoner {
        Abandoner(Arc::downgrade(&self.staging))
    }

    /// Writes everything aside, and then swaps it in. After an error the folder is as it was.
    pub fn write(self, dungeon: &Dungeon) -> Result<Exported> {
        let outputs = self.plan.outputs(dungeon, &self.inputs.way_to_game(&self.path));
        let names = outputs.iter().map(|output| output.name().to_owned()).collect();
        self.check(&names)?;

        let removed = self.plan.stale(&self.record, &names);
        let mut after = self.record.clone();
        after.dungeon = Some(self.plan.dungeon.clone());
        after.files.retain(|_, _| self.plan.adds);
        let mut floors: BTreeMap<_, _> = self.plan.floor_files().into_iter().collect();
        let mut incoming = Vec::new();
        for output in outputs {
            let name = output.name().to_owned();
            let staged = self.stage(&output).with_context(|| cannot_write(&self.path.join(&name)));
            let ((staged, fingerprint), floors) =
                (staged?, floors.remove(&name).unwrap_or_default());
            after
                .files
                .insert(name.clone(), Written { fingerprints: [fingerprint].into(), floors });
            incoming.push((name, staged));
        }

        // Somebody may have saved an edit in the meantime.
        self.check(&names)?;
        let (folder, before) = (&*self.path, &self.record);
        let swap = Swap { folder, before, after: &after, outgoing: &removed, incoming: &incoming };
        self.with_staging(|staging| swap.run(staging))?;
        Ok(Exported { written: incoming.into_iter().map(|(name, _)| name).collect(), removed })
    }

    fn with_staging<T>(&self, work: impl FnOnce(&mut Staging) -> Result<T>) -> Result<T> {
        let mut staging = self.staging.lock().unwrap_or_else(PoisonError::into_inner);
        work(staging.as_mut().context("the export was called off")?)
    }

    /// Gives where the file waits, and its fingerprint.
    fn stage(&self, output: &Output) -> Result<(PathBuf, String)> {
        let (file, path) = self.with_staging(|staging| {
            let path = staging.free_path();
            Ok((File::create_new(&path)?, path))
        })?;
        let old = entry(&self.path.join(output.name()))?.filter(|old| old.is_file());
        if let Some(old) = old.map(|old| old.permissions()).filter(|old| !old.readonly()) {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old);
        }
        let mut both = Both(file, Fingerprint::default());
        output.write_to(&mut both)?;
        both.0.sync_all()?;
        Ok((path, both.1.finish()))
    }

    fn probe_pictures(&self) -> Result<()> {
        let path = self.path.join(PICTURES);
        if self.plan.has_pictures() && is_inner_folder(&path)? {
            tempfile::tempfile_in(path)?;
        }
        Ok(())
    }

    /// The pictures that are there now, without what Godot notes beside each.
    fn pictures(&self) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(self.path.join(PICTURES)).into_iter().flatten().flatten();
        let files = entries.filter(|entry| !entry.path().is_dir());
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| !name.ends_with(".import")).map(|name| format!("{PICTURES}/{name}"))
    }

    /// Refuses if writing `names`, and removing what is then stale, would lose anything.
    fn check(&self, names: &BTreeSet<String>) -> Result<()> {
        let mut conflicts = Vec::new();
        conflicts
            .extend(self.is_record_damaged.then(|| (self.path.join(RECORD), Conflict::Edited)));
        for name in names.iter().chain(&self.plan.stale(&self.record, names)) {
            let path = self.path.join(name);
            if let Some(what) = self.inputs.at(&path) {
                bail!("{} is {what}; export to another folder", path.display());
            }
            let conflict = self.conflict(name).with_context(|| cannot_write(&path))?;
            conflicts.extend(conflict.map(|conflict| (path, conflict)));
        }
        ensure!(self.force || conflicts.is_empty(), Conflicts(conflicts));
        Ok(())
    }

    fn conflict(&self, name: &str) -> Result<Option<Conflict>> {
        for (end, _) in name.match_indices('/') {
            is_inner_folder(&self.path.join(&name[..end]))?;
        }
        let path = self.path.join(name);
        let Some(found) = entry(&path)? else { return Ok(None) };
        ensure!(!found.is_dir(), "it is a folder; move it away");
        if found.is_symlink() {
            return Ok(Some(Conflict::Link));
        }
        let Some(written) = self.record.files.get(name).filter(|_| found.is_file() && !self.force)
        else {
            return Ok(Some(Conflict::Foreign));
        };
        let mut now = Fingerprint::default();
        io::copy(&mut File::open(path)?, &mut now)?;
        Ok(if written.fingerprints.contains(&now.finish()) {
            found.permissions().readonly().then_some(Conflict::ReadOnly)
        } else {
            Some(Conflict::Edited)
        })
    }
}

/// Whether the folder exists. Anything else in its place is an error: a link could lead anywhere.
fn is_inner_folder(path: &Path) -> Result<bool> {
    let Some(found) = entry(path)? else { return Ok(false) };
    ensure!(found.is_dir(), "{} is a file or a link, not a folder; move it away", path.display());
    Ok(true)
}

/// Takes a file's fingerprint as it is written.
struct Both(File, Fingerprint);

impl Write for Both {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.add(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
