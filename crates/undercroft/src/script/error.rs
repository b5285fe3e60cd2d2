//! Why a script stopped.

/// A line of a script that could not be read or carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", .problem.text())]
pub struct ScriptError {
    pub(super) line: usize,
    pub(super) problem: Problem,
}

impl ScriptError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What went wrong, without the line.
    pub fn message(&self) -> &str {
        self.problem.text()
    }

    /// Whether the line itself is sound, and the game did not go as it says: an expectation
    /// failed, or there was no way to do it.
    pub fn is_failure(&self) -> bool {
        matches!(self.problem, Problem::Failed(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    /// The line makes no sense, names what the game does not have, or set off endless triggers.
    Miswritten(String),
    Failed(String),
}

impl Problem {
    fn text(&self) -> &str {
        let (Self::Miswritten(text) | Self::Failed(text)) = self;
        text
    }
}
