//! Finds what a new value still lacks.

use serde_json::Value;

use super::schema::{Schema, Shape};
use crate::editor::document::Step;

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Name {
        noun: &'static str,
        declares: bool,
    },
    /// An area that has to be a prop.
    Prop,
    File,
}

const PROP_KEYS: [&str; 4] = ["prop", "prop_shown", "show_prop", "hide_prop"];

/// Offers `fill` each empty name and file name in `value`, which stands under `key`.
pub fn fill_gaps(
    schema: Schema,
    key: &str,
    value: &mut Value,
    fill: &mut dyn FnMut(Gap) -> Option<String>,
) {
    let gap = match (schema.shape(), &mut *value) {
        (Shape::Name { noun: "area", .. }, _) if PROP_KEYS.contains(&key) => Gap::Prop,
        (Shape::Name { noun, declares }, _) => Gap::Name { noun, declares },
        (Shape::Text, _) if key == "file" => Gap::File,
        (Shape::Either(forms), _) => {
            let used = forms.into_iter().find(|form| form.fits(value));
            return used.into_iter().for_each(|form| fill_gaps(form, key, value, fill));
        }
        (Shape::List { item, .. }, Value::Array(entries)) => {
            return entries.iter_mut().for_each(|entry| fill_gaps(item, key, entry, fill));
        }
        (Shape::List { item, .. }, _) => return fill_gaps(item, key, value, fill),
        (_, Value::Object(entries)) => {
            for (key, entry) in entries {
                let child = schema.child(&Step::Key(key.clone()));
                child.into_iter().for_each(|child| fill_gaps(child, key, entry, fill));
            }
            return;
        }
        (Shape::Record { fields, is_short: true }, _) => {
            return fill_gaps(fields[0].schema, fields[0].key, value, fill);
        }
        _ => return,
    };
    if *value == ""
        && let Some(text) = fill(gap)
    {
        *value = text.into();
    }
}
