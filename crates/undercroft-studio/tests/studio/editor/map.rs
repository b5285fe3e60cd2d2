use eframe::egui::accesskit::Role;
use eframe::egui::{Key, vec2};
use serde_json::json;

use super::{Desk, GATE, gate};

#[test]
fn shapes_are_drawn_moved_resized_and_turned_in_both_views() {
    for is_isometric in [false, true] {
        let mut desk = gate();
        if is_isometric {
            desk.button("Isometric");
        }
        let ground = desk.ground(is_isometric);
        let drag = |desk: &mut Desk, from, to| desk.drag(ground.at(from), ground.at(to));
        desk.tool("Box");
        drag(&mut desk, [1.0, 1.0], [4.0, 3.0]);
        drag(&mut desk, [2.5, 2.0], [4.5, 3.0]);
        drag(&mut desk, [6.0, 4.0], [7.0, 5.0]);
        let area = "/floors/0/layout/drawn/areas/box/box";
        assert_eq!(desk.saved(area), json!({ "at": [5, 3.5], "size": [4, 3] }));
        drag(&mut desk, [5.0, 1.2], [8.0, 0.5]);
        assert_eq!(desk.saved(area), json!({ "at": [5, 3.5], "size": [4, 3], "angle": 45 }));

        desk.tool("Circle");
        drag(&mut desk, [2.0, 2.0], [3.5, 2.0]);
        drag(&mut desk, [2.0, 3.5], [2.0, 4.0]);
        assert_eq!(
            desk.saved("/floors/0/layout/drawn/areas/circle/circle"),
            json!({ "at": [2, 2], "radius": 2 })
        );
        (0..6).for_each(|_| desk.shortcut(Key::Z));
        desk.button("Save");
        assert_eq!(desk.text(), GATE);
    }
}

#[test]
fn clicking_an_area_shows_its_triggers() {
    let mut desk = gate();
    let ground = desk.ground(false);
    desk.tap(ground.tile([3, 2]));
    desk.await_label("Trigger pull › When › Use");
    assert!(!desk.studio.shows("Trigger step"));
}

#[test]
fn a_room_template_is_painted_like_a_floor() {
    let mut desk = gate();
    desk.button("Add room");
    let ground = desk.ground(false);
    desk.tool("Pillar");
    desk.drag(ground.tile([3, 2]), ground.tile([6, 2]));
    assert_eq!(desk.saved("/rooms/room/rows/2"), "#..OOOO.....#");
    desk.button("Undo");
    assert_eq!(desk.saved("/rooms/room/rows/2"), "#...........#");
}

#[test]
fn a_layout_is_tuned_by_dragging_and_a_seed_is_picked_from_twelve_and_exported() {
    let game = r#"{ "format": 1, "floors": [{ "layout": { "bsp": { "size": [40, 30] } } }] }"#;
    let mut desk = Desk::open(&[("game.json", game)], "Proved");
    let field = desk.centre_of(Role::SpinButton, "Size 1", 0);
    desk.drag(field, field + vec2(50.0, 0.0));
    let width = desk.saved("/floors/0/layout/bsp/size/0").as_u64().unwrap();
    assert!(width > 40);

    desk.button("Next seed");
    desk.button("Twelve");
    desk.button("Seed 12");
    desk.button("Export…");
    desk.button("Export");
    desk.await_text("Wrote 2 files");
    let exported = std::fs::read(desk.game.join("export/dungeon.json")).unwrap();
    let exported: serde_json::Value = serde_json::from_slice(&exported).unwrap();
    assert_eq!((&exported["seed"], &exported["floors"][0]["width"]), (&json!("12"), &json!(width)));
}

#[test]
fn things_are_dragged_about_and_the_ground_stays_still_when_growth_is_undone() {
    let mut desk = gate();
    let ground = desk.ground(false);
    desk.tool("Wall");
    desk.tap(ground.tile([-2, -1]));
    desk.button("Undo");
    desk.tool("Select");
    desk.drag(ground.tile([5, 2]), ground.tile([5, 1]));
    desk.drag(ground.tile([1, 1]), ground.tile([3, 2]));
    let rows = ["#########", "#L...G..#", "#P.@.#.>#", "#....#..#", "#########"];
    assert_eq!(desk.saved("/floors/0/layout/drawn/rows"), json!(rows));
}
