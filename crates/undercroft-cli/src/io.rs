//! Input files and the terminal. A closed pipe or a full disk is an error here, never a panic.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use undercroft::internal::files::decode_text;

/// The largest script, board, save or replay that is read.
const MAX_INPUT_BYTES: u64 = 512 << 20;
pub const CANNOT_PRINT: &str = "cannot write to standard output";

/// Prints a line of results, and gives a `Result`.
macro_rules! out {
    ($($format:tt)*) => { $crate::io::print_bytes($crate::io::line(format!($($format)*)).as_bytes()) };
}

/// Prints a line to standard error. If that fails there is nowhere left to say so.
macro_rules! note {
    ($($format:tt)*) => {{
        use std::io::Write as _;
        let _ = std::io::stderr().write_all($crate::io::line(format!($($format)*)).as_bytes());
    }};
}

pub(crate) use {note, out};

/// `text` as a line. Users' names are in it, so whatever would steer a terminal is not.
pub fn line(text: String) -> String {
    text.replace(|c| c < ' ' && c != '\n' && c != '\t', "\u{fffd}") + "\n"
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes).and_then(|()| output.flush()).context(CANNOT_PRINT)
}

/// The bytes of the file at `path`, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let check = |length| {
            ensure!(
                length <= MAX_INPUT_BYTES,
                "it is over the limit of {} MiB",
                MAX_INPUT_BYTES >> 20
            );
            Ok(())
        };
        let input: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            check(path.metadata()?.len())?;
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        input.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
        check(bytes.len() as u64).map(|()| bytes)
    };
    read().with_context(|| format!("cannot read {}", name_of(path)))
}

pub fn read_text(path: &Path) -> Result<String> {
    decode_text(&read_bytes(path)?).with_context(|| format!("cannot read {}", name_of(path)))
}

/// What messages call the input at `path`.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// "1 floor" or "3 floors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
