//! Items: what the hero can carry.

use schemars::JsonSchema;
use serde::Deserialize;

use super::value::Int;

/// Something that the hero can carry.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Item {
    /// Whether opening a door with it spends it.
    pub single_use: bool,
    /// The most that can be held.
    pub max: Int<1, 1_000_000>,
}

impl Default for Item {
    fn default() -> Self {
        Self { single_use: false, max: Int(99) }
    }
}
