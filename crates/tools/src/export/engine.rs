//! Makes the web runtime as small as one game lets it be. It decides which decoders, tables and
//! glyphs that game cannot use.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use memchr::memmem;
use yusha_data::files::has_extension;
use yusha_data::is_whole_letter;
use yusha_data::script::reference;
use yusha_gfx::Font;

use super::relink::{self, Unused};
use super::{Export, ExportError, Result};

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
/// How TOML, JSON, XML and PO start a character that is written by its number.
const ESCAPES: [&str; 5] = ["\\u", "\\U", "&#", "\\x", "\\3"];
/// A shorter text of the script reference may be one constant with a keyword or a message.
const LONGEST_SHARED: usize = 30;

/// Code that only some kinds of file need, by how the paths of its functions start.
const JPEG: &[&str] = &["zune_"];
const RECORDINGS: &[&str] = &["yusha_audio::recording::", "symphonia", "regex_lite"];
const TILED: &[&str] = &["yusha_data::tiles::tiled::", "quick_xml", "ruzstd"];
const OWN_FONTS: &[&str] = &["yusha_gfx::typeface::", "yusha_gfx::bdf::", "ttf_parser", "ab_glyph"];
const LOOSE_ACCENTS: &[&str] = &["yusha_data::composed::by_tables::", "unicode_normalization"];
/// The debug view and the reading of tests, which a page has no way to turn on.
const FOR_AUTHORS: &[&str] = &[
    "yusha_ui::debug::menu::",
    "yusha_ui::debug::overlay::",
    "yusha_data::scenario::check::",
    "yusha_data::scenario::read::",
];

pub(super) fn trimmed(wasm: &[u8], export: &Export) -> Result<Vec<u8>> {
    let (mut code, written) = (unused_code(export)?, characters(export)?);
    if written.as_ref().is_some_and(|all| all.iter().copied().all(is_whole_letter)) {
        code.extend(LOOSE_ACCENTS);
    }
    let manual = reference::entries().into_iter().flat_map(|entry| [entry.about, entry.example]);
    let texts = manual.filter(|text| text.len() > LONGEST_SHARED).map(str::as_bytes).collect();
    let linked = relink::without(wasm, &Unused { code: &code, texts });
    let mut wasm = linked.ok_or(ExportError::WrongPlayer("the whole web runtime"))?;
    if let Some(written) = written {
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
    written.extend(export.contents.unused.iter().flat_map(|(_, path)| path.chars()));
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
