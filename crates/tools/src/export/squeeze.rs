//! Makes the files that a page starts from small, in ways that `page/lzma.js` and
//! `page/streams.js` undo. So they are small even on a host that compresses nothing.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasmparser::{Parser, Payload};
use yusha_data::GameData;
use yusha_data::language::po::Entry;

pub(super) fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // The page knows only these three settings.
    let options = LzmaOptions { lc: 3, lp: 0, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    writer.finish()
}

/// A module with the numbers in its code sorted into streams by kind, which compress better apart.
///
/// It is eight lengths of four bytes, and then those parts: what lies before the code, the six
/// streams, and what lies after. Bytes are judged one by one, so any at all come back the same.
/// It is given in two halves, for two cores to unpack.
pub(super) fn in_streams(wasm: &[u8]) -> [Vec<u8>; 2] {
    let code = Parser::new(0).parse_all(wasm).find_map(|payload| match payload {
        Ok(Payload::CodeSectionStart { range, .. }) => Some(range),
        _ => None,
    });
    let code = code.unwrap_or_default();
    let (mut streams, mut bytes) = ([const { Vec::new() }; 6], wasm[code.clone()].iter().copied());
    while let Some(operator) = bytes.next() {
        streams[0].push(operator);
        let stream = match operator {
            // `i32.const`; loads and stores, after their alignment; getting and setting locals; branches.
            0x41 => 1,
            0x28..=0x3e => {
                streams[0].extend(bytes.next());
                2
            }
            0x20 => 3,
            0x21 | 0x22 => 4,
            0x0c | 0x0d => 5,
            // A call is best foreseen from the operators round it.
            0x10 => 0,
            _ => continue,
        };
        for byte in bytes.by_ref() {
            streams[stream].push(byte);
            if byte < 0x80 {
                break;
            }
        }
    }
    let mut parts = vec![&wasm[..code.start]];
    parts.extend(streams.iter().map(Vec::as_slice).chain([&wasm[code.end..]]));
    let (lengths, (front, back)) =
        (parts.iter().flat_map(|part| (part.len() as u32).to_le_bytes()), parts.split_at(3));
    [lengths.chain(front.concat()).collect(), back.concat()]
}

/// The PO file at `path`, if it is one, with only what players are shown.
pub(super) fn bare_translation(game: &GameData, path: &str) -> Option<Vec<u8>> {
    let translation = game.translations.values().find(|it| *it.source.path == *path)?;
    let is_shown = |entry: &Entry| !entry.is_obsolete && entry.usable_forms().is_some();
    let kept = translation.entries().into_iter().filter(|it| it.is_header() || is_shown(it));
    let bare = kept.map(|Entry { context, text, plural, forms, .. }| {
        Entry { context, text, plural, forms, ..Entry::default() }.to_string()
    });
    Some(bare.collect::<String>().into_bytes())
}

/// The colours of the stock pictures. Pixel art is small and alike, and so compresses far better
/// together, on one palette, than picture by picture.
pub(super) struct Palette(Vec<[u8; 4]>);

impl Palette {
    pub fn of(files: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut colours = BTreeSet::new();
        for picture in files.into_iter().filter_map(|file| Picture::read(file.as_ref(), usize::MAX))
        {
            colours.extend(picture.runs().map(|run| run[0]));
        }
        Self(colours.into_iter().take(256).collect())
    }

    /// A PNG with the same pixels and not compressed, if they are at most `most` and this palette
    /// has room for their other colours.
    pub fn loosened(&self, file: &[u8], most: usize) -> Option<Vec<u8>> {
        let picture = Picture::read(file, most)?;
        let (mut colours, mut places, mut loose) = (self.0.clone(), Vec::new(), Vec::new());
        for run in picture.runs() {
            let place = colours.iter().position(|&colour| colour == run[0]).unwrap_or_else(|| {
                colours.push(run[0]);
                colours.len() - 1
            });
            places.resize(places.len() + run.len(), u8::try_from(place).ok()?);
        }
        let mut encoder = png::Encoder::new(&mut loose, picture.width, picture.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(colours.iter().flat_map(|&[r, g, b, _]| [r, g, b])));
        encoder.set_trns(Vec::from_iter(colours.iter().map(|colour| colour[3])));
        encoder.set_compression(png::Compression::NoCompression);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&places)).ok()?;
        Some(loose)
    }
}

/// A PNG's pixels as its file has them, which an `Image` rounds where they are partly clear.
struct Picture {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Picture {
    fn read(file: &[u8], most_pixels: usize) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().ok()?;
        let is_rgba = reader.output_color_type() == (png::ColorType::Rgba, png::BitDepth::Eight);
        let size = reader.output_buffer_size().filter(|size| is_rgba && size / 4 <= most_pixels)?;
        let mut rgba = vec![0; size];
        let frame = reader.next_frame(&mut rgba).ok()?;
        Some(Self { width: frame.width, height: frame.height, rgba })
    }

    /// Its pixels, in runs of one colour.
    fn runs(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.rgba.as_chunks().0.chunk_by(|a, b| a == b)
    }
}

#[cfg(test)]
mod tests {
    use yusha_data::files::{Bundle, Layered};
    use yusha_gfx::{Color, Image};

    use super::*;

    #[test]
    fn a_translation_loses_all_that_players_are_not_shown() {
        let kept = "msgctxt \"title\"\nmsgid \"Tea\"\nmsgstr \"Thé\"\n";
        let text = format!(
            "=== game.toml\nid = 'tea'\ntitle = 'Tea'\nstart = 'here'\n\
             === maps/here.map\nground grass\n[layer]\n.\n\
             === lang/fr.po\n# Ask the author.\n#: game.toml:2\n{kept}\n\
             #, fuzzy\nmsgid \"Cup\"\nmsgstr \"Bol\"\n\n#~ msgid \"Pot\"\n#~ msgstr \"Pot\"\n"
        );
        let files =
            Layered { own: Bundle::from_text(&text), stock: Bundle::new(yusha_stock::ASSETS) };
        let game = GameData::load(files).game.unwrap();
        assert_eq!(bare_translation(&game, "lang/fr.po").unwrap(), kept.as_bytes());
        assert_eq!(bare_translation(&game, "game.toml"), None);
    }

    #[test]
    fn stock_pictures_keep_their_pixels_on_one_palette() {
        let is_chosen =
            |path: &str| path.starts_with("art/faces/") || path.starts_with("art/effects/");
        let files = || yusha_stock::ASSETS.iter().filter(|file| is_chosen(file.0));
        let palette = Palette::of(files().map(|file| file.1));
        for (path, file) in files() {
            let loose = palette.loosened(file, usize::MAX).expect(path);
            assert!(Image::decode(&loose).unwrap() == Image::decode(file).unwrap(), "{path}");
        }
    }

    #[test]
    fn other_pictures_do_if_their_colours_fit_and_they_are_small() {
        let palette = Palette::of([Image::filled(1, 1, Color::WHITE).to_png()]);
        let reds = |count| Image::from_fn(count, 2, |x, _| Color::hex((x as u32) << 16));
        let loosened = |count, most| palette.loosened(&reds(count).to_png(), most);
        assert!(Image::decode(&loosened(255, 510).unwrap()).unwrap() == reds(255));
        assert_eq!(loosened(255, 509), None);
        assert_eq!(loosened(256, usize::MAX), None);
        assert_eq!(palette.loosened(b"no picture", usize::MAX), None);
    }
}
