//! Each module of the library uses only those above it in `ARCHITECTURE.md`.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 13] = [
    "geom", "mines", "maps", "game", "dungeon", "generate", "rules", "world", "script", "prove",
    "scene", "export", "internal",
];

/// What would keep the library from running in any engine, or from giving the same bytes there.
const FORBIDDEN: [&str; 5] = ["std::fs", "std::time", "std::thread", "std::env", "RandomState"];

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let kept = entries.filter(|path| !path.file_stem().unwrap().to_string_lossy().contains("test"));
    let files = kept.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// The file without its comments and its tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn every_module_has_a_place_in_the_order() {
    for entry in fs::read_dir(src()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name == "lib.rs" || LAYERS.contains(&name.as_str()), "{name} is in no layer");
    }
}

#[test]
fn no_module_uses_one_below_it() {
    let mut faults = Vec::new();
    for (place, layer) in LAYERS.iter().enumerate() {
        for path in source_files(&src().join(layer)) {
            let code = code(&path);
            let below = LAYERS[place + 1..].iter().map(|lower| format!("crate::{lower}"));
            // A grouped import could hide any of them.
            let used = below.chain(["crate::{".into()]).filter(|lower| code.contains(lower));
            faults.extend(used.map(|lower| format!("{} uses {lower}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_folder_source_touches_the_machine() {
    for path in
        source_files(&src()).iter().filter(|path| !path.starts_with(src().join("game/folder")))
    {
        let code = code(path);
        assert_eq!(FORBIDDEN.iter().find(|&name| code.contains(name)), None, "{}", path.display());
    }
}
