//! The seven pieces, how they turn, and where they try to go when a turn is blocked.

use serde::Serialize;

/// A piece, named after the letter that it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Shape {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

/// A shape in the well. `x` and `y` are the top left of the square that it turns in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub shape: Shape,
    /// Quarter turns clockwise, from 0 to 3.
    pub turns: usize,
    pub x: i32,
    pub y: i32,
}

/// For each lie, the five points that a piece may turn about, with `y` down. A kick is the
/// difference between two lies' points, which makes every turn the reverse of the turn back.
const PIVOTS: [[(i32, i32); 5]; 4] = [
    [(0, 0); 5],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0); 5],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
];
const LONG_PIVOTS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(0, 0), (1, 0), (1, 0), (1, -1), (1, 2)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, 1)],
    [(0, 0), (0, 0), (0, 0), (0, 2), (0, -1)],
];

impl Shape {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// The side of the square that it turns in.
    pub const fn span(self) -> i32 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// Its cells as it comes in.
    pub const fn cells(self) -> [(i32, i32); 4] {
        match self {
            Self::I => [(0, 1), (1, 1), (2, 1), (3, 1)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(1, 0), (0, 1), (1, 1), (2, 1)],
            Self::S => [(1, 0), (2, 0), (0, 1), (1, 1)],
            Self::Z => [(0, 0), (1, 0), (1, 1), (2, 1)],
            Self::J => [(0, 0), (0, 1), (1, 1), (2, 1)],
            Self::L => [(2, 0), (0, 1), (1, 1), (2, 1)],
        }
    }
}

impl Piece {
    /// The cells of the well that it covers. Those above the top have a negative `y`.
    pub fn cells(self) -> [(i32, i32); 4] {
        let last = self.shape.span() - 1;
        self.shape.cells().map(|cell| {
            let (x, y) = (0..self.turns).fold(cell, |(x, y), _| (last - y, x));
            (self.x + x, self.y + y)
        })
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Where it would be after so many quarter turns clockwise, in the order to try them.
    pub(super) fn kicks(self, turns: usize) -> impl Iterator<Item = Self> {
        let turned = Self { turns: (self.turns + turns) % 4, ..self };
        let pivots = if self.shape == Shape::I { &LONG_PIVOTS } else { &PIVOTS };
        let pairs = pivots[self.turns].into_iter().zip(pivots[turned.turns]);
        pairs.map(move |(from, to)| turned.moved(from.0 - to.0, from.1 - to.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `y` up, as the standard rotation system is usually written down.
    fn kicks(shape: Shape, from: usize, turns: usize) -> Vec<(i32, i32)> {
        Piece { shape, turns: from, x: 0, y: 0 }.kicks(turns).map(|it| (it.x, -it.y)).collect()
    }

    #[test]
    fn kicks_are_those_of_the_standard_rotation_system() {
        assert_eq!(kicks(Shape::T, 0, 1), [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]);
        assert_eq!(kicks(Shape::S, 1, 1), [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]);
        assert_eq!(kicks(Shape::J, 0, 3), [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]);
        assert_eq!(kicks(Shape::I, 0, 1), [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]);
        assert_eq!(kicks(Shape::I, 1, 1), [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]);
        assert_eq!(kicks(Shape::I, 2, 1), [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]);
        assert_eq!(kicks(Shape::I, 3, 1), [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]);
    }
}
