//! What custom properties mean, and what they do not.

use serde_json::json;

use super::{BOX, as_room, floor, rows, things};
use crate::maps::test_files::{objects, room};

/// A point in the tile `x`,2. Each property is written as its attributes.
fn object(class: &str, x: u32, properties: &[&str]) -> String {
    let properties: String = properties.iter().map(|one| format!("<property {one}/>")).collect();
    let x = 8 * x + 4;
    format!(
        r#"<object type="{class}" x="{x}" y="20"><point/><properties>{properties}</properties></object>"#
    )
}

const WALL: &str = r#"name="wall" type="bool" value="true""#;

#[test]
fn only_a_true_property_makes_terrain_or_a_socket() {
    let drawn = [
        object("Ladder", 1, &[r#"name="floor" type="int" value="2""#]),
        object("Torch", 2, &[r#"name="wall" value="north""#]),
        object("Lamp", 3, &[r#"name="socket" value="E27""#])
            .replace("<object", r#"<object name="pit""#),
        object("Boulder", 4, &[WALL]),
        object("Well", 5, &[r#"name="pit" value="true""#]),
    ];
    let map = room(&BOX, &objects(&drawn.concat()));
    let dungeon = floor(&map, json!({}));
    assert_eq!(rows(&dungeon)[2], "#...#~#");
    assert_eq!(
        things(&dungeon),
        [
            r#"1,2 marker Ladder {"floor":2}"#,
            r#"2,2 marker Torch {"wall":"north"}"#,
            r#"3,2 marker Lamp {"socket":"E27","name":"pit"}"#,
        ]
    );
    assert_eq!(as_room(&map).1, "none");
}

#[test]
fn what_an_object_is_said_to_be_wins_over_its_properties() {
    let drawn =
        [object("Torch", 1, &[WALL]), object("Pit", 2, &[WALL]), object("StairsDown", 5, &[WALL])];
    let map = room(&BOX, &objects(&drawn.concat()));
    let dungeon = floor(&map, json!({ "things": { "Torch": "marker" } }));
    assert_eq!((&*rows(&dungeon)[2], things(&dungeon).len()), ("#.~..>#", 1));

    let by_property = json!({ "walls": ["Walls", { "property": "wall" }] });
    assert_eq!(rows(&floor(&map, by_property))[2], "###..>#");
    let by_name = json!({ "walls": ["Walls", { "object": "StairsDown" }] });
    assert_eq!(rows(&floor(&map, by_name))[2], "#.~..##");
    let in_floor_layer = map.replace("Things", "Floor");
    assert_eq!(rows(&floor(&in_floor_layer, json!({})))[2], "##~..>#");
}
