use eframe::egui::Key;
use eframe::egui::accesskit::Role;

use super::{Desk, gate};

#[test]
fn playing_from_a_tile_shows_why_a_trigger_did_not_fire_and_lets_the_state_be_changed() {
    let mut desk = gate();
    let ground = desk.ground(false);
    desk.button("Play from here");
    desk.tap(ground.tile([0, 0]));
    desk.await_text("nobody can stand on that tile");
    desk.tap(ground.tile([3, 2]));
    desk.studio.press(Key::E);
    desk.row("pull did not fire: “Switch on power” does not hold");
    desk.await_label("Switch on power does not hold");

    desk.click(Role::CheckBox, "power");
    desk.await_label("Switch on power holds");
    desk.studio.press(Key::E);
    desk.await_label("pull fired");
    desk.fill(Role::SpinButton, "idol", "2");
    let number = |desk: &Desk, name| {
        use egui_kittest::kittest::{NodeT, Queryable};
        desk.studio
            .harness
            .get_by_role_and_label(Role::SpinButton, name)
            .accesskit_node()
            .numeric_value()
    };
    assert_eq!([number(&desk, "pulls"), number(&desk, "idol")], [Some(1.0), Some(2.0)]);
}
