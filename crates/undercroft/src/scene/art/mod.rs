//! All the art of one dungeon, in one atlas.
//!
//! Invariant: it is complete when made. Whatever happens in play, the atlas never changes.

mod atlas;
pub(super) mod blob;
pub(super) mod iso;
mod patch;
pub(super) mod sheet;
mod source;
mod sprite;
mod stock;
pub(super) mod theme;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Picture;
use crate::dungeon::Dungeon;
use crate::game::Game;
use crate::game::art::{BUILT_IN_SPRITES, OwnSprite};
use crate::game::names::{Id, SpriteId, ThemeId};
use crate::geom::Rect;
use crate::maps::{ArtTile, Image};
use theme::{Origin, Theme};

pub(super) use source::palette;
pub(super) use sprite::{Frame, Glow, Sprite};
pub(super) use stock::STOCK;

pub(super) struct Art {
    pub atlas: Picture,
    /// By [`SpriteId`].
    sprites: Vec<Sprite>,
    /// Those of the dungeon's floors.
    themes: FxHashMap<ThemeId, Theme>,
    /// The tiles that imported rooms use, by tileset and number.
    imported: FxHashMap<(u16, u32), Rect>,
}

impl Art {
    pub fn new(dungeon: &Dungeon) -> Self {
        let game = dungeon.game();
        let own = &game.content().art.sprites;
        let imported = imported_tiles(game);
        let frames =
            own.iter().filter_map(|(_, sprite)| sprite.as_ref()).flat_map(OwnSprite::frames);
        let sizes = frames.map(Rect::size).chain(imported.iter().map(|(_, tile)| tile.size()));
        let mut atlas = STOCK.atlas.widened(sizes);

        let sprite = |(id, own): (SpriteId, &Option<OwnSprite>)| match own {
            Some(own) => Sprite::own(own, &mut atlas),
            None => STOCK.named(BUILT_IN_SPRITES[id.index()]).clone(),
        };
        let sprites = own.iter().map(sprite).collect();
        let used: BTreeSet<_> = dungeon.models().iter().map(|floor| floor.theme).collect();
        let themes =
            used.into_iter().map(|id| (id, Origin::of(game, id).pack(&mut atlas))).collect();
        let imported = imported.iter().map(|(key, tile)| (*key, atlas.add(tile))).collect();
        Self { atlas: atlas.finish(), sprites, themes, imported }
    }

    pub fn sprite(&self, id: SpriteId) -> &Sprite {
        &self.sprites[id.index()]
    }

    pub fn theme(&self, id: ThemeId) -> &Theme {
        &self.themes[&id]
    }

    pub fn imported(&self, tile: ArtTile) -> Option<Rect> {
        self.imported.get(&(tile.tileset, tile.id)).copied()
    }
}

/// The picture of each tile that the game's map files use. Those that are no PNG are left out.
fn imported_tiles(game: &Game) -> Vec<((u16, u32), Picture)> {
    let imports = &game.content().imports;
    let layers =
        imports.rooms.values().chain(imports.floors.values()).flat_map(|drawing| &drawing.layers);
    let tiles = layers.filter(|layer| layer.visible).flat_map(|layer| &layer.tiles);
    let used: BTreeSet<_> = tiles.map(|(_, tile)| (tile.tileset, tile.id)).collect();
    // They come tileset by tileset, so one decoded picture at a time is enough.
    let mut open: Option<(&Image, _)> = None;
    let cut = |(tileset, id): (u16, u32)| {
        let (image, part) = imports.tilesets.get(usize::from(tileset))?.picture(id)?;
        let kept = open.take().filter(|(last, _)| std::ptr::eq(*last, image));
        let pixels = open.insert(kept.unwrap_or_else(|| (image, image.decode()))).1.as_ref()?;
        let whole = Rect::new(0, 0, pixels.width() as i32, pixels.height() as i32);
        Some(((tileset, id), Picture::cut_from(pixels, part.clipped(whole))))
    };
    used.into_iter().filter_map(cut).collect()
}

#[cfg(test)]
mod tests;
