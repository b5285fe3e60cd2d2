//! Unpromised parts of `maps`.

pub use crate::game::import::Inspection;
