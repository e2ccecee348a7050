//! A part of a picture with the options for drawing it.

use std::hash::{Hash, Hasher};

use crate::{Color, Coverage, Image, Rect, Tone, pixel};

/// Mirroring, as Tiled has it: the diagonal flip, which swaps the axes, comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left becomes right.
    pub horizontal: bool,
    /// Top becomes bottom.
    pub vertical: bool,
    /// Rows become columns.
    pub diagonal: bool,
}

impl Flip {
    /// As drawn.
    pub const NONE: Self = Self { horizontal: false, vertical: false, diagonal: false };
    /// Left becomes right.
    pub const HORIZONTAL: Self = Self { horizontal: true, ..Self::NONE };
}

/// How a sprite's colours meet those beneath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// It covers them.
    #[default]
    Normal,
    /// It lightens them, like a glow.
    Add,
}

/// What [`Canvas::draw`](crate::Canvas::draw) draws: `sheet.part(frame).flip(flip).opacity(128)`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite<'a> {
    pub(crate) image: &'a Image,
    pub(crate) source: Rect,
    pub(crate) coverage: Coverage,
    pub(crate) flip: Flip,
    pub(crate) blend: Blend,
    opacity: u8,
    tint: Color,
    flash: Color,
    tone: Tone,
}

impl<'a> Sprite<'a> {
    #[inline]
    pub(crate) fn new(image: &'a Image, part: Rect) -> Self {
        Self {
            image,
            source: part.intersect(image.bounds()),
            coverage: image.coverage(),
            flip: Flip::NONE,
            blend: Blend::Normal,
            opacity: 255,
            tint: Color::WHITE,
            flash: Color::CLEAR,
            tone: Tone::default(),
        }
    }

    /// States the part's coverage, from [`Image::coverage_of`], so that it is drawn faster.
    pub fn coverage(self, coverage: Coverage) -> Self {
        Self { coverage, ..self }
    }

    /// Mirrors it.
    pub fn flip(self, flip: Flip) -> Self {
        Self { flip, ..self }
    }

    /// Makes it translucent: 0 is unseen, 255 is as drawn.
    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Multiplies its colours, and its opacity, by a colour.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Paints a colour over its shape, as strongly as the colour's alpha.
    pub fn flash(self, flash: Color) -> Self {
        Self { flash, ..self }
    }

    /// Shifts its colours.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Chooses how it meets what is beneath.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Its width and height once flipped.
    #[inline]
    pub fn size(&self) -> (i32, i32) {
        let Rect { w, h, .. } = self.source;
        if self.flip.diagonal { (h, w) } else { (w, h) }
    }

    #[inline]
    pub(crate) fn is_unseen(&self) -> bool {
        self.opacity == 0 || self.coverage == Coverage::Empty || self.source.is_empty()
    }

    /// Whether its pixels go to the canvas as they lie in the picture.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.flip == Flip::NONE
            && self.blend == Blend::Normal
            && self.opacity == 255
            && self.tint == Color::WHITE
            && self.flash.a == 0
            && self.tone == Tone::default()
    }

    /// The pixel at a point inside its flipped shape.
    #[inline(always)]
    pub(crate) fn pixel(&self, x: i32, y: i32) -> u32 {
        let (w, h) = self.size();
        let x = if self.flip.horizontal { w - 1 - x } else { x };
        let y = if self.flip.vertical { h - 1 - y } else { y };
        let (x, y) = if self.flip.diagonal { (y, x) } else { (x, y) };
        self.image.pixels[self.image.index(self.source.x + x, self.source.y + y)]
    }

    /// One row of its pixels, unless it is mirrored.
    #[inline(always)]
    pub(crate) fn row(&self, y: i32) -> Option<&'a [u32]> {
        let start = || self.image.index(self.source.x, self.source.y + y);
        (self.flip == Flip::NONE).then(|| &self.image.pixels[start()..][..self.source.w as usize])
    }

    /// Applies its tone, flash, tint and opacity to a run of its pixels.
    #[inline(always)]
    pub(crate) fn recolor(&self, run: &mut [u32]) {
        if self.tone != Tone::default() {
            run.iter_mut().for_each(|p| *p = pixel::tone(*p, self.tone));
        }
        if self.flash.a > 0 {
            let (flash, keep) = (self.flash.pixel(), 255 - u32::from(self.flash.a));
            for p in run.iter_mut() {
                *p = pixel::add(pixel::scale(flash, *p >> 24), pixel::scale(*p, keep))
                    & 0x00ff_ffff
                    | *p & 0xff00_0000;
            }
        }
        if self.tint != Color::WHITE {
            let tint = self.tint.pixel();
            run.iter_mut().for_each(|p| *p = pixel::multiply(*p, tint));
        }
        if self.opacity < 255 {
            run.iter_mut().for_each(|p| *p = pixel::scale(*p, self.opacity.into()));
        }
    }
}

impl Hash for Sprite<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { image, source, coverage, flip, blend, opacity, tint, flash, tone } = self;
        (image.stamp(), source, coverage, flip, blend, opacity, tint, flash, tone).hash(state);
    }
}

impl<'a> From<&'a Image> for Sprite<'a> {
    #[inline]
    fn from(image: &'a Image) -> Self {
        image.sprite()
    }
}
