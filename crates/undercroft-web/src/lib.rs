//! Builds the studio into a static folder for any web host.

#![cfg(not(target_arch = "wasm32"))]

mod compile;
mod page;
mod serve;

use std::path::Path;

use anyhow::Result;
use undercroft::game::Game;
use undercroft_disk::{Kind, OutputFile};

pub use compile::compile;
pub use serve::Server;

/// Writes the studio and its page to `out`. With a `game`, the page offers that game alone.
/// `force` gives up a page there that is not as we wrote it.
pub fn build(game: Option<&Game>, profile: &str, out: &Path, force: bool) -> Result<()> {
    let page = OutputFile::claim(&out.join("index.html"), Kind::Page, force)?;
    compile(&["--profile", profile, "--package", "undercroft-studio", "--bins"], out)?;
    page.write(page::index_html(game).as_bytes())
}

/// Writes the page alone, over any other.
pub fn write_page(game: Option<&Game>, path: &Path) -> Result<()> {
    OutputFile::claim(path, Kind::Page, true)?.write(page::index_html(game).as_bytes())
}
