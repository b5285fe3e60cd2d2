//! Unpromised parts of `scene`.

pub use crate::scene::stills::tiles_picture;
