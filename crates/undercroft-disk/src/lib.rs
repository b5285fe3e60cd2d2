//! How the `undercroft` command and the studio write files.
//!
//! Invariant: unless the user insists, a file is replaced or removed only if we wrote it and it has
//! not changed since. What the command at hand reads is never replaced.
//!
//! | To write | Use | Which knows its own work by |
//! |---|---|---|
//! | A dungeon's files | [`ExportFolder`] | A record in the folder |
//! | A report, a route, a picture, a save or a replay | [`OutputFile`] | A checksum in the file |
//! | A file that is ours by its place, or that the user is editing | [`write_atomically`], [`stage`] | |

mod conflict;
mod file;
mod fingerprint;
mod folder;
mod inputs;
mod kind;
mod paths;
mod replace;

pub use conflict::Conflicts;
pub use file::OutputFile;
pub use folder::{Abandoner, Busy, ExportFolder, Exported, Request};
pub use inputs::Inputs;
pub use kind::Kind;
pub use replace::{stage, write_atomically};
