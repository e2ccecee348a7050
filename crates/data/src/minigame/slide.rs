//! The sliding puzzle.

use super::Options;
use crate::{Art, Id, limits};

/// The settings of `kind = "slide"`.
#[derive(Debug)]
pub struct Settings {
    pub columns: usize,
    pub rows: usize,
    /// What the tiles are cut from, if not the stock picture.
    pub picture: Option<Id<Art>>,
    /// Whether each tile shows its number.
    pub numbers: bool,
    /// How many moves scramble it. With `None`, any solvable order is as likely as another.
    pub shuffle: Option<u32>,
    /// The moves after which it is lost.
    pub moves: Option<u32>,
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        let columns = file.get("columns").whole(2..=limits::SLIDE_SIDE).unwrap_or(4);
        let shuffle = file.get("shuffle").whole(1..=limits::SLIDE_MOVES);
        let limit = file.get("moves");
        let moves = limit.whole(1..=limits::SLIDE_MOVES);
        if moves.is_some_and(|moves| shuffle.is_none_or(|shuffle| shuffle > moves)) {
            limit.reject::<()>(
                "the puzzle may need more moves than this allows",
                "set `shuffle` to this number or less, so that it can always be solved",
            );
        }
        Self {
            columns,
            rows: file.get("rows").whole(2..=limits::SLIDE_SIDE).unwrap_or(columns),
            picture: file.get("picture").art("art/pictures"),
            numbers: file.get("numbers").flag().unwrap_or(true),
            shuffle,
            moves,
        }
    }
}
