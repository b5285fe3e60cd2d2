//! Unpromised parts of `prove`.
