//! What the command line, the studio and the benchmarks need beyond the public API.
//!
//! Nothing here is promised: any release may change it.

pub mod editing;
pub mod files;
pub mod fuzzing;
pub mod generate;
pub mod maps;
pub mod mines;
pub mod prove;
pub mod rules;
pub mod scene;
pub mod script;
pub mod sound;
pub mod world;
