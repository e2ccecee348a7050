//! What each kind of mini-game must provide to be shown, heard and played.

use std::fmt::Display;

use yusha_data::Button;
use yusha_gfx::Rect;
use yusha_rules::minigame::{Board, MinigameEvent, Move, PIXEL, Place};

use super::stage::{STAGE, Stage};
use crate::{Context, Input, Look, Row};

/// A caption and its value.
pub type Stat = (String, String);

/// How one kind of mini-game looks and sounds. Places are in the pixels of the [`Stage`].
pub trait View: 'static {
    type Game;

    /// Its texts lie under `minigame.KEY`.
    const KEY: &'static str;
    /// The picture of `art/minigames` that is repeated behind it.
    const TABLE: &'static str = "table";
    /// Whether it paints the whole stage, so that no table need be laid under it.
    const HAS_SCENERY: bool = false;
    /// What the mouse's other button presses.
    const ASIDE: Button = Button::Cancel;
    /// What is held for as long as the mouse or a finger steers.
    const GRIP: Option<Button> = None;

    fn game(board: &Board) -> Option<&Self::Game>;

    fn new(game: &Self::Game) -> Self;

    /// The rules in a few sentences.
    fn about(game: &Self::Game, look: &Look) -> String;

    /// The buttons that it uses, each with the key of what they do.
    fn controls(game: &Self::Game) -> Vec<(&'static [Button], &'static str)>;

    /// How the game stands, in numbers.
    fn stats(&self, game: &Self::Game, cx: &Context) -> Vec<Stat>;

    /// The last line of the result.
    fn summary(_game: &Self::Game, score: i32, look: &Look) -> String {
        look.phrase("minigame.final_score", &[("count", &score)])
    }

    /// The key of a heading to use in place of won or lost.
    fn headline(_game: &Self::Game) -> Option<&'static str> {
        None
    }

    /// The part of the stage that a small screen must show.
    fn area(_game: &Self::Game) -> Rect {
        STAGE
    }

    /// What it looks at, if it scrolls, `progress` percent of the way through its last step.
    fn camera(_game: &Self::Game, _progress: i32) -> Option<Camera> {
        None
    }

    fn hear(&mut self, event: &MinigameEvent, game: &Self::Game, voice: &mut Voice);

    /// A tick of the mini-game's own time has passed.
    fn animate(&mut self, game: &Self::Game, voice: &mut Voice);

    /// Whether an animation must end before the computer moves or the result is shown.
    fn is_busy(&self) -> bool;

    fn draw(&self, game: &Self::Game, stage: &mut Stage, cx: &Context);

    /// What can be pointed at, and where.
    fn cells(&self, _game: &Self::Game, _look: &Look) -> Vec<(Row<Pick>, Rect)> {
        Vec::new()
    }

    /// The cell that the cursor starts on.
    fn home(_game: &Self::Game) -> usize {
        0
    }

    /// Where this tick's buttons take the cursor, and what they do there besides confirming.
    fn steer(&self, cursor: usize, _game: &Self::Game, _input: &Input) -> (usize, Option<Pick>) {
        (cursor, None)
    }

    /// The move to make for something that was picked, if it is time for one.
    fn pick(&mut self, pick: Pick, _voice: &mut Voice) -> Option<Move> {
        if let Pick::Move(it) = pick { Some(it) } else { None }
    }

    /// The board in words, for text mode.
    fn describe(&self, _game: &Self::Game, _look: &Look) -> Vec<String> {
        Vec::new()
    }

    /// The moves that text mode lists. With none, a move is typed.
    fn choices(&self, _game: &Self::Game, _look: &Look) -> Vec<Row<Pick>> {
        Vec::new()
    }

    /// The move that was typed.
    fn understand(_typed: &str, _game: &Self::Game) -> Option<Move> {
        None
    }
}

/// Where a game that scrolls is looking.
#[derive(Clone, Copy)]
pub struct Camera {
    /// The point of its scene that is at the stage's top left corner.
    pub corner: (i32, i32),
    /// The point of the stage that a small screen must show.
    pub eye: (i32, i32),
}

/// What a row of the table stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Move(Move),
    /// Changes what picking a cell does.
    Tool,
    Pause,
}

