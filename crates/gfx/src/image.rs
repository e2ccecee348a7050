//! Pictures in memory.

use std::fmt;
use std::sync::OnceLock;

use crate::survey::fresh_stamp;
use crate::{Color, Rect, Sprite};

/// How much of what lies beneath a picture shows through, which picks the fastest way to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coverage {
    /// No pixel is seen.
    Empty,
    /// Every pixel is solid.
    Opaque,
    /// Every pixel is solid or unseen.
    Masked,
    /// Some pixels are translucent.
    Blended,
}

/// A picture of premultiplied `0xAARRGGBB` pixels, row by row.
#[derive(Clone)]
pub struct Image {
    width: i32,
    height: i32,
    pub(crate) pixels: Vec<u32>,
    pub(crate) coverage: Coverage,
    /// Given out when first asked for, and taken away when a pixel may change.
    pub(crate) stamp: OnceLock<u64>,
}

impl Image {
    /// A picture of one colour.
    pub fn filled(width: i32, height: i32, color: Color) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        let pixels = vec![color.pixel(); width as usize * height as usize];
        let coverage = coverage_of([&[color.pixel()][..]]);
        Self { width, height, pixels, coverage, stamp: OnceLock::new() }
    }

    /// A picture from premultiplied pixels. Missing ones are unseen and extra ones are dropped.
    pub fn from_pixels(width: i32, height: i32, mut pixels: Vec<u32>) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        pixels.resize(width as usize * height as usize, 0);
        Self { width, height, coverage: coverage_of([&pixels[..]]), pixels, stamp: OnceLock::new() }
    }

    /// A picture whose colour at each `(x, y)` is computed.
    pub fn from_fn(width: i32, height: i32, mut color: impl FnMut(i32, i32) -> Color) -> Self {
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self::from_pixels(width, height, points.map(|(x, y)| color(x, y).pixel()).collect())
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The whole picture as a rectangle at the origin.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The premultiplied pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The colour at a point; clear outside the picture.
    pub fn color_at(&self, x: i32, y: i32) -> Color {
        if self.bounds().contains(x, y) {
            Color::from_pixel(self.pixels[self.index(x, y)])
        } else {
            Color::CLEAR
        }
    }

    /// The coverage of the whole picture, known without looking.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Looks at every pixel of a part. Keep the answer and give it to [`Sprite::coverage`].
    pub fn coverage_of(&self, part: Rect) -> Coverage {
        coverage_of(self.rows(part))
    }

    /// The smallest rectangle within `part` that holds all its visible pixels.
    pub fn visible_bounds(&self, part: Rect) -> Rect {
        let part = part.intersect(self.bounds());
        let (mut left, mut top, mut right, mut bottom) = (part.w, part.h, 0, 0);
        for (y, row) in (0..).zip(self.rows(part)) {
            let seen = |pixel: &u32| *pixel != 0;
            if let (Some(first), Some(last)) =
                (row.iter().position(seen), row.iter().rposition(seen))
            {
                (left, right) = (left.min(first as i32), right.max(last as i32 + 1));
                (top, bottom) = (top.min(y), y + 1);
            }
        }
        Rect::new(part.x + left, part.y + top, (right - left).max(0), (bottom - top).max(0))
    }

    /// The whole picture, ready to be given drawing options.
    #[inline]
    pub fn sprite(&self) -> Sprite<'_> {
        self.part(self.bounds())
    }

    /// A part of the picture, such as a frame or a tile, ready to draw.
    #[inline]
    pub fn part(&self, part: Rect) -> Sprite<'_> {
        Sprite::new(self, part)
    }

    /// A copy of a part.
    pub fn crop(&self, part: Rect) -> Self {
        let part = part.intersect(self.bounds());
        Self::from_pixels(part.w, part.h, self.rows(part).flatten().copied().collect())
    }

    /// A copy in which every pixel of this solid colour is unseen.
    pub fn without_color(&self, key: Color) -> Self {
        let key = key.with_alpha(255).pixel();
        let pixels = self.pixels.iter().map(|&pixel| if pixel == key { 0 } else { pixel });
        Self::from_pixels(self.width, self.height, pixels.collect())
    }

    /// A smaller copy, each of whose pixels is the mean of those that it stands for.
    pub fn shrunk(&self, width: i32, height: i32) -> Self {
        if self.bounds().is_empty() {
            return self.clone();
        }
        let span = |at: i32, small: i32, large: i32| {
            let start = at * large / small;
            start..((at + 1) * large / small).max(start + 1)
        };
        let mut pixels = Vec::new();
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let (across, down) = (span(x, width, self.width), span(y, height, self.height));
            let block = Rect::new(across.start, down.start, across.len() as i32, down.len() as i32);
            let mut sums = [0_u64; 4];
            for pixel in self.rows(block).flatten() {
                sums.iter_mut().zip(pixel.to_le_bytes()).for_each(|(sum, n)| *sum += u64::from(n));
            }
            let count = (across.len() * down.len()) as u64;
            pixels.push(u32::from_le_bytes(sums.map(|sum| (sum / count) as u8)));
        }
        Self::from_pixels(width, height, pixels)
    }

    /// A copy with its colours turned round the colour wheel.
    pub fn hue_turned(&self, degrees: i32) -> Self {
        if degrees % 360 == 0 {
            return self.clone();
        }
        Self::from_fn(self.width(), self.height(), |x, y| self.color_at(x, y).hue_turned(degrees))
    }

    /// A copy `factor` times as wide and as tall, with sharp pixels.
    pub fn enlarged(&self, factor: i32) -> Self {
        let factor = factor.max(1);
        let mut pixels = Vec::new();
        for row in self.rows(self.bounds()) {
            for _ in 0..factor {
                pixels.extend(row.iter().flat_map(|&p| std::iter::repeat_n(p, factor as usize)));
            }
        }
        Self::from_pixels(self.width * factor, self.height * factor, pixels)
    }

    /// A number that only pictures with these very pixels have.
    pub(crate) fn stamp(&self) -> u64 {
        *self.stamp.get_or_init(fresh_stamp)
    }

    #[inline(always)]
    pub(crate) fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    pub(crate) fn rows(&self, part: Rect) -> impl Iterator<Item = &[u32]> {
        let part = part.intersect(self.bounds());
        let rows = if part.is_empty() { 0..0 } else { part.y..part.bottom() };
        rows.map(move |y| &self.pixels[self.index(part.x, y)..][..part.w as usize])
    }
}

fn coverage_of<'a>(rows: impl IntoIterator<Item = &'a [u32]>) -> Coverage {
    let (mut solid, mut unseen, mut between) = (false, false, false);
    for row in rows {
        for pixel in row {
            let alpha = pixel >> 24;
            solid |= alpha == 255;
            unseen |= alpha == 0;
            between |= alpha != 0 && alpha != 255;
        }
    }
    match (between, solid, unseen) {
        (true, ..) => Coverage::Blended,
        (_, true, true) => Coverage::Masked,
        (_, true, false) => Coverage::Opaque,
        (_, false, _) => Coverage::Empty,
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds() && self.pixels == other.pixels
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}x{}, {:?})", self.width, self.height, self.coverage)
    }
}
