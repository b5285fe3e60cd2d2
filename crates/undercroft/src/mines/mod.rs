//! Minesweeper: the board, an exact solver, and boards that need no guess.
