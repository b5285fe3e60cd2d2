//! Scripts and replays.
