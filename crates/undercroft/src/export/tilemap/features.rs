//! A floor's rooms, areas, doors and things, as the objects that editors show.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::dungeon::model::{Area, DoorKey, Floor, RoomId, Thing, ThingKind};
use crate::game::Game;
use crate::game::import::{PACKED_DATA, own_keys, plain};
use crate::game::thing::Thing as Written;
use crate::geom::{Rect, Shape, Vec2};
use crate::maps::{IDENTITY, Properties, REFERENCE, reference, replace_references};

/// The object layers, from the bottom up.
pub const GROUPS: [&str; 4] = ["Rooms", "Areas", "Doors", "Things"];

/// One object. Its id is its place in the floor's list, counted from 1.
#[derive(Debug)]
pub struct Feature {
    /// One of [`GROUPS`].
    pub group: &'static str,
    /// The documented name under which it is read back.
    pub class: &'static str,
    pub name: String,
    pub tiles: Rect,
    pub shape: Option<Shape>,
    /// What we say about it: plain values and references.
    pub properties: Properties,
    /// What the game passes through.
    pub data: Value,
}

impl Feature {
    fn new(group: &'static str, class: &'static str, name: &str, tiles: Rect) -> Self {
        Self {
            group,
            class,
            name: name.to_owned(),
            tiles,
            shape: None,
            properties: Properties::new(),
            data: Value::Null,
        }
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if !value.is_null() {
            self.properties.insert(key.to_owned(), value);
        }
        self
    }

    /// Its properties, and as much of its data as `can_hold` takes. Unless that is all of the
    /// data, the whole of it follows as JSON text.
    pub fn flat_properties(&self, can_hold: &mut dyn FnMut(&str, &Value) -> bool) -> Properties {
        let mut flat = self.properties.clone();
        let mut is_whole =
            self.data.is_null() || self.data.as_object().is_some_and(|data| !data.is_empty());
        for (key, value) in self.data.as_object().into_iter().flatten() {
            let is_ours = own_keys(self.class)
                .iter()
                .chain([&PACKED_DATA])
                .any(|ours| plain(key) == plain(ours));
            let is_plain = value.is_string() || value.is_number() || value.is_boolean();
            let fits = !is_ours && !flat.contains_key(key) && (is_plain || target(value).is_some());
            let is_held = fits && key != IDENTITY && can_hold(key, value);
            if is_held {
                flat.insert(key.clone(), value.clone());
            }
            // An editor renumbers what is pointed at, and the text keeps both ends as they were.
            is_whole &= is_held && is_plain;
        }
        if !is_whole {
            flat.insert(PACKED_DATA.to_owned(), self.data.to_string().into());
        }
        flat
    }
}

/// The id of the feature that `value` points at, if it is a reference.
pub fn target(value: &Value) -> Option<usize> {
    value.get(REFERENCE)?.as_str()?.parse().ok()
}

/// Unless `keeps_shapes`, every area is given as the tiles that it covers.
pub fn of(game: &Game, floor: &Floor, keeps_shapes: bool) -> Vec<Feature> {
    let mut features = rooms(game, floor);
    features.extend(floor.areas.iter().flat_map(|area| area_parts(game, area, keeps_shapes)));
    let first_door = features.len() + 1;
    features.extend(floor.doors.iter().map(|door| {
        let key = door.key.map(|key| match key {
            DoorKey::Item(item) => game.name_of(item),
            DoorKey::Generated(key) => floor.keys[key.index()].name,
        });
        let name = door.name.map_or("", |name| game.name_of(name));
        Feature::new("Doors", "door", name, door.tiles).with("key", key).with("locked", door.locked)
    }));
    let landmarks = [
        ("start", floor.start.as_slice()),
        ("stairs_down", &floor.stairs_down),
        ("stairs_up", &floor.stairs_up),
    ];
    for (class, tiles) in landmarks {
        features
            .extend(tiles.iter().map(|&pos| Feature::new("Things", class, "", Rect::of_tile(pos))));
    }
    let first_thing = features.len();
    features.extend(floor.things.iter().map(|thing| of_thing(game, floor, thing, first_door)));
    renumber(&mut features[first_thing..], &floor.things, first_thing + 1);
    features
}

fn rooms(game: &Game, floor: &Floor) -> Vec<Feature> {
    let rooms = floor.rooms.iter().enumerate().map(|(id, room)| {
        let template = room.placed.map(|placed| {
            (game.name_of(placed.template), &game.content().templates[placed.template])
        });
        let name = template.map_or("", |(name, _)| name);
        let mut feature = Feature::new("Rooms", "room", name, room.bounds)
            .with("room", id)
            .with("role", room.role.name());
        if let Some((_, template)) = template {
            let tags: Vec<_> = template.tags.iter().map(|&tag| game.name_of(tag)).collect();
            feature = feature
                .with("tags", (!tags.is_empty()).then(|| tags.join(", ")))
                .with("asset", template.asset.clone());
            feature.data = Value::clone(&template.data.0);
            rewrite_ids(&mut feature.data, &|_| None);
        }
        feature
    });
    rooms.collect()
}

