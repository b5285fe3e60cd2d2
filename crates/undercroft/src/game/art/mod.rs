//! How a game looks: its view, and its own sprites and themes.
//!
//! Invariant: every picture has been decoded and every frame lies inside its picture, so drawing
//! cannot fail. Nothing here bears on rules or hashes.

mod built_in;
mod colour;

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, ImageReader, RgbaImage};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::names::{Id, SpriteId, ThemeId};
use super::value::{At, Declared, Extent, Int, List, Number, PerName, Short};
use super::{Game, Loader};
use crate::geom::{Rect, Size};

pub(crate) use built_in::{BUILT_IN_SPRITES, BUILT_IN_THEMES};
pub(crate) use colour::Colour;

/// The pixels of a theme's sheet: 16 tiles by 10.
pub(crate) const SHEET_SIZE: Size = Size::new(256, 160);
const MAX_PICTURE_SIDE: u32 = 4096;
/// For all of a game's pictures as decoded, and again for all its frames.
const MAX_PIXELS: usize = 1 << 25;
const MAX_FRAME_SIDE: i32 = 2048;

/// Where a game is seen from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    /// From above, with square tiles.
    #[default]
    TopDown,
    /// From the south-east, with tiles twice as wide as they are high.
    Isometric,
}

impl Game {
    /// Where the game is seen from.
    pub fn view(&self) -> View {
        self.content().art.view
    }
}

/// A sprite cut from a PNG. It faces right, and stands on the middle of its bottom edge.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Sprite")]
pub(crate) struct SpriteFile {
    /// The PNG's path.
    file: At<String>,
    /// The pixels of one frame. Frames count from 0 in reading order. Without this there is one.
    size: Option<At<Extent<1, MAX_FRAME_SIDE>>>,
    /// How many of its pixels span a tile: 16 unless given.
    pixels_per_tile: Option<Int<4, 512>>,
    /// The frames that it shows at rest: the first, unless given.
    #[serde(default)]
    idle: List<At<FrameNumber>>,
    /// The frames of walking. Without them it hops.
    #[serde(default)]
    walk: List<At<FrameNumber>>,
    /// The frames of an attack, or of a sprung trap. Without them it lunges.
    #[serde(default)]
    attack: List<At<FrameNumber>>,
    /// The frames of dying. Without them it falls over.
    #[serde(default)]
    death: List<At<FrameNumber>>,
    /// Whether it lies on the ground, under whatever stands there.
    #[serde(default)]
    flat: bool,
    /// How far it sheds light.
    glow: Option<Number<0, 8>>,
    /// The colour of that light: orange, unless given.
    glow_colour: Option<Colour>,
}

type FrameNumber = Int<0, 1_000_000>;

/// A look for floors, made from a built-in one.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Theme")]
pub(crate) struct ThemeFile {
    /// The built-in theme that it starts from: the one of its own name, or else `crypt`.
    like: Option<At<ThemeId>>,
    /// A PNG of 256x160 pixels that replaces the tiles, laid out as the exported sheets are.
    file: Option<At<String>>,
    /// How bright it is away from lamps, from 0 to 1.
    light: Option<Number<0, 1>>,
}

/// A game's own art.
#[derive(Debug)]
pub(crate) struct Art {
    pub view: View,
    pub sprites: PerName<SpriteId, Option<OwnSprite>>,
    pub themes: PerName<ThemeId, Option<OwnTheme>>,
}

#[derive(Debug)]
pub(crate) struct OwnSprite {
    pub picture: Arc<RgbaImage>,
    pub pixels_per_tile: i32,
    /// Never empty.
    pub idle: Vec<Rect>,
    pub walk: Vec<Rect>,
    pub attack: Vec<Rect>,
    pub death: Vec<Rect>,
    pub flat: bool,
    pub glow: Option<(Number<0, 8>, Option<Colour>)>,
}

impl OwnSprite {
    pub fn frames(&self) -> impl Iterator<Item = Rect> {
        [&self.idle, &self.walk, &self.attack, &self.death].into_iter().flatten().copied()
    }
}

#[derive(Debug)]
pub(crate) struct OwnTheme {
    /// Built in.
    pub like: ThemeId,
    pub sheet: Option<Arc<RgbaImage>>,
    pub light: Option<Number<0, 1>>,
}

impl Art {
    pub(super) fn resolve(
        loader: &mut Loader,
        view: View,
        sprites: Declared<SpriteId, Short<SpriteFile>>,
        themes: Declared<ThemeId, ThemeFile>,
    ) -> Self {
        let mut reader = ArtReader { loader, pictures: FxHashMap::default(), decoded: 0, cut: 0 };
        let sprites: Vec<_> =
            sprites.iter().map(|(name, sprite)| (name.0, reader.sprite(sprite))).collect();
        let themes: Vec<_> = themes
            .iter()
            .map(|(name, theme)| (name.0, Some(reader.theme(name.0, theme))))
            .collect();
        let names = &loader.names;
        Self { view, sprites: PerName::new(names, sprites), themes: PerName::new(names, themes) }
    }
}

