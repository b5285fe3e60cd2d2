//! `undercroft check`.

use crate::io::{counted, note, out};
use crate::{GameArgument, Status};

pub fn run(argument: &GameArgument) -> anyhow::Result<Status> {
    let game = argument.load()?;
    for warning in game.warnings() {
        note!("{warning}\n");
    }
    let floors = counted(game.floor_count() as usize, "floor");
    let warnings = counted(game.warnings().len(), "warning");
    out!("{}: {floors}, no errors, {warnings}", game.name())?;
    Ok(Status::Fine)
}
