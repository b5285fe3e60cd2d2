//! Finding and decoding users' files.

pub use crate::game::folder::{OutsideProject, locate};
pub use crate::game::source::{NotText, decode_text};
pub use crate::game::starter::{CannotCopy, new_game_files};
pub use crate::world::archive::read_input;
