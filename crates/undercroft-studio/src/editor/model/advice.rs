//! Turns the loader's help, which speaks of JSON, into help that speaks of the editor's controls.

use super::schema::Schema;
use super::wording::{label_of, sentence};

/// A telling part of the loader's help, and what the editor says in place of the whole.
const REWORDED: [(&str, &str); 15] = [
    (r#"{"layout":"#, "press + beside Floors, on the Map tab"),
    (r#"add "floors""#, "press + beside Floors, on the Map tab"),
    (
        r#"{"area": NAME}"#,
        "choose another, or draw one of that name: on the Map tab, with Circle, Box, or + beside Things",
    ),
    (r#"{"area": "NAME"}"#, "paint over it on the map"),
    (
        "give a door in a legend",
        "choose another, or press + beside Things and give a Door that name",
    ),
    (
        "give a prop in a legend",
        "choose another, or press + beside Things and give a Prop that name",
    ),
    (
        "give a minefield in a legend",
        "choose another, or press + beside Things and give a Minefield that name",
    ),
    (
        r#"declare it under "rooms""#,
        "choose another, or press + beside Rooms and give the room that name",
    ),
    (
        r#"draw some under "rooms""#,
        "press + beside Rooms, and leave a door in the room's outer wall",
    ),
    ("draw an `@`", "paint the Start tile; for a Tiled or LDtk map, set Start in the floor's form"),
    (r#"{"door": {"key""#, "press + beside Things for a Door with a Key, and again for that Item"),
    (r#"{"holds":"#, "add the condition Holds to a trigger, or delete this"),
    (r#"{"run":"#, "add the action Run to a trigger, or delete this"),
    (r#"{"text":"#, "press Add answer"),
    (r#""units": {"#, "press Add beside Units"),
];

pub fn advice(help: &str) -> String {
    if let Some((_, reworded)) = REWORDED.iter().find(|(part, _)| help.contains(part)) {
        return sentence(reworded);
    }
    match help.strip_prefix("declare it under \"").and_then(|rest| rest.strip_suffix('"')) {
        Some(key) => format!("Choose another, or add it to {} in the Library.", label_of(key)),
        None => in_labels(help),
    }
}

/// `text` as a sentence, with each key in quotes called what the forms call it.
pub fn in_labels(text: &str) -> String {
    // What has to be typed stays as it is.
    if text.contains(['{', '[']) || text.contains("\"format\"") {
        return sentence(text);
    }
    let word = |(index, part): (usize, &str)| match index % 2 == 1 {
        true if Schema::game().has_key_anywhere(part) => format!("“{}”", label_of(part)),
        true => format!("\"{part}\""),
        false => part.to_owned(),
    };
    sentence(&text.split('"').enumerate().map(word).collect::<String>())
}
