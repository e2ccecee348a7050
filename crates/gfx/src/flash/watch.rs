//! Counts flashes in a sequence of frames, at one pixel in each cell of a lattice.
//!
//! WCAG's limits are three flashes (six turns of brightness or of red) in a second, over a quarter
//! of a field that is a third of the screen each way. Each figure here keeps a margin from them.

use std::time::Duration;

use crate::{Canvas, Color, Rect};

const COLUMNS: usize = 40;
const ROWS: usize = 30;
pub const CELLS: usize = COLUMNS * ROWS;
/// The field of view, in cells.
const FIELD: (usize, usize) = (COLUMNS / 3, ROWS / 3);
/// Cells of a field that are too many when they all turn the same way: 16%.
const IN_STEP: usize = FIELD.0 * FIELD.1 * 16 / 100;
/// The same when they turn on one frame, whichever way, as a chequerboard does: 22%.
const AT_ONCE: usize = FIELD.0 * FIELD.1 * 22 / 100;

/// The swing that makes a turn: in luminance (WCAG: 0.1), and in red less green and blue (0.0625).
const SWING: [f32; 2] = [0.08, 0.05];
/// Turns that a pixel may make within [`MEMORY`].
const TURNS: usize = 6;
pub const MEMORY: Duration = Duration::from_millis(1100);
/// Turns this close count as together: one slope of a flash, at three flashes a second.
const TOGETHER: Duration = Duration::from_millis(170);

/// Cells keep one beat if their last flashes differ in length by less than twice this many
/// milliseconds. Those of a trail that walkers have left do not, though a fade turns them together.
const BEAT: usize = 100;

/// A yes or no for each cell.
pub type Cells = [bool; CELLS];

/// The pixel that stands for each cell.
pub struct Lattice {
    screen: Rect,
    samples: Vec<u32>,
}

impl Lattice {
    pub fn new(screen: Rect) -> Self {
        let mut lattice = Self { screen, samples: Vec::new() };
        // Scattered within their cells, or they would all fall on the same pixel of a tile.
        let sample = |cell: usize| {
            let (area, scatter) = (lattice.area(cell), (cell as u32).wrapping_mul(0x9e37_79b1));
            let scatter = (scatter ^ scatter >> 15).wrapping_mul(0x85eb_ca6b);
            let along = |size: i32, bits: u32| (size * (bits & 255) as i32) >> 8;
            let (x, y) =
                (area.x + along(area.w, scatter >> 16), area.y + along(area.h, scatter >> 24));
            (y * screen.w + x) as u32
        };
        lattice.samples = (0..CELLS).filter(|_| !screen.is_empty()).map(sample).collect();
        lattice
    }

    /// The area of the chosen cells, in strips, since long rows of pixels are far quicker to blend.
    pub fn runs(&self, is_chosen: impl Fn(usize) -> bool) -> impl Iterator<Item = Rect> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let first = (next..CELLS).find(|&cell| is_chosen(cell))?;
            next = (first + 1..).find(|&cell| cell % COLUMNS == 0 || !is_chosen(cell))?;
            let start = self.area(first);
            Some(Rect { w: self.area(next - 1).right() - start.x, ..start })
        })
    }

    fn area(&self, cell: usize) -> Rect {
        let x = |column: usize| self.screen.w * column as i32 / COLUMNS as i32;
        let y = |row: usize| self.screen.h * row as i32 / ROWS as i32;
        let (column, row) = (cell % COLUMNS, cell / COLUMNS);
        Rect::new(x(column), y(row), x(column + 1) - x(column), y(row + 1) - y(row))
    }
}

/// A pixel's luminance, and how red it is.
fn signals(pixel: u32) -> [f32; 2] {
    let color = Color::hex(pixel);
    let [r, g, b] = color.light();
    [color.luminance(), (r - g - b).max(0.0)]
}

