//! The jumper: a course drawn in letters, and how the hero runs and jumps on it.

use super::{Options, read_board};
use crate::motion::{Motion, UNIT};
use crate::toml::Value;
use crate::{Id, Sprite, limits};

/// The side of a cell, in pixels.
pub const CELL: i32 = 16;
/// The width of a lift, in pixels.
pub const LIFT_WIDTH: i32 = 2 * CELL;
/// Pixels a second.
const WALKING: i32 = 28;
const LIFTING: i32 = 40;
/// How far a flier bobs above and below its cell, and in how many frames.
const FLYING: Motion = Motion::Circle { radius: (0, 24), period: 150 };

/// What a letter of the course stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Air,
    Earth,
    Stone,
    /// It can be jumped through from below.
    Plank,
    Spikes,
    Water,
    Spring,
    Coin,
    /// Where the hero starts again after a miss, once it has been passed.
    Checkpoint,
    Goal,
    Start,
    Walker,
    Flier,
    /// Part of the track along which a lift goes to and fro.
    Track,
    Tree,
}

const LETTERS: [(char, Cell); 15] = [
    ('.', Cell::Air),
    ('#', Cell::Earth),
    ('x', Cell::Stone),
    ('=', Cell::Plank),
    ('^', Cell::Spikes),
    ('~', Cell::Water),
    ('j', Cell::Spring),
    ('o', Cell::Coin),
    ('c', Cell::Checkpoint),
    ('g', Cell::Goal),
    ('s', Cell::Start),
    ('w', Cell::Walker),
    ('f', Cell::Flier),
    ('-', Cell::Track),
    ('t', Cell::Tree),
];

impl Cell {
    /// Whether it blocks from every side.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Earth | Self::Stone)
    }

    /// Whether it can be stood on.
    pub fn is_floor(self) -> bool {
        self.is_solid() || self == Self::Plank
    }
}

/// The settings of `kind = "jumper"`.
#[derive(Debug)]
pub struct Settings {
    /// `None` for as many tries as it takes.
    pub lives: Option<u32>,
    /// The time allowed.
    pub seconds: Option<u32>,
    /// Pixels a second.
    pub speed: i32,
    /// The height of a full jump, in pixels.
    pub jump: i32,
    pub hero: Option<Id<Sprite>>,
    pub walker: Option<Id<Sprite>>,
    pub flier: Option<Id<Sprite>>,
    pub course: Course,
}

/// The tile map, and what moves on it.
#[derive(Debug, Default)]
pub struct Course {
    pub columns: i32,
    pub rows: i32,
    cells: Vec<Cell>,
    pub start: (i32, i32),
    pub coins: usize,
    pub foes: Vec<Mover>,
    pub lifts: Vec<Mover>,
}

/// An enemy or a lift. Its place is a function of time.
#[derive(Debug)]
pub struct Mover {
    pub flies: bool,
    /// In pixels: the middle of an enemy's feet, or of a lift's top.
    origin: (i32, i32),
    motion: Motion,
    /// Frames of its motion that have passed at the start.
    lead: u32,
}

impl Mover {
    /// Its place on a frame, in [`UNIT`]s.
    pub fn place(&self, frame: u32) -> (i32, i32) {
        let (x, y) = self.motion.offset(u64::from(frame) + u64::from(self.lead));
        (self.origin.0 * UNIT as i32 + x as i32, self.origin.1 * UNIT as i32 + y as i32)
    }

    /// Goes to and fro over `length` pixels, starting `along` them and heading left.
    fn pacing(origin: (i32, i32), length: i32, along: i32, speed: i32) -> Self {
        let motion = Motion::Bounce { velocity: (speed, 0), size: (length, 0) };
        Self { flies: false, origin, motion, lead: ((2 * length - along) * 60 / speed) as u32 }
    }
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        let sprite = |key, usual| {
            let value = file.get(key);
            value.id().or_else(|| value.loader.peek(usual))
        };
        let some = |key, most| file.get(key).whole(0..=most).filter(|&count: &u32| count > 0);
        Self {
            lives: some("lives", 99),
            seconds: some("seconds", 3599),
            speed: file.get("speed").whole(30..=300).unwrap_or(110),
            jump: file.get("jump").whole(16..=128).unwrap_or(56),
            hero: sprite("hero", "hero"),
            walker: sprite("walker", "slime"),
            flier: sprite("flier", "bat"),
            course: Course::read(file.get("course")).unwrap_or_default(),
        }
    }
}

impl Course {
    /// The cell at a column and a row. The ends of the course are walls.
    pub fn cell(&self, x: i32, y: i32) -> Cell {
        match self.index(x, y) {
            Some(at) => self.cells[at],
            None if (0..self.columns).contains(&x) => Cell::Air,
            None => Cell::Earth,
        }
    }

