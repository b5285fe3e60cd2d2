//! The moves that end minefields, and the endings that a player does not choose.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Board, Deed};
use crate::dungeon::model::ThingId;
use crate::game::names::MinefieldId;
use crate::game::thing::Thing;
use crate::geom::Direction;
use crate::prove::play::Heard;
use crate::rules::{Fact, Named, Progress, RoomRef};

/// The minefields whose endings bear on progress.
#[derive(Debug, Default)]
pub(super) struct Fields {
    /// Those that the hero can be put on without a step.
    landed_on: FxHashSet<Named<MinefieldId>>,
    /// Each zone that one reaches into.
    by_zone: BTreeSet<(u32, Named<MinefieldId>)>,
}

impl Board {
    pub(super) fn add_minefields(&mut self) {
        let dungeon = self.rules().dungeon().clone();
        let fields = self.rules().every::<MinefieldId>();
        if !fields.into_iter().any(|field| self.model.keeps(Fact::Minefield(field))) {
            return;
        }
        let mut seen = FxHashSet::default();
        for layout in dungeon.models() {
            let floor = layout.number;
            for (id, thing) in (0..).map(ThingId).zip(&layout.things) {
                let rules = &self.model.rules;
                let Some(Thing::Minefield(written)) = rules.written(floor, id) else { continue };
                let owner = thing.room.map(|room| RoomRef { floor, room });
                let field = rules.named(written.name.0, owner);
                if !self.model.keeps(Fact::Minefield(field)) {
                    continue;
                }
                if !seen.insert(field) {
                    let name = rules.label(field);
                    self.model.doubts.add_grave(|| format!("several minefields are called {name}, and how they end bears on progress"));
                }
                let part =
                    rules.area(written.area, owner).and_then(|it| rules.area_part(it, floor));
                let tiles = part.map_or(Vec::new(), |part| part.tiles.clone());
                let win_by_flags = written.win_by_flags;
                if tiles.iter().any(|&tile| self.model.kept.landings.contains(&(floor, tile))) {
                    self.fields.landed_on.insert(field);
                }
                let zones = tiles.iter().filter_map(|&tile| self.zone_at(floor, tile));
                let zones: Vec<_> = zones.map(|zone| (zone, field)).collect();
                self.fields.by_zone.extend(zones);
                if win_by_flags {
                    let deed = Deed::EndMinefield { field, won: true };
                    self.add(self.whole(floor), deed, Direction::South, None);
                }
                for won in [true, false] {
                    self.add_among(floor, tiles.iter().copied(), Deed::EndMinefield { field, won });
                }
            }
        }
    }

    /// Why a player may not be able to help this ending, which loses the game.
    pub(super) fn may_end_unbidden(&self, field: Named<MinefieldId>, won: bool) -> Option<String> {
        let name = self.rules().label(field);
        let (ending, cause) = match won {
            true => ("winning", "any step on it may win it"),
            false if self.fields.landed_on.contains(&field) => {
                ("losing", "the hero may be put on a mine")
            }
            false => return None,
        };
        Some(format!("{ending} the minefield {name} can lose the game, and {cause}"))
    }

    /// A step that takes the hero straight off a field may end it too, which no move tries.
    pub fn leaps_off_minefield(
        &self,
        after: &Progress,
        deed: Deed,
        heard: &[Heard],
    ) -> Option<String> {
        let Deed::Step { to, .. } = deed else { return None };
        heard.iter().find(|it| matches!(it, Heard::Landed(_)))?;
        let is_in_play = |field| !self.rules().is(after, Fact::Minefield(field));
        let &(_, field) = self.fields.by_zone.iter().find(|it| it.0 == to && is_in_play(it.1))?;
        let name = self.rules().label(field);
        Some(format!("one step may both end the minefield {name} and take the hero elsewhere"))
    }
}
