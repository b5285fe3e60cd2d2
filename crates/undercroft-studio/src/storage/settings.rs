//! The player's preferences.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;

const NAME: &str = "settings.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to 1.
    pub effects_volume: f32,
    /// Of music and ambience, from 0 to 1.
    pub music_volume: f32,
    pub show_keys: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { effects_volume: 0.8, music_volume: 0.6, show_keys: true }
    }
}

impl Settings {
    /// What was last stored. Damaged preferences are not worth keeping anyone from playing.
    pub fn load(storage: &Storage) -> Self {
        let stored = storage.read(NAME).ok();
        stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn store(&self, storage: &Storage) -> Result<()> {
        storage.write(NAME, &serde_json::to_vec_pretty(self)?)
    }
}
