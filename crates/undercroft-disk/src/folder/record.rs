//! What we wrote in an export folder, kept in a hidden file there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::paths::entry;

pub const RECORD: &str = ".undercroft-export.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// The fingerprint of the game and the seed. There is none while files are being swapped.
    pub dungeon: Option<String>,
    /// By path within the folder.
    pub files: BTreeMap<String, Written>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Written {
    /// One, or during a swap both the old and the new.
    pub fingerprints: BTreeSet<String>,
    /// The floors that it holds. A tileset's picture holds none.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub floors: BTreeSet<u32>,
}

impl Record {
    /// The record of `folder`, less the files that have gone. `None` if it is damaged.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(RECORD);
        let bytes = match entry(&path)? {
            None => return Ok(Some(Self::default())),
            Some(found) if found.is_file() => fs::read(path)?,
            Some(_) => return Ok(None),
        };
        let record = serde_json::from_slice::<Self>(&bytes).ok();
        let record = record.filter(|record| record.files.keys().all(|name| stays_inside(name)));
        Ok(record.map(|mut record| {
            record.files.retain(|name, _| !matches!(entry(&folder.join(name)), Ok(None)));
            record
        }))
    }

    /// What is true at every moment of the swap from `self` to `next`.
    pub fn on_the_way_to(&self, next: &Self) -> Self {
        let mut files = self.files.clone();
        for (name, new) in &next.files {
            let either = files.entry(name.clone()).or_default();
            either.fingerprints.extend(new.fingerprints.iter().cloned());
            either.floors.extend(&new.floors);
        }
        Self { dungeon: None, files }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = serde_json::to_string_pretty(self).expect("a record has only text for keys");
        (text + "\n").into_bytes()
    }
}

/// A record may come with a stranger's folder, and what it names may be removed.
fn stays_inside(name: &str) -> bool {
    !name.contains(['\\', ':', '\0'])
        && name.split('/').all(|part| !["", ".", ".."].contains(&part))
}
