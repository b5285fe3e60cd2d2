//! A generated dungeon, as plain data.
