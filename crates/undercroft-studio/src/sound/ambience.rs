//! The recipes of the built-in sounds that loop: the air of each theme, and music.

use super::synth::Wave::{Noise, Saw, Sine, Square, Triangle};
use super::synth::{self, Voice, echoing, melody, mix, note, voice};

/// How long the air of a place runs before it comes round.
const AIR_SECONDS: f32 = 12.0;

/// The loop that plays on a floor of `theme` while no trigger has chosen music.
pub fn of_theme(theme: &str) -> &'static str {
    match theme {
        "moss" | "meadow" => "forest",
        "ember" => "fire",
        "frost" => "wind",
        "manor" => "house",
        _ => "cave",
    }
}

/// The samples of the loop `name`, if there is one.
pub fn ambience(name: &str) -> Option<Vec<f32>> {
    let (voices, seconds) =
        air(name).map(|voices| (voices, AIR_SECONDS)).or_else(|| music(name))?;
    Some(mix(&voices, seconds))
}

/// A sound that never stops: three swells that overlap.
fn held(wave: synth::Wave, hertz: f32, gain: f32) -> Vec<Voice> {
    let swell = voice(wave, hertz, AIR_SECONDS * 0.8, gain).swell(AIR_SECONDS * 0.3);
    [0.0, 1.0, 2.0].map(|third| swell.at(third * AIR_SECONDS / 3.0)).into()
}

/// `count` voices at random times, each with a pitch from the given range.
fn scattered(count: u32, [low, high]: [f32; 2], make: impl Fn(f32) -> Voice) -> Vec<Voice> {
    let mut chance = synth::Noise::default();
    (0..count)
        .map(|_| make(chance.between(low, high)).at(chance.between(0.0, AIR_SECONDS)))
        .collect()
}

fn air(name: &str) -> Option<Vec<Voice>> {
    let drip = |hertz| voice(Sine, hertz, 0.07, 0.1).slide_to(hertz * 1.8);
    let bird = |hertz| voice(Sine, hertz, 0.3, 0.035).swell(0.1).waver(13.0, 0.12);
    let crackle = |gain| move |hertz| voice(Noise, hertz, 0.02, gain);
    let gust = |hertz| voice(Noise, hertz, 5.0, 0.1).slide_to(hertz * 1.7).swell(2.4);
    let layers = match name {
        "cave" => vec![
            held(Sine, note(38), 0.1),
            echoing(&scattered(5, [700.0, 1400.0], drip), 0.27),
            melody(&[50, 53, 57, 52], 3.0, |hertz| voice(Triangle, hertz, 4.5, 0.07).swell(1.5)),
        ],
        "forest" => vec![held(Noise, 600.0, 0.035), scattered(7, [2100.0, 3300.0], bird)],
        "fire" => vec![held(Noise, 70.0, 0.2), scattered(70, [900.0, 3400.0], crackle(0.14))],
        "wind" => vec![held(Noise, 220.0, 0.08), scattered(4, [350.0, 700.0], gust)],
        "rain" => vec![held(Noise, 2600.0, 0.09), scattered(160, [1200.0, 3400.0], crackle(0.07))],
        "house" => vec![
            held(Noise, 130.0, 0.07),
            melody(&[88, 83].repeat(6), 1.0, |hertz| voice(Noise, hertz, 0.035, 0.11)),
            scattered(2, [60.0, 110.0], |hertz| {
                voice(Saw, hertz, 0.8, 0.03).swell(0.4).waver(6.0, 0.2)
            }),
        ],
        "dread" => vec![
            held(Triangle, note(33), 0.16),
            held(Triangle, note(34), 0.12),
            melody(&[81, 0, 87, 80], 3.0, |hertz| {
                voice(Sine, hertz, 5.0, 0.03).swell(3.0).waver(5.0, 0.01)
            }),
        ],
        _ => return None,
    };
    Some(layers.concat())
}

/// The voices of a piece, and its length.
fn music(name: &str) -> Option<(Vec<Voice>, f32)> {
    let drum = |hertz| voice(Sine, hertz, 0.22, 0.45).slide_to(hertz * 0.45);
    let (layers, seconds) = match name {
        "heartbeat" => (vec![melody(&[40, 37], 0.24, drum)], 0.9),
        "chase" => {
            let bass = [38, 38, 39, 38, 38, 44, 38, 39].repeat(4);
            let bow = |hertz| voice(Saw, hertz, 1.3, 0.07).swell(0.9).waver(12.0, 0.012);
            let layers = vec![
                melody(&bass, 0.16, |hertz| voice(Saw, hertz, 0.18, 0.3)),
                melody(&[43, 0, 43, 43].repeat(4), 0.32, drum),
                melody(&[86, 87, 86, 92], 1.28, bow),
            ];
            (layers, 5.12)
        }
        "battle" => {
            let tune = [
                [62, 0, 62, 65, 69, 0, 67, 65],
                [64, 0, 60, 64, 67, 0, 0, 0],
                [65, 0, 62, 65, 70, 0, 69, 67],
                [69, 0, 64, 61, 57, 0, 0, 0],
                [74, 0, 72, 69, 65, 0, 67, 69],
                [72, 0, 67, 64, 60, 0, 62, 64],
                [65, 67, 65, 62, 64, 0, 61, 0],
                [62, 0, 0, 0, 0, 0, 57, 0],
            ];
            let bass = [38, 36, 34, 33, 38, 36, 33, 38].map(|root| [root, root + 7].repeat(2));
            let layers = vec![
                melody(&tune.concat(), 0.25, |hertz| voice(Square, hertz, 0.5, 0.1).swell(0.02)),
                melody(&bass.concat(), 0.5, |hertz| voice(Triangle, 2.0 * hertz, 0.5, 0.16)),
                melody(&[0, 0, 93, 0, 0, 93, 93, 0].repeat(8), 0.25, |hertz| {
                    voice(Noise, hertz, 0.09, 0.1)
                }),
            ];
            (layers, 16.0)
        }
        "music_box" => {
            let tune = [
                [81, 0, 84, 88, 0, 87],
                [88, 0, 84, 83, 0, 0],
                [80, 0, 83, 86, 0, 84],
                [83, 0, 80, 81, 0, 0],
            ];
            let tine = |hertz| voice(Sine, hertz, 1.4, 0.14).waver(0.7, 0.006);
            let bass = melody(&[69, 64, 65, 64, 62, 68, 64, 57], 1.26, tine);
            (vec![echoing(&melody(&tune.concat(), 0.42, tine), 0.3), bass], 10.08)
        }
        _ => return None,
    };
    Some((layers.concat(), seconds))
}
