//! The value that something has when it has just been added.

use serde_json::{Value, json};

use super::names::Scope;
use super::schema::{Bounds, Field, Schema, Shape, Variant};
use super::tidy_number;

pub const FIRST_FLOOR: [&str; 5] = ["#######", "#.....#", "#.@.>.#", "#.....#", "#######"];
/// It fills one cell of a grid of the usual size.
pub const FIRST_ROOM: [&str; 9] = [
    "######+######",
    "#...........#",
    "#...........#",
    "#...........#",
    "+...........+",
    "#...........#",
    "#...........#",
    "#...........#",
    "######+######",
];

/// The least that fits `schema`, with the newest name wherever one is needed.
pub fn blank(schema: Schema, names: Scope) -> Value {
    match schema.shape() {
        Shape::Flag => false.into(),
        Shape::Number(bounds) => schema.default().unwrap_or_else(|| number(bounds, 1.0)),
        Shape::Text => schema.examples().first().copied().unwrap_or_default().into(),
        Shape::Name { noun, declares: true } => names.fresh(noun, noun).into(),
        Shape::Name { noun, .. } => names.newest(noun).unwrap_or_default().into(),
        Shape::Choice(kinds) => blank_kind(kinds[0], names),
        Shape::Record { fields, is_short: true } if leads(fields[0], names) => {
            blank(fields[0].schema, names)
        }
        Shape::Record { fields, .. } => record(&fields, names),
        Shape::List { item, .. } => {
            (0..schema.least_entries()).map(|_| blank(item, names)).collect()
        }
        Shape::Tuple { item, count } => (0..count).map(|_| blank(item, names)).collect(),
        Shape::Either(forms) => blank(forms[0], names),
        Shape::Map { .. } | Shape::Data => json!({}),
    }
}

pub fn blank_kind(kind: Variant, names: Scope) -> Value {
    match kind.payload {
        Some(payload) => json!({ kind.key: blank(payload, names) }),
        None => kind.key.into(),
    }
}

fn number(bounds: Bounds, wanted: f64) -> Value {
    tidy_number(wanted.clamp(bounds.least, bounds.most))
}

/// Whether a record is best begun as its first field alone.
fn leads(first: Field, names: Scope) -> bool {
    match first.schema.shape() {
        Shape::Name { noun, .. } => first.is_required || names.newest(noun).is_some(),
        _ => true,
    }
}

fn record(fields: &[Field], names: Scope) -> Value {
    let value = |field: &Field| match (field.key, field.schema.shape()) {
        // A range from 1 to 1 would be of no use.
        ("min", Shape::Number(bounds)) => number(bounds, 0.0),
        ("max", Shape::Number(bounds)) => number(bounds, 9.0),
        _ => blank(field.schema, names),
    };
    fields.iter().filter(|field| field.is_required).map(|field| (field.key, value(field))).collect()
}

/// A floor with a layout of this kind that is worth looking at.
pub fn new_floor(kind: Variant, names: Scope) -> Value {
    let mut layout = blank_kind(kind, names);
    let (key, value) = match kind.key {
        "drawn" => ("rows", json!(FIRST_FLOOR)),
        "bsp" => ("size", json!([60, 40])),
        "cells" => ("grid", json!([4, 4])),
        "stitch" => ("count", json!(8)),
        "minefield" => ("size", json!([9, 9])),
        _ => return json!({ "layout": layout }),
    };
    layout[kind.key][key] = value;
    json!({ "layout": layout })
}

/// A thing for a legend that declares `name`, if things of this kind declare names of `noun`.
pub fn thing_declaring(kind: Variant, noun: &str, name: &str, names: Scope) -> Option<Value> {
    let payload = kind.payload?;
    if payload.declared_noun() == Some(noun) {
        return Some(json!({ kind.key: name }));
    }
    let fields = payload.fields();
    let naming = fields.iter().find(|field| field.schema.declared_noun() == Some(noun))?;
    let mut thing = record(&fields, names);
    thing[naming.key] = name.into();
    Some(json!({ kind.key: thing }))
}
