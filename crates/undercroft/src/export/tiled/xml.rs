//! Rewrites a map in Tiled's JSON as the same map in its XML.
//!
//! Invariant: all text passes through [`escape`].

use serde_json::{Value, json};

/// The keys that JSON writes as plain values but XML as elements.
const NOT_ATTRIBUTES: [&str; 10] = [
    "data",
    "encoding",
    "compression",
    "image",
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "ellipse",
    "capsule",
    "point",
];

pub fn write(map: &Value) -> String {
    let mut writer =
        Writer { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned(), depth: 0 };
    writer.element("map", map);
    writer.text
}

/// Whether XML 1.0 has any way to write the character.
pub fn can_hold(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

fn escape(text: &str) -> String {
    let held = text.replace(|c| !can_hold(c), "\u{fffd}");
    // A parser would turn these into spaces.
    quick_xml::escape::escape(held)
        .replace('\n', "&#10;")
        .replace('\r', "&#13;")
        .replace('\t', "&#9;")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn joined(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(",")
}

/// How `key` is written on `tag`, unless it is left out.
fn attribute(tag: &str, key: &str, value: &Value) -> Option<String> {
    let is_layer = matches!(tag, "layer" | "objectgroup");
    let is_default = match key {
        "type" => is_layer || tag == "map" || value == "",
        "x" | "y" => is_layer,
        "name" => tag == "object" && value == "",
        "visible" => value == true,
        "opacity" => value.as_f64() == Some(1.0),
        "offsetx" | "offsety" | "rotation" | "margin" | "spacing" => value == 0,
        _ => tag != "data" && NOT_ATTRIBUTES.contains(&key),
    };
    match value {
        _ if is_default => None,
        Value::String(text) => Some(escape(text)),
        Value::Bool(flag) if tag != "property" => Some(u8::from(*flag).to_string()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Array(colours) if key == "wangid" => Some(joined(colours)),
        _ => None,
    }
}

struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn element(&mut self, tag: &str, node: &Value) {
        self.around(tag, node, |writer| writer.children(tag, node));
    }

    fn around(&mut self, tag: &str, attributes: &Value, inside: impl FnOnce(&mut Self)) {
        let indent = " ".repeat(self.depth);
        self.text += &format!("{indent}<{tag}");
        for (key, value) in attributes.as_object().into_iter().flatten() {
            self.text.extend(attribute(tag, key, value).map(|text| format!(" {key}=\"{text}\"")));
        }
        let opened = self.text.len();
        self.text += ">\n";
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        if self.text.len() == opened + 2 {
            self.text.replace_range(opened.., "/>\n");
        } else {
            self.text += &format!("{indent}</{tag}>\n");
        }
    }

    fn each(&mut self, tag: &str, nodes: &Value) {
        list(nodes).iter().for_each(|node| self.element(tag, node));
    }

    fn wrapped(&mut self, outer: &str, tag: &str, nodes: &Value) {
        if !list(nodes).is_empty() {
            self.around(outer, &Value::Null, |writer| writer.each(tag, nodes));
        }
    }

    fn children(&mut self, tag: &str, node: &Value) {
        if node.get("tileoffset").is_some_and(|offset| offset["x"] != 0 || offset["y"] != 0) {
            self.element("tileoffset", &node["tileoffset"]);
        }
        self.wrapped("properties", "property", &node["properties"]);
        if let Some(source) = node.get("image") {
            let key =
                node["transparentcolor"].as_str().map(|colour| colour.trim_start_matches('#'));
            let (width, height) = (&node["imagewidth"], &node["imageheight"]);
            self.element(
                "image",
                &json!({ "source": source, "trans": key, "width": width, "height": height }),
            );
        }
        self.each("tileset", &node["tilesets"]);
        self.each("tile", &node["tiles"]);
        self.wrapped("wangsets", "wangset", &node["wangsets"]);
        self.each("wangcolor", &node["colors"]);
        self.each("wangtile", &node["wangtiles"]);
        for layer in list(&node["layers"]).iter().chain(node.get("objectgroup")) {
            self.element(if layer["type"] == "tilelayer" { "layer" } else { "objectgroup" }, layer);
        }
        self.wrapped("animation", "frame", &node["animation"]);
        self.each("object", &node["objects"]);
        match tag {
            "layer" => self.data(node),
            "object" => self.outline(node),
            _ => {}
        }
    }

    fn data(&mut self, layer: &Value) {
        let (format, text) = match &layer["data"] {
            Value::String(packed) => (
                json!({ "encoding": "base64", "compression": layer["compression"] }),
                packed.clone(),
            ),
            cells => {
                let rows = list(cells).chunks(layer["width"].as_u64().unwrap_or(1) as usize);
                (json!({ "encoding": "csv" }), rows.map(joined).collect::<Vec<_>>().join(",\n"))
            }
        };
        self.around("data", &format, |writer| writer.text += &(text + "\n"));
    }

    fn outline(&mut self, object: &Value) {
        for mark in ["ellipse", "capsule", "point"].into_iter().filter(|&mark| object[mark] == true)
        {
            self.element(mark, &Value::Null);
        }
        for line in ["polygon", "polyline"].into_iter().filter(|&line| object.get(line).is_some()) {
            let points: Vec<_> =
                list(&object[line]).iter().map(|at| format!("{},{}", at["x"], at["y"])).collect();
            self.element(line, &json!({ "points": points.join(" ") }));
        }
    }
}
