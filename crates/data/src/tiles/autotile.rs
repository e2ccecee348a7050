//! Tiles that take their edges from their neighbours, a quarter at a time.

use yusha_gfx::Rect;

use crate::Dir;

/// How an autotile's picture is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// RPG Maker's 2x3 block: a sample, the inner corners, and a bordered 2x2 patch.
    Floor,
    /// RPG Maker's 2x2 block: a bordered patch without inner corners.
    Wall,
    /// RPG Maker's 2x1 block, which has only a left and a right edge.
    Waterfall,
    /// WOLF RPG Editor's 1x5 column: alone, upright, sideways, inner corners, filled.
    Wolf,
}

/// Which of a cell's eight neighbours are the same ground: bit `1 << dir as u8` for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joined(pub u8);

impl Joined {
    pub fn from_fn(mut joins: impl FnMut(Dir) -> bool) -> Self {
        Self(Dir::WORDS.iter().fold(0, |bits, &(_, dir)| bits | u8::from(joins(dir)) << dir as u8))
    }

    pub fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }
}

/// The four quarters of a cell, each with its sideways and its upright neighbour.
const QUARTERS: [(Dir, Dir, Dir); 4] = [
    (Dir::UpLeft, Dir::Left, Dir::Up),
    (Dir::UpRight, Dir::Right, Dir::Up),
    (Dir::DownLeft, Dir::Left, Dir::Down),
    (Dir::DownRight, Dir::Right, Dir::Down),
];

impl Edges {
    /// How files write each layout.
    pub const WORDS: [(&str, Self); 4] = [
        ("floor", Self::Floor),
        ("wall", Self::Wall),
        ("waterfall", Self::Waterfall),
        ("wolf", Self::Wolf),
    ];

    /// The width and height of one frame, in tiles.
    pub const fn block(self) -> (i32, i32) {
        match self {
            Self::Floor => (2, 3),
            Self::Wall => (2, 2),
            Self::Waterfall => (2, 1),
            Self::Wolf => (1, 5),
        }
    }

    /// For each quarter of `cell`, its pixels in a block of `unit` px tiles, and where they go.
    pub fn quarters(self, joined: Joined, unit: i32, cell: Rect) -> [(Rect, Rect); 4] {
        QUARTERS.map(|(corner, side, end)| {
            let (right, low) = (side == Dir::Right, end == Dir::Down);
            let (across, along) = (joined.has(side), joined.has(end));
            let inner_corner = across && along && !joined.has(corner);
            // In a bordered patch, a quarter lies in the near tile if it is an edge, else the far.
            let (column, row) = (i32::from(right != across), i32::from(low != along));
            let (x, y) = match self {
                Self::Floor if inner_corner => (1, 0),
                Self::Floor => (column, row + 1),
                Self::Wall => (column, row),
                Self::Waterfall => (column, 0),
                Self::Wolf if across && along && !inner_corner => (0, 4),
                Self::Wolf => (0, i32::from(along) + 2 * i32::from(across)),
            };
            let quarter = |whole: Rect| {
                let (left_half, right_half) = whole.split_left(whole.w / 2);
                let (top, bottom) =
                    if right { right_half } else { left_half }.split_top(whole.h / 2);
                if low { bottom } else { top }
            };
            (quarter(Rect::new(x * unit, y * unit, unit, unit)), quarter(cell))
        })
    }
}
