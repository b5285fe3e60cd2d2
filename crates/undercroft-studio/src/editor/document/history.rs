//! What has been done to a game's files, so that it can be undone.
//!
//! Invariant: every change to a file's text is recorded here, reloads included, so each recorded
//! stretch still lies where it says. Only the stretch that changed is kept. A version that cannot
//! be parsed never becomes a file's text, so it is never here.

use super::Address;

/// One stretch of a file, before and after.
#[derive(Debug)]
pub struct Patch {
    pub file: String,
    start: usize,
    old: String,
    new: String,
}

impl Patch {
    /// What turns `old` into `new`, unless they are the same.
    pub fn between(file: &str, old: &str, new: &str) -> Option<Self> {
        fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        }
        let start = shared(old.chars().zip(new.chars()));
        let (old, new) = (&old[start..], &new[start..]);
        let tail = shared(old.chars().rev().zip(new.chars().rev()));
        let [old, new] = [old, new].map(|text| text[..text.len() - tail].to_owned());
        (old != new).then(|| Self { file: file.to_owned(), start, old, new })
    }

    /// Takes the change back in `text`, and becomes the patch that takes that back.
    pub fn reverse(&mut self, text: &mut String) {
        text.replace_range(self.start..self.start + self.new.len(), &self.old);
        std::mem::swap(&mut self.old, &mut self.new);
    }
}

/// What one undo takes back.
#[derive(Debug)]
pub struct Change {
    /// The revision that it began with, which tells it from every other.
    pub id: u64,
    pub label: String,
    /// Where it was made, if by an edit.
    pub at: Option<Address>,
    /// In the order in which they were made.
    pub patches: Vec<Patch>,
}

#[derive(Debug, Default)]
pub struct History {
    pub done: Vec<Change>,
    pub undone: Vec<Change>,
    /// Whether the last change is a drag or a run of typing that may still go on.
    pub is_open: bool,
}

impl History {
    pub fn record(&mut self, change: Change) {
        self.undone.clear();
        let goes_on = |last: &&mut Change| last.label == change.label && last.at == change.at;
        let is_open = std::mem::replace(&mut self.is_open, change.at.is_some());
        match self.done.last_mut().filter(goes_on).filter(|_| is_open) {
            Some(last) => last.patches.extend(change.patches),
            None => self.done.push(change),
        }
    }
}
