//! A small drawing surface whose pixels are letters of the palette.

/// A letter of the palette, such as `b'0'` for ink.
pub type Colour = u8;

/// No paint.
pub const CLEAR: Colour = b'.';
/// The translucent shadow, which no outline surrounds.
pub const SHADOW: Colour = b'~';
/// Paint that leaves [`CLEAR`] behind.
pub const ERASER: Colour = b'_';

/// A picture. Outside its bounds it reads as clear and ignores paint.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Colour>,
}

impl Sprite {
    /// A clear picture.
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    /// A picture whose every pixel is `colour(x, y)`.
    pub fn from_fn(width: i32, height: i32, colour: impl Fn(i32, i32) -> Colour) -> Self {
        let mut sprite = Self { width, height, pixels: Vec::new() };
        sprite.pixels = sprite.points().map(|(x, y)| colour(x, y)).collect();
        sprite
    }

    /// Every position, row by row.
    pub fn points(&self) -> impl Iterator<Item = (i32, i32)> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    /// The colour of one pixel.
    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.index(x, y).map_or(CLEAR, |index| self.pixels[index])
    }

    /// Paints one pixel. [`CLEAR`] leaves it as it is.
    pub fn set(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(index) = self.index(x, y).filter(|_| colour != CLEAR) {
            self.pixels[index] = if colour == ERASER { CLEAR } else { colour };
        }
    }

    /// Paints `other` with its top left corner at `left`, `top`.
    pub fn put(&mut self, other: &Self, left: i32, top: i32) {
        for (x, y) in other.points() {
            self.set(left + x, top + y, other.get(x, y));
        }
    }

    /// A copy of one rectangle.
    pub fn crop(&self, left: i32, top: i32, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// A copy with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get(self.width - 1 - x, y))
    }

    /// A copy in which each letter of `from` has become the matching letter of `to`.
    pub fn swapped(&self, from: &[Colour], to: &[Colour]) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let colour = self.get(x, y);
            from.iter().zip(to).find(|(old, _)| **old == colour).map_or(colour, |(_, new)| *new)
        })
    }

    /// A copy with a one pixel line around everything solid.
    pub fn outlined(&self, colour: Colour) -> Self {
        let solid = |x, y| !matches!(self.get(x, y), CLEAR | SHADOW);
        Self::from_fn(self.width, self.height, |x, y| {
            let touches = solid(x - 1, y) || solid(x + 1, y) || solid(x, y - 1) || solid(x, y + 1);
            if touches && !solid(x, y) { colour } else { self.get(x, y) }
        })
    }

    /// A copy in which `from` has become `to` near its borders: `depths` up, left, right and down.
    pub fn rimmed(&self, from: Colour, to: Colour, depths: [i32; 4]) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let mut ways = [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().zip(depths);
            let near = ways.any(|((across, down), depth)| {
                (1..=depth).any(|far| self.get(x + across * far, y + down * far) != from)
            });
            if near && self.get(x, y) == from { to } else { self.get(x, y) }
        })
    }

    /// A copy in which `texture` shows wherever `colour` was.
    pub fn textured(&self, colour: Colour, texture: &Self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            if self.get(x, y) == colour { texture.get(x, y) } else { self.get(x, y) }
        })
    }

    /// A taller copy that climbs `down` pixels for every `across`, like the left side of a gable.
    pub fn rising(&self, down: i32, across: i32) -> Self {
        let drop = |x| (self.width - 1 - x) * down / across;
        Self::from_fn(self.width, self.height + drop(0), |x, y| self.get(x, y - drop(x)))
    }

    /// A copy moved right and down, in which what leaves one side comes in at the other.
    pub fn rolled(&self, right: i32, down: i32) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get((x - right).rem_euclid(self.width), (y - down).rem_euclid(self.height))
        })
    }

    /// An ellipse that fills the given size.
    pub fn oval(width: i32, height: i32, colour: Colour) -> Self {
        Self::from_fn(width, height, |x, y| {
            let across = i64::from((2 * x + 1 - width) * height);
            let down = i64::from((2 * y + 1 - height) * width);
            let inside = across.pow(2) + down.pow(2) <= i64::from(width * height).pow(2);
            if inside { colour } else { CLEAR }
        })
    }
}
