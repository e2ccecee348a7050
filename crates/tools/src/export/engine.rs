//! Makes the web runtime as small as one game lets it be.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use memchr::memmem;
use yusha_gfx::Font;

use super::{Export, Result};

/// What the interface may draw that no file need contain: signs, and the letters of names.
const ALWAYS_DRAWN: [RangeInclusive<char>; 7] = [
    ' '..='\u{17f}',
    '\u{2010}'..='\u{2027}',
    '\u{2190}'..='\u{2193}',
    '\u{2212}'..='\u{2212}',
    '\u{25a0}'..='\u{266f}',
    '\u{3000}'..='\u{30ff}',
    '\u{ff01}'..='\u{ff5e}',
];
/// How TOML, JSON and XML start a character that is written by its number.
const ESCAPES: [&str; 3] = ["\\u", "\\U", "&#"];

/// Replaces each built-in font by the part of it that the game can show, padded with zeros.
/// The glyphs of 13,000 characters would be a fifth of the whole download.
pub(super) fn without_unused_glyphs(wasm: &[u8], export: &Export) -> Result<Vec<u8>> {
    let mut wasm = wasm.to_vec();
    let Some(written) = characters(export)? else { return Ok(wasm) };
    let is_drawn = |c| written.contains(&c) || ALWAYS_DRAWN.iter().any(|range| range.contains(&c));
    for font in [Font::SMALL, Font::LARGE] {
        let mut part = font.only(is_drawn).as_bytes().to_vec();
        part.resize(font.as_bytes().len(), 0);
        for at in Vec::from_iter(memmem::find_iter(&wasm, font.as_bytes())) {
            wasm[at..][..part.len()].copy_from_slice(&part);
        }
    }
    Ok(wasm)
}

/// Every character in the game's text files, or `None` if that cannot be told by looking.
fn characters(export: &Export) -> Result<Option<BTreeSet<char>>> {
    let (assets, mut written) = (&export.game.assets, BTreeSet::new());
    let words = &export.game.words;
    written.extend(words.languages().flat_map(|language| words.name_of(language).chars()));
    for (owner, path) in &export.contents.used {
        let is_asset = assets.art.find(path).is_some() || assets.audio.find(path).is_some();
        // A file's name may be shown as that of what it holds.
        written.extend(path.chars());
        if is_asset || path.starts_with("fonts/") {
            continue;
        }
        match str::from_utf8(&export.read(*owner, path)?) {
            Ok(text) if !ESCAPES.iter().any(|escape| text.contains(escape)) => {
                written.extend(text.chars().filter(|c| !c.is_ascii()));
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(written))
}

/// The page unpacks it, so it is small even on a host that compresses nothing.
pub(super) fn compressed(wasm: &[u8]) -> io::Result<Vec<u8>> {
    // The page's `lzma.js` knows only these three settings.
    let options = LzmaOptions { lc: 3, lp: 0, pb: 0, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(wasm.len() as u64))?;
    writer.write_all(wasm)?;
    writer.finish()
}
