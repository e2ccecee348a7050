//! Minesweeper.

use super::Options;
use crate::limits;

/// The settings of `kind = "mines"`.
#[derive(Debug)]
pub struct Settings {
    pub columns: usize,
    pub rows: usize,
    /// Fewer than there are cells.
    pub mines: usize,
    /// How many mines the player must set off to lose.
    pub lives: u32,
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        let columns = file.get("columns").whole(2..=limits::MINES_COLUMNS).unwrap_or(9);
        let rows = file.get("rows").whole(2..=limits::MINES_ROWS).unwrap_or(9);
        let (cells, given) = (columns * rows, file.get("mines"));
        let mines = given.whole(1..=limits::MINES_COLUMNS * limits::MINES_ROWS);
        if let Some(mines) = mines.filter(|&mines| mines >= cells) {
            given.reject::<()>(
                format!("{mines} mines leave no safe cell on a board of {columns} by {rows}"),
                format!("use at most {}, or a larger board", cells - 1),
            );
        }
        let lives = file.get("lives").whole(1..=9).unwrap_or(1);
        Self { columns, rows, mines: mines.unwrap_or((cells / 8).max(1)), lives }
    }
}
