//! How the stage meets a screen of any size: enlarged by whole times, or cropped and shrunk.

use yusha_gfx::{Canvas, Color, Image, Rect};

use super::stage::STAGE;
use crate::Look;

/// A part of a working canvas, and where it goes on the screen.
pub struct Viewport {
    /// The size of the working canvas, and the stage's corner on it.
    pub size: (i32, i32),
    pub origin: (i32, i32),
    /// In the interface's pixels, where the numbers go if the stage does not fit.
    pub status: Option<Rect>,
    from: Rect,
    to: Rect,
    scale: i32,
}

impl Viewport {
    /// `needed` is the part of the stage that must show, unless there is an `eye` to keep in the middle.
    pub fn new(look: &Look, needed: Rect, eye: Option<(i32, i32)>) -> Self {
        let (settings, scale) = (&look.game.settings, look.scale);
        let screen = Rect::new(0, 0, settings.screen_width, settings.screen_height);
        let times = (screen.w / STAGE.w).min(screen.h / STAGE.h);
        if times > 0 {
            let from =
                Rect::new(0, 0, (screen.w + times - 1) / times, (screen.h + times - 1) / times);
            let (stage, to) =
                (from.centered(STAGE.w, STAGE.h), Rect::new(0, 0, from.w * times, from.h * times));
            let (size, origin) = ((from.w, from.h), (stage.x, stage.y));
            return Self { size, origin, status: None, from, to, scale };
        }
        let (status, room) = screen.split_top(look.line);
        let around = |(x, y): (i32, i32)| {
            let (w, h) = (room.w.min(STAGE.w), room.h.min(STAGE.h));
            Rect::new((x - w / 2).clamp(0, STAGE.w - w), (y - h / 2).clamp(0, STAGE.h - h), w, h)
        };
        let needed = eye.map_or(needed, around);
        let (w, h) = match (needed.w, needed.h) {
            (w, h) if w <= room.w && h <= room.h => (w, h),
            (w, h) if w * room.h > h * room.w => (room.w, h * room.w / w),
            (w, h) => (w * room.h / h, room.h),
        };
        let (size, to) = ((STAGE.w, STAGE.h), room.centered(w, h));
        Self { size, origin: (0, 0), status: Some(status), from: needed, to, scale }
    }

    /// Whether the working canvas can be the screen itself.
    pub fn is_direct(&self) -> bool {
        self.status.is_none() && self.from == self.to
    }

    /// An area of the stage, in the interface's pixels.
    pub fn place(&self, area: Rect) -> Rect {
        let (Self { from, to, .. }, area) = (self, area.offset(self.origin.0, self.origin.1));
        let x = |x: i32| (to.x + (x - from.x) * to.w / from.w) / self.scale;
        let y = |y: i32| (to.y + (y - from.y) * to.h / from.h) / self.scale;
        Rect::new(x(area.x), y(area.y), x(area.right()) - x(area.x), y(area.bottom()) - y(area.y))
    }

    /// The pixel of a scene at the top left of the screen, given that at the stage's.
    pub fn corner(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let times = self.to.w / self.from.w;
        ((x + self.from.x) * times, (y + self.from.y) * times)
    }

    /// Puts the working canvas on the screen.
    pub fn show(&self, work: &Canvas, screen: &mut Canvas) {
        if self.to.w < self.from.w {
            screen.draw(
                &resized(work.image(), self.from, (self.to.w, self.to.h)),
                self.to.x,
                self.to.y,
            );
        } else {
            screen.draw_scaled(work.image().part(self.from), self.to);
        }
    }
}

/// A part of a picture at another size. Each pixel is the mean of those that it covers, so that
/// shrinking loses no thin line.
pub fn resized(image: &Image, part: Rect, (width, height): (i32, i32)) -> Image {
    // For each new pixel along one axis, the old ones under it and how much of it each fills.
    let shares = |start: i32, old: i32, new: i32| -> Vec<Vec<(i32, u32)>> {
        let (old, new) = (i64::from(old), i64::from(new));
        let under = |at: i64| {
            let (from, to) = (at * old, (at + 1) * old);
            let share = |one: i64| (to.min((one + 1) * new) - from.max(one * new)) as u32;
            (from / new..=(to - 1) / new).map(|one| (start + one as i32, share(one))).collect()
        };
        (0..new).map(under).collect()
    };
    let (columns, rows) = (shares(part.x, part.w, width), shares(part.y, part.h, height));
    Image::from_fn(width, height, |x, y| {
        let mut sums = [0_u64; 4];
        for &(old_y, down) in &rows[y as usize] {
            for &(old_x, across) in &columns[x as usize] {
                let bytes = image.pixels()[(old_y * image.width() + old_x) as usize].to_be_bytes();
                for (sum, byte) in sums.iter_mut().zip(bytes) {
                    *sum += u64::from(byte) * u64::from(down * across);
                }
            }
        }
        Color::from_pixel(u32::from_be_bytes(
            sums.map(|sum| (sum / (part.w * part.h) as u64) as u8),
        ))
    })
}
