//! What a floor is made of.
//!
//! Invariant: ids index the lists of their own floor and never change. No room, passage, door or
//! thing owns memory, which keeps generating and copying a floor cheap.

use crate::game::Terrain;
use crate::game::names::{AreaId, ItemId, NamedDoorId, TemplateId, ThemeId};
use crate::game::packing::CellShape;
use crate::game::thing::SpecId;
use crate::geom::{Direction, Grid, Orientation, Pos, Rect, Shape, Size};

pub(crate) use crate::game::key::Key;

macro_rules! floor_ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(pub u32);

        impl $id {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

floor_ids!(RoomId, DoorId, KeyId, ThingId);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Floor {
    /// Counted from 1.
    pub number: u32,
    pub theme: ThemeId,
    pub terrain: Grid<Terrain>,
    /// The `@`. A game with no hero may have none.
    pub start: Option<Pos>,
    /// In reading order.
    pub stairs_down: Vec<Pos>,
    pub stairs_up: Vec<Pos>,
    pub rooms: Vec<Room>,
    pub passages: Vec<Passage>,
    pub doors: Vec<Door>,
    pub things: Vec<Thing>,
    pub areas: Vec<Area>,
    /// The kinds of key that the generator made, which fit only this floor.
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    /// Bounds its tiles, which leave out the walls round it.
    pub bounds: Rect,
    pub role: Role,
    /// Its size in cells, in a `cells` layout.
    pub shape: Option<CellShape>,
    pub placed: Option<Placement>,
}

impl Room {
    /// A bare rectangle of floor.
    #[inline]
    pub fn plain(bounds: Rect) -> Self {
        Self { bounds, role: Role::Normal, shape: None, placed: None }
    }
}

/// What a room is for. A room that has two roles reports the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The boss room, which holds the stairs down.
    Boss,
    /// Where the hero arrives.
    Start,
    /// It holds stairs down.
    Exit,
    /// Any other.
    Normal,
}

impl Role {
    /// The word that game files and exports use.
    pub const fn name(self) -> &'static str {
        ["boss", "start", "exit", "normal"][self as usize]
    }
}

/// Where a copy of a template stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub template: TemplateId,
    /// The top left corner of the picture, walls included.
    pub origin: Pos,
    pub orientation: Orientation,
}

impl Placement {
    /// Where the tile `pos` of the template's picture, whose size is `drawn`, is on the floor.
    #[inline]
    pub fn tile(self, pos: Pos, drawn: Size) -> Pos {
        self.origin + self.orientation.tile(pos, drawn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub ends: [PassageEnd; 2],
    /// Whether it is a shortcut, which leads only from its first end to its second.
    pub is_one_way: bool,
}

/// The socket through which a passage leaves a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PassageEnd {
    pub room: RoomId,
    pub side: Direction,
    /// The socket's top or left tile.
    pub at: Pos,
    pub width: i32,
    pub door: Option<DoorId>,
}

/// A door, however wide. Every door starts closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    /// One row or one column.
    pub tiles: Rect,
    pub name: Option<NamedDoorId>,
    /// The placed copy that its name belongs to, if it was drawn in a template.
    pub copy: Option<RoomId>,
    pub locked: bool,
    /// What opens it while it is locked. Without one, only a lever or a trigger does.
    pub key: Option<DoorKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoorKey {
    Item(ItemId),
    Generated(KeyId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Thing {
    pub pos: Pos,
    /// Its room, which is also the copy that any names in it belong to.
    pub room: Option<RoomId>,
    pub kind: ThingKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThingKind {
    /// What a legend or a table wrote: see `Game::thing`. Never a door, an area or a one-way.
    Written(SpecId),
    /// Drawn or generated; mirroring a room turns it.
    OneWay(Direction),
    /// A generated key.
    Key(KeyId),
    /// A generated lever, which opens its door when used.
    Lever(DoorId),
}

/// The part of an area that lies on this floor, or in one placed copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub name: AreaId,
    /// The placed copy that its name belongs to, if it was drawn in a template.
    pub copy: Option<RoomId>,
    /// In reading order.
    pub tiles: Vec<Pos>,
    /// The collider, where it was given as one rather than painted.
    pub shape: Option<Shape>,
}
