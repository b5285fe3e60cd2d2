//! Sweeps, and proofs as pictures and pages.

pub use crate::export::report::{proof_picture, proof_report, sweep_report};
pub use crate::prove::sweep::{Outcome, Sample, Sweep, Tally};
