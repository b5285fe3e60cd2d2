//! A game's files while they are being edited. Nothing here knows of widgets.
//!
//! Invariant: the text is the truth. An edit splices it, so whatever was not edited stays byte for
//! byte, and any edits followed by as many undos restore every file.

mod address;
mod draft;
mod file;
mod history;
mod json;
mod layout;
mod recovery;
mod splice;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use undercroft::game::{Folder, Source};
use undercroft::internal::editing::parts;
use undercroft::internal::files::locate;

pub use address::{Address, Step};
pub use draft::{Draft, Edit, Refusal};
pub use layout::entries_of;
pub use recovery::{Recovered, Recovery};

use crate::storage::write_atomically;
use file::{Saved, TextFile};
use history::{Change, History, Patch};

pub struct Document {
    draft: Arc<Draft>,
    history: History,
    /// What is now on disk for each file that changed there under unsaved edits.
    conflicts: BTreeMap<String, Saved>,
    revision: u64,
}

impl Document {
    /// Opens a JSON file or a folder that holds `game.json`. The game may be broken.
    pub fn open(path: &Path) -> Result<Self> {
        let (folder, main) = locate(&std::path::absolute(path)?);
        let bytes = Folder::new(&folder).read(&main);
        let bytes =
            bytes.with_context(|| format!("cannot read {}", folder.join(&main).display()))?;
        let files = BTreeMap::from([(main.clone(), TextFile::new(&bytes))]);
        let draft = Arc::new(Draft { folder, order: vec![main], files });
        let (history, conflicts) = Default::default();
        let mut document = Self { draft, history, conflicts, revision: 0 };
        document.follow_includes();
        Ok(document)
    }

    pub fn draft(&self) -> &Arc<Draft> {
        &self.draft
    }

    /// Goes up whenever a text changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.draft.edited().next().is_some()
    }

    /// Makes all of `edits` or none, as one step of the history. Until [`Self::end_gesture`], more
    /// edits with the same label and place join that step.
    pub fn apply(&mut self, label: &str, edits: &[Edit]) -> Result<(), Refusal> {
        let mut draft = Draft::clone(&self.draft);
        let touched = draft.apply(edits)?;
        let patch = |path: &String| {
            Patch::between(path, &self.draft.files[path].text, &draft.files[path].text)
        };
        let patches = touched.iter().filter_map(patch).collect();
        self.draft = Arc::new(draft);
        self.record(label, edits.first().map(Edit::address), patches);
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.history.is_open = false;
    }

    fn record(&mut self, label: &str, at: Option<Address>, patches: Vec<Patch>) {
        if !patches.is_empty() {
            self.history.record(Change { id: self.revision, label: label.to_owned(), at, patches });
            self.revision += 1;
        }
    }

    fn file_mut(&mut self, path: &str) -> &mut TextFile {
        let files = &mut Arc::make_mut(&mut self.draft).files;
        files.entry(path.to_owned()).or_insert_with(|| TextFile::new(&[]))
    }

    /// Replaces whole texts, as one step of the history.
    fn replace_texts(&mut self, label: &str, texts: Vec<(String, Arc<str>)>) {
        let mut patches = Vec::new();
        for (path, text) in texts {
            let file = self.file_mut(&path);
            patches.extend(Patch::between(&path, &file.text, &text));
            file.set_text(&text);
        }
        self.record(label, None, patches);
        self.follow_includes();
    }

    /// What [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.done.last().map(|change| change.label.as_str())
    }

    /// Identifies the step that [`Self::undo`] would take back.
    pub fn last_step(&self) -> Option<u64> {
        self.history.done.last().map(|change| change.id)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.undone.last().map(|change| change.label.as_str())
    }

    pub fn undo(&mut self) {
        let change = self.history.done.pop().map(|change| self.reverse(change));
        self.history.undone.extend(change);
    }

    pub fn redo(&mut self) {
        let change = self.history.undone.pop().map(|change| self.reverse(change));
        self.history.done.extend(change);
    }

    fn reverse(&mut self, mut change: Change) -> Change {
        let mut texts = BTreeMap::new();
        change.patches.reverse();
        for patch in &mut change.patches {
            let now = || self.draft.files[&patch.file].text.to_string();
            patch.reverse(texts.entry(patch.file.clone()).or_insert_with(now));
        }
        for (path, text) in texts {
            self.file_mut(&path).set_text(&text);
        }
        self.end_gesture();
        self.revision += 1;
        if change.at.is_none() {
            self.follow_includes();
        }
        change
    }

    /// Finds the files that the main file includes now.
    fn follow_includes(&mut self) {
        let Some(found) = parts(&*self.draft, &self.draft.order[0]) else { return };
        let draft = Arc::make_mut(&mut self.draft);
        draft.order = found.iter().map(|(path, _)| path.clone()).collect();
        for (path, bytes) in found {
            draft.files.entry(path).or_insert_with(|| TextFile::new(&bytes));
        }
    }

    /// Takes in what other programs have written. A file with unsaved edits keeps them, and
    /// becomes a conflict.
    pub fn reload(&mut self) {
        let (disk, draft) = (Folder::new(&self.draft.folder), self.draft.clone());
        let mut texts = Vec::new();
        self.conflicts.clear();
        for (path, file) in &draft.files {
            // A file that has gone keeps its text. The loader reports it if it is still needed.
            let changed = disk.read(path).ok().filter(|bytes| **bytes != *file.saved.bytes);
            let Some(theirs) = changed.as_deref().map(Saved::new) else { continue };
            if !file.is_edited() {
                texts.push((path.clone(), theirs.text.clone()));
            } else if ![&file.text, &file.saved.text].contains(&&theirs.text) {
                self.conflicts.insert(path.clone(), theirs);
                continue;
            }
            self.file_mut(path).saved = theirs;
        }
        self.replace_texts("Reload from disk", texts);
    }

    /// A file that changed on disk under unsaved edits.
    pub fn conflict(&self) -> Option<&str> {
        self.conflicts.keys().next().map(String::as_str)
    }

    /// Settles [`Self::conflict`]. Either way the other version is one undo away.
    pub fn settle_conflict(&mut self, keep_mine: bool) {
        let Some((path, theirs)) = self.conflicts.pop_first() else { return };
        let file = self.file_mut(&path);
        let (mine, text) = (file.text.clone(), theirs.text.clone());
        file.saved = theirs;
        self.replace_texts("Take the version on disk", vec![(path.clone(), text)]);
        if keep_mine {
            self.replace_texts("Keep my version", vec![(path, mine)]);
        }
    }

    /// Writes each edited file, whole or not at all. Gives false, having written nothing, if there
    /// is a conflict to settle first.
    pub fn save(&mut self) -> Result<bool> {
        self.reload();
        if self.conflict().is_some() {
            return Ok(false);
        }
        self.end_gesture();
        let draft = self.draft.clone();
        for (path, file) in draft.edited() {
            let (target, bytes) = (draft.folder.join(path), file.bytes());
            // Through a link, so that the link stays one.
            write_atomically(&target.canonicalize().unwrap_or(target), &bytes)?;
            self.file_mut(path).saved = Saved::new(&bytes);
        }
        Ok(true)
    }
}
