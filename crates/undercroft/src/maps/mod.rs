//! Reads Tiled and LDtk files into layers, tiles and objects.
//!
//! Invariant: any bytes at all give a [`MapFile`] or a located [`MapError`], in time and memory
//! that the stated limits bound. What a drawing means is left to the game that names it.

mod art;
mod aseprite;
mod files;
pub(crate) mod kind;
mod layering;
mod ldtk;
mod map;
pub(crate) mod pixels;
mod place;
#[cfg(test)]
pub(crate) mod test_files;
#[cfg(test)]
mod tests;
mod tiled;
mod tileset;
mod tree;

pub(crate) use art::{ArtLayer, ArtTile, Stack};
pub(crate) use files::{Files, read};
pub(crate) use kind::{Kind, Kinds};
pub(crate) use layering::Layering;
pub(crate) use map::{
    Editor, IDENTITY, Layer, Level, MapFile, Object, ObjectLayer, Outline, Properties, colour,
    file_name, file_stem, hex_colour, reference, referent, referents, replace_references,
};
pub(crate) use place::{MapError, Place};
pub(crate) use tiled::gid;
pub(crate) use tileset::{Image, TerrainSet, TileInfo, Tileset};
