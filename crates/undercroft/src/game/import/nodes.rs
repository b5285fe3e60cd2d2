//! Writes a plan as the keys that a designer would have typed for the same room or floor.

use serde_json::{Value as Json, json};

use super::files::MapLoader;
use super::plan::Plan;
use super::things::Meant;
use crate::game::Span;
use crate::game::read::{Member, Node, Value};
use crate::geom::Rect;

/// `json`, as if all of it were written at `span`.
pub(super) fn node(json: &Json, span: Span) -> Node {
    let value = match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Number(number.clone()),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(list) => Value::List(list.iter().map(|entry| node(entry, span)).collect()),
        Json::Object(members) => Value::Object(
            members.iter().map(|(key, value)| member(key, node(value, span))).collect(),
        ),
    };
    Node { span, value }
}

pub(super) fn member(key: &str, value: Node) -> Member {
    Member { key: Node { span: value.span, value: Value::Text(key.to_owned()) }, value }
}

pub(super) fn get_mut<'a>(object: &'a mut Node, key: &str) -> Option<&'a mut Node> {
    let Value::Object(members) = &mut object.value else { return None };
    members.iter_mut().find(|member| member.name() == key).map(|member| &mut member.value)
}

/// Adds the members of `more` to `object`. Lists and objects grow, and other values give way.
pub(super) fn merge(object: &mut Node, more: &Node) {
    for new in more.members() {
        match (get_mut(object, new.name()), &new.value.value) {
            (Some(Node { value: Value::List(old), .. }), Value::List(list)) => {
                old.extend(list.iter().cloned())
            }
            (Some(old @ Node { value: Value::Object(_), .. }), Value::Object(_)) => {
                merge(old, &new.value)
            }
            (Some(old), _) => *old = new.value.clone(),
            (None, _) => {
                if let Value::Object(members) = &mut object.value {
                    members.push(new.clone());
                }
            }
        }
    }
}

/// The keys that rooms and drawn floors share.
pub(super) fn picture(files: &mut MapLoader, plan: &Plan, span: Span) -> Node {
    let glyphs = plan.glyphs();
    let rows: Json =
        (0..glyphs.size().height).map(|y| glyphs.row(y).iter().collect::<String>()).collect();
    let mut placed = Vec::new();
    for found in &plan.things {
        let Meant::Thing(thing, written_at) = &found.meant else { continue };
        let drawn_at = files.span(&found.place);
        for rect in Rect::covering(&found.tiles) {
            let mut entry = node(&json!({ "at": rect.origin(), "size": rect.size() }), drawn_at);
            merge(&mut entry, &node(&json!({ "thing": thing }), written_at.unwrap_or(drawn_at)));
            placed.push(entry);
        }
    }
    let placed = Node { span, value: Value::List(placed) };
    Node {
        span,
        value: Value::Object(vec![member("rows", node(&rows, span)), member("place", placed)]),
    }
}
