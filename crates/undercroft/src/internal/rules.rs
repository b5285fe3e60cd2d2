//! Tracing triggers, for `run --trace` and the editor.

pub use crate::world::trace::{HeldBack, Standing, Trace, mishaps, trace, why_not};