/// How one signal of one pixel has gone up and down.
#[derive(Clone, Copy, Default)]
struct Trace {
    /// How far it is above its last low, and below its last high.
    risen: f32,
    fallen: f32,
    /// 1 or -1, or 0 before its first turn.
    heading: i8,
    /// The times of its last turns in milliseconds, latest first; 0 for none.
    turns: [u32; TURNS + 1],
}

/// Milliseconds on a clock that starts long enough ago for 0 to be forgotten, and goes round.
fn stamp(time: Duration) -> u32 {
    (time + 2 * MEMORY).as_millis() as u32
}

impl Trace {
    /// Follows a change, and says whether it made a turn too many.
    fn follow(&mut self, change: f32, swing: f32, now: u32) -> bool {
        (self.risen, self.fallen) =
            ((self.risen + change).max(0.0), (self.fallen - change).max(0.0));
        if self.risen >= swing && self.heading != 1 {
            (self.heading, self.fallen) = (1, 0.0);
        } else if self.fallen >= swing && self.heading != -1 {
            (self.heading, self.risen) = (-1, 0.0);
        } else {
            return false;
        }
        self.turns.rotate_right(1);
        self.turns[0] = now;
        now.wrapping_sub(self.turns[TURNS]) < MEMORY.as_millis() as u32
    }
}

/// A turn too many.
#[derive(Clone, Copy)]
struct Excess {
    /// The index of its trace.
    trace: usize,
    heading: i8,
    at: Duration,
    /// Milliseconds since it last turned this way.
    period: usize,
}

/// What one frame would do to a [`Watch`].
#[derive(Default)]
pub struct Changes {
    traces: Vec<(usize, Trace)>,
    excesses: Vec<Excess>,
}

/// Which turns add up to a flashing area.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// Those that come together. Rain, a crowd and rolling credits then pass.
    Together,
    /// All those of the last second.
    Any,
}

/// The flashes of a sequence of frames.
#[derive(Clone)]
pub struct Watch {
    /// Luminance for every cell, then red for every cell.
    traces: Vec<Trace>,
    /// Oldest first.
    excesses: Vec<Excess>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { traces: vec![Trace::default(); 2 * CELLS], excesses: Vec::new() }
    }
}

impl Watch {
    pub fn changes(
        &self,
        lattice: &Lattice,
        before: &Canvas,
        latest: &Canvas,
        scroll: (i32, i32),
        now: Duration,
    ) -> Changes {
        let shift = (scroll.1 * lattice.screen.w + scroll.0) as isize;
        let (before, latest, stamp) = (before.pixels(), latest.pixels(), stamp(now));
        let mut changes = Changes::default();
        for (cell, &sample) in lattice.samples.iter().enumerate() {
            let (sample, pixel) = (sample as usize, latest[sample as usize]);
            let moved = before.get(sample.wrapping_add_signed(shift));
            if moved == Some(&pixel) || before[sample] == pixel {
                continue;
            }
            let (still, moved) = (before[sample], *moved.unwrap_or(&before[sample]));
            let [new, still, moved] = [pixel, still, moved].map(signals);
            for signal in 0..2 {
                let both = (new[signal] - still[signal], new[signal] - moved[signal]);
                let change = if both.0.abs() <= both.1.abs() { both.0 } else { both.1 };
                let index = signal * CELLS + cell;
                if change != 0.0 {
                    let mut trace = self.traces[index];
                    if trace.follow(change, SWING[signal], stamp) {
                        changes.excesses.push(Excess {
                            trace: index,
                            heading: trace.heading,
                            at: now,
                            period: stamp.wrapping_sub(trace.turns[2]) as usize,
                        });
                    }
                    changes.traces.push((index, trace));
                }
            }
        }
        changes
    }

    pub fn note(&mut self, changes: Changes) {
        for (index, trace) in changes.traces {
            self.traces[index] = trace;
        }
        if let Some(latest) = changes.excesses.first() {
            self.excesses.drain(..self.since(latest.at, MEMORY));
            self.excesses.extend(changes.excesses);
        }
    }

    /// The index of the first excess that came within a span before `now`.
    fn since(&self, now: Duration, span: Duration) -> usize {
        self.excesses.partition_point(|excess| excess.at + span <= now)
    }

