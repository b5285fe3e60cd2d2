//! Lays tiles out as LDtk can show them.
//!
//! LDtk takes one sheet a layer, and tiles that fill one cell and are at most mirrored. Any other
//! tile is drawn as it should look, cut into cells, and kept in an extra sheet.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};

use crate::export::tilemap::Tilemap;
use crate::export::tilemap::sheets::{self, Cutter};
use crate::geom::{Orientation, Pos, Rect, Size};
use crate::maps::{ArtLayer, ArtTile, Tileset};

const COLUMNS: u32 = 16;

/// A layer with tiles from one sheet. They may stack, and later ones lie on top.
pub struct Sheeted {
    pub look: ArtLayer,
    /// An index into [`Sheets::finish`].
    pub sheet: usize,
    pub tiles: Vec<(Pos, u32, Orientation)>,
}

/// The sheets of a whole project.
pub struct Sheets {
    cell: Size,
    /// `None` stands for the extra sheet.
    listed: Vec<Option<Tileset>>,
    cutter: Cutter,
    pieces: Vec<RgbaImage>,
    piece_ids: BTreeMap<Vec<u8>, u32>,
}

impl Sheets {
    pub fn new(cell: Size) -> Self {
        Self {
            cell,
            listed: Vec::new(),
            cutter: Cutter::default(),
            pieces: Vec::new(),
            piece_ids: BTreeMap::new(),
        }
    }

    pub fn split(&mut self, map: &Tilemap, layer: &ArtLayer) -> Vec<Sheeted> {
        let mut by_tileset: BTreeMap<Option<u16>, Vec<_>> = BTreeMap::new();
        let mut baked: BTreeMap<ArtTile, Vec<(Pos, u32)>> = BTreeMap::new();
        for &(at, tile) in &layer.tiles {
            let tileset = map.tileset(tile);
            if !tile.orientation.transpose && layer.tint == [u8::MAX; 3] && self.can_show(tileset) {
                by_tileset.entry(Some(tile.tileset)).or_default().push((
                    at,
                    tile.id,
                    tile.orientation,
                ));
                continue;
            }
            let pieces = baked.entry(tile).or_insert_with(|| self.bake(tileset, tile, layer.tint));
            let placed = pieces.iter().map(|&(step, id)| (at + step, id, Orientation::default()));
            by_tileset
                .entry(None)
                .or_default()
                .extend(placed.filter(|tile| map.size.contains(tile.0)));
        }
        // Baked tiles go on top, since they are the ones that may hang over their neighbours.
        let extra = by_tileset.remove_entry(&None).filter(|(_, tiles)| !tiles.is_empty());
        let sheeted = by_tileset.into_iter().chain(extra).map(|(tileset, tiles)| {
            let sheet = self.index_of(tileset.map(|index| &map.tilesets[usize::from(index)]));
            Sheeted { look: layer.blank(), sheet, tiles }
        });
        sheeted.collect()
    }

    fn can_show(&self, tileset: &Tileset) -> bool {
        let is_plain = tileset.sheet.as_ref().is_some_and(|sheet| sheet.transparent.is_none());
        is_plain && tileset.tile_size == self.cell && tileset.offset == Pos::default()
    }

    fn index_of(&mut self, tileset: Option<&Tileset>) -> usize {
        self.listed.iter().position(|listed| listed.as_ref() == tileset).unwrap_or_else(|| {
            self.listed.push(tileset.cloned());
            self.listed.len() - 1
        })
    }

    /// The pieces of the extra sheet that show `tile`, each with its step from the tile's cell.
    fn bake(&mut self, tileset: &Tileset, tile: ArtTile, tint: [u8; 3]) -> Vec<(Pos, u32)> {
        let Some(drawn) = self.cutter.tile(tileset, tile.id) else { return Vec::new() };
        let (size, pixels) = (
            Size::new(drawn.width() as i32, drawn.height() as i32),
            tileset.pixels(tile, self.cell),
        );
        let mut turned = RgbaImage::new(pixels.width as u32, pixels.height as u32);
        for (x, y, &(mut pixel)) in drawn.enumerate_pixels() {
            pixel
                .0
                .iter_mut()
                .zip(tint)
                .for_each(|(own, by)| *own = (u32::from(*own) * u32::from(by) / 255) as u8);
            let to = tile.orientation.tile(Pos::new(x as i32, y as i32), size);
            turned.put_pixel(to.x as u32, to.y as u32, pixel);
        }
        let side = self.cell.width;
        let cell_of = |x: i32, y: i32| Pos::new(x.div_euclid(side), y.div_euclid(side));
        let cells = Rect::bounding([
            cell_of(pixels.x, pixels.y),
            cell_of(pixels.right() - 1, pixels.bottom() - 1),
        ]);
        let piece = |step: Pos| {
            let mut piece = RgbaImage::new(side as u32, side as u32);
            imageops::replace(
                &mut piece,
                &turned,
                (pixels.x - step.x * side).into(),
                (pixels.y - step.y * side).into(),
            );
            piece.pixels().any(|pixel| pixel[3] > 0).then(|| (step, self.keep(piece)))
        };
        cells.tiles().filter_map(piece).collect()
    }

    fn keep(&mut self, piece: RgbaImage) -> u32 {
        *self.piece_ids.entry(piece.to_vec()).or_insert_with(|| {
            self.pieces.push(piece);
            self.pieces.len() as u32 - 1
        })
    }

    pub fn finish(self) -> Vec<Tileset> {
        let (side, count) = (self.cell.width as u32, self.pieces.len() as u32);
        let extra = || {
            let mut pixels =
                RgbaImage::new(count.min(COLUMNS) * side, count.div_ceil(COLUMNS) * side);
            for (piece, id) in self.pieces.iter().zip(0..) {
                imageops::replace(
                    &mut pixels,
                    piece,
                    (id % COLUMNS * side).into(),
                    (id / COLUMNS * side).into(),
                );
            }
            sheets::sheet("baked", &pixels, self.cell)
        };
        self.listed.into_iter().map(|listed| listed.unwrap_or_else(extra)).collect()
    }
}
