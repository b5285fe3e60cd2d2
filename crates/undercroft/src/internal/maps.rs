//! Unpromised parts of `maps`.
