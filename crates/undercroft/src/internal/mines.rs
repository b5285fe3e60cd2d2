//! Unpromised parts of `mines`.
