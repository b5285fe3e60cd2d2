//! Unpromised parts of `generate`.
