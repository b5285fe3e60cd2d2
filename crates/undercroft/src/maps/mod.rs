//! Reads Tiled and LDtk files, and works out what their drawings mean.

mod art;
mod map;
mod place;
mod tileset;

pub(crate) use art::{ArtLayer, ArtTile};
pub(crate) use tileset::{Image, Tileset};
