//! The launcher and the command line.

use std::fs;
use std::process::{Command, Output};

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use undercroft::game::Game;
use undercroft_studio::Start;

use crate::harness::{Session, drawn};

#[test]
fn every_bundled_game_starts_on_the_typed_seed() {
    let mut session = Session::start(Start::Launcher);
    session.fill("Seed", " 지하 ");
    for name in Game::bundled_names() {
        let game = Game::bundled(name).unwrap();
        session
            .harness
            .get_by_role_and_label(eframe::egui::accesskit::Role::Button, game.name())
            .click();
        session.harness.run_steps(3);
        session.click("Play");
        assert_eq!(session.world().dungeon().game().name(), game.name());
        assert_eq!(session.world().dungeon().seed().to_string(), "지하");
        session.press(Key::Escape);
        session.click("Quit to the launcher");
    }
}

#[test]
fn an_opened_game_is_continued_in_a_later_run() {
    let mut session = Session::start(Start::Launcher);
    let path = session.folder.path().join("my game.json");
    fs::write(&path, drawn(&["@.........>"], "", r#""name": "Mine","#)).unwrap();
    session.open(&path);
    session.click("Play");
    session.hold(Key::D, 0.6);
    let left_at = session.hero_tile();
    session.press(Key::Escape);
    session.click("Quit to the launcher");

    let mut session = Session::start_in(session.folder, Start::Launcher);
    session.click("Continue");
    assert!(left_at.x > 0 && session.hero_tile() == left_at);
}

#[test]
fn a_game_that_was_made_is_listed_at_once_and_in_later_runs_until_it_is_gone() {
    let games = tempfile::tempdir().unwrap();
    let mut session = Session::start(Start::Launcher);
    session.click("New game");
    session.fill("Game name", "The well");
    session.fill("Folder", games.path().to_str().unwrap());
    session.press(Key::Enter);
    session.click("Games");
    session.click("Play");
    assert_eq!(session.world().dungeon().game().name(), "The well");

    let file = games.path().join("the-well/game.json");
    fs::write(&file, r#"{ "format": 1, "name": "The well", "floors": [] }"#).unwrap();
    let mut session = Session::start_in(session.folder, Start::Launcher);
    assert!(session.shows("The well") && session.shows("This game has problems"));
    session.click("Edit");
    assert!(session.shows("Add floor"));

    fs::remove_file(file).unwrap();
    assert!(!Session::start_in(session.folder, Start::Launcher).shows("The well"));
}

#[test]
fn a_path_to_open_may_begin_at_the_home_folder() {
    let mut session = Session::start(Start::Launcher);
    session.open("~/no such undercroft game".as_ref());
    let expanded = std::env::home_dir().unwrap().join("no such undercroft game");
    assert!(session.shows(expanded.to_str().unwrap()));
}

#[test]
fn a_broken_game_shows_its_fault_with_its_line() {
    let mut session = Session::start(Start::Launcher);
    let path = session.folder.path().join("game.json");
    fs::write(&path, "{ \"format\": 1,\n  \"flors\": [] }").unwrap();
    session.open(&path);
    assert!(session.shows("game.json:2:3") && session.shows("did you mean `floors`"));
}

fn run_without_a_display(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft-studio"));
    let Output { status, stderr, .. } = command.args(arguments).env_clear().output().unwrap();
    assert_eq!(status.code(), Some(2));
    String::from_utf8(stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_commands_that_need_none() {
    let message = run_without_a_display(&["crypt"]);
    assert!(message.contains("no display") && message.contains("undercroft run"), "{message}");
}

#[test]
fn bad_arguments_are_refused_before_a_window_opens() {
    assert!(run_without_a_display(&["crpyt"]).contains("did you mean `crypt`"));
    assert!(run_without_a_display(&["--load", "gone.save"]).contains("cannot read gone.save"));
    assert!(run_without_a_display(&["--replay", "Cargo.toml"]).contains("cannot load Cargo.toml"));
}
