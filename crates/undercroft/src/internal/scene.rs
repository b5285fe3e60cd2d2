//! Unpromised parts of `scene`.
