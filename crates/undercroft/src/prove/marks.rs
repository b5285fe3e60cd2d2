//! Picks out the tiles of a floor that are not plain ground.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::model::Model;
use super::zones::Mark;
use crate::geom::Pos;
use crate::rules::{Fact, Feature, Happening, RoomRef};

/// What tiles must share to be in one zone.
type Signature = SmallVec<[Feature; 2]>;

/// In reading order, one to a tile.
pub(super) fn marks(model: &Model, floor: u32) -> Vec<(Pos, Mark)> {
    let (rules, layout) = (&model.rules, model.rules.floor(floor));
    let mut numbers: FxHashMap<Signature, u32> = FxHashMap::default();
    let mut marks = Vec::with_capacity(64);
    for features in rules.features(floor).chunk_by(|a, b| a.0 == b.0) {
        let tile = features[0].0;
        let (mut signature, mut is_alone, mut is_blocked) = (Signature::new(), false, false);
        let mut is_ground = layout.terrain[tile].is_walkable();
        for &(_, feature) in features {
            match feature {
                Feature::OneWay(_) => is_alone = true,
                Feature::Pickup(thing) => is_alone |= model.keeps(Fact::Taken(floor, thing)),
                Feature::Patch(patch) if model.keeps(Fact::Tiles(floor, patch)) => {
                    // The hero cannot walk within a patch that has turned to wall round them.
                    (is_alone, is_ground) = (true, true);
                }
                Feature::Prop(thing) => match rules.prop(floor, thing).filter(|prop| prop.solid) {
                    Some(_) if model.keeps(Fact::PropHidden(floor, thing)) => is_alone = true,
                    Some(prop) => is_blocked |= !prop.hidden,
                    None => {}
                },
                Feature::Door(door) if model.keeps(Fact::DoorOpen(floor, door)) => {
                    signature.push(feature);
                }
                Feature::Area(area) if model.kept.edge_of(rules, area) => signature.push(feature),
                Feature::Room(room) => {
                    let room = RoomRef { floor, room };
                    if model.keeps(Fact::Visited(room)) || model.hears(Happening::RoomEntered(room))
                    {
                        signature.push(feature);
                    }
                }
                Feature::Patch(_) | Feature::Door(_) | Feature::Area(_) | Feature::Lever(_) => {}
            }
        }
        // The hero can be put on a tile that no step leads onto, and walk off it.
        let is_door = matches!(signature.first(), Some(Feature::Door(_)));
        let is_landing = || model.kept.landings.contains(&(floor, tile));
        let mark = if (is_blocked || is_door || !is_ground) && is_landing() {
            Mark::Alone
        } else if is_blocked || !is_ground {
            Mark::Blocked
        } else if is_alone {
            Mark::Alone
        } else if signature.is_empty() {
            continue;
        } else {
            let next = numbers.len() as u32;
            Mark::Among(*numbers.entry(signature).or_insert(next))
        };
        marks.push((tile, mark));
    }

    let stairs = layout.stairs_down.iter().chain(&layout.stairs_up).copied();
    let crowded = model.blockers.iter().filter(|it| it.birth.floor == floor);
    let looted = model.foes.iter().filter(|it| it.birth.floor == floor && !it.loot.is_empty());
    let by_units = crowded.flat_map(|it| &it.tiles).chain(looted.map(|it| &it.birth.tile)).copied();
    let lone = stairs.chain(by_units).filter(|&tile| layout.terrain[tile].is_walkable());
    marks.extend(lone.map(|tile| (tile, Mark::Alone)));
    // Of a tile's marks, `Blocked` sorts first and `Among` last.
    marks.sort();
    marks.dedup_by_key(|mark| mark.0);
    marks
}
