//! Makes the two files that a page starts from small, in ways that `page/lzma.js` and
//! `page/streams.js` undo. So they are small even on a host that compresses nothing.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasmparser::{Parser, Payload};

pub(super) fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // The page knows only these three settings.
    let options = LzmaOptions { lc: 3, lp: 0, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    writer.finish()
}

/// A module with the numbers in its code sorted into streams by kind, which compress better apart.
///
/// It is seven lengths of four bytes, and then those parts: what lies before the code, the five
/// streams, and what lies after. Bytes are judged one by one, so any at all come back the same.
pub(super) fn in_streams(wasm: &[u8]) -> Vec<u8> {
    let code = Parser::new(0).parse_all(wasm).find_map(|payload| match payload {
        Ok(Payload::CodeSectionStart { range, .. }) => Some(range),
        _ => None,
    });
    let code = code.unwrap_or_default();
    let (mut streams, mut bytes) = ([const { Vec::new() }; 5], wasm[code.clone()].iter().copied());
    while let Some(operator) = bytes.next() {
        streams[0].push(operator);
        let stream = match operator {
            // `call`; `i32.const`; loads and stores, after their alignment; locals; branches.
            0x10 => 1,
            0x41 => 2,
            0x28..=0x3e => {
                streams[0].extend(bytes.next());
                2
            }
            0x20..=0x22 => 3,
            0x0c | 0x0d => 4,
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
    parts.iter().flat_map(|part| (part.len() as u32).to_le_bytes()).chain(parts.concat()).collect()
}

/// The colours of the stock pictures. Those are small and alike, and so compress far better
/// together, on one palette, than one by one.
pub(super) struct Palette(Vec<[u8; 4]>);

impl Palette {
    pub fn of(files: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let readers = files.into_iter().filter_map(|file| colours(open(file.as_ref())?.info()));
        Self(readers.flatten().collect::<BTreeSet<_>>().into_iter().take(256).collect())
    }

    /// A PNG with the same pixels, on this palette and not compressed, if there can be one.
    pub fn loosened(&self, file: &[u8]) -> Option<Vec<u8>> {
        let mut reader = open(file)?;
        let place = |colour| self.0.binary_search(&colour).ok().map(|place| place as u8);
        let places = colours(reader.info())?.into_iter().map(place).collect::<Option<Vec<_>>>()?;
        let (mut pixels, mut loose) = (vec![0; reader.output_buffer_size()?], Vec::new());
        let frame = reader.next_frame(&mut pixels).ok()?;
        for pixel in &mut pixels {
            *pixel = *places.get(usize::from(*pixel))?;
        }
        let mut encoder = png::Encoder::new(&mut loose, frame.width, frame.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(self.0.iter().flat_map(|&[r, g, b, _]| [r, g, b])));
        encoder.set_trns(Vec::from_iter(self.0.iter().map(|colour| colour[3])));
        encoder.set_compression(png::Compression::NoCompression);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).ok()?;
        Some(loose)
    }
}

fn open(file: &[u8]) -> Option<png::Reader<Cursor<&[u8]>>> {
    png::Decoder::new(Cursor::new(file)).read_info().ok()
}

/// The palette of a picture whose pixels are a byte each.
fn colours(info: &png::Info) -> Option<Vec<[u8; 4]>> {
    let has_bytes =
        (info.color_type, info.bit_depth) == (png::ColorType::Indexed, png::BitDepth::Eight);
    let alphas = info.trns.iter().flat_map(|alphas| alphas.iter().copied()).chain([u8::MAX; 256]);
    let colours = info.palette.as_ref().filter(|_| has_bytes)?.as_chunks().0.iter().zip(alphas);
    Some(colours.map(|(&[r, g, b], alpha)| [r, g, b, alpha]).collect())
}

#[cfg(test)]
mod tests {
    use yusha_gfx::Image;

    use super::*;

    #[test]
    fn stock_pictures_keep_their_pixels_on_one_palette() {
        let is_chosen =
            |path: &str| path.starts_with("art/faces/") || path.starts_with("art/effects/");
        let files = || yusha_stock::ASSETS.iter().filter(|file| is_chosen(file.0));
        let palette = Palette::of(files().map(|file| file.1));
        for (path, file) in files() {
            let loose = palette.loosened(file).expect(path);
            assert!(Image::decode(&loose).unwrap() == Image::decode(file).unwrap(), "{path}");
        }
        assert_eq!(Palette::of([b"no picture"]).loosened(files().next().unwrap().1), None);
    }
}
