//! Runs the `undercroft` binary as a user would.

mod sandbox;

mod check;

mod mines;

mod new;
