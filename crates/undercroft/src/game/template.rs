//! Room templates: the hand-made rooms that layouts draw from.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Loader;
use super::names::{SwitchId, TagId, VariableId};
use super::picture::{Legend, Picture, Rows};
use super::place::Placed;
use super::trigger::{Trigger, Variable};
use super::value::{At, Data, Declared, List};

/// A hand-made room.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Room")]
pub(crate) struct TemplateFile {
    /// The picture, walls included. A `+` on its edge is a socket.
    pub rows: Option<Rows>,
    /// What each glyph that is not built in puts on its tile.
    pub legend: Legend,
    /// Things put on tiles by position, whatever the terrain there.
    pub place: List<At<Placed>>,
    /// Words that layouts, tables and the host engine can choose rooms by.
    pub tags: List<TagId>,
    /// Anything at all, passed through to the host engine.
    pub data: Data,
    /// Switches that each placed copy has to itself.
    pub switches: Declared<SwitchId, bool>,
    /// Variables that each placed copy has to itself.
    pub variables: Declared<VariableId, Variable>,
    /// Triggers that each placed copy has to itself.
    pub triggers: List<At<Trigger>>,
}

#[derive(Debug, Default)]
pub(crate) struct Template {
    pub picture: Option<Picture>,
    pub tags: Vec<TagId>,
    pub data: Data,
    pub triggers: Vec<At<Trigger>>,
}

impl Template {
    pub fn resolve(loader: &mut Loader, file: TemplateFile) -> Self {
        let mut picture = file.rows.and_then(|rows| Picture::read(loader, &rows, &file.legend));
        picture.iter_mut().for_each(|picture| picture.place(loader, &file.place));
        Self { picture, tags: file.tags.0, data: file.data, triggers: file.triggers.0 }
    }
}
