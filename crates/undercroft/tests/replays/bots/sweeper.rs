//! A bot for minefields that are played by pointer.

use undercroft::mines::{Seen, Status};
use undercroft::world::{Command, World};

use super::{Bot, Style};

const TICKS_PER_CLICK: u64 = 20;

pub fn bot(style: Style) -> Bot {
    Box::new(move |world| {
        let is_due = world.tick().is_multiple_of(TICKS_PER_CLICK);
        Vec::from_iter(is_due.then(|| click(world, style)).flatten())
    })
}

/// A plain sweeper follows the hints, and a careless one opens the tiles in reading order.
fn click(world: &World, style: Style) -> Option<Command> {
    let board = world.minefields().next()?.board();
    let tile = if board.status() != Status::Playing {
        board.bounds().centre()
    } else if style == Style::Careless {
        board.bounds().tiles().find(|&tile| board.seen(tile) == Some(Seen::Closed))?
    } else {
        let hint = board.view().hint()?;
        if hint.is_mine() {
            return Some(Command::FlagTile { tile: hint.tile() });
        }
        hint.tile()
    };
    Some(Command::OpenTile { tile })
}