fn area_parts(game: &Game, area: &Area, keeps_shapes: bool) -> Vec<Feature> {
    let part = |tiles| {
        Feature::new("Areas", "area", game.name_of(area.name), tiles)
            .with("room", area.copy.map(|room| room.0))
    };
    match area.shape {
        Some(shape) if keeps_shapes => {
            vec![Feature { shape: Some(shape), ..part(Rect::bounding(area.tiles.iter().copied())) }]
        }
        _ => Rect::covering(&area.tiles).into_iter().map(part).collect(),
    }
}

fn of_thing(game: &Game, floor: &Floor, thing: &Thing, first_door: usize) -> Feature {
    let new = |class, name: &str| Feature::new("Things", class, name, Rect::of_tile(thing.pos));
    match thing.kind {
        ThingKind::OneWay(direction) => new("one_way", direction.name()),
        ThingKind::Key(key) => new("item", floor.keys[key.index()].name),
        ThingKind::Lever(door) => new("marker", "lever")
            .with("opens", reference(&(first_door + door.index()).to_string())),
        ThingKind::Written(spec) => {
            let label = game.thing(spec).label(game.names());
            let mut feature = new(label.category, label.kind);
            feature.data = label.data.map_or(Value::Null, |data| Value::clone(&data.0));
            match game.thing(spec) {
                Written::Unit(unit) => feature
                    .with("name", unit.name.map(|name| game.name_of(name.0)))
                    .with("team", unit.team.map(|team| game.name_of(team))),
                Written::Prop(prop) => feature
                    .with("name", prop.name.map(|name| game.name_of(name.0)))
                    .with("solid", prop.solid)
                    .with("hidden", prop.hidden),
                Written::Minefield(field) => feature
                    .with("mines", field.mines.0)
                    .with("no_guess", field.no_guess)
                    .with("opening", field.opening)
                    .with("win_by_flags", field.win_by_flags),
                _ => feature,
            }
        }
    }
}

/// Gives each copy of a room its own ids, in the objects that bear them and in those that point at
/// them. `features` are those of `things`, and the first has the id `first`.
fn renumber(features: &mut [Feature], things: &[Thing], first: usize) {
    let mut ids: BTreeMap<(Option<RoomId>, String), usize> = BTreeMap::new();
    for ((feature, thing), id) in features.iter().zip(things).zip(first..) {
        if let Some(old) = feature.data.get(IDENTITY).and_then(Value::as_str) {
            // A drawn floor is one drawing, whatever rooms are later found in it.
            ids.entry((None, old.to_owned())).or_insert(id);
            ids.insert((thing.room, old.to_owned()), id);
        }
    }
    for (feature, thing) in features.iter_mut().zip(things) {
        let new_id = |old: &str| {
            [thing.room, None].iter().find_map(|&room| ids.get(&(room, old.to_owned())).copied())
        };
        rewrite_ids(&mut feature.data, &new_id);
    }
}

/// A reference to something that the floor does not have becomes null.
fn rewrite_ids(data: &mut Value, new_id: &dyn Fn(&str) -> Option<usize>) {
    if let Some(id) = data.get(IDENTITY).and_then(Value::as_str).and_then(new_id) {
        data[IDENTITY] = id.to_string().into();
    }
    replace_references(data, &|old| {
        Some(new_id(old).map_or(Value::Null, |id| reference(&id.to_string())))
    });
}

/// A collider as an editor's object: its middle and size in tiles, and its turn in radians.
pub fn measures(shape: Shape) -> ([f64; 2], [f64; 2], f64) {
    let pair = |pair: Vec2| [pair.x.to_f64(), pair.y.to_f64()];
    let (half, turn) = match shape {
        Shape::Circle { radius, .. } => ([radius.to_f64(); 2], 0.0),
        Shape::Aabb { half, .. } => (pair(half), 0.0),
        Shape::Obb { half, axis, .. } => (pair(half), axis.y.to_f64().atan2(axis.x.to_f64())),
    };
    (pair(shape.centre()), half.map(|half| half * 2.0), turn)
}

/// `number` to three decimals, which hides how platforms differ in the last bits of an angle.
pub fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// Whether `value` is a whole number that the editors' 32 bits can hold.
pub fn is_int(value: &Value) -> bool {
    value.as_i64().is_some_and(|number| i32::try_from(number).is_ok())
}
