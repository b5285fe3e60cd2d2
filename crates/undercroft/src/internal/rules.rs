//! Unpromised parts of `rules`.