/// Collects what a view has to say, while the world is still being looked at.
pub struct Voice<'a> {
    pub look: &'a Look,
    pub sounds: Vec<&'static str>,
    pub lines: Vec<String>,
}

impl Voice<'_> {
    /// Plays a sound, but only once in a tick however many things make it.
    pub fn sound(&mut self, name: &'static str) {
        if !self.sounds.contains(&name) {
            self.sounds.push(name);
        }
    }

    /// Narrates a text from under `minigame`.
    pub fn say(&mut self, key: &str, values: &[(&str, &dyn Display)]) {
        self.lines.push(phrase(self.look, key, values));
    }
}

/// The four arrows, for [`View::controls`].
pub const ARROWS: &[Button] = &[Button::Left, Button::Right, Button::Up, Button::Down];

/// A text from under `minigame`.
pub fn word(look: &Look, key: &str) -> String {
    phrase(look, key, &[])
}

/// A text from under `minigame`, filled.
pub fn phrase(look: &Look, key: &str, values: &[(&str, &dyn Display)]) -> String {
    look.phrase(&format!("minigame.{key}"), values)
}

/// A value under a caption from under `minigame`.
pub fn stat(look: &Look, key: &str, value: impl ToString) -> Stat {
    (word(look, key), value.to_string())
}

/// Equal squares in rows, counted from the top left.
#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub columns: usize,
    pub rows: usize,
    pub side: i32,
}

impl Grid {
    /// A grid in the middle of `room`.
    pub fn within(room: Rect, columns: usize, rows: usize, side: i32) -> Self {
        Self { area: room.centered(columns as i32 * side, rows as i32 * side), columns, rows, side }
    }

    pub fn place(self, cell: usize) -> Rect {
        let (x, y) = ((cell % self.columns) as i32, (cell / self.columns) as i32);
        Rect::new(self.area.x + x * self.side, self.area.y + y * self.side, self.side, self.side)
    }

    /// Where this tick's arrows take a cursor. Only a fresh press goes round an edge.
    pub fn steer(self, cell: usize, input: &Input) -> usize {
        let cell = cell.min(self.columns * self.rows - 1);
        let Some((dir, is_fresh)) = input.direction() else { return cell };
        let axis = |at: usize, step: i32, length: usize| {
            let (next, length) = (at as i32 + step, length as i32);
            (if is_fresh { next.rem_euclid(length) } else { next.clamp(0, length - 1) }) as usize
        };
        let (dx, dy) = dir.delta();
        axis(cell / self.columns, dy, self.rows) * self.columns
            + axis(cell % self.columns, dx, self.columns)
    }

    /// A column's letters, as in a spreadsheet.
    fn letters(column: usize) -> String {
        let letter = |nth: usize| char::from(b'a' + nth as u8);
        (column / 26).checked_sub(1).into_iter().chain([column % 26]).map(letter).collect()
    }

    /// A cell's name, such as `c4`.
    pub fn name(self, cell: usize) -> String {
        format!("{}{}", Self::letters(cell % self.columns), cell / self.columns + 1)
    }

    /// The cell of that name.
    pub fn find(self, name: &str) -> Option<usize> {
        (0..self.columns * self.rows).find(|&cell| self.name(cell) == name)
    }

    /// The grid as lines of text, with its columns lettered and its rows numbered.
    pub fn spell(self, mark: impl Fn(usize) -> String) -> Vec<String> {
        let marks: Vec<String> = (0..self.columns * self.rows).map(mark).collect();
        let letters: Vec<String> = (0..self.columns).map(Self::letters).collect();
        let width = 1 + marks.iter().chain(&letters).map(String::len).max().unwrap_or(1);
        let line = |head: String, cells: &[String]| {
            cells.iter().fold(format!("{head:>2}"), |line, cell| format!("{line}{cell:>width$}"))
        };
        let rows = marks.chunks(self.columns).zip(1..).map(|(row, y)| line(y.to_string(), row));
        [line(String::new(), &letters)].into_iter().chain(rows).collect()
    }
}

/// The pixel that a place of an action game is in.
#[inline]
pub fn pixels((x, y): Place) -> (i32, i32) {
    (x.div_euclid(PIXEL), y.div_euclid(PIXEL))
}
