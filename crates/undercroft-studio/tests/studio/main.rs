//! The studio, used through its controls.

mod battle;
mod editor;
mod harness;
mod hero;
mod launcher;
mod minefield;
mod saves;
mod story;
mod window;
