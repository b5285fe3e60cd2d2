//! A game that can be launched.

use std::path::PathBuf;

use undercroft::game::Game;

use crate::storage::Saves;

/// A game, and where it came from.
#[derive(Clone)]
pub struct Title {
    game: Game,
    /// Its main file, or the page that it is baked into. A bundled game has none.
    origin: Option<PathBuf>,
}

impl Title {
    pub fn new(game: Game, origin: Option<PathBuf>) -> Self {
        Self { game, origin }
    }

    /// Loads a file, a folder or a bundled game, as [`Game::open`] does.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: &std::path::Path) -> Result<Self, undercroft::game::LoadError> {
        let (folder, main) = undercroft::internal::files::locate(path);
        Ok(Self::new(Game::open(path)?, folder.join(main).canonicalize().ok()))
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn origin(&self) -> Option<&PathBuf> {
        self.origin.as_ref()
    }

    pub(crate) fn saves(&self) -> Saves {
        Saves::new(&self.game, self.origin.as_deref())
    }
}
