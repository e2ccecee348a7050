//! Falling blocks.

use super::{Options, read_board};
use crate::limits;
use crate::toml::Value;

/// The fastest that pieces fall.
pub const TOP_SPEED: u32 = 15;
/// Rows that a starting board must leave clear, for pieces to come in.
const HEADROOM: usize = 4;

/// The settings of `kind = "blocks"`.
#[derive(Debug)]
pub struct Settings {
    pub columns: usize,
    pub rows: usize,
    /// The lines to clear. With `None` it goes on until it is lost.
    pub lines: Option<u32>,
    /// The speed to start at, from 1 to [`TOP_SPEED`].
    pub speed: u32,
    /// Lines between one speed and the next; with 0, it never rises.
    pub faster_every: u32,
    /// How many of the coming pieces are shown.
    pub preview: usize,
    /// Whether the place where the piece will land is shown.
    pub ghost: bool,
    /// Whether a piece can be put by.
    pub hold: bool,
    /// The filled cells at the bottom of the well, top row first.
    pub rubble: Vec<Vec<bool>>,
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        let columns = file.get("columns").whole(4..=limits::BLOCKS_COLUMNS).unwrap_or(10);
        let rows = file.get("rows").whole(8..=limits::BLOCKS_ROWS).unwrap_or(20);
        let lines = file.get("lines").whole(0..=999).unwrap_or(20);
        Self {
            columns,
            rows,
            lines: (lines > 0).then_some(lines),
            speed: file.get("speed").whole(1..=TOP_SPEED).unwrap_or(1),
            faster_every: file.get("faster_every").whole(0..=999).unwrap_or(4),
            preview: file.get("preview").whole(0..=5).unwrap_or(3),
            ghost: file.get("ghost").flag().unwrap_or(true),
            hold: file.get("hold").flag().unwrap_or(true),
            rubble: read_rubble(file.get("board"), columns, rows - HEADROOM).unwrap_or_default(),
        }
    }
}

fn read_rubble(board: Value, columns: usize, most_rows: usize) -> Option<Vec<Vec<bool>>> {
    let rubble = read_board(board, columns, &[('.', false), ('#', true)])?;
    if rubble.len() > most_rows {
        let message = format!("{} rows leave no room for pieces to come in", rubble.len());
        return board.reject(message, format!("write at most {most_rows}"));
    }
    match rubble.iter().position(|row| !row.contains(&false)) {
        Some(row) => board.reject(format!("row {} is full already", row + 1), "leave a `.` in it"),
        None => Some(rubble),
    }
}
