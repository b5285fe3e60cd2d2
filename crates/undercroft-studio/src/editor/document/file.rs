//! One of a game's JSON files, as it is on disk and as it has been edited.

use std::sync::Arc;

use undercroft::internal::files::decode_text;

use super::json::Json;

#[derive(Clone, Debug)]
pub struct TextFile {
    pub text: Arc<str>,
    /// What the text meant when it last could be parsed, so that a slip made in another program
    /// does not empty the window.
    pub json: Option<Arc<Json>>,
    pub is_broken: bool,
    pub saved: Saved,
}

/// A file as it was last read or written.
#[derive(Clone, Debug)]
pub struct Saved {
    pub bytes: Arc<[u8]>,
    /// Empty if the bytes are not text.
    pub text: Arc<str>,
}

impl Saved {
    pub fn new(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), text: decode_text(bytes).unwrap_or_default().into() }
    }
}

impl TextFile {
    pub fn new(bytes: &[u8]) -> Self {
        let saved = Saved::new(bytes);
        let mut file = Self { text: "".into(), json: None, is_broken: true, saved: saved.clone() };
        file.set_text(&saved.text);
        file
    }

    pub fn set_text(&mut self, text: &str) {
        match Json::parse(text.to_owned()) {
            Some(json) => self.set_json(json),
            None => (self.text, self.is_broken) = (text.into(), true),
        }
    }

    pub fn set_json(&mut self, json: Json) {
        (self.text, self.is_broken) = (json.text.as_str().into(), false);
        self.json = Some(Arc::new(json));
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.saved.text
    }

    /// What saving would write: the text in the encoding that the file already has.
    pub fn bytes(&self) -> Vec<u8> {
        let marked = || std::iter::once(0xfeff).chain(self.text.encode_utf16());
        match *self.saved.bytes {
            _ if !self.is_edited() => self.saved.bytes.to_vec(),
            [0xff, 0xfe, ..] => marked().flat_map(u16::to_le_bytes).collect(),
            [0xfe, 0xff, ..] => marked().flat_map(u16::to_be_bytes).collect(),
            [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{}", self.text).into_bytes(),
            _ => self.text.as_bytes().to_vec(),
        }
    }
}
