//! The well that pieces pile up in.

use serde::Serialize;
use yusha_data::minigame::blocks::Settings;

use super::{Piece, Shape};

/// Rows above the rim, where a piece may turn or partly rest.
const ABOVE: usize = 4;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Block {
    Of(Shape),
    /// It was there from the start.
    Rubble,
}

/// The blocks at rest. Row 0 is the top one inside the rim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Well {
    columns: usize,
    cells: Vec<Option<Block>>,
}

impl Well {
    pub(super) fn new(settings: &Settings) -> Self {
        let mut cells =
            vec![None; (ABOVE + settings.rows - settings.rubble.len()) * settings.columns];
        cells
            .extend(settings.rubble.iter().flatten().map(|filled| filled.then_some(Block::Rubble)));
        Self { columns: settings.columns, cells }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let x = usize::try_from(x).ok().filter(|&x| x < self.columns)?;
        Some(ABOVE.checked_add_signed(y as isize)? * self.columns + x)
            .filter(|&at| at < self.cells.len())
    }

    pub fn block(&self, x: i32, y: i32) -> Option<Block> {
        self.cells[self.index(x, y)?]
    }

    /// Whether a piece is inside the walls and clear of every block.
    pub fn fits(&self, piece: Piece) -> bool {
        piece
            .cells()
            .into_iter()
            .all(|(x, y)| self.index(x, y).is_some_and(|at| self.cells[at].is_none()))
    }

    /// Where a piece comes to rest if it falls straight down.
    pub fn landing(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.moved(0, 1)) {
            piece.y += 1;
        }
        piece
    }

    pub(super) fn set(&mut self, piece: Piece) {
        for (x, y) in piece.cells() {
            if let Some(at) = self.index(x, y) {
                self.cells[at] = Some(Block::Of(piece.shape));
            }
        }
    }

    /// The rows that have no gap, from the top.
    pub fn full_rows(&self) -> Vec<i32> {
        let rows = (-(ABOVE as i32)..).zip(self.cells.chunks(self.columns));
        rows.filter(|(_, row)| !row.contains(&None)).map(|(y, _)| y).collect()
    }

    /// Takes out the full rows. Those above them come down.
    pub(super) fn close_up(&mut self) {
        for y in self.full_rows() {
            let end = self.index(0, y).unwrap_or(0) + self.columns;
            self.cells[..end].rotate_right(self.columns);
            self.cells[..self.columns].fill(None);
        }
    }
}
