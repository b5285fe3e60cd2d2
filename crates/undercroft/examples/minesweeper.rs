//! Clears a minesweeper board by its own hints. No game file is involved.

use undercroft::geom::Pos;
use undercroft::mines::{Board, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut board = Board::new(&Options::beginner().no_guess(true), 7)?;
    board.open(Pos::new(4, 4))?;
    println!("{}\n", board.view());

    while let Some(hint) = board.view().hint() {
        println!("{hint}");
        if hint.is_mine() {
            board.flag(hint.tile());
        } else {
            board.open(hint.tile())?;
        }
    }
    println!("\n{}\n{:?}", board.view(), board.status());
    Ok(())
}
