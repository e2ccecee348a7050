//! The surface that frames are drawn on.

use std::hash::Hash;

use crate::survey::Survey;
use crate::{Color, Coverage, Flip, Image, Rect, Sprite, Tone, blit, pixel};

/// A picture being drawn, with a clip rectangle outside which nothing changes.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(crate) image: Image,
    pub(crate) clip: Rect,
    /// One row of a flipped, scaled or recoloured sprite on its way to the picture.
    scratch: Vec<u32>,
    /// While this is present, drawing is noted in it and not done.
    pub(crate) survey: Option<Box<Survey>>,
}

impl Canvas {
    /// A clear canvas.
    pub fn new(width: i32, height: i32) -> Self {
        Image::filled(width, height, Color::CLEAR).into()
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.image.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.image.height()
    }

    /// The whole canvas as a rectangle.
    pub fn bounds(&self) -> Rect {
        self.image.bounds()
    }

    /// The premultiplied `0xAARRGGBB` pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.image.pixels
    }

    /// The pixels, for an effect that no method offers. The clip does not apply.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.paints_anything();
        &mut self.image.pixels
    }

    /// Runs `draw` without painting.
    pub(crate) fn survey(&mut self, draw: &dyn Fn(&mut Self)) -> Survey {
        self.survey = Some(Survey::new(self.bounds()).into());
        draw(self);
        *self.survey.take().expect("only this ends a survey")
    }

    /// Whether to go on and paint `area`, which lies inside the clip. Whatever changes a pixel asks
    /// first, and says `what` the pixels depend on.
    #[inline(always)]
    pub(crate) fn paints(&mut self, area: Rect, what: impl Hash) -> bool {
        match &mut self.survey {
            Some(survey) => survey.note(area, what),
            None => drop(self.image.stamp.take()),
        }
        self.survey.is_none() && !area.is_empty()
    }

    /// The same, for painting that heeds no clip or has no short description.
    pub(crate) fn paints_anything(&mut self) -> bool {
        self.image.stamp.take();
        self.survey.as_deref_mut().map(Survey::spoil).is_none()
    }

    /// What has been drawn so far.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The finished picture, with its coverage worked out.
    pub fn into_image(self) -> Image {
        Image::from_pixels(self.width(), self.height(), self.image.pixels)
    }

    /// The area that drawing can change.
    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Runs `draw` with drawing further confined to `area`.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = outer.intersect(area);
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Replaces everything inside the clip with a colour, even a clear one.
    pub fn clear(&mut self, color: Color) {
        let clip = self.clip;
        if !self.paints(clip, ("clear", color)) {
            return;
        }
        for y in clip.y..clip.bottom() {
            let start = self.image.index(clip.x, y);
            self.image.pixels[start..][..clip.w as usize].fill(color.pixel());
        }
    }

    /// Lays a colour, solid or translucent, over an area.
    pub fn fill(&mut self, area: Rect, color: Color) {
        let area = area.intersect(self.clip);
        if color.a > 0 && self.paints(area, color) {
            blit::fill(&mut self.image, area, color.pixel());
        }
    }

    /// Lays a colour over one pixel.
    #[inline]
    pub fn dot(&mut self, x: i32, y: i32, color: Color) {
        if self.clip.contains(x, y) && self.paints(Rect::new(x, y, 1, 1), color) {
            let index = self.image.index(x, y);
            self.image.pixels[index] = pixel::over(color.pixel(), self.image.pixels[index]);
        }
    }

    /// Draws a line one pixel thick just inside an area's edge.
    pub fn frame(&mut self, area: Rect, color: Color) {
        let sides = area.inset(0, 1);
        for edge in
            [area.split_top(1), area.split_bottom(1), sides.split_left(1), sides.split_right(1)]
        {
            self.fill(edge.0, color);
        }
    }

    /// Fills an area with a colour that changes from its top to its bottom.
    pub fn gradient(&mut self, area: Rect, top: Color, bottom: Color) {
        let seen = area.intersect(self.clip);
        for y in seen.y..seen.bottom() {
            let amount = (i64::from(y) - i64::from(area.y)) * 255 / i64::from((area.h - 1).max(1));
            self.fill(Rect { y, h: 1, ..seen }, top.mix(bottom, amount as u8));
        }
    }

    /// Shifts every colour inside the clip.
    pub fn tone(&mut self, tone: Tone) {
        if tone != Tone::default() && self.paints(self.clip, ("tone", tone)) {
            blit::tone(&mut self.image, self.clip, tone);
        }
    }

    /// Draws a picture or a [`Sprite`] with its top left corner at a point.
    #[inline]
    pub fn draw<'a>(&mut self, sprite: impl Into<Sprite<'a>>, x: i32, y: i32) {
        self.draw_sprite(&sprite.into(), x, y);
    }

    #[inline]
    fn draw_sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        let (w, h) = sprite.size();
        let area = Rect::new(x, y, w, h).intersect(self.clip);
        if area.is_empty() || sprite.is_unseen() {
            return;
        }
        // A survey would slow the way that nearly every sprite takes.
        if sprite.is_plain() && self.survey.is_none() && self.paints(area, ()) {
            let origin = (sprite.source.x + (area.x - x), sprite.source.y + (area.y - y));
            blit::plain(&mut self.image, area, sprite.image, origin, sprite.coverage);
        } else {
            self.draw_with_options(sprite, area, x, y);
        }
    }

    fn draw_with_options(&mut self, sprite: &Sprite, area: Rect, x: i32, y: i32) {
        if !self.paints(area, (sprite, x, y)) {
            return;
        }
        let left = area.x - x;
        self.draw_rows(sprite, area, &|row, run| {
            if sprite.flip == Flip::NONE {
                let start = sprite.image.index(sprite.source.x + left, sprite.source.y + (row - y));
                blit::copy(run, &sprite.image.pixels[start..][..run.len()]);
            } else {
                (left..).zip(run).for_each(|(column, p)| *p = sprite.pixel(column, row - y));
            }
            1
        });
    }

    /// Draws an area that [`Canvas::paints`] has allowed, whose rows `gather` fills from the sprite.
    pub(crate) fn draw_rows(&mut self, sprite: &Sprite, area: Rect, gather: blit::Gather) {
        if !sprite.is_unseen() {
            blit::styled(&mut self.image, area, sprite, &mut self.scratch, gather);
        }
    }
}

impl From<Image> for Canvas {
    fn from(mut image: Image) -> Self {
        // Drawing can put any pixel anywhere, and only this coverage is right for them all.
        image.coverage = Coverage::Blended;
        Self { clip: image.bounds(), image, scratch: Vec::new(), survey: None }
    }
}
