//! Reads one of our own exports back as the floor that it was.
//!
//! An export says more than a drawn floor can: its rooms and the templates that they are copies of,
//! the generator's keys and levers, and names that belong to one copy. That is taken off its
//! objects here, before they are read as any others are, and put back once the game's names are
//! known. Until then, and for good if the game lacks the template, a copy's name is `gate@7`.
//!
//! Invariant: the export may have been edited since. What no longer fits gives way to the drawing.

mod bind;
mod shape;
mod take;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::things::{PACKED_DATA, own_keys};
use crate::game::key::Key;
use crate::game::unit::Behaviour;
use crate::geom::{Direction, Orientation, Pos, Rect, Shape};
use crate::maps::Place;

pub(crate) use bind::{KeptFloor, KeptRoom};
pub(crate) use shape::{ExactShape, stand_in};

/// The property that marks a map as ours. The first release wrote none.
pub(crate) const VERSION_KEY: &str = "undercroft_export";
pub(crate) const VERSION: i64 = 2;

// The properties of the map.
pub(crate) const THEME: &str = "theme";
pub(crate) const STAIRS_WAIT: &str = "stairs_wait_for_boss";
/// False if its rooms are to be found from its walls and doors.
pub(crate) const KEEP_ROOMS: &str = "keep_rooms";
/// Its game-wide areas and props, as JSON text, in the order in which they are touched.
pub(crate) const AREA_ORDER: &str = "area_order";

// Those of a room.
pub(crate) const ROOM: &str = "room";
pub(crate) const ROLE: &str = "role";
/// The top left of its template's picture, counted from its own.
pub(crate) const FRAME: [&str; 2] = ["frame_x", "frame_y"];
pub(crate) const TURNS: [&str; 3] = ["transposed", "mirrored_x", "mirrored_y"];
pub(crate) const PASSAGES: &str = "passages";

// Those of doors, areas and things.
/// The room that its name belongs to.
pub(crate) const NAME_ROOM: &str = "name_room";
/// Its room, or -1 for none, where that is not the room of its tile.
pub(crate) const IN_ROOM: &str = "in_room";
/// Marks a generated key, a door that one opens, and a generated lever.
pub(crate) const GENERATED: &str = "generated";
pub(crate) const OPENS: &str = "opens";
pub(crate) const BEHAVIOUR: &str = "behaviour";
pub(crate) const SHAPE: &str = "shape";

/// The properties that mean something to us on an object of `class`, and so cannot hold its data.
pub(crate) fn our_keys(class: &str) -> impl Iterator<Item = &'static str> + use<> {
    let ([x, y], [transposed, mirrored_x, mirrored_y]) = (FRAME, TURNS);
    let more = match class {
        "room" => vec![
            "name", ROOM, ROLE, "tags", "asset", x, y, transposed, mirrored_x, mirrored_y, PASSAGES,
        ],
        "unit" => vec![BEHAVIOUR, IN_ROOM, NAME_ROOM],
        "item" | "marker" => vec![GENERATED, IN_ROOM],
        _ => vec![IN_ROOM, NAME_ROOM],
    };
    own_keys(class).iter().copied().chain(more).chain([PACKED_DATA])
}

/// A passage that leads from the room that lists it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct KeptPassage {
    pub to: u32,
    pub one_way: bool,
    /// Of each end: its side, its first tile and its width.
    pub sockets: [(Direction, Pos, i32); 2],
}

/// What has been taken off an export's objects. Rooms go by the ids that the export gave them.
#[derive(Debug, Default)]
pub(crate) struct Kept {
    pub theme: Option<String>,
    pub stairs_wait: bool,
    pub area_order: Vec<String>,
    /// `None` if they are to be found afresh.
    rooms: Option<Vec<Room>>,
    /// Each with its first tile, in the export's order.
    doors: Vec<(Pos, Option<Key>)>,
    /// By where the object is written.
    things: BTreeMap<usize, Extras>,
    /// By name, each with its tiles.
    shapes: IndexMap<String, (Shape, Vec<Pos>)>,
    /// For each name such as `gate@7`, what it was and whose.
    names: BTreeMap<String, (String, u32)>,
}

#[derive(Debug)]
struct Room {
    id: Option<u32>,
    bounds: Rect,
    is_boss: bool,
    /// Its template's name, and the origin and orientation of its picture.
    placed: Option<(String, Pos, Orientation)>,
    passages: Vec<KeptPassage>,
    place: Place,
}

/// What a thing is beyond what a legend can say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    /// Its room or none, unless that is to be the room of its tile.
    pub room: Option<Option<u32>>,
    pub key: Option<Key>,
    /// The first tile of the door that it opens.
    pub opens: Option<Pos>,
    behaviour: Option<Behaviour>,
}

impl Kept {
    /// The areas that have exact shapes, which the picture must declare.
    pub(super) fn shape_names(&self) -> impl Iterator<Item = &str> {
        self.shapes.keys().map(String::as_str)
    }
}
