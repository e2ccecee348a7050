//! Counts flashes in a sequence of frames, at one pixel in each cell of a lattice.
//!
//! WCAG's limits are three flashes (six turns of brightness or of red) in a second, over a quarter
//! of a field that is a third of the screen each way. Each figure here keeps a margin from them.

use std::ops::Range;
use std::time::Duration;

use multiversion::multiversion;

use crate::vision::{LIGHT, luminance};
use crate::{Canvas, Rect};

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
const BEAT: u32 = 100;

/// A yes or no for each cell.
pub type Cells = [bool; CELLS];

/// The pixel that stands for each cell.
pub struct Lattice {
    screen: Rect,
    samples: Vec<usize>,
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
            (y * screen.w + x) as usize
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

/// Cells that are worked on side by side, so that the arithmetic vectorises.
const BATCH: usize = 8;
type Batch<T> = [T; BATCH];

/// Pixels' luminance, and how red they are.
#[inline(always)]
fn signals(pixels: Batch<u32>, light: &[f32; 256]) -> [Batch<f32>; 2] {
    let mut signals = [[0.0; BATCH]; 2];
    for (at, pixel) in pixels.into_iter().enumerate() {
        let channel = |shift: u32| light[(pixel >> shift & 255) as usize];
        let (r, g, b) = (channel(16), channel(8), channel(0));
        (signals[0][at], signals[1][at]) = (luminance([r, g, b]), positive(r - g - b));
    }
    signals
}

#[inline(always)]
fn positive(amount: f32) -> f32 {
    if amount > 0.0 { amount } else { 0.0 }
}

/// How one signal of each of a batch of pixels has gone up and down.
#[derive(Clone, Copy, Default)]
struct Traces {
    /// How far it is above its last low, and below its last high.
    risen: Batch<f32>,
    fallen: Batch<f32>,
    /// 1 or -1, or 0 before its first turn.
    heading: Batch<i32>,
}

/// The [stamps](stamp) of a trace's last turns, latest first; 0 for none.
type Turns = [u32; TURNS];

/// Milliseconds on a clock that starts long enough ago for 0 to be forgotten, and goes round.
fn stamp(time: Duration) -> u32 {
    (time + 2 * MEMORY).as_millis() as u32
}

/// Whether a stamp is within [`MEMORY`] of a later one.
fn is_remembered(then: u32, now: u32) -> bool {
    now.wrapping_sub(then) < MEMORY.as_millis() as u32
}

impl Traces {
    /// Follows the lesser of two changes: from the pixel that was there, and from the one that has
    /// scrolled there. Gives a bit for each trace that turned.
    #[inline(always)]
    fn follow(&mut self, [new, still, moved]: [&Batch<f32>; 3], swing: f32) -> u32 {
        let mut turned = 0;
        for at in 0..BATCH {
            let both = (new[at] - still[at], new[at] - moved[at]);
            let change = if both.0.abs() <= both.1.abs() { both.0 } else { both.1 };
            let (risen, fallen) = (self.risen[at] + change, self.fallen[at] - change);
            let heading = self.heading[at];
            let up = (risen >= swing) & (heading != 1);
            let down = (fallen >= swing) & (heading != -1) & !up;
            self.risen[at] = if down { 0.0 } else { positive(risen) };
            self.fallen[at] = if up { 0.0 } else { positive(fallen) };
            self.heading[at] = if up | down { i32::from(up) - i32::from(down) } else { heading };
            turned |= u32::from(up | down) << at;
        }
        turned
    }
}

/// Every batch of traces that a frame changes, by its index, with the bits of those that turned.
#[multiversion(targets("x86_64+avx2"))]
fn follow_frame(
    traces: &[Traces],
    samples: &[usize],
    [before, latest]: [&[u32]; 2],
    shift: isize,
) -> Vec<(usize, Traces, u32)> {
    let (mut changed, light) = (Vec::new(), &*LIGHT);
    for (batch, samples) in samples.as_chunks::<BATCH>().0.iter().enumerate() {
        let moved =
            |at: usize| *before.get(at.wrapping_add_signed(shift)).unwrap_or_else(|| &before[at]);
        let is_same = |at: usize| latest[at] == moved(at) || latest[at] == before[at];
        if samples.iter().all(|&at| is_same(at)) {
            continue;
        }
        let (new, still) = (samples.map(|at| latest[at]), samples.map(|at| before[at]));
        let (new, still) = (signals(new, light), signals(still, light));
        let moved = if shift == 0 { still } else { signals(samples.map(moved), light) };
        for signal in 0..2 {
            let index = signal * CELLS / BATCH + batch;
            let mut traces = traces[index];
            let turned =
                traces.follow([&new[signal], &still[signal], &moved[signal]], SWING[signal]);
            changed.push((index, traces, turned));
        }
    }
    changed
}

/// A turn too many.
#[derive(Clone, Copy)]
struct Excess {
    /// The index of its trace.
    trace: u16,
    heading: i8,
    /// Its [`stamp`].
    at: u32,
    /// Milliseconds since it last turned this way.
    period: u32,
}

/// What one frame would do to a [`Watch`].
#[derive(Default)]
pub struct Changes {
    batches: Vec<(usize, Traces, u32)>,
    excesses: Vec<Excess>,
}

/// The index of each trace that turned in some batches, and its new heading.
fn turned(batches: &[(usize, Traces, u32)]) -> impl Iterator<Item = (usize, i8)> {
    batches.iter().flat_map(|(batch, traces, turned)| {
        let rest = std::iter::successors(Some(*turned), |rest| Some(rest & rest.wrapping_sub(1)));
        let places = rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
        places.map(move |at| (batch * BATCH + at, traces.heading[at] as i8))
    })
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
    traces: Vec<Traces>,
    turns: Vec<Turns>,
    /// The [`stamp`] of each trace's last excess.
    last_excesses: Vec<u32>,
    /// Those that may yet come [together](TOGETHER) with another, oldest first.
    excesses: Vec<Excess>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            traces: vec![Traces::default(); 2 * CELLS / BATCH],
            turns: vec![Turns::default(); 2 * CELLS],
            last_excesses: vec![0; 2 * CELLS],
            excesses: Vec::new(),
        }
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
        let (frames, now) = ([before.pixels(), latest.pixels()], stamp(now));
        let (batches, mut excesses) =
            (follow_frame(&self.traces, &lattice.samples, frames, shift), Vec::new());
        turned(&batches).for_each(|(trace, heading)| {
            let turns = &self.turns[trace];
            if is_remembered(turns[TURNS - 1], now) {
                let period = now.wrapping_sub(turns[1]);
                excesses.push(Excess { trace: trace as u16, heading, at: now, period });
            }
        });
        Changes { batches, excesses }
    }

    pub fn note(&mut self, changes: Changes, now: Duration) {
        changes.batches.iter().for_each(|&(batch, traces, _)| self.traces[batch] = traces);
        self.excesses.drain(..self.excesses.len() - self.lately(now).len());
        let now = stamp(now);
        turned(&changes.batches).for_each(|(trace, _)| {
            self.turns[trace].copy_within(..TURNS - 1, 1);
            self.turns[trace][0] = now;
        });
        changes.excesses.iter().for_each(|it| self.last_excesses[usize::from(it.trace)] = now);
        self.excesses.extend(changes.excesses);
    }

    /// The excesses that are together with any that comes now.
    fn lately(&self, now: Duration) -> &[Excess] {
        let (now, span) = (stamp(now), TOGETHER.as_millis() as u32);
        &self.excesses[self.excesses.partition_point(|it| now.wrapping_sub(it.at) >= span)..]
    }

    /// Whether too little has flashed lately to matter.
    pub fn is_at_rest(&self, now: Duration) -> bool {
        self.lately(now).len() < IN_STEP
    }

    /// The cells of every field of view that these changes would make flash, if there is one.
    pub fn flashing(
        &self,
        changes: &Changes,
        strictness: Strictness,
        now: Duration,
    ) -> Option<Cells> {
        let (earlier, fresh) = (self.lately(now), &changes.excesses);
        if fresh.is_empty() {
            return None;
        }
        if strictness == Strictness::Any {
            let (mut lately, now) = ([0; 2 * CELLS], stamp(now));
            let each = lately.iter_mut().zip(&self.last_excesses);
            each.for_each(|(lately, &last)| *lately = i8::from(is_remembered(last, now)));
            fresh.iter().for_each(|excess| lately[usize::from(excess.trace)] = 1);
            return crowded_fields(&lately, fresh.iter());
        }
        let together = |periods: Range<u32>| {
            let counts = |excess: &&Excess| periods.contains(&excess.period);
            let mut headings = [0; 2 * CELLS];
            earlier.iter().chain(fresh).for_each(|excess| {
                let heading = &mut headings[usize::from(excess.trace)];
                *heading =
                    std::hint::select_unpredictable(counts(&excess), excess.heading, *heading);
            });
            crowded_fields(&headings, fresh.iter().filter(counts))
        };
        let all = (earlier.len() + fresh.len() >= IN_STEP).then(|| together(0..u32::MAX))??;
        let mut beats = (0..MEMORY.as_millis() as u32).step_by(BEAT as usize);
        beats.find_map(|least| together(least..least + 2 * BEAT)).map(|_| all)
    }
}

