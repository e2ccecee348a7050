//! Positions and directions on a map's grid.

use serde::{Deserialize, Serialize};

/// A cell of a map. `0,0` is the top-left one, and `y` grows downward.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    /// The straight steps between two cells, with nothing in the way.
    pub fn steps_to(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)) + u64::from(self.y.abs_diff(other.y))
    }

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The next cell in a direction.
    pub const fn step(self, dir: Dir) -> Self {
        let (x, y) = dir.delta();
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y))
    }
}

impl std::fmt::Display for Pos {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// One of eight directions, in the order of a character sheet's rows.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Dir {
    #[default]
    Down,
    Left,
    Right,
    Up,
    DownLeft,
    DownRight,
    UpLeft,
    UpRight,
}

impl Dir {
    pub const STRAIGHT: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// How files write each direction.
    pub const WORDS: [(&str, Self); 8] = [
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("up", Self::Up),
        ("down_left", Self::DownLeft),
        ("down_right", Self::DownRight),
        ("up_left", Self::UpLeft),
        ("up_right", Self::UpRight),
    ];

    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1)][self as usize]
    }

    /// The direction with the signs of `x` and `y`, unless both are 0.
    pub fn from_delta(x: i32, y: i32) -> Option<Self> {
        Self::WORDS.iter().map(|&(_, dir)| dir).find(|dir| dir.delta() == (x.signum(), y.signum()))
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        use Dir::*;
        [Up, Right, Left, Down, UpRight, UpLeft, DownRight, DownLeft][self as usize]
    }

    /// A quarter turn clockwise.
    pub const fn turned_right(self) -> Self {
        use Dir::*;
        [Left, Up, Down, Right, UpLeft, DownLeft, UpRight, DownRight][self as usize]
    }

    /// A quarter turn anticlockwise.
    pub const fn turned_left(self) -> Self {
        self.turned_right().opposite()
    }

    /// The sideways and the upright part of a diagonal.
    pub const fn parts(self) -> Option<(Self, Self)> {
        match self {
            Self::DownLeft => Some((Self::Left, Self::Down)),
            Self::DownRight => Some((Self::Right, Self::Down)),
            Self::UpLeft => Some((Self::Left, Self::Up)),
            Self::UpRight => Some((Self::Right, Self::Up)),
            _ => None,
        }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn cell(corner: Pos) -> Self {
        Self { corner, width: 1, height: 1 }
    }

    /// The same with a border of this many cells. A negative one shrinks it.
    pub const fn grown(self, by: i32) -> Self {
        let corner = Pos::new(self.corner.x - by, self.corner.y - by);
        Self { corner, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        let within = |at: i32, from: i32, size: i32| (0..size).contains(&at.saturating_sub(from));
        within(pos.x, self.corner.x, self.width) && within(pos.y, self.corner.y, self.height)
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let Pos { x, y } = self.corner;
        (y..y + self.height).flat_map(move |y| (x..x + self.width).map(move |x| Pos::new(x, y)))
    }
}
