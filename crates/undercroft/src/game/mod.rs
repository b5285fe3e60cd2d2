//! Loads a game from its files.
