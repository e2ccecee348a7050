//! The computer's thinking: an alpha-beta search that can stop after any position and go on later.

use serde::Serialize;
use yusha_data::minigame::reversi::Strength;

use super::position::Position;
use crate::{Rng, Roll};

/// Positions that are looked at in one tick.
pub const POSITIONS_A_TICK: u32 = 1000;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const EDGES: u64 = 0x3c00_8181_8181_003c;
/// The cells that touch a corner.
const RISKY: u64 = 0x42c3_0000_0000_c342;
/// Worth more than any position in which the game goes on.
const WIN: i32 = 10_000;
const UNBEATABLE: i32 = 1_000_000;

/// A search for the best move, part done.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Search {
    /// The line being looked at, from the position on the board.
    line: Vec<Node>,
    /// The most by which a move's worth is misjudged.
    whim: u32,
    /// The move from the board that is being looked at, and the best so far.
    trying: usize,
    best: usize,
}

#[derive(Clone, Debug, Serialize)]
struct Node {
    position: Position,
    untried: u64,
    depth: u32,
    /// What the side to move is sure of, and what the other will not let it pass.
    floor: i32,
    ceiling: i32,
    /// Whether the same side moved last, the other having had to pass.
    moves_again: bool,
}

impl Search {
    /// The side to move must have a move.
    pub fn new(position: Position, strength: Strength) -> Self {
        // Moves looked ahead; empty cells from which it sees to the end; whim.
        let (depth, endgame, whim) = match strength {
            Strength::Easy => (1, 0, 400),
            Strength::Normal => (2, 5, 40),
            Strength::Hard => (5, 10, 0),
        };
        let empty = (position.own | position.other).count_zeros();
        // A little whim in the opening keeps one game from being like the last.
        let whim = if empty > 52 { whim.max(25) } else { whim };
        let (depth, whim) = if empty <= endgame { (empty, 0) } else { (depth, whim) };
        let (untried, floor, ceiling) = (position.moves(), -UNBEATABLE, UNBEATABLE);
        let root = Node { position, untried, depth, floor, ceiling, moves_again: false };
        let first = untried.trailing_zeros() as usize;
        Self { line: vec![root], whim, trying: first, best: first }
    }

    /// Looks at no more than so many positions, and gives the move once it is found.
    pub fn think(&mut self, positions: u32, rng: &mut Rng) -> Option<usize> {
        for _ in 0..positions {
            let is_root = self.line.len() == 1;
            let node = self.line.last_mut()?;
            if node.untried == 0 || node.floor >= node.ceiling {
                if is_root {
                    return Some(self.best);
                }
                let worth = if node.moves_again { node.floor } else { -node.floor };
                self.line.pop();
                self.weigh(worth, rng);
                continue;
            }
            let cell = most_promising(node.untried);
            node.untried ^= 1 << cell;
            let (position, depth) = (node.position.after(cell), node.depth - 1);
            // A whim is added to a move's true worth, so that must be found even if it is poor.
            let floor = if is_root && self.whim > 0 { -UNBEATABLE } else { node.floor };
            let ceiling = node.ceiling;
            if is_root {
                self.trying = cell;
            }
            let replies = position.moves();
            let mover = position.passed();
            let own_moves = if replies == 0 || depth == 0 { mover.moves() } else { 0 };
            if replies | own_moves == 0 {
                self.weigh(final_worth(mover), rng);
            } else if depth == 0 {
                self.weigh(worth(mover, own_moves, replies), rng);
            } else if replies == 0 {
                let (position, untried) = (mover, own_moves);
                self.line.push(Node {
                    position,
                    untried,
                    depth,
                    floor,
                    ceiling,
                    moves_again: true,
                });
            } else {
                let (floor, ceiling, untried) = (-ceiling, -floor, replies);
                self.line.push(Node {
                    position,
                    untried,
                    depth,
                    floor,
                    ceiling,
                    moves_again: false,
                });
            }
        }
        None
    }

    /// Notes what the move just tried is worth to the side that made it.
    fn weigh(&mut self, mut worth: i32, rng: &mut Rng) {
        let is_root = self.line.len() == 1;
        if is_root {
            worth += rng.below(Roll::Minigame, self.whim) as i32;
        }
        if let Some(node) = self.line.last_mut()
            && worth > node.floor
        {
            node.floor = worth;
            if is_root {
                self.best = self.trying;
            }
        }
    }
}

/// Trying good moves first lets the search drop the others sooner.
fn most_promising(moves: u64) -> usize {
    let mut best = moves & CORNERS;
    for kind in [EDGES, !RISKY, RISKY] {
        best = if best == 0 { moves & kind } else { best };
    }
    best.trailing_zeros() as usize
}

fn lead(position: Position, among: u64) -> i32 {
    (position.own & among).count_ones() as i32 - (position.other & among).count_ones() as i32
}

fn final_worth(position: Position) -> i32 {
    let discs = lead(position, !0);
    discs.signum() * WIN + discs
}

/// Corners and a choice of moves are good. Discs beside an empty corner give it away, and discs
/// beside any empty cell give the other side moves.
fn worth(position: Position, moves: u64, replies: u64) -> i32 {
    const NOT_LEFT: u64 = 0xfefe_fefe_fefe_fefe;
    let sideways = |set: u64| (set << 1 & NOT_LEFT) | (set & NOT_LEFT) >> 1;
    let upright = |set: u64| set << 8 | set >> 8;
    let empty = !(position.own | position.other);
    let open_corners = empty & CORNERS;
    let choice = moves.count_ones() as i32 - replies.count_ones() as i32;
    150 * lead(position, CORNERS) + 10 * choice + 4 * lead(position, EDGES)
        - 60 * lead(position, upright(sideways(open_corners)))
        - 20 * lead(position, upright(open_corners) | sideways(open_corners))
        - 4 * lead(position, upright(empty) | sideways(empty))
}

#[cfg(test)]
mod tests {
    use yusha_data::minigame::reversi::OPENING;

    use super::super::cells;
    use super::*;

    /// The lead at the end when both sides play perfectly.
    fn perfect(position: Position) -> i32 {
        match cells(position.moves()).map(|cell| -perfect(position.after(cell))).max() {
            Some(best) => best,
            None if position.passed().moves() == 0 => lead(position, !0),
            None => -perfect(position.passed()),
        }
    }

    #[test]
    fn the_endgame_is_perfect_however_the_thinking_is_cut_up() {
        let (mut rng, mut tried) = (Rng::new(7, 0), 0);
        while tried < 40 {
            let mut position = Position { own: OPENING[0], other: OPENING[1] };
            for _ in 0..53 {
                let cell = rng.weighted(Roll::Minigame, cells(position.moves()).map(|it| (it, 1)));
                position = cell.map_or(position.passed(), |cell| position.after(cell));
            }
            if position.moves() == 0 || (position.own | position.other).count_zeros() > 8 {
                continue;
            }
            let [slowly, at_once] = [1, u32::MAX].map(|positions| {
                let mut search = Search::new(position, Strength::Hard);
                (0..).find_map(|_| search.think(positions, &mut rng)).unwrap()
            });
            assert_eq!(slowly, at_once);
            assert_eq!(-perfect(position.after(slowly)), perfect(position));
            tried += 1;
        }
    }
}
