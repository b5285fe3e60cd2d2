//! Sounds: the names that triggers can play, and a game's own recordings of them.
//!
//! The library only checks and keeps the files. Whoever plays the game decodes them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::names::SoundId;
use super::value::{At, Declared, Number, PerName, Short};
use super::{Game, Loader};
use crate::geom::Fixed;

/// The sounds that every game has. The studio synthesises each of them.
#[rustfmt::skip]
pub const BUILT_IN_SOUNDS: &[&str] = &[
    // What the studio plays by itself.
    "step", "swing", "shoot", "hit", "hurt", "death", "heal", "blast", "trap", "pickup", "equip",
    "door", "slam", "locked", "stairs", "cleared", "spawn", "upgrade", "horn", "refuse", "click",
    "page", "dig", "flag", "win", "lose",
    // For triggers.
    "lever", "unlock", "secret", "bell", "creak", "knock", "thunder", "shatter", "scream",
    "whisper", "sting", "piano",
    // Made to loop.
    "cave", "forest", "fire", "wind", "house", "rain", "dread", "heartbeat", "chase", "battle",
    "music_box",
];

/// A WAV or Ogg Vorbis file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Sound")]
pub(crate) struct SoundFile {
    /// Its path.
    file: At<String>,
    /// How loud it is played, as a share of the level at which it was recorded.
    #[serde(default = "as_recorded")]
    volume: Number<0, 4>,
}

fn as_recorded() -> Number<0, 4> {
    Number(Fixed::ONE)
}

/// A game's own sound.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Where it is among the game's files.
    pub path: String,
    /// The whole WAV or Ogg file.
    pub bytes: Arc<[u8]>,
    /// What its samples are multiplied by.
    pub volume: Fixed,
}

/// The game's own recording of the sound `name`, if it has one.
pub fn recording<'a>(game: &'a Game, name: &str) -> Option<&'a Recording> {
    game.content().sounds[game.names().find::<SoundId>(name)?].as_ref()
}

pub(crate) fn resolve_sounds(
    loader: &mut Loader,
    declared: Declared<SoundId, Short<SoundFile>>,
) -> PerName<SoundId, Option<Recording>> {
    let recordings: Vec<_> =
        declared.iter().map(|(name, sound)| (name.0, read_recording(loader, sound))).collect();
    PerName::new(&loader.names, recordings)
}

fn read_recording(loader: &mut Loader, sound: &SoundFile) -> Option<Recording> {
    let path = loader.path(&sound.file);
    let bytes = loader.read_or_report(&path, sound.file.span)?;
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    // An Ogg file's first page holds the codec's name, and Opus comes in the same wrapper.
    let is_playable = has(0, b"RIFF") && has(8, b"WAVE") || has(0, b"OggS") && has(29, b"vorbis");
    if !is_playable {
        let message = format!("`{}` is not a WAV or Ogg Vorbis file", sound.file.value);
        loader.error(sound.file.span, message, "convert it to one of those");
    }
    Some(Recording { path, bytes, volume: sound.volume.0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Files, LoadError};

    fn load(sounds: &str) -> Result<Game, LoadError> {
        let floors = r#"[{ "layout": { "drawn": { "rows": ["@>"] } } }]"#;
        let mut files = Files::new();
        files.insert(
            "game.json",
            format!(r#"{{ "format": 1, "floors": {floors}, "sounds": {sounds} }}"#),
        );
        files.insert("sounds/문 소리.wav", b"RIFF\0\0\0\0WAVE");
        files.insert("song.mp3", b"ID3");
        Game::load(&files, "game.json")
    }

    #[test]
    fn a_file_adds_a_sound_or_replaces_a_built_in_one() {
        let game = load(
            r#"{ "door": "sounds/문 소리.wav",
                 "gong": { "file": "sounds/문 소리.wav", "volume": 0.5 } }"#,
        )
        .unwrap();
        let volume = |name| recording(&game, name).map(|sound| sound.volume.to_f64());
        assert_eq!([volume("door"), volume("gong"), volume("hit")], [Some(1.0), Some(0.5), None]);
    }

    #[test]
    fn another_format_is_refused_by_name() {
        let error = load(r#"{ "song": "song.mp3" }"#).unwrap_err();
        assert_eq!(error.faults()[0].message(), "`song.mp3` is not a WAV or Ogg Vorbis file");
    }
}
