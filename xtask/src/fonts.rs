//! Packs the built-in fonts from efont, as Debian's `xfonts-efont-unicode` installs it.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use yusha_gfx::{Font, Glyph};

use crate::{Result, repository};

const INSTALLED: &str = "/usr/share/fonts/X11/misc";

type Glyphs = BTreeMap<char, Glyph>;

/// Rebuilds the files in `crates/gfx/fonts`.
pub fn rebuild() -> Result {
    for height in [12, 16] {
        let (mut glyphs, full_width) = (read(&format!("b{height}"))?, read(&format!("f{height}"))?);
        glyphs.retain(|&c, _| is_wanted(c));
        for (&c, glyph) in &mut glyphs {
            match full_width.get(&c) {
                Some(wide) if is_pictograph(c) => *glyph = wide.clone(),
                _ if glyph.advance < height && is_spaced_by_ink(c) => trim(glyph, height),
                _ => {}
            }
        }
        if height == 12 {
            glyphs.extend(read_drawn(&fs::read_to_string(
                repository().join("xtask/fonts/latin12.txt"),
            )?));
        }
        let path = repository().join(format!("crates/gfx/fonts/efont{height}.bin"));
        fs::write(&path, Font::from_glyphs(&glyphs).as_bytes())?;
        println!("{}: {} glyphs", path.display(), glyphs.len());
    }
    Ok(())
}

fn read(name: &str) -> Result<Glyphs> {
    let missing = "install the Debian packages xfonts-efont-unicode and pcf2bdf";
    let output = Command::new("pcf2bdf").arg(format!("{INSTALLED}/{name}.pcf.gz")).output();
    let output = output.ok().filter(|output| output.status.success()).ok_or(missing)?;
    Ok(Glyph::read_bdf(&String::from_utf8_lossy(&output.stdout))?)
}

/// European letters, punctuation, symbols, and all that Japanese Windows can write.
fn is_wanted(c: char) -> bool {
    let in_shift_jis = || !encoding_rs::SHIFT_JIS.encode(c.encode_utf8(&mut [0; 4])).2;
    let listed = matches!(c,
        ' '..='\u{17f}' | '\u{218}'..='\u{21b}' | '\u{384}'..='\u{45f}' | '\u{490}' | '\u{491}'
        | '\u{2010}'..='\u{2027}' | '\u{2030}'..='\u{2049}' | '€' | '™' | '\u{2190}'..='\u{2199}' | '−'
        | '\u{25a0}'..='\u{25ef}' | '\u{2600}'..='\u{266f}' | '✓' | '✗' | '❤' | '\u{3000}'..='\u{30ff}');
    !c.is_control() && (listed || in_shift_jis())
}

/// Arrows, shapes and the like, which are too cramped at half width.
fn is_pictograph(c: char) -> bool {
    matches!(c, '―' | '‥' | '…' | '※' | '℃' | '\u{2160}'..='\u{27bf}')
}

/// Digits keep one width, so that columns of numbers line up.
fn is_spaced_by_ink(c: char) -> bool {
    !c.is_ascii_digit() && c < '\u{2100}'
}

fn trim(glyph: &mut Glyph, height: u8) {
    let ink = glyph.rows.iter().fold(0, |all, row| all | row);
    if ink == 0 {
        glyph.advance = height.div_ceil(3);
        return;
    }
    glyph.rows.iter_mut().for_each(|row| *row <<= ink.leading_zeros());
    glyph.advance = (65 - ink.leading_zeros() - ink.trailing_zeros()) as u8;
}

/// Reads glyphs drawn as text; the file's first paragraph describes its form.
fn read_drawn(text: &str) -> Glyphs {
    let mut glyphs = Glyphs::new();
    for block in text.split("\n\n").skip(1) {
        let mut lines = block.lines();
        let characters: Vec<char> =
            lines.next().unwrap_or("").chars().filter(|&c| c != ' ').collect();
        for line in lines {
            for (&c, row) in characters.iter().zip(line.split(' ')) {
                let glyph = glyphs.entry(c).or_default();
                glyph.advance = row.len() as u8 + 1;
                glyph
                    .rows
                    .push(row.match_indices('#').fold(0, |bits, (x, _)| bits | 1 << (63 - x)));
            }
        }
    }
    glyphs
}
