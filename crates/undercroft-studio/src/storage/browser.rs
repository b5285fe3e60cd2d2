//! Storage in the browser's local storage, which holds only text.

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};

/// Where settings and saves are kept. A browser may refuse a page any storage.
pub struct Storage(Option<web_sys::Storage>);

impl Storage {
    /// The local storage of the page's site.
    pub fn of_user() -> Self {
        Self(web_sys::window().and_then(|window| window.local_storage().ok().flatten()))
    }

    fn text(&self, name: &str) -> Option<String> {
        self.0.as_ref()?.get_item(&key(name)).ok().flatten()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        let text = self.text(name).with_context(|| format!("{} is gone", self.describe(name)))?;
        BASE64_STANDARD.decode(text).with_context(|| format!("{} is damaged", self.describe(name)))
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let storage =
            self.0.as_ref().context("the browser does not let this page store anything")?;
        let written = storage.set_item(&key(name), &BASE64_STANDARD.encode(bytes));
        written.map_err(|_| anyhow!("the browser's storage for this site is full"))
    }

    /// How messages refer to `name`.
    pub(crate) fn describe(&self, name: &str) -> String {
        format!("{name} in the browser's storage")
    }
}

fn key(name: &str) -> String {
    format!("undercroft/{name}")
}
