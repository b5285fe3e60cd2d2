//! Writes a dungeon in the formats that other tools read.

#[cfg(test)]
mod editor_tests;
mod godot;
mod json;
mod ldtk;
mod lines;
pub(crate) mod report;
#[cfg(test)]
mod tests;
mod tiled;
mod tilemap;

use std::fmt;
use std::str::FromStr;

use crate::dungeon::{Dungeon, FloorView};
use crate::scene::floor_picture;

pub use json::floor_json;

/// A kind of file that a dungeon can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `floor-N.png`: each floor at full size, or as a flat map if it is huge.
    Png,
    /// `floor-N.txt`: each floor's picture in the built-in glyphs.
    Txt,
    /// `dungeon.json`: everything about every floor.
    Json,
    /// `floor-N.tmx`: Tiled maps in XML, with their images in `dungeon-tiles/`.
    Tmx,
    /// `floor-N.tmj`: the same in Tiled's JSON.
    Tmj,
    /// `dungeon.ldtk`: an LDtk project with a level for each floor, and its images.
    Ldtk,
    /// `floor-N.tscn`: scenes for Godot 4.3 and later, and their images.
    Tscn,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Png, Self::Txt, Self::Json, Self::Tmx, Self::Tmj, Self::Ldtk, Self::Tscn];

    /// Its name, which is also the ending of its files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Txt => "txt",
            Self::Json => "json",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Ldtk => "ldtk",
            Self::Tscn => "tscn",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A word that is not the name of a [`Format`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no format `{0}`; the formats are {names}", names = format_names())]
pub struct UnknownFormat(String);

fn format_names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let named = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name.trim()));
        named.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

/// One file of an export.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Its path within the folder that the export is written to.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// The files that hold `dungeon` in `format`: every floor, or only the one whose number is given.
/// A number that the dungeon lacks gives no files.
pub fn files(dungeon: &Dungeon, format: Format, floor: Option<u32>) -> Vec<File> {
    let floors: Vec<_> = dungeon
        .floors()
        .filter(|view| floor.is_none_or(|number| view.number() == number))
        .collect();
    if floors.is_empty() {
        return Vec::new();
    }
    let each_floor = |bytes: &dyn Fn(FloorView) -> Vec<u8>| {
        let file = |&floor: &FloorView| File {
            name: format!("floor-{}.{format}", floor.number()),
            bytes: bytes(floor),
        };
        floors.iter().map(file).collect()
    };
    match format {
        Format::Png => each_floor(&|floor| floor_picture(floor).to_png()),
        Format::Txt => each_floor(&|floor| floor.to_string().into_bytes()),
        Format::Json => {
            vec![File { name: "dungeon.json".into(), bytes: json::dungeon_json(dungeon, &floors) }]
        }
        Format::Tmx => tiled::tmx(dungeon, &floors),
        Format::Tmj => tiled::tmj(dungeon, &floors),
        Format::Ldtk => ldtk::files(dungeon, &floors),
        Format::Tscn => godot::files(dungeon, &floors),
    }
}