struct ArtReader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    /// By path, since many sprites may share a sheet.
    pictures: FxHashMap<String, Arc<RgbaImage>>,
    /// Pixels so far, of pictures and of frames.
    decoded: usize,
    cut: usize,
}

impl ArtReader<'_, '_> {
    fn sprite(&mut self, file: &SpriteFile) -> Option<OwnSprite> {
        let picture = self.picture(&file.file)?;
        let whole = Size::new(picture.width() as i32, picture.height() as i32);
        let (size, span) = file.size.as_ref().map_or((whole, file.file.span), |at| (at.0, at.span));
        if size.width > whole.width || size.height > whole.height {
            let message = format!("a frame of {size} does not fit in a picture of {whole}");
            self.loader.error(span, message, "give the size of one frame, in pixels");
            return None;
        }
        let listed = file.idle.len() + file.walk.len() + file.attack.len() + file.death.len();
        self.cut = self.cut.saturating_add(size.area().saturating_mul(listed.max(1)));
        if size.width.max(size.height) > MAX_FRAME_SIDE || self.cut > MAX_PIXELS {
            let help = format!(
                "the limit is {MAX_FRAME_SIDE} pixels a side, and {MAX_PIXELS} pixels in all frames"
            );
            self.loader.error(span, "this sprite's frames are too big", help);
            return None;
        }
        let mut frames = |numbers: &[At<FrameNumber>]| -> Vec<_> {
            numbers.iter().filter_map(|number| self.frame(number, size, whole)).collect()
        };
        let idle = Some(frames(&file.idle)).filter(|idle| !idle.is_empty());
        Some(OwnSprite {
            picture,
            pixels_per_tile: file.pixels_per_tile.map_or(16, |pixels| pixels.0),
            idle: idle.unwrap_or_else(|| vec![size.into()]),
            walk: frames(&file.walk),
            attack: frames(&file.attack),
            death: frames(&file.death),
            flat: file.flat,
            glow: file.glow.map(|reach| (reach, file.glow_colour)),
        })
    }

    fn frame(&mut self, number: &At<FrameNumber>, size: Size, whole: Size) -> Option<Rect> {
        let (index, columns) = (number.0, whole.width / size.width);
        let count = columns * (whole.height / size.height);
        if index >= count {
            let help = format!("a picture of {whole} has frames 0 to {} of {size}", count - 1);
            self.loader.error(number.span, format!("there is no frame {index}"), help);
            return None;
        }
        let Size { width, height } = size;
        Some(Rect::new(index % columns * width, index / columns * height, width, height))
    }

    fn theme(&mut self, id: ThemeId, file: &ThemeFile) -> OwnTheme {
        let is_built_in = |theme: &ThemeId| theme.index() < BUILT_IN_THEMES.len();
        if let Some(like) = file.like.as_ref().filter(|like| !is_built_in(like)) {
            let message = format!("`{}` is not a built-in theme", self.loader.name(like.value));
            self.loader.error(like.span, message, format!("use {}", BUILT_IN_THEMES.join(", ")));
        }
        let like = file.like.as_ref().map_or(id, |like| like.value);
        OwnTheme {
            like: Some(like).filter(is_built_in).unwrap_or_default(),
            sheet: file.file.as_ref().and_then(|path| self.sheet(path)),
            light: file.light,
        }
    }

    fn sheet(&mut self, path: &At<String>) -> Option<Arc<RgbaImage>> {
        let sheet = self.picture(path)?;
        let size = Size::new(sheet.width() as i32, sheet.height() as i32);
        if size != SHEET_SIZE {
            let message = format!("a theme's sheet is {SHEET_SIZE} pixels, and this one is {size}");
            let help = "paint over the sheet that `undercroft generate --format tmx` writes";
            self.loader.error(path.span, message, help);
        }
        Some(sheet)
    }

    fn picture(&mut self, written: &At<String>) -> Option<Arc<RgbaImage>> {
        let path = self.loader.path(written);
        if let Some(picture) = self.pictures.get(&path) {
            return Some(picture.clone());
        }
        let bytes = self.loader.read_or_report(&path, written.span)?;
        match self.decode(&bytes) {
            Ok(picture) => Some(self.pictures.entry(path).or_insert(Arc::new(picture)).clone()),
            Err((cause, help)) => {
                self.loader.error(written.span, format!("`{}` {cause}", written.value), help);
                None
            }
        }
    }

    /// The pixels, or what is wrong and its remedy. The size is checked before they are unpacked.
    fn decode(&mut self, bytes: &[u8]) -> Result<RgbaImage, (String, String)> {
        let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let unreadable =
            |error| (format!("cannot be read as a PNG: {error}"), "save it as a PNG".to_owned());
        let (width, height) = reader().into_dimensions().map_err(unreadable)?;
        let pixels = (width as usize).saturating_mul(height as usize);
        if width.max(height) > MAX_PICTURE_SIDE || self.decoded + pixels > MAX_PIXELS {
            let help = format!(
                "the limit is {MAX_PICTURE_SIDE} pixels a side, and {MAX_PIXELS} in all pictures"
            );
            return Err((format!("is too big at {width}x{height}"), help));
        }
        self.decoded += pixels;
        Ok(reader().decode().map_err(unreadable)?.into_rgba8())
    }
}
