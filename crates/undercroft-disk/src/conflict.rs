//! Files that are in the way, and that only the user may give up.

use std::fmt;
use std::path::PathBuf;

/// Why a file is not ours to replace or remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conflict {
    Edited,
    Foreign,
    Link,
    /// It is not of the kind that the words name.
    OtherKind(&'static str),
    ReadOnly,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edited => f.write_str("has been changed since it was written"),
            Self::Foreign => f.write_str("is not on record as written by Undercroft"),
            Self::Link => f.write_str("is a link"),
            Self::OtherKind(noun) => write!(f, "is not a {noun} as Undercroft writes them"),
            Self::ReadOnly => f.write_str("is read-only"),
        }
    }
}

/// The files that a write would have destroyed, a line to each. Nothing was written.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Conflicts(pub(crate) Vec<(PathBuf, Conflict)>);

impl fmt::Display for Conflicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.0.iter().map(|(path, conflict)| format!("{} {conflict}", path.display()));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
