//! Triggers, and the switches and variables that they read and write.

use schemars::JsonSchema;
use serde::Deserialize;

use super::names::TriggerId;
use super::value::{Declare, Int};

/// A whole number that triggers count with. It never leaves its bounds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Variable {
    /// Its value at the start.
    pub start: Option<Int<-1_000_000_000, 1_000_000_000>>,
    /// The least that it can be.
    pub min: Int<-1_000_000_000, 1_000_000_000>,
    /// The most that it can be.
    pub max: Int<-1_000_000_000, 1_000_000_000>,
}

/// Something that happens when an event does, or when conditions come to hold.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    /// What messages and other triggers call it.
    pub name: Option<Declare<TriggerId>>,
}
