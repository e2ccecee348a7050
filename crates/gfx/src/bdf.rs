//! Reading bitmap fonts in the BDF text format.

use std::collections::BTreeMap;

use crate::Glyph;

/// The widest and the tallest glyph that is read.
const MAX_GLYPH_SIDE: i32 = 64;

/// Why a text is not a usable BDF font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the font: {problem}")]
pub struct BdfError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: &'static str,
}

/// A box as BDF gives it: a size, and its bottom left corner from the pen on the baseline.
#[derive(Clone, Copy, Default)]
struct Bounds {
    height: i32,
    left: i32,
    bottom: i32,
}

#[derive(Default)]
struct Reader {
    glyphs: BTreeMap<char, Glyph>,
    cell: Bounds,
    bounds: Bounds,
    character: Option<char>,
    glyph: Glyph,
    /// The row of the cell that the next line fills, while a bitmap is being read.
    row: Option<i32>,
}

impl Glyph {
    /// Reads every glyph of a BDF font whose encoding is Unicode.
    pub fn read_bdf(text: &str) -> Result<BTreeMap<char, Self>, BdfError> {
        let mut reader = Reader::default();
        for (line, text) in (1..).zip(text.lines()) {
            reader.read(text.trim()).map_err(|problem| BdfError { line, problem })?;
        }
        if reader.glyphs.is_empty() || reader.cell.height == 0 {
            return Err(BdfError {
                line: 1,
                problem: "this is not a BDF font, or it has no glyphs",
            });
        }
        Ok(reader.glyphs)
    }
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), &'static str> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (word, self.row) {
            ("ENDCHAR", _) => {
                self.row = None;
                let glyph = std::mem::take(&mut self.glyph);
                self.glyphs.extend(self.character.take().map(|c| (c, glyph)));
            }
            (_, Some(row)) => self.read_row(word, row)?,
            ("FONTBOUNDINGBOX", _) => self.cell = bounds(rest)?,
            ("BBX", _) => self.bounds = bounds(rest)?,
            ("ENCODING", _) => self.character = char::from_u32(numbers::<1>(rest)?[0] as u32),
            ("DWIDTH", _) => self.glyph.advance = numbers::<1>(rest)?[0].clamp(0, 255) as u8,
            ("BITMAP", _) => {
                self.glyph.rows = vec![0; self.cell.height as usize];
                let top = |bounds: Bounds| bounds.bottom + bounds.height;
                self.row = Some(top(self.cell) - top(self.bounds));
            }
            _ => {}
        }
        Ok(())
    }

    fn read_row(&mut self, digits: &str, row: i32) -> Result<(), &'static str> {
        let bits = u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 16);
        let bits = bits.ok_or("expected a row of at most 16 hexadecimal digits")?
            << (64 - 4 * digits.len());
        if let Some(target) = usize::try_from(row).ok().and_then(|row| self.glyph.rows.get_mut(row))
        {
            *target = bits.unbounded_shr(self.bounds.left.max(0) as u32);
        }
        self.row = Some(row.saturating_add(1));
        Ok(())
    }
}

fn numbers<const N: usize>(text: &str) -> Result<[i32; N], &'static str> {
    let numbers: Vec<i32> = text.split_whitespace().take(N).map_while(|n| n.parse().ok()).collect();
    numbers.try_into().map_err(|_| "a whole number is missing")
}

fn bounds(text: &str) -> Result<Bounds, &'static str> {
    let all @ [_, height, left, bottom] = numbers(text)?;
    if height < 0 || all.iter().any(|n| !(-MAX_GLYPH_SIDE..=MAX_GLYPH_SIDE).contains(n)) {
        return Err("glyphs may be at most 64 pixels wide and high");
    }
    Ok(Bounds { height, left, bottom })
}
