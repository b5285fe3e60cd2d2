//! Changes JSON a value at a time. Changing its bytes, as libFuzzer does, seldom gets past the parser.

use fastrand::Rng;
use serde_json::{Value, json};

/// Numbers at and beside the bounds that readers check, and those of integer types.
#[rustfmt::skip]
const EDGES: &[f64] = &[
    -2_147_483_648.0, -1e6, -1.0, 0.0, 0.0, 0.000_01, 0.01, 0.49, 0.5, 1.0, 1.0, 2.0, 3.0, 4.0, 5.0, 8.0,
    10.0, 12.0, 16.0, 24.0, 32.0, 64.0, 100.0, 255.0, 360.0, 1000.0, 4096.0, 1e4, 32_767.0, 65_535.0,
    86_400.0, 1e5, 1e6, 16_777_216.0, 268_435_456.0, 2_147_483_647.0, 4_294_967_295.0,
];

/// `input` with one value changed; or `None`, now and then and if it is no JSON, to leave it to libFuzzer.
pub fn changed(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let rng = &mut Rng::with_seed(seed.into());
    let mut root: Value = serde_json::from_slice(input).ok().filter(|_| rng.u8(..6) > 0)?;
    let paths = paths(&root);
    let other = root.pointer(rng.choice(&paths)?)?.clone();
    match root.pointer_mut(rng.choice(&paths)?)? {
        value if rng.u8(..10) == 0 => *value = other,
        value @ Value::Number(_) => *value = number_near(value, rng),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) if !other.is_string() && !text.is_empty() => respell(text, rng),
        Value::Array(list) if !list.is_empty() => match rng.usize(..list.len()) {
            index if rng.bool() => list.push(list[index].clone()),
            index => drop(list.remove(index)),
        },
        Value::Object(members) if !members.is_empty() => {
            members.shift_remove(&rng.choice(members.keys())?.clone());
        }
        value => *value = other,
    }
    Some(root.to_string().into_bytes())
}

/// `one` with a part of `other` in it: for JSON, a value in the place where `other` has it.
pub fn crossed(one: &[u8], other: &[u8], seed: u32) -> Vec<u8> {
    let rng = &mut Rng::with_seed(seed.into());
    match (serde_json::from_slice(one), serde_json::from_slice(other)) {
        (Ok(mut one), Ok(other)) => {
            graft(&mut one, &other, rng);
            one.to_string().into_bytes()
        }
        _ => {
            let (mut lines, is_end) = (Vec::new(), |byte: &u8| *byte == b'\n');
            lines.extend(one.split_inclusive(is_end));
            let more = rng.choice(other.split_inclusive(is_end).collect::<Vec<_>>());
            lines.insert(rng.usize(..=lines.len()), more.unwrap_or_default());
            lines.concat()
        }
    }
}

/// Copies as much of `bytes` as fits into `buffer`, and tells how much that is.
pub fn put(bytes: &[u8], buffer: &mut [u8]) -> usize {
    let length = bytes.len().min(buffer.len());
    buffer[..length].copy_from_slice(&bytes[..length]);
    length
}

/// Goes down both trees together until `onto` lacks a branch, or chance says to stop.
fn graft(onto: &mut Value, from: &Value, rng: &mut Rng) -> Option<()> {
    let goes_deeper = rng.u8(..4) > 0;
    match (onto, from) {
        (Value::Object(onto), Value::Object(from)) => {
            let (key, from) = rng.choice(from)?;
            // Units, items and rooms go by different names in different games.
            let stand_in = rng.choice(onto.keys()).filter(|_| rng.bool()).cloned();
            let key = stand_in
                .filter(|it| !onto.contains_key(key) && onto[it].is_object())
                .unwrap_or(key.clone());
            match onto.get_mut(&key) {
                Some(onto) if goes_deeper => graft(onto, from, rng)?,
                _ => drop(onto.insert(key, from.clone())),
            }
        }
        (Value::Array(onto), Value::Array(from)) => {
            match (rng.choice(0..onto.len()), rng.choice(from)?) {
                (Some(index), from) if goes_deeper => graft(&mut onto[index], from, rng)?,
                (index, from) => onto.insert(index.unwrap_or(0), from.clone()),
            }
        }
        (onto, from) => *onto = from.clone(),
    }
    Some(())
}

fn number_near(old: &Value, rng: &mut Rng) -> Value {
    let near = old.as_f64().unwrap_or_default() + f64::from(rng.i8(-3..=3));
    match if rng.u8(..3) == 0 { near } else { EDGES[rng.usize(..EDGES.len())] } {
        _ if rng.u8(..50) == 0 => json!(u64::MAX),
        whole if whole.fract() == 0.0 => json!(whole as i64),
        other => json!(other),
    }
}

/// Most text that is worth changing is a row of a picture, or holds a number.
fn respell(text: &mut String, rng: &mut Rng) {
    let mut letters: Vec<_> = text.chars().collect();
    let choices: Vec<_> = text.chars().take(20).chain("#. @><+O~09키".chars()).collect();
    let at = rng.usize(..letters.len());
    letters.splice(at..at + usize::from(rng.u8(..8) > 0), rng.choice(choices));
    *text = letters.into_iter().collect();
}

/// The JSON pointer of every value in `root`. Of a long list, the first few stand for all.
fn paths(root: &Value) -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), root)]);
    while let Some((path, value)) = waiting.pop() {
        let entries = value.as_array().into_iter().flatten().take(24).enumerate();
        waiting.extend(entries.map(|(index, entry)| (format!("{path}/{index}"), entry)));
        let members = value.as_object().into_iter().flatten();
        waiting.extend(members.map(|(key, member)| (format!("{path}/{key}"), member)));
        found.push(path);
    }
    found
}
