//! Users' own art: layers of tiles, apart from the terrain that they show.
//!
//! Invariant: a layer holds at most one tile a cell, in reading order. Rules never read art.

use std::sync::Arc;

use crate::geom::{Orientation, Pos, Size};

/// One layer of a room or floor.
#[derive(Clone, Debug, PartialEq)]
pub struct ArtLayer {
    pub name: Arc<str>,
    /// The pixels of one cell of the map that the layer was drawn in.
    pub cell: Size,
    /// How far every tile is shifted, in those pixels.
    pub offset: Pos,
    /// 255 is opaque.
    pub opacity: u8,
    /// Red, green and blue to multiply by.
    pub tint: [u8; 3],
    pub visible: bool,
    pub tiles: Vec<(Pos, ArtTile)>,
}

/// A tile of a tileset. It is drawn with its bottom left corner on its cell's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ArtTile {
    /// An index into the tilesets of the map or, once imported, of the game.
    pub tileset: u16,
    pub id: u32,
    pub orientation: Orientation,
}

impl ArtLayer {
    /// An empty, plainly visible layer.
    pub fn new(name: &str, cell: Size) -> Self {
        Self {
            name: name.into(),
            cell,
            offset: Pos::default(),
            opacity: u8::MAX,
            tint: [u8::MAX; 3],
            visible: true,
            tiles: Vec::new(),
        }
    }

    /// A layer that looks like this one and has no tiles.
    pub fn blank(&self) -> Self {
        Self { name: self.name.clone(), tiles: Vec::new(), ..*self }
    }

    pub fn tile_at(&self, pos: Pos) -> Option<ArtTile> {
        let index = self.tiles.binary_search_by_key(&pos, |&(at, _)| at).ok()?;
        Some(self.tiles[index].1)
    }
}
