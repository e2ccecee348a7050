//! Rectangles of whole pixels.

/// A rectangle of pixels. One with no width or no height is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The same area in pixels that are `factor` times as fine.
    #[inline]
    pub fn scaled(self, factor: i32) -> Self {
        let [x, y, w, h] = [self.x, self.y, self.w, self.h].map(|n| n.saturating_mul(factor));
        Self { x, y, w, h }
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether it holds this pixel.
    pub const fn contains(self, x: i32, y: i32) -> bool {
        x >= self.x && y >= self.y && x < self.right() && y < self.bottom()
    }

    /// The pixels that lie in both rectangles.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let w = self.right().min(other.right()).saturating_sub(x);
        let h = self.bottom().min(other.bottom()).saturating_sub(y);
        Self::new(x, y, w.max(0), h.max(0))
    }

    /// The least rectangle that holds the pixels of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let w = self.right().max(other.right()).saturating_sub(x);
        Self::new(x, y, w, self.bottom().max(other.bottom()).saturating_sub(y))
    }

    /// The same rectangle, moved.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.w, self.h)
    }

    /// The rectangle less a margin on each side. A negative margin grows it.
    pub const fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)
    }

    /// A rectangle of this size in the middle of this one.
    pub const fn centered(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// The least rectangle of the shape of `w` by `h` that covers this one, about its middle.
    pub fn covered_by(self, w: i32, h: i32) -> Self {
        let (w, h) = (w.max(1), h.max(1));
        if self.w * h > self.h * w {
            self.centered(self.w, h * self.w / w)
        } else {
            self.centered(w * self.h / h, self.h)
        }
    }

    /// The top `h` rows, and the rest.
    pub const fn split_top(self, h: i32) -> (Self, Self) {
        (Self { h, ..self }, Self::new(self.x, self.y + h, self.w, self.h - h))
    }

    /// The bottom `h` rows, and the rest.
    pub const fn split_bottom(self, h: i32) -> (Self, Self) {
        let (rest, bottom) = self.split_top(self.h - h);
        (bottom, rest)
    }

    /// The left `w` columns, and the rest.
    pub const fn split_left(self, w: i32) -> (Self, Self) {
        (Self { w, ..self }, Self::new(self.x + w, self.y, self.w - w, self.h))
    }

    /// The right `w` columns, and the rest.
    pub const fn split_right(self, w: i32) -> (Self, Self) {
        let (rest, right) = self.split_left(self.w - w);
        (right, rest)
    }
}
