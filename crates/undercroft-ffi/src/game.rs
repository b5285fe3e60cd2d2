//! Loading a game.

use std::ffi::c_char;

use undercroft::game::{Files, Game};

use crate::boundary::{borrow, borrow_bytes, borrow_mut, borrow_text, give, guard, take_back};

/// A loaded game.
pub struct UndercroftGame(pub(crate) Game);

/// A game's files in memory, for an engine that reads its assets itself.
pub struct UndercroftFiles(Files);

/// Loads a JSON file, a folder that holds game.json, or a bundled game such as "crypt".
/// If it fails, the error lists every fault with its file and line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_game_open(path: *const c_char) -> *mut UndercroftGame {
    guard(|| Ok(give(UndercroftGame(Game::open(unsafe { borrow_text(path, "path") }?)?))))
}

/// Loads the game whose main file was added to `files` as `main_path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_game_load(
    files: *const UndercroftFiles,
    main_path: *const c_char,
) -> *mut UndercroftGame {
    guard(|| {
        let (files, main_path) =
            unsafe { (borrow(files, "files")?, borrow_text(main_path, "main_path")?) };
        Ok(give(UndercroftGame(Game::load(&files.0, main_path)?)))
    })
}

/// Frees a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_game_free(game: *mut UndercroftGame) {
    unsafe { take_back(game) }
}

/// An empty set of files.
#[unsafe(no_mangle)]
pub extern "C" fn undercroft_files_new() -> *mut UndercroftFiles {
    guard(|| Ok(give(UndercroftFiles(Files::new()))))
}

/// Copies in a file, under a relative path such as "game.json" or "rooms/hall.json".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_files_add(
    files: *mut UndercroftFiles,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> bool {
    guard(|| {
        let (path, bytes) =
            unsafe { (borrow_text(path, "path")?, borrow_bytes(bytes, length, "bytes")?) };
        unsafe { borrow_mut(files, "files") }?.0.insert(path, bytes);
        Ok(true)
    })
}

/// Frees a set of files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn undercroft_files_free(files: *mut UndercroftFiles) {
    unsafe { take_back(files) }
}
