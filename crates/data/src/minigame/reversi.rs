//! Reversi.

use serde::{Deserialize, Serialize};

use super::{Options, read_board};
use crate::toml::Value;

/// Cells along each edge of the board.
pub const SIDE: usize = 8;
/// The dark and the light discs of the usual opening. Cell `row * 8 + column` is that bit.
pub const OPENING: [u64; 2] = [1 << 28 | 1 << 35, 1 << 27 | 1 << 36];

/// The colour of a disc. Dark moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Dark,
    Light,
}

impl Side {
    pub const WORDS: [(&str, Self); 2] = [("dark", Self::Dark), ("light", Self::Light)];

    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    pub const fn other(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Easy,
    Normal,
    Hard,
}

const OPPONENTS: [(&str, Option<Strength>); 4] = [
    ("easy", Some(Strength::Easy)),
    ("normal", Some(Strength::Normal)),
    ("hard", Some(Strength::Hard)),
    ("human", None),
];

/// The settings of `kind = "reversi"`.
#[derive(Clone, Debug)]
pub struct Settings {
    /// `None` for a second player at the same keys.
    pub computer: Option<Strength>,
    /// The other player's name.
    pub rival: Option<String>,
    /// The side whose win counts as won.
    pub side: Side,
    /// Whether the legal moves are marked.
    pub hints: bool,
    /// Whether a draw counts as won.
    pub wins_draw: bool,
    /// The dark and the light discs at the start.
    pub discs: [u64; 2],
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        Self {
            computer: file.get("opponent").word(&OPPONENTS).unwrap_or(Some(Strength::Normal)),
            rival: file.get("rival").text().map(str::to_owned),
            side: file.get("side").word(&Side::WORDS).unwrap_or(Side::Dark),
            hints: file.get("hints").flag().unwrap_or(true),
            wins_draw: file.get("draw").word(&[("won", true), ("lost", false)]).unwrap_or(false),
            discs: read_discs(file.get("board")).unwrap_or(OPENING),
        }
    }
}

fn read_discs(board: Value) -> Option<[u64; 2]> {
    let letters = [('.', None), ('x', Some(Side::Dark)), ('o', Some(Side::Light))];
    let rows = read_board(board, SIDE, &letters)?;
    if rows.len() != SIDE {
        let message = format!("this board has {} rows", rows.len());
        return board.reject(message, format!("write {SIDE} rows of {SIDE} cells"));
    }
    let mut discs = [0, 0];
    for (cell, side) in rows.concat().into_iter().enumerate() {
        if let Some(side) = side {
            discs[side as usize] |= 1 << cell;
        }
    }
    if legal_moves(discs[0], discs[1]) | legal_moves(discs[1], discs[0]) == 0 {
        let help = "leave an empty cell at the end of a line of both colours, as in `.xo`";
        return board.reject("neither side can move on this board", help);
    }
    Some(discs)
}

/// A step along a row, a column or a diagonal, and the cells from which it cannot wrap round.
pub const LINES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, !0), (9, INNER)];
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The empty cells from which a line of the other side's discs runs to one of `own`.
#[inline]
pub fn legal_moves(own: u64, other: u64) -> u64 {
    #[inline(always)]
    fn along(own: u64, other: u64, (step, inner): (u32, u64)) -> u64 {
        let between = other & inner;
        let (mut on, mut back) = (between & own << step, between & own >> step);
        on |= between & on << step;
        back |= between & back >> step;
        // Six discs are the most that can lie between; two at a time is quicker.
        let (pairs_on, pairs_back) = (between & between << step, between & between >> step);
        on |= pairs_on & on << (2 * step);
        on |= pairs_on & on << (2 * step);
        back |= pairs_back & back >> (2 * step);
        back |= pairs_back & back >> (2 * step);
        on << step | back >> step
    }
    let [a, b, c, d] = LINES;
    let ends = along(own, other, a) | along(own, other, b);
    (ends | along(own, other, c) | along(own, other, d)) & !(own | other)
}
