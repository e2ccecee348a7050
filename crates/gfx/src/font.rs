//! Bitmap fonts, read in place from a packed form so that they cost nothing at start-up.
//!
//! The packed form is a header (height, bytes a row, glyph count as two little-endian bytes), then
//! for each glyph in order of character four bytes (the character in three, big-endian, and its
//! advance), then each glyph's rows, leftmost pixel in the highest bit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::typeface::Raster;
use crate::{Rect, Typeface};

const HEADER: usize = 4;
const ENTRY: usize = 4;

/// One character's picture, apart from any font.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// How far the pen moves on.
    pub advance: u8,
    /// The rows from the top, leftmost pixel in the highest bit.
    pub rows: Vec<u64>,
}

/// A bitmap font, which may lie beneath fonts of a game's own.
#[derive(Clone)]
pub struct Font {
    packed: Cow<'static, [u8]>,
    /// A game's own fonts, which are asked for a character first, in this order.
    own: Vec<Typeface>,
}

/// A glyph as it lies in a font.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Shape<'a> {
    Drawn {
        rows: &'a [u8],
        advance: i32,
    },
    /// A glyph of one of a game's own fonts.
    Own(&'a Raster),
    /// A character that the font lacks, shown as a box.
    Missing,
    /// A control, a joiner or a variation selector, which takes no room.
    Unseen,
}

// Statics, because a constant's bytes are copied into each part of the program that uses it.
static EFONT_12: [u8; include_bytes!("../fonts/efont12.bin").len()] =
    *include_bytes!("../fonts/efont12.bin");
static EFONT_16: [u8; include_bytes!("../fonts/efont16.bin").len()] =
    *include_bytes!("../fonts/efont16.bin");

impl Font {
    /// The built-in font, 12 pixels high.
    pub const SMALL: Self = Self { packed: Cow::Borrowed(&EFONT_12), own: Vec::new() };
    /// The built-in font, 16 pixels high.
    pub const LARGE: Self = Self { packed: Cow::Borrowed(&EFONT_16), own: Vec::new() };
    /// The notice that must go with any copy of the built-in fonts.
    pub const NOTICE: &str = include_str!("../fonts/NOTICE");

    /// Packs glyphs into a font as high as the tallest. It holds the first 65,535.
    pub fn from_glyphs(glyphs: &BTreeMap<char, Glyph>) -> Self {
        let glyphs = || glyphs.iter().take(u16::MAX.into());
        let height = glyphs().map(|(_, glyph)| glyph.rows.len()).max().unwrap_or(0).clamp(1, 255);
        let ink = glyphs().flat_map(|(_, glyph)| &glyph.rows).fold(1 << 63, |all, row| all | row);
        let row_bytes = (64 - ink.trailing_zeros()).div_ceil(8) as usize;
        let mut packed = vec![height as u8, row_bytes as u8];
        packed.extend((glyphs().count() as u16).to_le_bytes());
        for (&c, glyph) in glyphs() {
            packed.extend((u32::from(c) << 8 | u32::from(glyph.advance)).to_be_bytes());
        }
        for (_, glyph) in glyphs() {
            for y in 0..height {
                packed.extend(&glyph.rows.get(y).unwrap_or(&0).to_be_bytes()[..row_bytes]);
            }
        }
        Self { packed: packed.into(), own: Vec::new() }
    }

    /// The same font with only some of its characters.
    pub fn only(&self, keep: impl Fn(char) -> bool) -> Self {
        let (entries, bitmaps) = self.tables();
        let bitmaps = bitmaps.chunks(self.packed_height() as usize * self.row_bytes());
        let is_kept = |entry: &[u8; ENTRY]| char::from_u32(key(entry)).is_some_and(&keep);
        let (entries, bitmaps): (Vec<[u8; ENTRY]>, Vec<&[u8]>) =
            entries.iter().copied().zip(bitmaps).filter(|(entry, _)| is_kept(entry)).unzip();
        let count = (entries.len() as u16).to_le_bytes();
        let parts = [&self.packed[..2], &count, entries.as_flattened(), &bitmaps.concat()];
        Self { packed: parts.concat().into(), own: self.own.clone() }
    }

    /// Each glyph's entry, and all their rows.
    fn tables(&self) -> (&[[u8; ENTRY]], &[u8]) {
        let count = usize::from(u16::from_le_bytes([self.packed[2], self.packed[3]]));
        let (entries, bitmaps) = self.packed[HEADER..].split_at(count * ENTRY);
        (entries.as_chunks().0, bitmaps)
    }

