//! How a game looks: its themes, its view and its own sheets.

pub(crate) const BUILT_IN_THEMES: &[&str] = &["crypt", "moss", "ember", "manor", "meadow"];
