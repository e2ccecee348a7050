//! The sliding puzzle: put the tiles in order, with the gap last.

use std::sync::Arc;

use serde::Serialize;
use yusha_data::Dir;
use yusha_data::minigame::slide::Settings;

use super::board::shuffle;
use super::{Foul, MinigameEvent, Move, Referee, Rules, Verdict};
use crate::{Rng, Roll};

/// A sliding puzzle. The score is the moves made: one for each tile that slides.
#[derive(Clone, Debug, Serialize)]
pub struct Slide {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    /// For each cell, the cell where its tile belongs. The gap belongs on the last.
    pub tiles: Vec<usize>,
    pub gap: usize,
    pub moves: u32,
}

/// Tiles have slid by one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Push {
    pub way: Dir,
    /// Where they are now.
    pub cells: Vec<usize>,
}

impl Slide {
    pub(super) fn new(settings: Arc<Settings>, rng: &mut Rng) -> Self {
        let count = settings.columns * settings.rows;
        let mut puzzle = Self { settings, tiles: (0..count).collect(), gap: count - 1, moves: 0 };
        match puzzle.settings.shuffle {
            Some(moves) => puzzle.scramble(moves, rng),
            None => puzzle.deal(rng),
        }
        // Either way may end where it began; one move from there can still be undone.
        if puzzle.is_solved() {
            puzzle.scramble(1, rng);
        }
        puzzle
    }

    fn scramble(&mut self, moves: u32, rng: &mut Rng) {
        let mut before = None;
        for _ in 0..moves {
            let near = Dir::STRAIGHT.into_iter().filter_map(|way| self.tile_that_slides(way));
            let onward = near.map(|cell| (cell, u32::from(Some(cell) != before)));
            let cell = rng.weighted(Roll::Minigame, onward).unwrap_or(self.gap);
            before = Some(self.gap);
            self.tiles.swap(cell, self.gap);
            self.gap = cell;
        }
    }

    /// With the gap at home, exactly the even orders can be solved.
    fn deal(&mut self, rng: &mut Rng) {
        let tiles = &mut self.tiles[..self.gap];
        shuffle(tiles, rng);
        let before_smaller = |at: usize| tiles[at..].iter().filter(|&&it| it < tiles[at]).count();
        if (0..tiles.len()).map(before_smaller).sum::<usize>() % 2 == 1 {
            tiles.swap(0, 1);
        }
    }

    /// The cell next to the gap whose tile can slide this way.
    pub fn tile_that_slides(&self, way: Dir) -> Option<usize> {
        let (Settings { columns, rows, .. }, (dx, dy)) = (&*self.settings, way.delta());
        let x = (self.gap % columns).checked_add_signed(-dx as isize).filter(|x| x < columns)?;
        let y = (self.gap / columns).checked_add_signed(-dy as isize).filter(|y| y < rows)?;
        Some(y * columns + x)
    }

    /// The way that the tile on a cell would slide.
    pub fn way_of(&self, cell: usize) -> Option<Dir> {
        let columns = self.settings.columns;
        let toward = |to: usize, from: usize| to.cmp(&from) as i32;
        let (dx, dy) = (
            toward(self.gap % columns, cell % columns),
            toward(self.gap / columns, cell / columns),
        );
        Dir::from_delta(dx, dy).filter(|way| !way.is_diagonal())
    }

    /// How many tiles are where they belong.
    pub fn placed(&self) -> usize {
        (0..self.tiles.len() - 1).filter(|&cell| self.tiles[cell] == cell).count()
    }

    pub fn is_solved(&self) -> bool {
        self.placed() == self.tiles.len() - 1
    }

    fn is_out_of_moves(&self) -> bool {
        self.settings.moves.is_some_and(|most| self.moves >= most)
    }
}

impl Rules for Slide {
    fn score(&self) -> i32 {
        i32::try_from(self.moves).unwrap_or(i32::MAX)
    }

    fn verdict(&self) -> Option<Verdict> {
        self.is_solved().then_some(Verdict::Won).or(self.is_out_of_moves().then_some(Verdict::Lost))
    }

    fn moves(&self) -> Vec<Move> {
        (0..self.tiles.len()).map(Move::Slide).collect()
    }

    fn check(&self, it: Move) -> Result<(), Foul> {
        match it {
            Move::Slide(cell) if cell >= self.tiles.len() => Err(Foul::OffBoard),
            Move::Slide(cell) => self.way_of(cell).map(drop).ok_or(Foul::OutOfLine),
            _ => Err(Foul::WrongGame),
        }
    }

    fn make(&mut self, it: Move, referee: &mut Referee) {
        let Move::Slide(last) = it else { return };
        let (Some(way), mut cells) = (self.way_of(last), Vec::new()) else { return };
        while self.gap != last
            && !self.is_out_of_moves()
            && let Some(cell) = self.tile_that_slides(way)
        {
            cells.push(self.gap);
            self.tiles.swap(cell, self.gap);
            (self.gap, self.moves) = (cell, self.moves.saturating_add(1));
        }
        referee.tell(MinigameEvent::Slide(Push { way, cells }));
    }
}
