//! Reads custom properties. Tiled makes one text unless told otherwise, so text that spells a
//! number or a flag counts as one wherever that is wanted.

use serde_json::Value;

use super::select::plain;
use crate::maps::Properties;

/// The property called `name`, unless it is null.
pub(super) fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a Value> {
    let alike =
        || properties.iter().find(|(key, _)| plain(key) == plain(name)).map(|found| found.1);
    properties.get(name).or_else(alike).filter(|value| !value.is_null())
}

pub(super) fn as_flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
}
