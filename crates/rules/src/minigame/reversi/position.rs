//! A board as two sets of bits, seen by the side that is to move.

use serde::Serialize;
use yusha_data::minigame::reversi::{LINES, legal_moves};

/// The discs of the side to move, and of the other. Cell `row * 8 + column` is that bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    pub own: u64,
    pub other: u64,
}

impl Position {
    /// The cells where a disc may be placed.
    #[inline]
    pub fn moves(self) -> u64 {
        legal_moves(self.own, self.other)
    }

    /// The discs that a disc on this cell would turn.
    #[inline]
    pub fn turned_by(self, cell: usize) -> u64 {
        let (disc, mut turned) = (1 << cell, 0);
        for (step, inner) in LINES {
            let between = self.other & inner;
            let (mut line, mut at) = (0, disc << step);
            while at & between != 0 {
                (line, at) = (line | at, at << step);
            }
            turned |= if at & self.own != 0 { line } else { 0 };
            (line, at) = (0, disc >> step);
            while at & between != 0 {
                (line, at) = (line | at, at >> step);
            }
            turned |= if at & self.own != 0 { line } else { 0 };
        }
        turned
    }

    /// The position after a legal move, as the other side sees it.
    #[inline]
    pub fn after(self, cell: usize) -> Self {
        let turned = self.turned_by(cell);
        Self { own: self.other ^ turned, other: self.own | turned | 1 << cell }
    }

    /// The same discs, with the other side to move.
    #[inline]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }
}

/// The cells of a set, from the top left.
pub fn cells(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

#[cfg(test)]
mod tests {
    use yusha_data::minigame::reversi::OPENING;

    use super::*;

    fn count(position: Position, depth: u32) -> u64 {
        match depth {
            1 => position.moves().count_ones().into(),
            _ => cells(position.moves()).map(|cell| count(position.after(cell), depth - 1)).sum(),
        }
    }

    #[test]
    fn the_move_counts_from_the_opening_are_the_known_ones() {
        let opening = Position { own: OPENING[0], other: OPENING[1] };
        let counts: Vec<u64> = (1..=8).map(|depth| count(opening, depth)).collect();
        assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390216]);
    }

    /// Walks out from the cell in each direction, as a person would.
    fn turned_by_walking(position: Position, cell: i32) -> u64 {
        let line = |(dx, dy): (i32, i32)| {
            let places = (1..).map(|far| (cell % 8 + dx * far, cell / 8 + dy * far));
            let on_board = places.take_while(|(x, y)| (0..8).contains(x) && (0..8).contains(y));
            let discs: Vec<u64> = on_board.map(|(x, y)| 1 << (y * 8 + x)).collect();
            let end = discs.iter().position(|disc| disc & position.other == 0)?;
            (discs[end] & position.own != 0).then(|| discs[..end].iter().sum::<u64>())
        };
        yusha_data::Dir::WORDS.into_iter().filter_map(|(_, dir)| line(dir.delta())).sum()
    }

    #[test]
    fn no_line_wraps_round_an_edge_or_stops_short() {
        let mut rng = crate::Rng::new(1, 0);
        let mut bits =
            || (0..2).fold(0, |all, _| all << 32 | u64::from(rng.draw(crate::Roll::Minigame)));
        for _ in 0..300 {
            let other = bits() | bits();
            let position = Position { own: bits() & !other, other };
            for cell in cells(!(position.own | other)) {
                let turned = turned_by_walking(position, cell as i32);
                assert_eq!(position.turned_by(cell), turned);
                assert_eq!(position.moves() >> cell & 1 == 1, turned != 0);
            }
        }
    }
}
