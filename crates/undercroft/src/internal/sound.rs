//! A game's sounds, for the studio to play.

pub use crate::game::sound::{BUILT_IN_SOUNDS, Recording, recording};
