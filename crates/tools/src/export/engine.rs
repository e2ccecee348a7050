//! Makes the web runtime as small as one game lets it be. What the game cannot use is overwritten
//! with zeros, which moves nothing and compresses to nothing.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use memchr::memmem;
use yusha_data::files::has_extension;
use yusha_gfx::Font;

use super::{Export, ExportError, Result, prune};

/// What the interface may draw that no file need contain: signs, and the letters of names.
const ALWAYS_DRAWN: [RangeInclusive<char>; 7] = [
    ' '..='\u{ff}',
    '\u{2010}'..='\u{2027}',
    '\u{2190}'..='\u{2193}',
    '\u{2212}'..='\u{2212}',
    '\u{25a0}'..='\u{266f}',
    '\u{3000}'..='\u{30ff}',
    '\u{ff01}'..='\u{ff5e}',
];
/// How TOML, JSON and XML start a character that is written by its number.
const ESCAPES: [&str; 3] = ["\\u", "\\U", "&#"];

/// Code that only some kinds of file need, by how the paths of its functions start.
const JPEG: &[&str] = &["zune_"];
const RECORDINGS: &[&str] = &["yusha_audio::recording::", "symphonia", "regex_lite"];
const TILED: &[&str] = &["yusha_data::tiles::tiled::", "quick_xml", "ruzstd"];
const OWN_FONTS: &[&str] = &["yusha_gfx::typeface::", "yusha_gfx::bdf::", "ttf_parser", "ab_glyph"];
/// The debug view, which a page has no way to turn on.
const FOR_AUTHORS: &[&str] = &["yusha_ui::debug::menu::", "yusha_ui::debug::overlay::"];

pub(super) fn trimmed(wasm: &[u8], export: &Export) -> Result<Vec<u8>> {
    let pruned = prune::without(wasm, &unused_code(export)?);
    let mut wasm = pruned.map_err(|_| ExportError::WrongPlayer("the whole web runtime"))?;
    if let Some(written) = characters(export)? {
        blank_other_glyphs(&mut wasm, &written);
    }
    Ok(wasm)
}

fn unused_code(export: &Export) -> Result<Vec<&'static str>> {
    let mut unused = vec![JPEG, RECORDINGS, TILED, OWN_FONTS, FOR_AUTHORS];
    for (owner, path) in &export.contents.used {
        let needed = if export.game.assets.art.find(path).is_some() {
            // A picture is told by its bytes, whatever its name.
            (!export.read(*owner, path)?.starts_with(b"\x89PNG")).then_some(JPEG)
        } else if export.game.assets.audio.find(path).is_some() {
            (!has_extension(path, &["mml"])).then_some(RECORDINGS)
        } else if path.starts_with("fonts/") {
            Some(OWN_FONTS)
        } else {
            has_extension(path, &["tmx", "tmj", "json"]).then_some(TILED)
        };
        unused.retain(|&code| Some(code) != needed);
    }
    Ok(unused.concat())
}

/// Replaces each built-in font by the part of it that the game can show.
fn blank_other_glyphs(wasm: &mut [u8], written: &BTreeSet<char>) {
    let is_drawn = |c| written.contains(&c) || ALWAYS_DRAWN.iter().any(|range| range.contains(&c));
    for font in [Font::SMALL, Font::LARGE] {
        let mut part = font.only(is_drawn).as_bytes().to_vec();
        part.resize(font.as_bytes().len(), 0);
        for at in Vec::from_iter(memmem::find_iter(wasm, font.as_bytes())) {
            wasm[at..][..part.len()].copy_from_slice(&part);
        }
    }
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
