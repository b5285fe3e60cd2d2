//! The running game.
