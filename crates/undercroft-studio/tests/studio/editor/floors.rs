use eframe::egui::accesskit::Role;
use serde_json::{Value, json};

use super::{Desk, gate};

/// Floor 1, floors 2 to 4 from one plan, and floor 5.
const TOWER: &str = r#"{
  "format": 1,
  "floors": [
    { "layout": { "drawn": { "rows": ["@.>"] } } },
    { "layout": { "drawn": { "rows": ["@..>"] } }, "repeat": 3 },
    { "layout": { "drawn": { "rows": ["@...>"] } } }
  ],
  "tables": { "loot": [{ "depth": [1, 2] }, { "depth": [2, 99] }] },
  "triggers": [
    { "name": "top", "on": { "floor_entered": 1 }, "do": [{ "say": "Top" }] },
    { "name": "middle", "on": { "room_entered": { "floor": 3 } }, "do": [{ "say": "Middle" }] },
    { "name": "foot", "if": [{ "any": [{ "on_floor": 5 }] }], "do": [{ "say": "Foot" }] }
  ]
}"#;

fn tower() -> Desk {
    Desk::open(&[("game.json", TOWER)], "Proved")
}

fn numbers(desk: &mut Desk) -> Value {
    let game = desk.saved("");
    let places = [
        "/triggers/0/on/floor_entered",
        "/triggers/1/on/room_entered/floor",
        "/triggers/2/if/0/any/0/on_floor",
        "/tables/loot/0/depth",
        "/tables/loot/1/depth",
    ];
    places.iter().map(|place| game.pointer(place).cloned()).collect()
}

#[test]
fn numbers_follow_a_floor_that_moves_and_ranges_that_it_splits_become_two() {
    let mut desk = tower();
    desk.button("Move floor down");
    assert_eq!(numbers(&mut desk), json!([4, 2, 5, [1, 1], [4, 4]]));
    let depths = [[1, 1], [4, 4], [1, 3], [5, 99]].map(|depth| json!({ "depth": depth }));
    assert_eq!(desk.saved("/tables/loot"), json!(depths));
    desk.button("Undo");
    desk.button("Save");
    assert_eq!(desk.text(), TOWER);

    desk.row("Floor 5");
    desk.button("Move floor up");
    assert_eq!(numbers(&mut desk), json!([1, 4, 2, [1, 1], [3, 3]]));
}

#[test]
fn numbers_follow_when_a_plan_repeats_more_often() {
    let mut desk = tower();
    desk.fill(Role::SpinButton, "Repeat", "3");
    assert_eq!(numbers(&mut desk), json!([1, 5, 7, [1, 4], [4, 99]]));
}

#[test]
fn deleting_a_repeated_floor_leaves_the_others_unless_it_is_in_use() {
    let mut desk = tower();
    desk.row("Floor 3");
    desk.button("Delete floor");
    desk.await_text("Trigger middle › When › Room entered › Floor");
    assert_eq!(desk.saved("/floors/1/repeat"), 3);

    desk.row("Floor 4");
    desk.button("Delete floor");
    assert_eq!(desk.saved("/floors/1/repeat"), 2);
    assert_eq!(numbers(&mut desk), json!([1, 3, 4, [1, 2], [2, 99]]));
}

#[test]
fn a_deleted_floor_leaves_the_map() {
    let mut desk = gate();
    desk.button("Delete floor");
    let middle = desk.centre_of(Role::Canvas, "Ground", 0);
    desk.studio.harness.hover_at(middle);
    desk.settle();
    assert!(!desk.labels().iter().any(|label| label.starts_with("Tile ")));
    desk.button("Undo");
    desk.ground(false);
}

#[test]
fn the_form_stays_with_its_trigger_or_floor_when_another_program_inserts_one() {
    let mut desk = tower();
    desk.row("Floor 5");
    desk.button("Triggers");
    desk.row("middle");
    let first = r#"{ "name": "first", "do": [{ "say": "First" }] },"#;
    let theirs = TOWER
        .replace(r#""triggers": ["#, &format!(r#""triggers": [{first}"#))
        .replace("Middle", "Midway")
        .replace(r#""floors": ["#, r#""floors": [{ "layout": { "drawn": { "rows": ["@>"] } } },"#);
    std::fs::write(desk.game.join("game.json"), theirs).unwrap();
    desk.await_label("first");
    desk.settle();
    desk.click(Role::CheckBox, "Only once");
    assert_eq!(desk.saved("/triggers/2/once"), true);

    desk.button("Delete trigger");
    desk.await_label("Floor 6");
}
