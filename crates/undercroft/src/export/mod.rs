//! Writes a dungeon in the formats that other tools read.
