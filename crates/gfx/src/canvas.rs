//! The surface that frames are drawn on.

use crate::{Color, Coverage, Flip, Image, Rect, Sprite, Tone, blit, pixel};

/// A picture being drawn, with a clip rectangle outside which nothing changes.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(crate) image: Image,
    pub(crate) clip: Rect,
    /// One row of a flipped, scaled or recoloured sprite on its way to the picture.
    scratch: Vec<u32>,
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
        &mut self.image.pixels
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
        if clip.is_empty() {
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
        if !area.is_empty() && color.a > 0 {
            blit::fill(&mut self.image, area, color.pixel());
        }
    }

    /// Lays a colour over one pixel.
    #[inline]
    pub fn dot(&mut self, x: i32, y: i32, color: Color) {
        if self.clip.contains(x, y) {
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
        if !self.clip.is_empty() && tone != Tone::default() {
            blit::tone(&mut self.image, self.clip, tone);
        }
    }

    /// Draws a picture or a [`Sprite`] with its top left corner at a point.
    #[inline]
    pub fn draw<'a>(&mut self, sprite: impl Into<Sprite<'a>>, x: i32, y: i32) {
        let sprite = sprite.into();
        let (w, h) = sprite.size();
        let area = Rect::new(x, y, w, h).intersect(self.clip);
        if area.is_empty() || sprite.is_unseen() {
            return;
        }
        if sprite.is_plain() {
            let origin = (sprite.source.x + (area.x - x), sprite.source.y + (area.y - y));
            blit::plain(&mut self.image, area, sprite.image, origin, sprite.coverage);
        } else {
            self.draw_with_options(&sprite, area, x, y);
        }
    }

    fn draw_with_options(&mut self, sprite: &Sprite, area: Rect, x: i32, y: i32) {
        let left = area.x - x;
        self.draw_rows(sprite, area, &|row, run| {
            if sprite.flip == Flip::NONE {
                let start = sprite.image.index(sprite.source.x + left, sprite.source.y + (row - y));
                run.copy_from_slice(&sprite.image.pixels[start..][..run.len()]);
            } else {
                (left..).zip(run).for_each(|(column, p)| *p = sprite.pixel(column, row - y));
            }
            1
        });
    }

    /// Draws an area inside the clip, whose rows `gather` fills from the sprite.
    pub(crate) fn draw_rows(&mut self, sprite: &Sprite, area: Rect, gather: blit::Gather) {
        if !area.is_empty() && !sprite.is_unseen() {
            blit::styled(&mut self.image, area, sprite, &mut self.scratch, gather);
        }
    }
}

impl From<Image> for Canvas {
    fn from(mut image: Image) -> Self {
        // Drawing can put any pixel anywhere, and only this coverage is right for them all.
        image.coverage = Coverage::Blended;
        Self { clip: image.bounds(), image, scratch: Vec::new() }
    }
}
