//! Finding and decoding users' files.

pub use crate::game::folder::locate;
pub use crate::game::source::{NotText, decode_text};
