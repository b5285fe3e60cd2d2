//! Builds the studio into a static folder for any web host.

#![cfg(not(target_arch = "wasm32"))]

mod compile;
mod page;
mod serve;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use undercroft::game::Game;

pub use compile::compile;
pub use serve::Server;

/// Writes the studio and its page to `out`. With a `game`, the page offers that game alone.
pub fn build(game: Option<&Game>, profile: &str, out: &Path) -> Result<()> {
    compile(&["--profile", profile, "--package", "undercroft-studio", "--bins"], out)?;
    write_page(game, &out.join("index.html"))
}

/// Writes the page alone.
pub fn write_page(game: Option<&Game>, path: &Path) -> Result<()> {
    fs::write(path, page::index_html(game))
        .with_context(|| format!("cannot write {}", path.display()))
}
