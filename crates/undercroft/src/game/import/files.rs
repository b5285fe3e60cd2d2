//! Lets the map readers use the loader, so that the game keeps every file that they read and can
//! point into it.

use std::collections::BTreeMap;

use crate::game::source::{decode_text, join_path};
use crate::game::{Loader, Span};
use crate::maps::{self, Image, MapError, MapFile, Place};

pub(super) struct MapLoader<'l, 'a> {
    pub loader: &'l mut Loader<'a>,
    /// The loader's number for each text that a place has pointed into.
    numbers: BTreeMap<String, Option<u32>>,
}

impl maps::Files for MapLoader<'_, '_> {
    fn resolve(&self, owner: &str, relative: &str) -> String {
        join_path(owner, relative)
    }

    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, String> {
        Ok(self.loader.read(path)?.to_vec())
    }

    fn text(&mut self, path: &str) -> Result<String, String> {
        decode_text(&self.loader.read(path)?).map_err(|error| error.to_string())
    }
}

impl<'l, 'a> MapLoader<'l, 'a> {
    pub fn new(loader: &'l mut Loader<'a>) -> Self {
        Self { loader, numbers: BTreeMap::new() }
    }

    /// Reads the map at `path`, whose bytes the loader has, or reports why it cannot.
    pub fn read(&mut self, path: &str) -> Option<MapFile> {
        self.number(path)?;
        let start = Place { file: path.into(), offset: 0 };
        maps::read(self, path, &start).map_err(|error| self.report(&error)).ok()
    }

    fn number(&mut self, path: &str) -> Option<u32> {
        if !self.numbers.contains_key(path) {
            let bytes = self.loader.read(path).ok()?;
            self.numbers.insert(path.to_owned(), self.loader.add_text(path, &bytes));
        }
        self.numbers[path]
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.numbers.values().flatten().copied()
    }

    pub fn span(&mut self, place: &Place) -> Span {
        let start = place.offset as u32;
        Span { file: self.number(&place.file).unwrap_or(0), start, end: start + 1 }
    }

    pub fn report(&mut self, error: &MapError) {
        let (span, (message, help)) = (self.span(&error.place), error.cause_and_remedy());
        self.loader.error(span, message, help);
    }

    pub fn warn(&mut self, warning: &MapError) {
        let (span, (message, help)) = (self.span(&warning.place), warning.cause_and_remedy());
        self.loader.warn(span, message, help);
    }

    pub fn load_image(&mut self, image: &mut Image) {
        let span = self.span(&image.named_at);
        let Some(bytes) = self.loader.read_or_report(&image.path, span) else { return };
        image.bytes = bytes;
        if image.png_size().is_none() {
            let message =
                format!("{} is not a PNG, so our pictures cannot show its tiles", image.path);
            self.loader.warn(
                span,
                message,
                "export it as a PNG; the exports to editors take it as it is",
            );
        }
    }
}
