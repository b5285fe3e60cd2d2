//! What the editor needs to know about the files of a game.
