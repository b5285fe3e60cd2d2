//! Tells pictures and sounds from files that are only named as such.
//!
//! Saves, replays and exports carry a game's files to other people. A name or a first few bytes
//! prove nothing, so each check goes through the file.

use std::io::Cursor;

use image::{ImageFormat, ImageReader};
use quick_xml::events::Event;

/// Whether `bytes` are a picture of a kind that Tiled or LDtk takes for a tileset.
pub(crate) fn is_picture(path: &str, bytes: &[u8]) -> bool {
    let decodes = |format| ImageReader::with_format(Cursor::new(bytes), format).decode().is_ok();
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => check_png(bytes).is_ok(),
        Ok(format) if decodes(format) => true,
        // A TGA has no signature.
        _ if path.to_ascii_lowercase().ends_with(".tga") => decodes(ImageFormat::Tga),
        _ => check_aseprite(bytes).is_some() || is_svg(bytes),
    }
}

/// A row at a time, since a sheet may be too large to hold.
fn check_png(bytes: &[u8]) -> Result<(), png::DecodingError> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    while reader.next_row()?.is_some() {}
    Ok(())
}

/// The little-endian number of `length` bytes at `at`.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(at..)?.get(..length)?;
    Some(digits.iter().rev().fold(0, |number, &digit| number << 8 | usize::from(digit)))
}

/// A header and then frames, each with its length and its mark, up to the very end.
fn check_aseprite(bytes: &[u8]) -> Option<()> {
    let mut rest = bytes.get(128..).filter(|_| number(bytes, 4, 2) == Some(0xA5E0))?;
    for _ in 0..number(bytes, 6, 2)? {
        rest = rest.get(number(rest, 0, 4)?..).filter(|_| number(rest, 4, 2) == Some(0xF1FA))?;
    }
    rest.is_empty().then_some(())
}

fn is_svg(bytes: &[u8]) -> bool {
    let mut reader = quick_xml::Reader::from_reader(bytes);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root)) if root.local_name().as_ref() == "svg" => {
                return reader.read_to_end(root.name()).is_ok();
            }
            Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_)) => {}
            Ok(Event::Text(text)) if text.trim_ascii().is_empty() => {}
            _ => return false,
        }
    }
}

/// Whether `bytes` begin as a WAV or an Ogg Vorbis file does.
pub(crate) fn begins_as_sound(bytes: &[u8]) -> bool {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    // An Ogg file's first page holds the codec's name, and Opus comes in the same wrapper.
    has(0, b"RIFF") && has(8, b"WAVE") || has(0, b"OggS") && has(29, b"vorbis")
}

/// Whether they also go on as one.
pub(crate) fn is_sound(bytes: &[u8]) -> bool {
    begins_as_sound(bytes) && check_wav(bytes).or_else(|| check_ogg(bytes)).is_some()
}

/// Chunks, among which the format comes before the samples. A recorder that was streaming leaves
/// their length wrong, and players take no notice.
fn check_wav(bytes: &[u8]) -> Option<()> {
    let (mut rest, mut has_format) = (bytes.strip_prefix(b"RIFF")?.get(8..)?, false);
    while !rest.starts_with(b"data") {
        let length = number(rest, 4, 4)?;
        has_format |= rest.starts_with(b"fmt ") && length >= 16;
        rest = rest.get(8..)?.get(length..)?.get(length % 2..)?;
    }
    has_format.then_some(())
}

/// Pages, up to one that says that it is the last, or to where the file was cut off.
fn check_ogg(mut rest: &[u8]) -> Option<()> {
    const HEADER_PAGES: usize = 2;
    for page in 0.. {
        let lengths = rest.strip_prefix(b"OggS")?.get(23..)?.get(..number(rest, 26, 1)?)?;
        let length = 27 + lengths.len() + lengths.iter().map(|&it| usize::from(it)).sum::<usize>();
        if rest[5] & 4 != 0 || length >= rest.len() {
            return (page >= HEADER_PAGES).then_some(());
        }
        rest = &rest[length..];
    }
    None
}

#[cfg(test)]
pub(crate) mod tests {
    use image::{DynamicImage, RgbImage};

    use super::*;

    pub const WAV: &[u8] =
        b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x02\0\0\0\0\0";
    const NOTES: &[u8] = b"The code of the safe is 4711, and the spare key is under the mat.\n";

    /// The first bytes of `real`, and then something private.
    fn disguised(real: &[u8], length: usize) -> Vec<u8> {
        [&real[..length], &NOTES.repeat(10)].concat()
    }

    #[test]
    fn a_picture_of_each_kind_is_one_and_its_first_bytes_are_not() {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, Tiff, WebP};
        for format in [Png, Jpeg, Gif, Bmp, WebP, Tiff, Tga] {
            let mut bytes = Cursor::new(Vec::new());
            DynamicImage::from(RgbImage::new(16, 16)).write_to(&mut bytes, format).unwrap();
            let (name, bytes) = (format!("a.{}", format.extensions_str()[0]), bytes.into_inner());
            assert!(is_picture(&name, &bytes), "{name}");
            for fake in [vec![], NOTES.into(), disguised(&bytes, 4), disguised(&bytes, 12)] {
                assert!(!is_picture(&name, &fake), "{name}");
            }
            assert!(format != Png || !is_picture(&name, &disguised(&bytes, 41)));
        }
    }

    #[test]
    fn pictures_that_only_the_editors_show_are_checked_too() {
        let mut aseprite = vec![0; 144];
        aseprite[4..7].copy_from_slice(&[0xE0, 0xA5, 1]);
        aseprite[128..134].copy_from_slice(&[16, 0, 0, 0, 0xFA, 0xF1]);
        assert!(is_picture("a", &aseprite) && !is_picture("a", &disguised(&aseprite, 134)));
        assert!(is_picture("a", b"<?xml version='1.0'?>\n<svg><g/></svg>"));
        for fake in ["<passwords><svg/></passwords>", "notes <svg></svg>", "<svg>notes"] {
            assert!(!is_picture("a.svg", fake.as_bytes()), "{fake}");
        }
    }

    #[test]
    fn a_sound_must_go_on_as_it_begins() {
        let page = |flags: u8| [b"OggS\0", &[flags][..], &[0; 20], b"\x01\x07\x01vorbis"].concat();
        let ogg = [page(2), page(0), page(4)].concat();
        for (real, beginning) in [(WAV, 12), (&ogg, 35)] {
            let fake = disguised(real, beginning);
            assert!(is_sound(real) && begins_as_sound(&fake) && !is_sound(&fake));
        }
    }
}
