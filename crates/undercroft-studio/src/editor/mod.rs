//! The editor.

use std::path::Path;

use anyhow::{Result, bail};
use eframe::egui::Ui;
use undercroft::geom::Seed;

use crate::app::{Leave, Services};

pub struct Editor;

impl Editor {
    pub fn open(_game: &Path, _seed: Seed, _services: &mut Services) -> Result<Self> {
        bail!("this build has no editor")
    }

    pub fn new_game(_services: &mut Services) -> Result<Option<Self>> {
        bail!("this build has no editor")
    }

    pub fn ui(&mut self, _ui: &mut Ui, _services: &mut Services) -> Option<Leave> {
        Some(Leave)
    }
}
