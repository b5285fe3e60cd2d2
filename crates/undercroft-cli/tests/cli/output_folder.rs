//! The folder of `generate` holds one dungeon, and nobody's work in it is lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

const RECORD: &str = ".undercroft-export.json";
const EVERY_FORMAT: &str = "--format png,txt,json,tmx,tmj,ldtk,tscn";

fn game(floors: u32, side: u32) -> String {
    let layout = format!(r#"{{"bsp": {{"size": [{side}, 16], "max_room": 10}}}}"#);
    format!(r#"{{"format": 1, "floors": [{{"layout": {layout}, "repeat": {floors}}}]}}"#)
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("deep.json", game(3, 24));
    sandbox.write("short.json", game(1, 24));
    sandbox
}

/// Every file and folder under `folder`, hidden ones too.
fn contents(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Option<Vec<u8>>> {
    fn add(all: &mut BTreeMap<String, Option<Vec<u8>>>, folder: &Path, prefix: &str) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            add(all, &entry.path(), &format!("{name}/"));
            all.insert(name, fs::read(entry.path()).ok());
        }
    }
    let mut all = BTreeMap::new();
    add(&mut all, &sandbox.path(folder), "");
    all
}

#[track_caller]
fn assert_as_if_fresh(sandbox: &Sandbox, line: &str) {
    sandbox.run(&format!("{line} --out fresh")).expect_status(0);
    let (found, fresh) = (contents(sandbox, "out"), contents(sandbox, "fresh"));
    assert_eq!(found.keys().collect::<Vec<_>>(), fresh.keys().collect::<Vec<_>>());
    assert!(found == fresh);
    fs::remove_dir_all(sandbox.path("fresh")).unwrap();
}

/// Gives the message.
#[track_caller]
fn refused(sandbox: &Sandbox, line: &str) -> String {
    let before = contents(sandbox, "out");
    let outcome = sandbox.run(line).expect_status(2);
    assert!(contents(sandbox, "out") == before);
    outcome.stderr.replace('\\', "/")
}

fn a_sheet(sandbox: &Sandbox) -> String {
    let mut names = contents(sandbox, "out").into_keys();
    format!("out/{}", names.find(|name| name.starts_with("dungeon-tiles/")).unwrap())
}

#[test]
fn every_edited_or_read_only_file_is_named_and_only_force_gives_it_up() {
    let sandbox = sandbox();
    let line = |seed| format!("generate deep.json --seed {seed} {EVERY_FORMAT}");
    sandbox.run(&line(1)).expect_status(0);
    let sheet = a_sheet(&sandbox);
    sandbox.write("out/floor-2.tmx", "touched up");
    sandbox.write(&sheet, "painted over");
    sandbox.make_read_only("out/floor-1.txt");
    for seed in [1, 2] {
        let message = refused(&sandbox, &line(seed));
        let sheet = format!("{sheet} has been changed");
        for part in ["floor-2.tmx has been changed", &sheet, "floor-1.txt is read-only", "--force"]
        {
            assert!(message.contains(part), "{message}");
        }
    }
    sandbox.run(&(line(2) + " --force")).expect_status(0);
    assert_as_if_fresh(&sandbox, &line(2));
}

#[test]
fn a_painted_sheet_alone_is_enough_to_stop_it() {
    let sandbox = sandbox();
    sandbox.run("generate deep.json --seed 1 --format tmx").expect_status(0);
    let sheet = a_sheet(&sandbox);
    sandbox.write(&sheet, "painted over");
    assert!(refused(&sandbox, "generate deep.json --seed 1 --format tscn").contains(&sheet));
}

#[test]
fn a_folder_with_no_record_is_not_ours() {
    let sandbox = sandbox();
    let line = "generate deep.json --seed 1 --format tmx";
    sandbox.run(line).expect_status(0);
    fs::remove_file(sandbox.path("out").join(RECORD)).unwrap();
    let message = refused(&sandbox, line);
    assert!(message.contains("floor-3.tmx is not on record"), "{message}");
    assert!(message.contains(&a_sheet(&sandbox)), "{message}");
}

#[test]
fn another_dungeon_takes_away_what_is_ours_and_leaves_the_users_own() {
    let sandbox = sandbox();
    sandbox.run(&format!("generate deep.json --seed 1 {EVERY_FORMAT}")).expect_status(0);
    sandbox.write("out/floor-9.txt", "mine");
    let told = sandbox.run("generate short.json --seed 1").expect_status(0).stdout;
    assert!(told.contains("files of an earlier dungeon"), "{told}");
    fs::remove_file(sandbox.path("out/floor-9.txt")).unwrap();
    assert_as_if_fresh(&sandbox, "generate short.json --seed 1");
}

#[test]
fn a_stale_file_that_was_edited_or_that_the_game_reads_is_not_removed() {
    let sandbox = sandbox();
    sandbox.run("generate deep.json --seed 1 --format tmx").expect_status(0);
    let floor = r#"{"layout": {"map": {"file": "out/floor-1.tmx"}}}"#;
    sandbox.write("kept.json", format!(r#"{{"format": 1, "floors": [{floor}]}}"#));
    assert!(refused(&sandbox, "generate kept.json --force").contains("is part of the game"));
    sandbox.write("out/floor-3.tmx", "touched up");
    assert!(refused(&sandbox, "generate short.json").contains("floor-3.tmx has been changed"));
}

#[test]
fn more_of_the_same_dungeon_is_added_and_other_files_are_left_alone() {
    let sandbox = sandbox();
    for more in ["--floor 3 --format txt,json", "--format tmx", "--floor 1 --format txt,json"] {
        sandbox.run(&format!("generate deep.json --seed 1 {more}")).expect_status(0);
    }
    let original = sandbox.read("out/floor-1.txt");
    sandbox.write("out/floor-1.txt", "touched up");
    sandbox.run("generate deep.json --seed 1 --floor 2 --format txt,json").expect_status(0);
    assert_eq!(sandbox.read("out/floor-1.txt"), "touched up");
    sandbox.write("out/floor-1.txt", original);
    assert_as_if_fresh(&sandbox, "generate deep.json --seed 1 --format txt,json,tmx");
}

#[test]
fn one_floor_cuts_nothing_down_and_mixes_no_seeds() {
    let sandbox = sandbox();
    let line = |seed| format!("generate deep.json --seed {seed} {EVERY_FORMAT}");
    sandbox.run(&line(1)).expect_status(0);
    for seed in [1, 2] {
        sandbox.run(&(line(seed) + " --floor 2")).expect_status(0);
        assert_as_if_fresh(&sandbox, &line(seed));
    }
}

#[test]
fn line_endings_that_git_has_changed_are_no_edit() {
    let sandbox = sandbox();
    sandbox.run("generate deep.json --format txt").expect_status(0);
    for name in ["out/floor-1.txt", &format!("out/{RECORD}")] {
        sandbox.write(name, sandbox.read(name).replace('\n', "\r\n"));
    }
    sandbox.run("generate deep.json --format txt").expect_status(0);
}

#[test]
fn a_record_cannot_have_a_file_outside_its_folder_removed() {
    let sandbox = sandbox();
    sandbox.run("generate deep.json --format txt").expect_status(0);
    fs::copy(sandbox.path("out/floor-3.txt"), sandbox.path("mine.txt")).unwrap();
    let record = format!("out/{RECORD}");
    sandbox.write(&record, sandbox.read(&record).replace("floor-3.txt", "../mine.txt"));
    assert!(refused(&sandbox, "generate short.json").contains(RECORD));
    sandbox.run("generate short.json --force").expect_status(0);
    assert!(sandbox.path("mine.txt").exists());
}

#[test]
fn an_obstacle_is_found_before_anything_is_generated() {
    for obstacle in ["out/floor-3.tmx/inside", "out/dungeon-tiles"] {
        let sandbox = sandbox();
        sandbox.write(obstacle, "mine");
        let outcome = sandbox.run("generate deep.json --format tmx --force").expect_status(2);
        assert!(
            outcome.stderr.contains("move it away") && outcome.stdout.is_empty(),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_failure_leaves_no_folder_behind() {
    let sandbox = Sandbox::new();
    let floor = r#"{"layout": {"cells": {"grid": [4, 4]}}, "locks": 13, "repeat": 20}"#;
    sandbox.write("game.json", format!(r#"{{"format": 1, "floors": [{floor}]}}"#));
    sandbox.run("generate . --seed 0 --out a/b").expect_status(2);
    assert!(!sandbox.path("a").exists());
}

#[test]
fn exports_at_the_same_time_take_turns() {
    let sandbox = sandbox();
    let line = "generate deep.json --seed 1 --format txt,json";
    std::thread::scope(|scope| {
        for floor in 1..=3 {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.run(&format!("{line} --floor {floor}")).expect_status(0));
        }
    });
    assert_as_if_fresh(&sandbox, line);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_link_is_never_written_through() {
        let sandbox = sandbox();
        fs::create_dir(sandbox.path("out")).unwrap();
        symlink("../elsewhere", sandbox.path("out/floor-1.txt")).unwrap();
        let line = "generate short.json --format txt";
        assert!(refused(&sandbox, line).contains("floor-1.txt is a link"));
        sandbox.run_after("umask 22", &format!("{line} --force")).expect_status(0);
        let written = sandbox.path("out/floor-1.txt").symlink_metadata().unwrap();
        assert_eq!(written.permissions().mode() & 0o777, 0o644);
        assert!(!sandbox.path("elsewhere").exists());
    }

    #[test]
    fn an_export_that_is_stopped_leaves_the_old_dungeon_whole() {
        let sandbox = sandbox();
        sandbox.write("huge.json", game(200, 100));
        let line = "generate deep.json --seed 1";
        for signal in [2, 15, 9] {
            sandbox.run(line).expect_status(0);
            let before = contents(&sandbox, "out");
            let mut export =
                sandbox.command("generate huge.json").stdout(Stdio::null()).spawn().unwrap();
            while !sandbox.path("out/.undercroft-staging/files/2").exists() {
                assert_eq!(export.try_wait().unwrap(), None);
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            let kill = format!("kill -{signal} {}", export.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert_eq!(export.wait().unwrap().signal(), Some(signal));
            let mut after = contents(&sandbox, "out");
            after.retain(|name, _| signal != 9 || !name.starts_with(".undercroft-staging"));
            assert!(after == before);
        }
        sandbox.run(line).expect_status(0);
        assert_as_if_fresh(&sandbox, line);
    }
}
