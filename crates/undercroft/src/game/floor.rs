//! The plan of each floor: its layout, and what every layout shares.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Loader;
use super::import::Mapping;
use super::limits::MAX_FLOORS;
use super::names::ThemeId;
use super::picture::{Legend, Picture, Rows};
use super::place::Placed;
use super::value::{At, Int, List};

/// One floor, or several alike.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Floor")]
pub(crate) struct FloorFile {
    /// How its rooms are laid out.
    layout: At<LayoutFile>,
    /// How it looks, and which rooms it draws from.
    theme: Option<ThemeId>,
    /// How many floors are made from this plan.
    repeat: Option<Int<1, { MAX_FLOORS as i32 }>>,
}

/// How a floor's rooms are laid out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename = "Layout", rename_all = "snake_case")]
enum LayoutFile {
    /// A floor drawn by hand.
    Drawn(DrawnFile),
    /// A floor drawn in Tiled or LDtk.
    Map(Box<Mapping>),
}

/// A floor drawn by hand.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Drawn")]
struct DrawnFile {
    /// The picture, a row of glyphs for each row of tiles.
    rows: Rows,
    /// What each glyph that is not built in puts on its tile.
    #[serde(default)]
    legend: Legend,
    /// Things put on tiles by position, whatever the terrain there.
    #[serde(default)]
    place: List<At<Placed>>,
}

#[derive(Debug)]
pub(crate) struct FloorPlan {
    pub layout: Layout,
    pub theme: ThemeId,
    pub repeat: usize,
}

#[derive(Debug)]
pub(crate) enum Layout {
    Drawn(Picture),
}

pub(super) fn resolve_floors(
    loader: &mut Loader,
    floors: At<List<At<FloorFile>>>,
) -> Vec<FloorPlan> {
    let resolve = |file: At<FloorFile>| {
        let file = file.value;
        let layout = match file.layout.value {
            LayoutFile::Drawn(drawn) => {
                let mut picture = Picture::read(loader, &drawn.rows, &drawn.legend)?;
                picture.place(loader, &drawn.place);
                Layout::Drawn(picture)
            }
            // The importer has rewritten each of these as a drawn floor.
            LayoutFile::Map(_mapping) => return None,
        };
        let repeat = file.repeat.map_or(1, |repeat| repeat.0 as usize);
        Some(FloorPlan { layout, theme: file.theme.unwrap_or_default(), repeat })
    };
    floors.value.0.into_iter().filter_map(resolve).collect()
}
