//! Tiled's custom properties, as JSON values.

use serde_json::Value;

use crate::maps::map::{Properties, reference};
use crate::maps::tree::{Field, Node};

/// The properties of a map, layer, tile or object.
pub fn of(owner: &Node) -> Properties {
    let named = |property: &Node| (property.string("name"), value(property));
    match owner.get("properties") {
        Some(Field::Node(list)) if list.is_xml() => {
            list.children(&["property"]).map(named).collect()
        }
        Some(Field::Node(by_name)) => plain(by_name),
        _ => owner.children(&["properties"]).map(named).collect(),
    }
}

/// Before Tiled 1.2, JSON had a plain object of names and values.
pub fn plain(by_name: &Node) -> Properties {
    by_name.fields.iter().map(|(name, field)| (name.clone(), field.to_json())).collect()
}

/// Tiled 1.9 alone wrote `class` for an object's or tile's `type`.
pub fn class(owner: &Node) -> Option<&str> {
    ["type", "class"].into_iter().filter_map(|key| owner.text(key)).find(|class| !class.is_empty())
}

fn value(property: &Node) -> Value {
    let written = property.get("value").map_or(property.content.as_str().into(), Field::to_json);
    let typed = match (property.text("type").unwrap_or("string"), &written) {
        ("list", _) => return property.children(&["item", "value"]).map(value).collect(),
        ("class", _) if property.is_xml() => return of(property).into(),
        ("int" | "float" | "bool" | "object", Value::String(text)) => text.parse().ok(),
        _ => None,
    };
    match (property.text("type"), typed.unwrap_or(written)) {
        (Some("object"), id) if id == 0 => Value::Null,
        (Some("object"), id) => reference(&id.to_string()),
        (_, value) => value,
    }
}