    /// A number for a cell of the course, counting along the rows.
    pub fn index(&self, x: i32, y: i32) -> Option<usize> {
        let is_inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        is_inside.then(|| (y * self.columns + x) as usize)
    }

    fn read(value: Value) -> Option<Self> {
        let Some(text) = value.text() else {
            let is_missing = !value.is_present();
            return is_missing
                .then(|| value.reject("`course` is missing", "draw one in letters"))?;
        };
        let widths = text.lines().map(|line| line.chars().filter(|c| !c.is_whitespace()).count());
        let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
        let (columns, rows) = (widths.first().copied().unwrap_or(0), widths.len());
        let (most_columns, most_rows) = (limits::JUMPER_COLUMNS, limits::JUMPER_ROWS);
        if columns > most_columns || rows > most_rows {
            let message = format!("the limit is a course of {most_columns} by {most_rows} cells");
            return value.reject(message, "split it among several mini-games");
        }
        let cells = read_board(value, columns, &LETTERS)?.concat();
        let mut course =
            Self { columns: columns as i32, rows: rows as i32, cells, ..Self::default() };
        // Each cell with the place where it is written.
        let written = text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        let mut starts = 0;
        for (index, (at, letter)) in (0..).zip(written) {
            let (x, y) = (index % course.columns, index / course.columns);
            starts += usize::from(course.cell(x, y) == Cell::Start);
            if let Err((message, help)) = course.set_out(x, y, starts) {
                let spot = value.spot_in_text(at..at + letter.len_utf8());
                value
                    .loader
                    .report(crate::Diagnostic::error("bad-value", &spot, message).help(help));
            }
            if course.foes.len() + course.lifts.len() > limits::JUMPER_MOVERS {
                let message = format!("the limit is {} enemies and lifts", limits::JUMPER_MOVERS);
                return value.reject(message, "remove some");
            } else if value.loader.report.is_full(&value.spot().source.path) {
                return None;
            }
        }
        if starts == 0 {
            value.reject::<()>("the course has no start", "put an `S` on the ground");
        }
        if !course.cells.contains(&Cell::Goal) {
            value.reject::<()>("the course has no goal", "put a `G` on the ground");
        }
        Some(course)
    }

    /// Notes whatever starts from a cell, or says what is wrong there and how to mend it.
    fn set_out(
        &mut self,
        x: i32,
        y: i32,
        starts: usize,
    ) -> Result<(), (&'static str, &'static str)> {
        let feet = |x: i32| (x * CELL + CELL / 2, (y + 1) * CELL);
        let run = |way: i32, goes_on: &dyn Fn(i32) -> bool| {
            (1..).take_while(|far| goes_on(x + far * way)).count() as i32
        };
        match self.cell(x, y) {
            Cell::Start if starts > 1 => return Err(("this is a second start", "keep one `S`")),
            Cell::Start | Cell::Checkpoint | Cell::Walker if !self.cell(x, y + 1).is_floor() => {
                return Err(("this has nothing to stand on", "put `#`, `X` or `=` under it"));
            }
            Cell::Start | Cell::Checkpoint if self.cell(x, y - 1).is_solid() => {
                return Err(("the hero is too tall to stand here", "clear the cell above it"));
            }
            Cell::Coin => self.coins += 1,
            Cell::Start => self.start = (x, y),
            Cell::Walker => {
                let is_walk = |x| {
                    let cell = self.cell(x, y);
                    let bars = matches!(cell, Cell::Spikes | Cell::Start | Cell::Checkpoint);
                    !bars && !cell.is_solid() && self.cell(x, y + 1).is_floor()
                };
                let (left, right) = (run(-1, &is_walk), run(1, &is_walk));
                let length = (left + right) * CELL;
                self.foes.push(Mover::pacing(feet(x - left), length, left * CELL, WALKING));
            }
            Cell::Flier => {
                let lead = x as u32 * 23;
                self.foes.push(Mover { flies: true, origin: feet(x), motion: FLYING, lead });
            }
            Cell::Track if self.cell(x - 1, y) != Cell::Track => {
                let length = (1 + run(1, &|x| self.cell(x, y) == Cell::Track)) * CELL - LIFT_WIDTH;
                if length < 0 {
                    return Err(("this track is too short for a lift", "write at least `--`"));
                }
                let origin = (x * CELL + LIFT_WIDTH / 2, y * CELL);
                self.lifts.push(Mover::pacing(origin, length, 0, LIFTING));
            }
            _ => {}
        }
        Ok(())
    }
}
