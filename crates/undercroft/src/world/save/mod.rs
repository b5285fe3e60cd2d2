//! Saves, and the hash of a world's state.
//!
//! Invariant: the hash is XXH64 over the very JSON that a save holds of the state, so nothing can
//! be saved and not hashed. That JSON has names rather than ids, whole numbers only, and leaves out
//! every default, so a field added later changes no old hash.

mod level;
mod state;
mod unit;

use std::io;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::World;
use super::archive::{Archive, ArchiveError, Sources};
use crate::dungeon::Dungeon;
use crate::geom::{Fixed, Pos, Seed, Vec2};
use state::SavedState;

const SAVE: Archive = Archive { kind: "save", version: 1 };

#[derive(Serialize, Deserialize)]
struct Save {
    game: Sources,
    seed: Seed,
    /// The game and the seed give the floors again. This shows that they are the same ones.
    floors: u64,
    state: SavedState,
}

impl World {
    /// A number that two worlds share only if they are in the same state, on any platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = io::BufWriter::new(Hasher(Xxh64::new(0)));
        serde_json::to_writer(&mut hasher, &SavedState::of(self)).expect("hashing cannot fail");
        let (Hasher(mut hasher), rest) = hasher.into_parts();
        hasher.update(&rest.expect("hashing cannot panic"));
        hasher.digest()
    }

    /// The whole world as bytes, the game's own files included.
    pub fn save(&self) -> Vec<u8> {
        let dungeon = self.dungeon();
        SAVE.seal(&Save {
            game: Sources::of(dungeon.game()),
            seed: dungeon.seed().clone(),
            floors: fingerprint(dungeon),
            state: SavedState::of(self),
        })
    }

    /// The world that [`World::save`] gave `bytes` for. It goes on exactly as that one would have.
    ///
    /// # Errors
    /// If the bytes are cut short, damaged, not a save, or from a later release.
    pub fn load(bytes: &[u8]) -> Result<Self, ArchiveError> {
        let save: Save = SAVE.open(bytes)?;
        let game = save.game.load().map_err(|cause| SAVE.damaged(cause))?;
        let dungeon =
            crate::generate::dungeon(&game, save.seed).map_err(|error| SAVE.damaged(error))?;
        if fingerprint(&dungeon) != save.floors {
            return Err(
                SAVE.damaged("its game and seed do not give the floors that it was made on")
            );
        }
        save.state.restore(&dungeon).map_err(|cause| SAVE.damaged(cause))
    }
}

struct Hasher(Xxh64);

impl io::Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn fingerprint(dungeon: &Dungeon) -> u64 {
    let mut hasher = Xxh64::new(0);
    for floor in dungeon.models() {
        let terrain: Vec<u8> = floor.terrain.cells().iter().map(|&terrain| terrain as u8).collect();
        hasher.update(&terrain);
        let rooms = floor.rooms.iter().map(|room| room.bounds.origin());
        let doors = floor.doors.iter().map(|door| door.tiles.origin());
        for Pos { x, y } in rooms.chain(doors).chain(floor.things.iter().map(|thing| thing.pos)) {
            hasher.update([x.to_le_bytes(), y.to_le_bytes()].as_flattened());
        }
    }
    hasher.digest()
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A vector in 65,536ths of a tile.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Steps([i32; 2]);

impl From<Vec2> for Steps {
    fn from(vector: Vec2) -> Self {
        Self([vector.x.0, vector.y.0])
    }
}

impl Steps {
    /// The vector, if neither part is beyond `tiles` either way.
    fn within(self, tiles: i32) -> Result<Vec2, String> {
        let most = Fixed::from_int(tiles).0;
        let fits = self.0.iter().all(|part| (-most..=most).contains(part));
        ensure(fits, "a vector is too long").map(|()| self.0.map(Fixed).into())
    }
}

pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

/// Declares a struct of a save. Its fields are left out while they have their default values.
macro_rules! saved_struct {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(in crate::world) struct $name {
            $(
                $(#[$field_meta])*
                #[serde(skip_serializing_if = "crate::world::save::is_default")]
                $field: $type,
            )*
        }
    };
}
pub(super) use saved_struct;
