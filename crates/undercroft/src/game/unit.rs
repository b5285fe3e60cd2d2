//! Kinds of unit, and placed units.

use schemars::JsonSchema;
use serde::Deserialize;

use super::names::{NamedUnitId, TeamId, UnitKindId};
use super::value::{Data, Declare, Int};

pub(crate) const BUILT_IN_TEAMS: &[&str] = &["player", "monsters"];

/// A kind of unit.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct UnitKind {
    /// Hit points.
    pub health: Int<1, 1_000_000>,
}

/// A placed unit.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnitThing {
    /// Which kind of unit.
    pub kind: UnitKindId,
    /// What triggers and scripts call it.
    pub name: Option<Declare<NamedUnitId>>,
    /// The side that it fights for.
    pub team: Option<TeamId>,
    /// Anything at all, passed through to the host engine.
    #[serde(default)]
    pub data: Data,
}
