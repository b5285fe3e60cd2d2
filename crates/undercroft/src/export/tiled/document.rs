//! A floor in the form of Tiled's JSON.

use std::io::Write;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

use crate::export::tilemap::Tilemap;
use crate::export::tilemap::features::{self, Feature, GROUPS, rounded};
use crate::geom::{Grid, Shape};
use crate::maps::{
    ArtLayer, Image, Object, Outline, Properties, TerrainSet, TileInfo, Tileset, gid, hex_colour,
};

/// Layers up to this many tiles are written as plain numbers, which people can read and compare.
const MAX_PLAIN_TILES: usize = 256 * 256;

pub fn map(map: &Tilemap, seed: &str) -> Value {
    let mut next = 1_u32;
    let first_gids: Vec<_> = (map.tilesets.iter())
        .map(|tileset| {
            let ids = tileset
                .tiles
                .last_key_value()
                .map_or(0, |(id, _)| id.saturating_add(1))
                .max(tileset.count);
            let first = next;
            next = next.saturating_add(ids);
            first
        })
        .collect();
    let tile_layers =
        map.layers.iter().chain([&map.terrain]).map(|layer| tile_layer(map, layer, &first_gids));
    let mut layers: Vec<_> =
        tile_layers.chain(GROUPS.map(|group| object_layer(map, group))).collect();
    layers.iter_mut().zip(1..).for_each(|(layer, id)| layer["id"] = json!(id));
    let facts = [("floor".to_owned(), json!(map.number)), ("seed".to_owned(), json!(seed))];
    json!({
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": map.size.width,
        "height": map.size.height,
        "tilewidth": map.cell.width,
        "tileheight": map.cell.height,
        "infinite": false,
        "nextlayerid": layers.len() + 1,
        "nextobjectid": map.features.len() + 1,
        "properties": properties(&facts.into_iter().collect()),
        "tilesets": map.tilesets.iter().zip(&first_gids).map(|(one, &first)| tileset(one, first)).collect::<Value>(),
        "layers": layers,
    })
}

fn tile_layer(map: &Tilemap, layer: &ArtLayer, first_gids: &[u32]) -> Value {
    let mut gids = Grid::filled(map.size, 0);
    for &(at, tile) in &layer.tiles {
        gids[at] = gid::join(
            first_gids[usize::from(tile.tileset)].saturating_add(tile.id),
            tile.orientation,
        );
    }
    let mut written = json!({
        "type": "tilelayer",
        "name": layer.name,
        "x": 0,
        "y": 0,
        "width": map.size.width,
        "height": map.size.height,
        "opacity": rounded(f64::from(layer.opacity) / 255.0),
        "visible": layer.visible,
        "offsetx": layer.offset.x,
        "offsety": layer.offset.y,
    });
    if layer.tint != [u8::MAX; 3] {
        written["tintcolor"] = hex_colour(layer.tint).into();
    }
    if gids.cells().len() <= MAX_PLAIN_TILES {
        written["data"] = gids.cells().into();
        return written;
    }
    let bytes: Vec<u8> = gids.cells().iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    let packed = packer
        .write_all(&bytes)
        .and_then(|()| packer.finish())
        .expect("writing to memory cannot fail");
    written["encoding"] = "base64".into();
    written["compression"] = "zlib".into();
    written["data"] = STANDARD.encode(packed).into();
    written
}

fn object_layer(map: &Tilemap, group: &str) -> Value {
    let members = map.features.iter().zip(1..).filter(|(feature, _)| feature.group == group);
    json!({
        "type": "objectgroup",
        "name": group,
        "x": 0,
        "y": 0,
        "opacity": 1,
        // Outlines of every room would hide the floor.
        "visible": group != GROUPS[0],
        "draworder": "topdown",
        "objects": members.map(|(feature, id)| object(&of_feature(map, feature), id)).collect::<Value>(),
    })
}

fn of_feature(map: &Tilemap, feature: &Feature) -> Object {
    let pixels = map.pixels(feature.tiles);
    // XML has no way to write most control characters, and JSON text has.
    let is_printable = |text: &str| text.chars().all(super::xml::can_hold);
    let mut object = Object {
        name: feature.name.clone(),
        class: feature.class.to_owned(),
        position: [pixels.x, pixels.y].map(f64::from),
        size: [pixels.width, pixels.height].map(f64::from),
        properties: feature.flat_properties(&mut |key, value| {
            let is_too_long = (value.is_i64() || value.is_u64()) && !features::is_int(value);
            is_printable(key) && value.as_str().is_none_or(is_printable) && !is_too_long
        }),
        ..Object::default()
    };
    if let Some(shape) = feature.shape {
        let ([x, y], [width, height], turn) = features::measures(shape);
        let (sin, cos) = turn.sin_cos();
        object.position =
            [x - (width * cos - height * sin) / 2.0, y - (width * sin + height * cos) / 2.0];
        object.size = [width, height];
        object.scale([map.cell.width, map.cell.height].map(f64::from));
        object.degrees = turn.to_degrees();
        if matches!(shape, Shape::Circle { .. }) {
            object.outline = Outline::Ellipse;
        }
    }
    object
}

