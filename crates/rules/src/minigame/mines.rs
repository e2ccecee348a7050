//! Minesweeper: open every cell that has no mine.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;
use yusha_data::minigame::mines::Settings;

use super::board::shuffle;
use super::{Foul, MinigameEvent, Move, Referee, Rules, Verdict};
use crate::Rng;

/// A minefield. The score is the safe cells that are open.
#[derive(Clone, Debug, Serialize)]
pub struct Mines {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    pub cells: Vec<Patch>,
    /// Empty until the first cell is opened, so that it can be a safe one.
    mines: Vec<bool>,
}

/// What the player sees of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Patch {
    Closed,
    Flagged,
    /// With the number of mines around it.
    Open(u8),
    /// A mine that has gone off.
    Blown,
}

/// What a move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MinesEvent {
    /// Each cell, with the steps that the flood took to reach it.
    Opened(Vec<(usize, u32)>),
    Blew(usize),
    Flagged(usize),
    Unflagged(usize),
}

impl Mines {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        let cells = vec![Patch::Closed; settings.columns * settings.rows];
        Self { settings, cells, mines: Vec::new() }
    }

    /// The cells that touch one.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let Settings { columns, rows, .. } = *self.settings;
        let near = |at: usize, length: usize| at.saturating_sub(1)..(at + 2).min(length);
        let row = move |y| near(cell % columns, columns).map(move |x| y * columns + x);
        near(cell / columns, rows).flat_map(row).filter(move |&other| other != cell)
    }

    /// The mines, less the flags and those that have gone off.
    pub fn unmarked(&self) -> i32 {
        self.settings.mines as i32
            - self.cells.iter().filter(|patch| patch.is_marked()).count() as i32
    }

    pub fn lives(&self) -> u32 {
        let blown = self.cells.iter().filter(|&&patch| patch == Patch::Blown).count();
        self.settings.lives.saturating_sub(blown as u32)
    }

    /// Safe cells that are still to be opened.
    pub fn left(&self) -> usize {
        self.cells.len() - self.settings.mines - self.score() as usize
    }

    /// Where the mines were, once the game is over.
    pub fn revealed(&self) -> Option<&[bool]> {
        self.verdict().map(|_| &self.mines[..])
    }

    /// The first cell is safe, and so are those around it if the board has room.
    fn lay(&mut self, first: usize, rng: &mut Rng) {
        let near: Vec<usize> = self.around(first).collect();
        let mut places: Vec<usize> = (0..self.cells.len()).filter(|&cell| cell != first).collect();
        shuffle(&mut places, rng);
        places.sort_by_key(|cell| near.contains(cell));
        self.mines = vec![false; self.cells.len()];
        places.into_iter().take(self.settings.mines).for_each(|cell| self.mines[cell] = true);
    }

    /// The closed cells that opening this one would open first.
    fn targets(&self, cell: usize) -> Vec<usize> {
        let marked = || self.around(cell).filter(|&near| self.cells[near].is_marked()).count();
        match self.cells[cell] {
            Patch::Closed => vec![cell],
            Patch::Open(count) if marked() == usize::from(count) => {
                self.around(cell).filter(|&near| self.cells[near] == Patch::Closed).collect()
            }
            _ => Vec::new(),
        }
    }

    fn open(&mut self, cell: usize, referee: &mut Referee) {
        if self.mines.is_empty() {
            self.lay(cell, referee.rng);
        }
        let mut flood: VecDeque<_> = self.targets(cell).into_iter().map(|cell| (cell, 0)).collect();
        let mut opened = Vec::new();
        while let Some((cell, steps)) = flood.pop_front() {
            // A flag beside a cell with no mines around it is surely wrong, so the flood takes it.
            if matches!(self.cells[cell], Patch::Open(_)) {
                continue;
            } else if self.mines[cell] {
                self.cells[cell] = Patch::Blown;
                referee.tell(MinigameEvent::Mines(MinesEvent::Blew(cell)));
                continue;
            }
            let count = self.around(cell).filter(|&near| self.mines[near]).count();
            self.cells[cell] = Patch::Open(count as u8);
            opened.push((cell, steps));
            if count == 0 {
                flood.extend(self.around(cell).map(|near| (near, steps + 1)));
            }
        }
        if !opened.is_empty() {
            referee.tell(MinigameEvent::Mines(MinesEvent::Opened(opened)));
        }
    }
}

impl Patch {
    fn is_marked(self) -> bool {
        matches!(self, Self::Flagged | Self::Blown)
    }
}

impl Rules for Mines {
    fn score(&self) -> i32 {
        self.cells.iter().filter(|patch| matches!(patch, Patch::Open(_))).count() as i32
    }

    fn verdict(&self) -> Option<Verdict> {
        (self.lives() == 0).then_some(Verdict::Lost).or((self.left() == 0).then_some(Verdict::Won))
    }

    fn moves(&self) -> Vec<Move> {
        let cells = 0..self.cells.len();
        cells.clone().map(Move::Open).chain(cells.map(Move::Flag)).collect()
    }

    fn check(&self, it: Move) -> Result<(), Foul> {
        let (Move::Open(cell) | Move::Flag(cell)) = it else { return Err(Foul::WrongGame) };
        match (it, self.cells.get(cell).ok_or(Foul::OffBoard)?) {
            (Move::Flag(_), Patch::Closed | Patch::Flagged) => Ok(()),
            (Move::Open(_), Patch::Flagged) => Err(Foul::Flagged),
            (Move::Open(_), _) if !self.targets(cell).is_empty() => Ok(()),
            _ => Err(Foul::Opened),
        }
    }

    fn make(&mut self, it: Move, referee: &mut Referee) {
        match it {
            Move::Open(cell) => self.open(cell, referee),
            Move::Flag(cell) => {
                let (patch, event) = match self.cells[cell] {
                    Patch::Closed => (Patch::Flagged, MinesEvent::Flagged(cell)),
                    _ => (Patch::Closed, MinesEvent::Unflagged(cell)),
                };
                self.cells[cell] = patch;
                referee.tell(MinigameEvent::Mines(event));
            }
            _ => {}
        }
    }
}
