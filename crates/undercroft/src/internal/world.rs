//! Unpromised parts of `world`.
