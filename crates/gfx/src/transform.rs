//! Drawing that changes a sprite's shape: stretched, turned, repeated or cut in nine.

use crate::{Canvas, Image, Rect, Sprite};

/// Where and how a sprite lies: its `anchor` goes to `position`, and it grows and turns about that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// A point on the canvas.
    pub position: (f32, f32),
    /// A point of the sprite, from `(0, 0)` at its top left to `(1, 1)` at its bottom right.
    pub anchor: (f32, f32),
    /// Its width and height as multiples of its own. A negative one mirrors it.
    pub scale: (f32, f32),
    /// The turn, clockwise.
    pub degrees: f32,
}

impl Transform {
    /// A sprite of its own size, upright, with its middle at a point.
    pub fn centered(x: f32, y: f32) -> Self {
        Self { position: (x, y), anchor: (0.5, 0.5), scale: (1.0, 1.0), degrees: 0.0 }
    }
}

impl Canvas {
    /// Stretches a sprite over an area, with sharp pixels.
    pub fn draw_scaled<'a>(&mut self, sprite: impl Into<Sprite<'a>>, area: Rect) {
        let sprite = sprite.into();
        let (w, h) = sprite.size();
        if (w, h) == (area.w, area.h) {
            return self.draw(sprite, area.x, area.y);
        }
        let seen = area.intersect(self.clip);
        if !self.paints(seen, (&sprite, area)) {
            return;
        }
        let nearest = |at: i32, start: i32, length: i32, source_length: i32| {
            let middle = 2 * (i64::from(at) - i64::from(start)) + 1;
            (middle * i64::from(source_length) / (2 * i64::from(length))) as i32
        };
        let columns: Vec<i32> =
            (seen.x..seen.right()).map(|x| nearest(x, area.x, area.w, w)).collect();
        self.draw_rows(&sprite, seen, &|y, run| {
            let row = nearest(y, area.y, area.h, h);
            match sprite.row(row) {
                // Most rows of a window's skin are of one colour.
                Some([first, rest @ ..]) if rest.iter().all(|p| p == first) => run.fill(*first),
                Some(pixels) => run
                    .iter_mut()
                    .zip(&columns)
                    .for_each(|(p, &column)| *p = pixels[column as usize]),
                None => run
                    .iter_mut()
                    .zip(&columns)
                    .for_each(|(p, &column)| *p = sprite.pixel(column, row)),
            }
            (y..seen.bottom()).take_while(|&y| nearest(y, area.y, area.h, h) == row).count() as i32
        });
    }

    /// Draws a sprite scaled and turned, with sharp pixels.
    pub fn draw_transformed<'a>(&mut self, sprite: impl Into<Sprite<'a>>, transform: Transform) {
        let sprite = sprite.into();
        let Transform { position: (px, py), anchor, scale: (sx, sy), degrees } = transform;
        if !(sx * sy).is_normal() || !(px + py + degrees).is_finite() {
            return;
        }
        let (w, h) = sprite.size();
        let (w, h) = (w as f32, h as f32);
        let (ax, ay) = (anchor.0 * w, anchor.1 * h);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let corners = [(0.0, 0.0), (w, 0.0), (0.0, h), (w, h)].map(|(x, y)| {
            let (x, y) = ((x - ax) * sx, (y - ay) * sy);
            (px + x * cos - y * sin, py + x * sin + y * cos)
        });
        let (left, right) = span(corners.map(|corner| corner.0));
        let (top, bottom) = span(corners.map(|corner| corner.1));
        let area = Rect::new(left, top, right - left, bottom - top);
        if degrees == 0.0 && sx > 0.0 && sy > 0.0 {
            return self.draw_scaled(sprite, area);
        }
        let area = area.intersect(self.clip);
        if !self.paints(area, (&sprite, [px, py, ax, ay, sx, sy, degrees].map(f32::to_bits))) {
            return;
        }
        self.draw_rows(&sprite, area, &|y, run| {
            let dy = y as f32 + 0.5 - py;
            for (x, p) in (area.x..).zip(run) {
                let dx = x as f32 + 0.5 - px;
                let (u, v) = ((dx * cos + dy * sin) / sx + ax, (dy * cos - dx * sin) / sy + ay);
                let inside = (0.0..w).contains(&u) && (0.0..h).contains(&v);
                *p = if inside { sprite.pixel(u as i32, v as i32) } else { 0 };
            }
            1
        });
    }

    /// Covers an area with copies of a sprite, one of which has its top left corner at `(x, y)`.
    pub fn draw_tiled<'a>(&mut self, sprite: impl Into<Sprite<'a>>, area: Rect, x: i32, y: i32) {
        let sprite = sprite.into();
        let (w, h) = sprite.size();
        if sprite.is_unseen() {
            return;
        }
        self.clipped(area, |canvas| {
            let seen = canvas.clip;
            let left = seen.x - (seen.x - x % w).rem_euclid(w);
            let top = seen.y - (seen.y - y % h).rem_euclid(h);
            for y in (top..seen.bottom()).step_by(h as usize) {
                for x in (left..seen.right()).step_by(w as usize) {
                    canvas.draw(sprite, x, y);
                }
            }
        });
    }

    /// Draws a window from a skin cut in nine: corners stay, and edges and middle stretch.
    pub fn draw_nine_slice(&mut self, skin: &Image, corner: i32, area: Rect) {
        let thirds = |start: i32, length: i32, skin_length: i32| {
            let corner = corner.min(skin_length / 2).max(0);
            let (near, far) = (corner.min(length / 2), corner.min(length - length / 2));
            [
                ((0, near), (start, near)),
                ((corner, skin_length - 2 * corner), (start + near, length - near - far)),
                ((skin_length - far, far), (start + length - far, far)),
            ]
        };
        for ((from_y, from_h), (y, h)) in thirds(area.y, area.h, skin.height()) {
            for ((from_x, from_w), (x, w)) in thirds(area.x, area.w, skin.width()) {
                self.draw_scaled(
                    skin.part(Rect::new(from_x, from_y, from_w, from_h)),
                    Rect::new(x, y, w, h),
                );
            }
        }
    }
}

/// The whole pixels between the least and the greatest value, kept far from overflow.
fn span(values: [f32; 4]) -> (i32, i32) {
    const FAR: f32 = 1e8;
    let least = values.into_iter().fold(FAR, f32::min).max(-FAR);
    let greatest = values.into_iter().fold(-FAR, f32::max).min(FAR);
    ((least + 0.5).floor() as i32, (greatest + 0.5).floor() as i32)
}
