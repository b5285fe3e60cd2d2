use std::fs;

use eframe::egui::accesskit::Role;
use eframe::egui::{RawInput, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use undercroft::game::Game;
use undercroft_studio::Start;

use super::{Desk, GATE, gate};
use crate::harness::Session;

const SWITCHED_ON: (&str, &str) = (r#""power": false"#, r#""power": true"#);

/// A corridor of three tiles, whose middle is floor for 1 and wall for 2.
pub fn tiled(middle: u8) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
              <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
                <tile id="0" type="floor"/><tile id="1" type="wall"/></tileset>
              <layer name="ground" width="3" height="1"><data encoding="csv">1,{middle},1</data></layer>
              <objectgroup name="things">
                <object id="1" type="start" x="8" y="8"><point/></object>
                <object id="2" type="stairs_down" x="40" y="8"><point/></object></objectgroup></map>"#
    )
}

fn with_unsaved_work() -> Desk {
    let mut desk = gate();
    desk.button("Library");
    desk.row("power");
    desk.click(Role::CheckBox, "Starts on");
    desk
}

#[test]
fn a_file_broken_outside_shows_where_and_leaves_the_preview_up() {
    let mut desk = gate();
    fs::write(desk.game.join("game.json"), GATE.replace("\"format\": 1,", "\"format\": 1"))
        .unwrap();
    desk.await_label("1 problem");
    desk.await_text("game.json:3:");
    desk.ground(false);
    fs::write(desk.game.join("game.json"), GATE.replace("open_door", "close_door")).unwrap();
    desk.await_label("Unwinnable");
}

#[test]
fn a_floor_drawn_in_tiled_reloads_when_it_is_saved_there() {
    let game = r#"{ "format": 1, "floors": [{ "layout": { "map": { "file": "floor.tmx" } } }] }"#;
    let mut desk = Desk::open(&[("game.json", game), ("floor.tmx", &tiled(1))], "Proved");
    fs::write(desk.game.join("floor.tmx"), tiled(2)).unwrap();
    desk.await_label("Unwinnable");
}

#[test]
fn a_change_on_disk_under_unsaved_edits_asks() {
    let mut desk = with_unsaved_work();
    let theirs = GATE.replace("idol", "crown");
    fs::write(desk.game.join("game.json"), &theirs).unwrap();
    desk.await_label("Changed on disk");
    desk.button("Keep mine");
    assert_eq!(desk.text(), theirs);
    desk.button("Save");
    assert_eq!(desk.text(), GATE.replace(SWITCHED_ON.0, SWITCHED_ON.1));
}

#[test]
fn closing_with_unsaved_work_asks() {
    let mut desk = with_unsaved_work();
    let harness = &mut desk.studio.harness;
    harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    harness.step();
    assert!(
        harness.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    );
    desk.settle();
    desk.button("Keep editing");
    assert_eq!(desk.text(), GATE);

    desk.button("Games");
    desk.button("Save and close");
    desk.await_label("New game");
    assert_eq!(desk.text(), GATE.replace(SWITCHED_ON.0, SWITCHED_ON.1));
}

#[test]
fn closing_a_minimised_window_asks_too() {
    let mut desk = with_unsaved_work();
    let mut input = RawInput::default();
    let window = input.viewports.entry(ViewportId::ROOT).or_default();
    (window.minimized, window.events) = (Some(true), vec![ViewportEvent::Close]);
    let ctx = desk.studio.harness.ctx.clone();
    let studio = desk.studio.harness.state_mut().as_mut().unwrap();
    let output = ctx.run_logic(&input, |ctx| studio.guard_work(ctx));
    assert!(output.viewport_commands[&ViewportId::ROOT].contains(&ViewportCommand::CancelClose));
    desk.await_label("Save your changes?");
}

#[test]
fn unsaved_work_survives_a_crash_and_discarded_work_does_not_come_back() {
    let mut desk = with_unsaved_work().crash_and_reopen();
    desk.settle();
    desk.button("Restore my work");
    assert_eq!(desk.text(), GATE);
    assert_eq!(desk.saved("/switches/power"), true);

    desk.button("Undo");
    desk.button("Games");
    desk.button("Discard changes");
    let mut desk = desk.crash_and_reopen();
    desk.await_label("Proved");
    assert!(!desk.studio.shows("Unsaved work found"));
}

#[test]
fn a_file_that_cannot_be_read_pauses_editing_and_says_so() {
    let mut desk = gate();
    fs::write(desk.game.join("game.json"), "").unwrap();
    desk.await_text("Editing is paused: game.json");
    for (role, label) in [(Role::RadioButton, "Wall"), (Role::Button, "Add floor")] {
        let control = desk.studio.harness.get_by_role_and_label(role, label);
        assert!(control.accesskit_node().is_disabled(), "{label}");
    }
    desk.button("Undo");
    desk.button("Save");
    assert_eq!(desk.text(), GATE);
    assert!(!desk.studio.shows("Editing is paused"));
}

#[test]
fn a_deleted_game_is_unsaved_work() {
    let mut desk = gate();
    fs::remove_file(desk.game.join("game.json")).unwrap();
    desk.await_label("Not saved yet");
    desk.button("Games");
    desk.button("Keep editing");

    let mut desk = desk.crash_and_reopen();
    desk.settle();
    desk.button("Restore my work");
    desk.button("Save");
    assert_eq!(desk.text(), GATE);
    desk.await_label("Saved");
}

/// A game of three files in a folder of its own, with unsaved work.
fn in_own_folder() -> Desk {
    let games = tempfile::tempdir().unwrap();
    let game = games.path().join("old");
    let main = r#"{ "format": 1, "include": ["part*.json"], "switches": { "power": false } }"#;
    let part = r#"{ "floors": [{ "layout": { "map": { "file": "floor.tmx" } } }] }"#;
    fs::create_dir(&game).unwrap();
    for (path, text) in [("game.json", main), ("part.json", part), ("floor.tmx", &tiled(1))] {
        fs::write(game.join(path), text).unwrap();
    }
    let studio = Session::start(Start::Edit { game: game.clone(), seed: 0.into() });
    let mut desk = Desk { studio, games, game };
    desk.await_label("Proved");
    desk.button("Library");
    desk.row("power");
    desk.click(Role::CheckBox, "Starts on");
    desk
}

#[test]
fn saving_asks_where_a_renamed_folder_went() {
    let mut desk = in_own_folder();
    let (old, new) = (desk.game.clone(), desk.games.path().join("new"));
    fs::rename(&old, &new).unwrap();
    desk.button("Save");
    desk.fill(Role::TextInput, "Game folder", &desk.games.path().display().to_string());
    desk.button("Save there");
    desk.await_text("holds other files");
    desk.fill(Role::TextInput, "Game folder", &new.display().to_string());
    desk.button("Save there");
    desk.game = new;
    assert!(desk.text().contains(SWITCHED_ON.1) && !old.exists());
    desk.await_label("Saved");
    desk.await_label("Proved");
}

#[test]
fn a_game_whose_folder_has_gone_is_written_out_whole() {
    let mut desk = in_own_folder();
    fs::remove_dir_all(&desk.game).unwrap();
    desk.button("Games");
    desk.button("Save and close");
    assert!(!desk.game.exists());
    desk.button("Save there");
    desk.await_label("New game");
    assert!(desk.text().contains(SWITCHED_ON.1));
    Game::open(&desk.game).unwrap();
}
