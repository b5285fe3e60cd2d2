//! Everything in `public-api.txt` is promised for good, so a change to it must be deliberate.

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "reads rustdoc's JSON, whose form changes with the Rust version; `.ci/run` runs it"]
fn the_public_api_is_the_committed_one() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    // A folder of its own, since allowing unstable output would make cargo rebuild everything else.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("public-api");
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.current_dir(package).env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", &target);
    rustdoc.args(
        "rustdoc --quiet --lib -- -Z unstable-options --output-format json -D warnings".split(' '),
    );
    assert!(rustdoc.status().unwrap().success());

    let listing = public_api::Builder::from_rustdoc_json(target.join("doc/undercroft.json"));
    let listing = listing.omit_blanket_impls(true).build().unwrap().to_string();
    // The functions of well-known traits, and markers that nobody names, would bury the rest.
    let noise = [
        "::clone(",
        "::eq(",
        "::fmt(",
        "::hash<",
        "::cmp(",
        "::partial_cmp(",
        "Freeze",
        "Unpin",
        "UnwindSafe",
        "StructuralPartialEq",
    ];
    let found: Vec<_> =
        listing.lines().filter(|line| !noise.iter().any(|word| line.contains(word))).collect();

    let path = package.join("public-api.txt");
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        std::fs::write(&path, found.join("\n") + "\n").unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    let removed: Vec<_> = committed.lines().filter(|line| !found.contains(line)).collect();
    let added: Vec<_> =
        found.iter().filter(|&line| !committed.lines().any(|old| old == *line)).collect();
    assert!(removed.is_empty(), "these are promised, and have gone or changed: {removed:#?}");
    assert!(added.is_empty(), "run with UPDATE_EXPECTED=1 to promise these too: {added:#?}");
}
