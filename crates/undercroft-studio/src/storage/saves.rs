//! Where one game's saves and replays are kept.

use std::path::Path;

use anyhow::{Context, Result};
use undercroft::game::Game;
use undercroft::script::Replay;
use undercroft::world::World;
use xxhash_rust::xxh64::xxh64;

use super::Storage;

/// Enough to tell games apart, and short enough for any file system.
const MAX_NAME_CHARS: usize = 40;

#[derive(Clone, Copy)]
pub enum Slot {
    /// Written only when the player asks.
    Manual,
    /// Where they last were: written on every save, on a new floor and on leaving.
    Latest,
}

/// One game's part of the storage.
#[derive(Clone)]
pub struct Saves {
    folder: String,
}

impl Saves {
    /// `origin` keeps apart games with the same title, such as a bundled one and a copy of it.
    pub fn new(game: &Game, origin: Option<&Path>) -> Self {
        let tag =
            |path: &Path| format!("-{:08x}", xxh64(path.as_os_str().as_encoded_bytes(), 0) as u32);
        Self {
            folder: format!(
                "saves/{}{}",
                file_name(game.name()),
                origin.map(tag).unwrap_or_default()
            ),
        }
    }

    fn name(&self, slot: Slot) -> String {
        let stem = match slot {
            Slot::Manual => "manual",
            Slot::Latest => "latest",
        };
        format!("{}/{stem}.save", self.folder)
    }

    pub fn has(&self, storage: &Storage, slot: Slot) -> bool {
        storage.has(&self.name(slot))
    }

    pub fn load(&self, storage: &Storage, slot: Slot) -> Result<World> {
        let name = self.name(slot);
        World::load(&storage.read(&name)?)
            .with_context(|| format!("cannot load {}", storage.describe(&name)))
    }

    pub fn store(&self, storage: &Storage, slots: &[Slot], world: &World) -> Result<()> {
        let bytes = world.save();
        slots.iter().try_for_each(|&slot| storage.write(&self.name(slot), &bytes))
    }

    /// Keeps `replay` beside the earlier ones, and tells where.
    pub fn store_replay(&self, storage: &Storage, replay: &Replay) -> Result<String> {
        let mut names = (1..).map(|number| format!("{}/run-{number}.replay", self.folder));
        let name = names.find(|name| !storage.has(name)).unwrap_or_default();
        storage.write(&name, &replay.to_bytes())?;
        Ok(storage.describe(&name))
    }
}

/// `title` with nothing in it that a path would give a meaning.
fn file_name(title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_CHARS).collect();
    if name.is_empty() { "game".into() } else { name.to_lowercase() }
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn a_title_cannot_lead_out_of_the_folder() {
        assert_eq!(file_name("../../The Gate: II"), "the-gate-ii");
        assert_eq!(file_name("지하 묘지"), "지하-묘지");
        assert_eq!(file_name(".."), "game");
    }
}
