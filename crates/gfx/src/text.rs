//! Drawing one line of text.

use std::hash::{Hash, Hasher};

use crate::font::Shape;
use crate::{Canvas, Color, Font, Rect, survey};

/// What sets letters off from the picture behind them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Nothing.
    None,
    /// A copy one pixel down and right, for text in a window.
    Shadow(Color),
    /// A line all round, for text straight on a scene.
    Outline(Color),
}

/// How text is drawn.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    /// The font.
    pub font: &'a Font,
    /// The colour of the letters.
    pub color: Color,
    /// Their shadow or outline.
    pub edge: Edge,
    /// How many pixels wide each pixel of the font is.
    pub scale: i32,
}

impl<'a> TextStyle<'a> {
    /// Plain text of the font's own size.
    pub fn new(font: &'a Font, color: Color) -> Self {
        Self { font, color, edge: Edge::None, scale: 1 }
    }
}

/// Which layer of a text is being drawn.
#[derive(Clone, Copy)]
enum Pass {
    Shadow,
    Outline,
    Face,
}

impl Canvas {
    /// Draws one line of text from its top left corner and returns where the next letter would go.
    pub fn draw_text(&mut self, text: &str, x: i32, y: i32, style: TextStyle) -> i32 {
        if self.survey.is_some() {
            return self.survey_text(text, x, y, style);
        }
        // Edges go first, all of them, so that none covers a neighbouring letter.
        match style.edge {
            Edge::None => {}
            Edge::Shadow(color) => {
                let (x, y) = (x.saturating_add(style.scale), y.saturating_add(style.scale));
                self.draw_letters(text, x, y, TextStyle { color, ..style }, Pass::Shadow);
            }
            Edge::Outline(color) => {
                self.draw_letters(text, x, y, TextStyle { color, ..style }, Pass::Outline);
            }
        }
        self.draw_letters(text, x, y, style, Pass::Face)
    }

    /// Goes by the glyphs themselves, and so need not know one font from another.
    fn survey_text(&mut self, text: &str, x: i32, y: i32, style: TextStyle) -> i32 {
        let TextStyle { font, color, edge, scale } = style;
        let (mut letters, mut ink, mut width) = (survey::hasher(), Rect::default(), 0_i32);
        for shape in text.chars().map(|c| font.shape(c)) {
            let extent = font.extent(shape).offset(width, 0);
            (shape, extent).hash(&mut letters);
            (ink, width) = (ink.union(extent), width.saturating_add(font.advance_of(shape)));
        }
        let Rect { w, h, .. } = ink;
        let edged = Rect { w: w.saturating_add(2), h: h + 2, ..ink.offset(-1, -1) };
        let area = edged.scaled(scale).offset(x, y).intersect(self.clip);
        self.paints(area, (letters.finish(), x, y, width, color, edge, scale));
        x.saturating_add(width.saturating_mul(scale))
    }

    fn draw_letters(
        &mut self,
        text: &str,
        mut x: i32,
        y: i32,
        style: TextStyle,
        pass: Pass,
    ) -> i32 {
        let TextStyle { font, color, scale, .. } = style;
        for c in text.chars() {
            let shape = font.shape(c);
            let extent = font.extent(shape);
            let (left, top) =
                (x.saturating_add(extent.x * scale), y.saturating_add(extent.y * scale));
            // Room for an outline, and for ink that overhangs the advance.
            let reach = Rect::new(left, top, (extent.w + 2) * scale, (extent.h + 2) * scale)
                .offset(-scale, -scale);
            let row = |y: i32| row_of(font, shape, y);
            match (pass, shape) {
                _ if !self.paints(reach.intersect(self.clip), ()) => {}
                (Pass::Outline, _) => {
                    let wide = |bits: u64| bits | bits >> 1 | bits >> 2;
                    let rows = (-1..=extent.h).map(|y| wide(row(y - 1) | row(y) | row(y + 1)));
                    self.draw_bits(rows, reach, reach.x, reach.y, scale, color);
                }
                (Pass::Face, Shape::Own(raster)) => {
                    for (plane, opacity) in raster.planes.iter().zip([255, 170, 85]) {
                        self.draw_bits(
                            plane.iter().copied(),
                            reach,
                            left,
                            top,
                            scale,
                            color.faded(opacity),
                        );
                    }
                }
                _ => self.draw_bits((0..extent.h).map(row), reach, left, top, scale, color),
            }
            x = x.saturating_add(font.advance_of(shape) * scale);
        }
        x
    }

    fn draw_bits(
        &mut self,
        rows: impl Iterator<Item = u64>,
        reach: Rect,
        x: i32,
        y: i32,
        scale: i32,
        color: Color,
    ) {
        let direct = color.a == 255 && reach.intersect(self.clip) == reach;
        let (pixel, stride) = (color.pixel(), self.width() as usize);
        for (row, mut bits) in (0..).zip(rows) {
            while bits != 0 {
                let column = 63 - bits.trailing_zeros() as i32;
                bits &= bits - 1;
                let (x, y) = (x + column * scale, y + row * scale);
                if !direct {
                    self.fill(Rect::new(x, y, scale, scale), color);
                    continue;
                }
                let (at, pixels) = (self.image.index(x, y), &mut self.image.pixels);
                match scale {
                    1 => pixels[at] = pixel,
                    2 => {
                        for at in [at, at + stride] {
                            pixels[at..at + 2].fill(pixel);
                        }
                    }
                    _ => (0..scale as usize)
                        .for_each(|dy| pixels[at + dy * stride..][..scale as usize].fill(pixel)),
                }
            }
        }
    }
}

/// One row of a glyph, leftmost pixel in the highest bit; empty above and below it.
#[inline]
fn row_of(font: &Font, shape: Shape, y: i32) -> u64 {
    let height = font.packed_height();
    match shape {
        Shape::Own(raster) => {
            let firm =
                raster.planes[..2].iter().filter_map(|plane| plane.get(usize::try_from(y).ok()?));
            firm.fold(0, |bits, row| bits | row)
        }
        Shape::Drawn { rows, .. } if (0..height).contains(&y) => {
            let size = font.row_bytes();
            match &rows[y as usize * size..][..size] {
                &[left, right] => u64::from(u16::from_be_bytes([left, right])) << 48,
                bytes => (0..)
                    .zip(bytes)
                    .fold(0, |bits, (i, &byte)| bits | u64::from(byte) << (56 - 8 * i)),
            }
        }
        Shape::Missing if (1..height - 1).contains(&y) => {
            let width = (font.advance_of(shape) - 1).clamp(1, 8 * font.row_bytes() as i32) as u32;
            let full = !u64::MAX.unbounded_shr(width);
            if y == 1 || y == height - 2 { full } else { 1 << 63 | 1 << (64 - width) }
        }
        _ => 0,
    }
}
