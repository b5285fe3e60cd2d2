//! Makes a dungeon from a game and a seed.
