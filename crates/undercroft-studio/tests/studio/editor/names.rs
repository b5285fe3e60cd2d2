use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::files::tiled;
use super::{Desk, GATE, gate};

#[test]
fn the_last_thing_to_leave_a_name_takes_its_uses_along() {
    let two_plates = GATE
        .replace("#@...#", "#@Q..#")
        .replace(r#""L": {"#, r#""Q": { "area": "plate" }, "L": {"#);
    let mut desk = Desk::open(&[("game.json", &two_plates)], "Proved");
    for entered in ["plate", "lever"] {
        desk.row("plate");
        desk.fill(Role::TextInput, "Area", "lever");
        assert_eq!(desk.saved("/triggers/0/on/enter"), entered);
    }
    assert_eq!(desk.text(), two_plates.replace("\"plate\"", "\"lever\""));
}

#[test]
fn a_rename_that_a_map_file_cannot_follow_asks_first() {
    let area = r#"<object id="3" name="plate" x="16" y="0" width="16" height="16"/>"#;
    let map = tiled(1).replace("</objectgroup>", &format!("{area}</objectgroup>"));
    let game = r#"{ "format": 1, "floors": [{ "layout": { "map": { "file": "floor.tmx" } } }],
        "triggers": [{ "name": "step", "on": { "enter": "plate" }, "do": [{ "say": "Click" }] }] }"#;
    let mut desk = Desk::open(&[("game.json", game), ("floor.tmx", &map)], "Proved");
    desk.button("Triggers");
    desk.row("step");
    desk.click(Role::ComboBox, "Enter");
    desk.row("Rename, or see where it is used…");
    for (answer, name) in [("Keep the name", "plate"), ("Rename anyway", "slab")] {
        let fields = desk.studio.harness.get_all_by_role_and_label(Role::TextInput, "Name");
        fields.last().unwrap().focus();
        retype(&mut desk, "slab");
        desk.studio.press(Key::Enter);
        desk.await_text("also in floor.tmx");
        desk.settle();
        desk.button(answer);
        desk.await_text(&format!("WHERE IS {}", name.to_uppercase()));
    }
    desk.button("Close");
    assert_eq!(desk.saved("/triggers/0/on/enter"), "slab");
}

fn with_new_door() -> Desk {
    let mut desk = gate();
    desk.button("Triggers");
    desk.row("pull");
    desk.click(Role::ComboBox, "Open door");
    desk.search("portal");
    desk
}

#[test]
fn a_door_made_in_a_trigger_is_placed_once() {
    let mut desk = with_new_door();
    let ground = desk.ground(false);
    desk.tap(ground.tile([5, 1]));
    desk.tap(ground.tile([2, 3]));
    let rows = ["#########", "#@...D..#", "#P.L.G.>#", "#....#..#", "#########"];
    assert_eq!(desk.saved("/floors/0/layout/drawn/rows"), json!(rows));
}

#[test]
fn a_door_made_in_a_trigger_is_not_painted_over_a_thing() {
    let mut desk = with_new_door();
    let ground = desk.ground(false);
    desk.tap(ground.tile([3, 2]));
    desk.await_label("Trigger pull › When › Use");
    assert_eq!(desk.saved("/floors/0/layout/drawn/rows/2"), "#P.L.G.>#");
}

/// Types over the field that has the keyboard, and does not finish.
fn retype(desk: &mut Desk, text: &str) {
    desk.studio.harness.run_steps(2);
    desk.studio.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    desk.studio.harness.event(Event::Text(text.into()));
    desk.studio.harness.run_steps(2);
}

fn typing_a_name() -> Desk {
    let mut desk = gate();
    desk.button("Library");
    desk.row("power");
    desk.studio.harness.get_by_role_and_label(Role::TextInput, "Name").focus();
    retype(&mut desk, "mains");
    desk
}

fn assert_name_is_kept(mut desk: Desk) {
    desk.settle();
    desk.button("Save and close");
    assert_eq!(desk.text(), GATE.replace("\"power\"", "\"mains\""));
}

#[test]
fn closing_the_window_keeps_a_name_that_is_being_typed() {
    for is_left_first in [false, true] {
        let mut desk = typing_a_name();
        let harness = &mut desk.studio.harness;
        if is_left_first {
            harness.input_mut().focused = false;
            harness.event(Event::WindowFocused(false));
            harness.run_steps(3);
        }
        let window = harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        window.events.push(ViewportEvent::Close);
        harness.step();
        let commands = &harness.output().viewport_output[&ViewportId::ROOT].commands;
        assert!(commands.contains(&ViewportCommand::CancelClose));
        assert_name_is_kept(desk);
    }
}

#[test]
fn closing_a_minimised_window_keeps_it_too() {
    let mut desk = typing_a_name();
    let mut input = RawInput::default();
    let window = input.viewports.entry(ViewportId::ROOT).or_default();
    (window.minimized, window.events) = (Some(true), vec![ViewportEvent::Close]);
    let ctx = desk.studio.harness.ctx.clone();
    let studio = desk.studio.harness.state_mut().as_mut().unwrap();
    let output = ctx.run_logic(&input, |ctx| studio.guard_work(ctx));
    assert!(output.viewport_commands[&ViewportId::ROOT].contains(&ViewportCommand::CancelClose));
    assert_name_is_kept(desk);
}