    /// The packed form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.packed
    }

    /// The height of every glyph, with no space between lines.
    pub fn height(&self) -> i32 {
        self.own.first().map_or(0, Typeface::size).max(self.packed_height())
    }

    /// A font that draws from `typeface`, and from this one only what that lacks.
    pub fn under(&self, typeface: Typeface) -> Self {
        let size = typeface.size();
        let others =
            self.own.iter().map(|other| other.resized(size).unwrap_or_else(|| other.clone()));
        Self { own: [typeface].into_iter().chain(others).collect(), ..Self::built_in(size) }
    }

    /// The same font at another size, if it can be had: the built-in one comes in two, and a BDF
    /// font in one.
    pub fn resized(&self, size: i32) -> Option<Self> {
        let own = self.own.iter().map(|typeface| typeface.resized(size)).collect::<Option<_>>()?;
        Some(Self { own, ..Self::built_in(size) }).filter(|font| font.height() == size)
    }

    fn built_in(size: i32) -> Self {
        if size < Self::LARGE.height() { Self::SMALL } else { Self::LARGE }
    }

    #[inline]
    pub(crate) fn packed_height(&self) -> i32 {
        self.packed[0].into()
    }

    /// The pixels that a glyph may cover, from the pen at the top of the line.
    #[inline]
    pub(crate) fn extent(&self, shape: Shape) -> Rect {
        let baseline = |height: i32| height - (height / 6).max(2);
        match shape {
            Shape::Own(Raster { corner, planes, .. }) => {
                Rect::new(corner.0, baseline(self.height()) + corner.1, 64, planes[0].len() as i32)
            }
            _ => {
                let (width, height) = (8 * self.row_bytes() as i32, self.packed_height());
                let drop = if self.own.is_empty() {
                    0
                } else {
                    baseline(self.height()) - baseline(height)
                };
                Rect::new(0, drop, width, height)
            }
        }
    }

    /// Whether a character is drawn as itself, and not as a box.
    pub fn has(&self, c: char) -> bool {
        !matches!(self.shape(c), Shape::Missing)
    }

    /// How far a character moves the pen.
    pub fn advance(&self, c: char) -> i32 {
        self.advance_of(self.shape(c))
    }

    /// The width of one line of text.
    pub fn width(&self, text: &str) -> i32 {
        text.chars().fold(0, |width, c| width.saturating_add(self.advance(c)))
    }

    /// The lines of a text that is wrapped to a width; see [`wrap`](crate::wrap).
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> Vec<&'a str> {
        let lines: Vec<Range<usize>> = crate::wrap(text, width, |c| self.advance(c));
        lines.into_iter().map(|line| &text[line]).collect()
    }

    pub(crate) fn row_bytes(&self) -> usize {
        self.packed[1].into()
    }

    pub(crate) fn advance_of(&self, shape: Shape) -> i32 {
        match shape {
            Shape::Drawn { advance, .. } => advance,
            Shape::Own(raster) => raster.advance,
            Shape::Missing => self.packed_height() * 3 / 4,
            Shape::Unseen => 0,
        }
    }

    pub(crate) fn shape(&self, c: char) -> Shape<'_> {
        let c = match c {
            '\t' | '\u{a0}' | '\u{202f}' => ' ',
            '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' => {
                return Shape::Unseen;
            }
            _ if c.is_control() => return Shape::Unseen,
            _ => c,
        };
        if let Some(raster) = self.own.iter().find_map(|typeface| typeface.raster(c)) {
            return Shape::Own(raster);
        }
        let (entries, bitmaps) = self.tables();
        // Most text is ASCII, which the built-in fonts hold whole and first.
        let guess = (c as usize).wrapping_sub(' ' as usize);
        let index = match entries.get(guess) {
            Some(entry) if key(entry) == u32::from(c) => Ok(guess),
            _ => entries.binary_search_by_key(&u32::from(c), key),
        };
        let size = self.packed_height() as usize * self.row_bytes();
        index.map_or(Shape::Missing, |index| Shape::Drawn {
            rows: &bitmaps[index * size..][..size],
            advance: entries[index][3].into(),
        })
    }
}

/// The character that an entry is of.
fn key(entry: &[u8; ENTRY]) -> u32 {
    u32::from_be_bytes(*entry) >> 8
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({} px)", self.height())
    }
}
