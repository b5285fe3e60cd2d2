//! Features as LDtk entities, with the definitions that they need.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::definitions::{self, Ids, is_identifier};
use crate::export::tilemap::Tilemap;
use crate::export::tilemap::features::{self, Feature};
use crate::game::import::own_keys;

/// One kind of entity for each class, whose fields grow as instances bring them.
#[derive(Default)]
pub struct Entities(BTreeMap<&'static str, Kind>);

struct Kind {
    definition: Value,
    /// The uid and type of each field.
    fields: BTreeMap<String, (u32, &'static str)>,
}

/// LDtk's name for the type of a plain value or a reference.
fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "Bool",
        Value::Number(_) if features::is_int(value) => "Int",
        Value::Number(_) => "Float",
        Value::String(_) => "String",
        _ => "EntityRef",
    }
}

fn colour(class: &str) -> &'static str {
    match class {
        "room" => "#8B9BB4",
        "area" => "#B55088",
        "door" => "#D77643",
        "start" | "stairs_down" | "stairs_up" => "#63C74D",
        "item" => "#FEAE34",
        "unit" | "trap" => "#E43B44",
        _ => "#0099DB",
    }
}

pub fn layer_iid(ids: &Ids, floor: u32, layer: &str) -> String {
    ids.iid(&format!("{floor}/layer/{layer}"))
}

pub fn level_iid(ids: &Ids, floor: u32) -> String {
    ids.iid(&floor.to_string())
}

fn entity_iid(ids: &Ids, floor: u32, id: usize) -> String {
    ids.iid(&format!("{floor}/entity/{id}"))
}

impl Entities {
    /// The instances of one of a floor's object layers.
    pub fn of_group(&mut self, ids: &mut Ids, map: &Tilemap, group: &str) -> Vec<Value> {
        let mut instances = Vec::new();
        for (feature, id) in
            map.features.iter().zip(1..).filter(|(feature, _)| feature.group == group)
        {
            instances.push(self.instance(ids, map, feature, id));
        }
        instances
    }

    fn instance(&mut self, ids: &mut Ids, map: &Tilemap, feature: &Feature, id: usize) -> Value {
        let class = feature.class;
        let kind = self.0.entry(class).or_insert_with(|| {
            let identifier = class[..1].to_uppercase() + &class[1..];
            let is_outline = matches!(class, "room" | "area");
            let definition = definitions::entity(
                &identifier,
                ids.uid(),
                map.cell.width,
                colour(class),
                is_outline,
            );
            Kind { definition, fields: BTreeMap::new() }
        });
        let mut values = feature.flat_properties(&mut |key, value| {
            let is_exact = type_of(value) != "Float" || value.is_f64();
            is_exact
                && is_identifier(key)
                && kind.fields.get(key).is_none_or(|field| field.1 == type_of(value))
        });
        if !feature.name.is_empty() {
            let key = *own_keys(class).first().unwrap_or(&"name");
            values.shift_insert(0, key.to_owned(), feature.name.as_str().into());
        }
        let fields: Vec<_> =
            values.iter().filter_map(|(key, value)| kind.field(ids, map, key, value)).collect();
        let pixels = map.pixels(feature.tiles);
        json!({
            "__identifier": kind.definition["identifier"], "__grid": feature.tiles.origin(), "__pivot": [0, 0],
            "__tags": [], "__tile": null, "__smartColor": colour(class), "iid": entity_iid(ids, map.number, id),
            "width": pixels.width, "height": pixels.height, "defUid": kind.definition["uid"],
            "px": pixels.origin(), "fieldInstances": fields,
        })
    }

    pub fn definitions(self) -> Vec<Value> {
        self.0.into_values().map(|kind| kind.definition).collect()
    }
}

impl Kind {
    /// `None` if the field already has another type.
    fn field(&mut self, ids: &mut Ids, map: &Tilemap, key: &str, value: &Value) -> Option<Value> {
        let &mut (uid, kind) = self.fields.entry(key.to_owned()).or_insert_with(|| {
            let uid = ids.uid();
            self.definition["fieldDefs"].as_array_mut().into_iter().for_each(|list| {
                list.push(definitions::field(key, uid, type_of(value)));
            });
            (uid, type_of(value))
        });
        // The editor reads `realEditorValues`, and importers read `__value`.
        let (shown, real) = match features::target(value) {
            Some(id) => {
                let iid = entity_iid(ids, map.number, id);
                let layer = layer_iid(ids, map.number, map.features.get(id.checked_sub(1)?)?.group);
                let (level, world) = (level_iid(ids, map.number), ids.iid("world"));
                let link = json!({ "entityIid": iid, "layerIid": layer, "levelIid": level, "worldIid": world });
                (link, json!({ "id": "V_String", "params": [iid] }))
            }
            None => (value.clone(), json!({ "id": format!("V_{kind}"), "params": [value] })),
        };
        (kind == type_of(value)).then(|| {
            json!({
                "__identifier": key, "__type": kind, "__value": shown, "__tile": null, "defUid": uid,
                "realEditorValues": [real],
            })
        })
    }
}
