//! Makes a dungeon from a game and a seed.

use crate::dungeon::Dungeon;
use crate::dungeon::model::{Area, Door, DoorKey, Floor, Thing, ThingKind};
use crate::game::floor::Layout;
use crate::game::picture::Picture;
use crate::game::thing::Thing as Written;
use crate::game::{Fault, Game, Terrain};
use crate::geom::Seed;

/// A floor that could not be made from this seed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(Box<Fault>);

/// Every floor of `game` for `seed`.
pub fn dungeon(game: &Game, seed: impl Into<Seed>) -> Result<Dungeon, GenerateError> {
    let floors = (1..).map_while(|number| {
        let plan = game.plan(number)?;
        let Layout::Drawn(picture) = &plan.layout;
        Some(Floor { number, theme: plan.theme, ..drawn(game, picture) })
    });
    Ok(Dungeon::new(game.clone(), seed.into(), floors.collect()))
}

fn drawn(game: &Game, picture: &Picture) -> Floor {
    let tiles_of = |wanted| {
        picture.terrain.iter().filter(|tile| *tile.1 == wanted).map(|tile| tile.0).collect()
    };
    let doors = picture.doors.iter().map(|drawn| Door {
        tiles: drawn.tiles,
        name: drawn.door.name.map(|name| name.0),
        copy: None,
        locked: drawn.door.starts_locked(),
        key: drawn.door.key.map(DoorKey::Item),
    });
    let things = picture.things.iter().map(|&(pos, spec)| {
        let kind = match game.thing(spec) {
            Written::OneWay(direction) => ThingKind::OneWay(*direction),
            _ => ThingKind::Written(spec),
        };
        Thing { pos, room: None, kind }
    });
    let areas = picture.areas.iter().map(|area| Area {
        name: area.name,
        copy: None,
        tiles: area.tiles.clone(),
        shape: area.shape,
    });
    Floor {
        terrain: picture.terrain.clone(),
        start: picture.starts.first().copied(),
        stairs_down: tiles_of(Terrain::StairsDown),
        stairs_up: tiles_of(Terrain::StairsUp),
        doors: doors.collect(),
        things: things.collect(),
        areas: areas.collect(),
        ..Floor::default()
    }
}
