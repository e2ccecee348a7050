//! Reversi: turns, passes and the count at the end.

mod position;
mod search;

use std::cmp::Ordering;
use std::sync::Arc;

use serde::Serialize;
use yusha_data::minigame::reversi::{SIDE, Settings, Side};

use super::{Foul, Keys, MinigameEvent, Move, Referee, Rules, Verdict};
pub use position::{Position, cells};
use search::{POSITIONS_A_TICK, Search};

/// A game of reversi. The score is the player's discs.
#[derive(Clone, Debug, Serialize)]
pub struct Reversi {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    /// The side to move. It has a move, unless the game is over.
    pub turn: Side,
    pub position: Position,
    /// Where the last disc was placed.
    pub last: Option<usize>,
    search: Option<Search>,
}

/// What a turn came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReversiEvent {
    Placed {
        side: Side,
        cell: usize,
        turned: u64,
    },
    /// This side has no move, so the other goes again.
    Passed(Side),
}

impl Reversi {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        let position = Position { own: settings.discs[0], other: settings.discs[1] };
        let mut game = Self { settings, turn: Side::Dark, position, last: None, search: None };
        game.pass_if_stuck();
        game
    }

    /// The cells that a side's discs are on.
    pub fn discs(&self, side: Side) -> u64 {
        if side == self.turn { self.position.own } else { self.position.other }
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.position.moves() == 0
    }

    /// The side that has more discs.
    pub fn leader(&self) -> Option<Side> {
        match self.position.own.count_ones().cmp(&self.position.other.count_ones()) {
            Ordering::Greater => Some(self.turn),
            Ordering::Less => Some(self.turn.other()),
            Ordering::Equal => None,
        }
    }

    /// Whether the computer plays a side.
    pub fn is_computer(&self, side: Side) -> bool {
        self.settings.computer.is_some() && side != self.settings.side
    }

    /// Gives whether the turn was passed.
    fn pass_if_stuck(&mut self) -> bool {
        let passes = self.position.moves() == 0 && self.position.passed().moves() != 0;
        if passes {
            (self.position, self.turn) = (self.position.passed(), self.turn.other());
        }
        passes
    }

    fn place(&mut self, cell: usize, referee: &mut Referee) {
        let (side, turned) = (self.turn, self.position.turned_by(cell));
        (self.position, self.turn) = (self.position.after(cell), side.other());
        (self.last, self.search) = (Some(cell), None);
        referee.tell(MinigameEvent::Reversi(ReversiEvent::Placed { side, cell, turned }));
        if self.pass_if_stuck() {
            referee.tell(MinigameEvent::Reversi(ReversiEvent::Passed(side.other())));
        }
    }
}

impl Rules for Reversi {
    fn score(&self) -> i32 {
        self.discs(self.settings.side).count_ones() as i32
    }

    fn verdict(&self) -> Option<Verdict> {
        let wins = self.leader().map_or(self.settings.wins_draw, |side| side == self.settings.side);
        self.is_over().then_some(if wins { Verdict::Won } else { Verdict::Lost })
    }

    fn moves(&self) -> Vec<Move> {
        cells(self.position.moves()).map(Move::Place).collect()
    }

    fn check(&self, it: Move) -> Result<(), Foul> {
        let Move::Place(cell) = it else { return Err(Foul::WrongGame) };
        match cell {
            _ if self.is_thinking() => Err(Foul::OutOfTurn),
            _ if cell >= SIDE * SIDE => Err(Foul::OffBoard),
            _ if (self.position.own | self.position.other) >> cell & 1 == 1 => Err(Foul::Taken),
            _ if self.position.turned_by(cell) == 0 => Err(Foul::TurnsNothing),
            _ => Ok(()),
        }
    }

    fn make(&mut self, it: Move, referee: &mut Referee) {
        if let Move::Place(cell) = it {
            self.place(cell, referee);
        }
    }

    fn is_thinking(&self) -> bool {
        self.is_computer(self.turn) && !self.is_over()
    }

    fn step(&mut self, _: Keys, referee: &mut Referee) {
        let Some(strength) = self.settings.computer.filter(|_| self.is_thinking()) else { return };
        let search = self.search.get_or_insert_with(|| Search::new(self.position, strength));
        if let Some(cell) = search.think(POSITIONS_A_TICK, referee.rng) {
            self.place(cell, referee);
        }
    }
}
