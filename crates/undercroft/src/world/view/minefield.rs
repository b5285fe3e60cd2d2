//! How a minefield stands.

use crate::game::thing::Thing;
use crate::mines::Status;
use crate::rules::{Fact, RoomRef};
use crate::world::{Minefield, World};

impl World {
    /// The word for how a field of the active floor stands, which assistance may have decided
    /// without touching its board.
    pub(crate) fn minefield_status(&self, field: &Minefield) -> &'static str {
        let ((rules, progress), floor) = (self.rules(), self.floor());
        let outcome = match rules.written(floor, field.thing) {
            Some(Thing::Minefield(written)) if field.is_settled => {
                let room = rules.floor(floor).things[field.thing.index()].room;
                let name = rules.named(written.name.0, room.map(|room| RoomRef { floor, room }));
                rules.value(progress, Fact::Minefield(name))
            }
            _ => 0,
        };
        match (field.board.status(), outcome) {
            (Status::Won, _) | (Status::Ready | Status::Playing, Fact::WON) => "won",
            (Status::Lost, _) | (_, Fact::LOST) => "lost",
            (Status::Ready, _) => "ready",
            (Status::Playing, _) => "playing",
        }
    }
}
