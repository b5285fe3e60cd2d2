//! Tracing triggers, for `run --trace` and the editor.

pub use crate::world::trace::{HeldBack, Standing, Trace, trace, why_not};
