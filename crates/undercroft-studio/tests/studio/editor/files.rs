use std::fs;

use eframe::egui::accesskit::Role;
use eframe::egui::{RawInput, ViewportCommand, ViewportEvent, ViewportId};

use super::{Desk, GATE, gate};

const SWITCHED_ON: (&str, &str) = (r#""power": false"#, r#""power": true"#);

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
    let tiled = |middle: u8| {
        format!(
            r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
              <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
                <tile id="0" type="floor"/><tile id="1" type="wall"/></tileset>
              <layer name="ground" width="3" height="1"><data encoding="csv">1,{middle},1</data></layer>
              <objectgroup name="things">
                <object id="1" type="start" x="8" y="8"><point/></object>
                <object id="2" type="stairs_down" x="40" y="8"><point/></object></objectgroup></map>"#
        )
    };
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
