//! Proves that a dungeon can be finished and that no player can get stuck.
