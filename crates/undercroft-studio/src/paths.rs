//! Paths as people give them: typed, or picked in the system's file dialog.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Nobody sees a dialog and closes it as fast as this.
const QUICKEST_ANSWER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("No file dialog opened on this desktop. Type or paste the path instead.")]
pub struct NoDialog;

/// A path as it was typed or pasted: perhaps in quotes, perhaps from `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    // File managers put quotes round a path that they copy.
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = PathBuf::from(['"', '\''].into_iter().find_map(unquoted).unwrap_or(text));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

/// Puts what is picked in `dialog` into `typed`.
///
/// `rfd` gives the same answer for "cancelled" and "there is none", so the time tells them apart.
pub fn browse(
    typed: &mut String,
    dialog: impl FnOnce() -> Option<PathBuf>,
) -> Result<(), NoDialog> {
    let began = Instant::now();
    match dialog() {
        Some(picked) => *typed = picked.display().to_string(),
        None if began.elapsed() < QUICKEST_ANSWER => return Err(NoDialog),
        None => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_go_and_a_tilde_is_the_home_folder() {
        let home = std::env::home_dir().unwrap();
        assert_eq!(typed_path(" '~/my game' "), home.join("my game"));
        assert_eq!(typed_path("\"a/~\""), PathBuf::from("a/~"));
        assert_eq!(typed_path("the kids'"), PathBuf::from("the kids'"));
    }

    #[test]
    fn a_dialog_that_never_showed_is_told_from_one_that_was_cancelled() {
        let mut typed = "old".to_owned();
        assert_eq!(browse(&mut typed, || None), Err(NoDialog));
        let cancelled = || {
            std::thread::sleep(QUICKEST_ANSWER);
            None
        };
        assert_eq!((browse(&mut typed, cancelled), &*typed), (Ok(()), "old"));
        assert_eq!((browse(&mut typed, || Some("new".into())), &*typed), (Ok(()), "new"));
    }
}