fn object(object: &Object, id: u32) -> Value {
    let number = |number: f64| {
        if number.fract() == 0.0 { json!(number as i64) } else { json!(rounded(number)) }
    };
    let mut written = json!({
        "id": id,
        "name": object.name,
        "type": object.class,
        "x": number(object.position[0]),
        "y": number(object.position[1]),
        "width": number(object.size[0]),
        "height": number(object.size[1]),
        "rotation": number(object.degrees),
        "visible": true,
        "properties": properties(&object.properties),
    });
    let points = |corners: &[[f64; 2]]| {
        corners.iter().map(|&[x, y]| json!({ "x": number(x), "y": number(y) })).collect()
    };
    match &object.outline {
        Outline::Ellipse => written["ellipse"] = true.into(),
        Outline::Capsule => written["capsule"] = true.into(),
        Outline::Point => written["point"] = true.into(),
        Outline::Polygon(corners) => written["polygon"] = points(corners),
        Outline::Polyline(corners) => written["polyline"] = points(corners),
        Outline::Rectangle | Outline::Entity | Outline::Text(_) => {}
    }
    written
}

fn properties(properties: &Properties) -> Value {
    let property = |(name, value): (&String, &Value)| {
        let (kind, value) = match (value, features::target(value)) {
            (_, Some(id)) => ("object", json!(id)),
            (Value::Bool(_), _) => ("bool", value.clone()),
            (Value::Number(_), _) => {
                (if features::is_int(value) { "int" } else { "float" }, value.clone())
            }
            (Value::String(_), _) => ("string", value.clone()),
            _ => ("string", value.to_string().into()),
        };
        json!({ "name": name, "type": kind, "value": value })
    };
    properties.iter().map(property).collect()
}

fn add_image(owner: &mut Value, image: &Image) {
    owner["image"] = json!(image.path);
    owner["imagewidth"] = json!(image.size.width);
    owner["imageheight"] = json!(image.size.height);
    if let Some(colour) = image.transparent {
        owner["transparentcolor"] = hex_colour(colour).into();
    }
}

fn tileset(tileset: &Tileset, first_gid: u32) -> Value {
    let mut written = json!({
        "firstgid": first_gid,
        "name": tileset.name,
        "tilewidth": tileset.tile_size.width,
        "tileheight": tileset.tile_size.height,
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "tilecount": if tileset.sheet.is_some() { tileset.count as usize } else { tileset.tiles.len() },
        "columns": tileset.columns,
        "tileoffset": { "x": tileset.offset.x, "y": tileset.offset.y },
        "properties": properties(&tileset.properties),
    });
    tileset.sheet.iter().for_each(|sheet| add_image(&mut written, sheet));
    written["tiles"] = tileset.tiles.iter().map(|(&id, info)| tile(id, info)).collect();
    written["wangsets"] = tileset.terrain_sets.iter().map(terrain_set).collect();
    written
}

fn tile(id: u32, info: &TileInfo) -> Value {
    let mut written =
        json!({ "id": id, "type": info.class, "properties": properties(&info.properties) });
    if let Some((image, part)) = &info.picture {
        add_image(&mut written, image);
        if *part != image.size.into() {
            for (key, length) in
                [("x", part.x), ("y", part.y), ("width", part.width), ("height", part.height)]
            {
                written[key] = json!(length);
            }
        }
    }
    if !info.collision.is_empty() {
        let objects: Value =
            info.collision.iter().zip(1..).map(|(shape, id)| object(shape, id)).collect();
        written["objectgroup"] = json!({
            "type": "objectgroup", "name": "", "x": 0, "y": 0, "opacity": 1, "visible": true,
            "draworder": "index", "objects": objects,
        });
    }
    if !info.animation.is_empty() {
        let frames = info
            .animation
            .iter()
            .map(|(id, milliseconds)| json!({ "tileid": id, "duration": milliseconds }));
        written["animation"] = frames.collect();
    }
    written
}

fn terrain_set(set: &TerrainSet) -> Value {
    let colour = |(name, colour): &(String, String)| json!({ "name": name, "color": colour, "tile": -1, "probability": 1 });
    json!({
        "name": set.name,
        "type": set.kind,
        "tile": -1,
        "colors": set.terrains.iter().map(colour).collect::<Value>(),
        "wangtiles": set.tiles.iter().map(|(id, around)| json!({ "tileid": id, "wangid": around })).collect::<Value>(),
    })
}