/// The cells of every field of view in which too many traces have an excess. `headings` has the way
/// that each last went too often, or 0, and `fresh` are the excesses of this frame.
fn crowded_fields<'a>(
    headings: &[i8; 2 * CELLS],
    fresh: impl Iterator<Item = &'a Excess>,
) -> Option<Cells> {
    let mut turning = [0; 2 * CELLS];
    fresh.for_each(|excess| turning[usize::from(excess.trace)] = 1);
    let rows = headings.as_chunks::<COLUMNS>().0;
    let in_row: [usize; 2 * ROWS] =
        std::array::from_fn(|row| rows[row].iter().map(|it| it.unsigned_abs()).sum::<u8>().into());
    let mut flashing = None;
    // People walking about leave a few all over the screen, which this rules out cheaply.
    let is_crowded = |signal: &usize| {
        let mut bands = in_row[signal * ROWS..][..ROWS].windows(FIELD.1);
        bands.any(|band| band.iter().sum::<usize>() >= IN_STEP)
    };
    for signal in (0..2).filter(is_crowded) {
        let [in_step, at_once] = [headings, &turning].map(|all| Sums::of(&all[signal * CELLS..]));
        for y in 0..=ROWS - FIELD.1 {
            let mut columns = [false; COLUMNS];
            for x in 0..=COLUMNS - FIELD.0 {
                let at_once = at_once.field(x, y);
                if at_once >= AT_ONCE || at_once > 0 && in_step.field(x, y) >= IN_STEP {
                    columns[x..][..FIELD.0].fill(true);
                }
            }
            if columns.contains(&true) {
                let rows = flashing.get_or_insert([false; CELLS]).as_chunks_mut::<COLUMNS>().0;
                for row in &mut rows[y..y + FIELD.1] {
                    *row = std::array::from_fn(|x| row[x] | columns[x]);
                }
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
