//! Unpromised parts of `script`.