    /// Whether too little has flashed lately to matter.
    pub fn is_at_rest(&self, now: Duration) -> bool {
        self.excesses.len() - self.since(now, TOGETHER) < IN_STEP
    }

    /// The cells of every field of view that these changes would make flash, if there is one.
    pub fn flashing(
        &self,
        changes: &Changes,
        strictness: Strictness,
        now: Duration,
    ) -> Option<Cells> {
        let span = if strictness == Strictness::Any { MEMORY } else { TOGETHER };
        let (earlier, fresh) = (&self.excesses[self.since(now, span)..], &changes.excesses);
        if fresh.is_empty() || earlier.len() + fresh.len() < IN_STEP {
            return None;
        }
        let all = crowded_fields(earlier, fresh, strictness, |_| true)?;
        if strictness == Strictness::Any {
            return Some(all);
        }
        let on_beat = |least| {
            crowded_fields(earlier, fresh, strictness, |it| {
                (least..least + 2 * BEAT).contains(&it.period)
            })
        };
        (0..MEMORY.as_millis() as usize).step_by(BEAT).find_map(on_beat).map(|_| all)
    }
}

/// The cells of every field of view in which too many of the excesses that count lie.
fn crowded_fields(
    earlier: &[Excess],
    fresh: &[Excess],
    strictness: Strictness,
    counts: impl Fn(&&Excess) -> bool,
) -> Option<Cells> {
    let (mut headings, mut turning) = ([0; 2 * CELLS], [0; 2 * CELLS]);
    let mut in_row = [0; 2 * ROWS];
    for excess in earlier.iter().chain(fresh).filter(&counts) {
        in_row[excess.trace / COLUMNS] += usize::from(headings[excess.trace] == 0);
        headings[excess.trace] = if strictness == Strictness::Any { 1 } else { excess.heading };
    }
    fresh.iter().filter(&counts).for_each(|excess| turning[excess.trace] = 1);
    let mut flashing = None;
    // People walking about leave a few all over the screen, which this rules out cheaply.
    let is_crowded = |signal: &usize| {
        let mut bands = in_row[signal * ROWS..][..ROWS].windows(FIELD.1);
        bands.any(|band| band.iter().sum::<usize>() >= IN_STEP)
    };
    for signal in (0..2).filter(is_crowded) {
        let [in_step, at_once] = [&headings, &turning].map(|all| Sums::of(&all[signal * CELLS..]));
        for (x, y) in
            (0..=ROWS - FIELD.1).flat_map(|y| (0..=COLUMNS - FIELD.0).map(move |x| (x, y)))
        {
            let at_once = at_once.field(x, y);
            if at_once >= AT_ONCE || at_once > 0 && in_step.field(x, y) >= IN_STEP {
                let cells = flashing.get_or_insert([false; CELLS]);
                (y..y + FIELD.1).for_each(|row| cells[row * COLUMNS + x..][..FIELD.0].fill(true));
            }
        }
    }
    flashing
}

/// For each corner of the lattice, the sum of the cells above it and to its left.
struct Sums([[i16; COLUMNS + 1]; ROWS + 1]);

impl Sums {
    fn of(cells: &[i8]) -> Self {
        let mut sums = [[0; COLUMNS + 1]; ROWS + 1];
        for (y, row) in cells.as_chunks::<COLUMNS>().0.iter().take(ROWS).enumerate() {
            let mut run = 0;
            for (x, &cell) in row.iter().enumerate() {
                run += i16::from(cell);
                sums[y + 1][x + 1] = sums[y][x + 1] + run;
            }
        }
        Self(sums)
    }

    /// The size of the sum over the field of view with this top left cell.
    fn field(&self, x: usize, y: usize) -> usize {
        let (top, bottom) = (&self.0[y], &self.0[y + FIELD.1]);
        (bottom[x + FIELD.0] - bottom[x] - top[x + FIELD.0] + top[x]).unsigned_abs().into()
    }
}
