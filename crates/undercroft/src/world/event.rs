//! What a world tells of each tick.

use std::sync::Arc;

use serde::Serialize;

use super::UnitId;
use crate::game::names::{Id, NameKind, Names};
use crate::geom::{Fixed, Pos, Rect, Vec2};

/// Something that happened on the active floor.
///
/// JSON carries it as `{"event": "hit", "unit": 3, ...}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A unit appeared. Those that a floor starts with raise none.
    #[non_exhaustive]
    Spawned {
        /// The new unit.
        unit: UnitId,
        /// Its kind.
        kind: Arc<str>,
        /// Its team.
        team: Arc<str>,
        /// Where it stands.
        position: Vec2,
    },
    /// A unit's attack went out: a blow fell, a shot left, or help was called.
    #[non_exhaustive]
    Attacked {
        /// The attacker.
        unit: UnitId,
        /// Which of its kind's attacks, counted from 0.
        attack: u32,
        /// Whether it was a shot.
        ranged: bool,
        /// Where the attacker stands.
        position: Vec2,
    },
    /// A unit lost health.
    #[non_exhaustive]
    Hit {
        /// The one who was hit.
        unit: UnitId,
        /// The attacker, if it was a unit.
        by: Option<UnitId>,
        /// The hit points lost.
        damage: u32,
        /// Where it stands.
        position: Vec2,
    },
    /// A unit gained health.
    #[non_exhaustive]
    Healed {
        /// The one who was healed.
        unit: UnitId,
        /// The hit points gained.
        amount: u32,
        /// Where it stands.
        position: Vec2,
    },
    /// A unit died. It lingers for its animation.
    #[non_exhaustive]
    Died {
        /// The one who died.
        unit: UnitId,
        /// Its kind.
        kind: Arc<str>,
        /// Its killer, if that was a unit.
        by: Option<UnitId>,
        /// Where it lies.
        position: Vec2,
    },
    /// A unit is gone: it has finished dying, or a trigger took it away.
    #[non_exhaustive]
    Removed {
        /// The unit, whose id is never used again.
        unit: UnitId,
    },
    /// A projectile stopped.
    #[non_exhaustive]
    Impact {
        /// Where.
        position: Vec2,
        /// The radius of its blast, which may be nought.
        blast: Fixed,
    },
    /// A unit got a status that it did not have.
    #[non_exhaustive]
    StatusBegan {
        /// Who has it.
        unit: UnitId,
        /// The status.
        status: Arc<str>,
    },
    /// A status ran out or was cured.
    #[non_exhaustive]
    StatusEnded {
        /// Who had it.
        unit: UnitId,
        /// The status.
        status: Arc<str>,
    },
    /// A trap struck, whether or not anyone was still on it.
    #[non_exhaustive]
    TrapStruck {
        /// Its kind.
        trap: Arc<str>,
        /// Where it is.
        tile: Pos,
    },

    /// A team's kind of unit reached a new tier.
    #[non_exhaustive]
    Upgraded {
        /// The team.
        team: Arc<str>,
        /// The kind of unit.
        kind: Arc<str>,
        /// How many upgrades it now has.
        tier: u32,
    },
    /// A wave of units came.
    #[non_exhaustive]
    WaveCame {
        /// Their team.
        team: Arc<str>,
    },

    /// A dying unit left an item.
    #[non_exhaustive]
    Dropped {
        /// The item.
        item: Arc<str>,
        /// Where it lies.
        tile: Pos,
    },
    /// The hero picked something up.
    #[non_exhaustive]
    PickedUp {
        /// The item or key.
        item: Arc<str>,
        /// Where it lay.
        tile: Pos,
    },
    /// The hero consumed an item.
    #[non_exhaustive]
    Consumed {
        /// The item.
        item: Arc<str>,
    },
    /// The hero put an item on.
    #[non_exhaustive]
    Equipped {
        /// The item.
        item: Arc<str>,
    },

    /// A door opened.
    #[non_exhaustive]
    DoorOpened {
        /// Its index among the floor's doors.
        door: u32,
        /// Where it is.
        tiles: Rect,
    },
    /// A door closed.
    #[non_exhaustive]
    DoorClosed {
        /// Its index among the floor's doors.
        door: u32,
        /// Where it is.
        tiles: Rect,
    },
    /// The hero pushed a locked door, and it held.
    #[non_exhaustive]
    DoorHeld {
        /// Its index among the floor's doors.
        door: u32,
        /// The key that would open it, if any would.
        key: Option<Arc<str>>,
    },
    /// A tile's terrain changed.
    #[non_exhaustive]
    TileChanged {
        /// Which.
        tile: Pos,
    },

    /// Tiles of a minefield opened.
    #[non_exhaustive]
    TilesOpened {
        /// The tiles, in the waves in which a blank spreads.
        waves: Vec<Vec<Pos>>,
    },
    /// A flag was set or lifted.
    #[non_exhaustive]
    TileFlagged {
        /// Where.
        tile: Pos,
        /// Whether there is a flag now.
        flagged: bool,
    },
    /// A mine went off.
    #[non_exhaustive]
    MineExploded {
        /// Where.
        tile: Pos,
    },
    /// A minefield was won or lost.
    #[non_exhaustive]
    MinefieldEnded {
        /// The minefield's name.
        name: Arc<str>,
        /// Whether it was won.
        won: bool,
    },

    /// Another floor became the active one. Events after this are of that floor.
    #[non_exhaustive]
    FloorEntered {
        /// The floor, counted from 1.
        floor: u32,
    },
    /// The hero entered a room.
    #[non_exhaustive]
    RoomEntered {
        /// Its index among the floor's rooms.
        room: u32,
    },
    /// The last mortal enemy of a room died.
    #[non_exhaustive]
    RoomCleared {
        /// Its index among the floor's rooms.
        room: u32,
    },
    /// The game is over.
    #[non_exhaustive]
    Ended {
        /// Whether it was won.
        won: bool,
        /// The ending's name.
        name: Arc<str>,
    },
    /// A command could not be carried out.
    #[non_exhaustive]
    Refused {
        /// Why, in words for the player or the designer.
        reason: String,
    },
}

/// A game's names in the form that events share, so that raising one allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Labels(Arc<[Vec<Arc<str>>]>);

impl Labels {
    pub fn new(names: &Names) -> Self {
        let shared =
            |&kind| names.of_kind(kind).iter().map(|name| Arc::from(&*name.text)).collect();
        Self(NameKind::ALL.iter().map(shared).collect())
    }

    pub fn of<I: Id>(&self, id: I) -> Arc<str> {
        self.0[I::KIND as usize][id.index()].clone()
    }
}
