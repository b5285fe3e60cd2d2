//! The one set of rules that the world and the prover share.
