//! A deterministic 2D level and gameplay kit.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod dungeon;
pub mod export;
pub mod game;
pub mod generate;
pub mod geom;
pub mod maps;
pub mod mines;
pub mod prove;
mod rules;
pub mod scene;
pub mod script;
pub mod world;

#[doc(hidden)]
pub mod internal;
