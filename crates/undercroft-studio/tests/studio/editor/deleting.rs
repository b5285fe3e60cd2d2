use eframe::egui::Key;
use eframe::egui::accesskit::Role;
use serde_json::json;

use super::{Desk, GATE, gate};

fn double_click(desk: &mut Desk, label: &str) {
    let at = desk.centre_of(Role::Button, label, 0);
    desk.studio.harness.hover_at(at);
    for pressed in [true, false, true, false] {
        desk.studio.harness.event(eframe::egui::Event::PointerButton {
            pos: at,
            button: eframe::egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        });
        desk.studio.wait(0.1);
    }
    desk.studio.wait(1.0);
}

#[test]
fn a_double_click_deletes_one_thing() {
    let mut desk = gate();
    let cases = [
        ("Triggers", "pull", "Delete trigger"),
        ("Triggers", "pull", "Remove action"),
        ("Library", "idol", "Delete item"),
        ("Map", "gate", "Delete thing"),
    ];
    for (tab, row, button) in cases {
        desk.button(tab);
        desk.row(row);
        double_click(&mut desk, button);
        desk.await_label("Not saved yet");
        desk.button("Undo");
        desk.button("Save");
        assert_eq!(desk.text(), GATE, "{button}");
    }
}

#[test]
fn the_delete_key_deletes_what_is_selected_and_never_the_floor() {
    let mut desk = gate();
    let ground = desk.ground(false);
    desk.tool("Circle");
    desk.tap(ground.tile([2, 2]));
    desk.studio.press(Key::Delete);
    desk.tap(ground.tile([5, 2]));
    desk.studio.press(Key::Delete);
    desk.studio.press(Key::Delete);
    let drawn = desk.saved("/floors/0/layout/drawn");
    assert_eq!(drawn["rows"][2], "#P.L...>#");
    assert_eq!([&drawn["legend"]["G"], &drawn["areas"]["circle"]], [&json!(null); 2]);
}
