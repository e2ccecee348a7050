//! Keeps finished frames from flashing more than three times a second (WCAG 2.3.1).
//!
//! Frames pass untouched until part of the screen is about to flash a fourth time. That part then
//! follows what is asked of it slowly, which turns a strobe into a glow, and stands still whenever
//! even that would be a flash too many.

mod watch;

use std::mem::swap;
use std::time::Duration;

use multiversion::multiversion;

use self::watch::{CELLS, Cells, Changes, Lattice, Strictness, Watch};
use crate::{Canvas, Color, Rect, pixel};

/// How long a part of the screen is softened after it last asked for too much.
const CALMING: Duration = Duration::from_millis(350);
/// The time in which a softened pixel goes about two thirds of the way to what is asked.
const LAG: Duration = Duration::from_millis(250);

/// Stands between whatever draws frames and the screen.
pub struct FlashGuard {
    lattice: Lattice,
    now: Duration,
    asked: Film,
    is_excused: bool,
    /// Present while anything is softened, and until that has been forgotten.
    softened: Option<Box<Softened>>,
}

/// The last two frames of a sequence, and how the sequence has flashed.
#[derive(Clone)]
struct Film {
    latest: Canvas,
    before: Canvas,
    watch: Watch,
}

struct Softened {
    shown: Film,
    /// Until when each cell is softened.
    until: Vec<Duration>,
}

impl FlashGuard {
    /// A guard for frames of one size. It starts on black.
    pub fn new(width: i32, height: i32) -> Self {
        let mut black = Canvas::new(width, height);
        black.clear(Color::BLACK);
        Self {
            lattice: Lattice::new(black.bounds()),
            now: Duration::ZERO,
            asked: Film { latest: black.clone(), before: black, watch: Watch::default() },
            is_excused: false,
            softened: None,
        }
    }

    /// Says that the next frame differs from the last only by a camera's moving in depth, which no
    /// `scroll` can describe.
    pub fn excuse(&mut self) {
        self.is_excused = true;
    }

    /// Takes the next frame, which `draw` paints all over, `elapsed` after the last.
    ///
    /// `scroll` is how far the camera has moved right and down. What merely moves with it does not
    /// count as flashing.
    pub fn show(&mut self, elapsed: Duration, scroll: (i32, i32), draw: impl FnOnce(&mut Canvas)) {
        self.now += elapsed;
        let (asked, lattice, now) = (&mut self.asked, &self.lattice, self.now);
        swap(&mut asked.latest, &mut asked.before);
        draw(&mut asked.latest);
        let changes = match std::mem::take(&mut self.is_excused) {
            true => Changes::default(),
            false => asked.watch.changes(lattice, &asked.before, &asked.latest, scroll, now),
        };
        let flashing = asked.watch.flashing(&changes, Strictness::Together, now);
        if let Some(flashing) = flashing {
            let softened = self.softened.get_or_insert_with(|| {
                let shown = Film { latest: asked.before.clone(), ..asked.clone() };
                Box::new(Softened { shown, until: vec![Duration::ZERO; CELLS] })
            });
            cells(&flashing).for_each(|cell| softened.until[cell] = now + CALMING);
        }
        asked.watch.note(changes);
        let is_over = |old: &mut Box<Softened>| {
            old.until.iter().all(|&until| until + watch::MEMORY < now)
                && old.shown.latest.pixels() == asked.before.pixels()
                && old.shown.watch.is_at_rest(now)
        };
        self.softened.take_if(is_over);
        if let Some(softened) = &mut self.softened {
            softened.follow(&asked.latest, lattice, scroll, elapsed, now);
        }
    }

    fn film(&self) -> &Film {
        self.softened.as_ref().map_or(&self.asked, |softened| &softened.shown)
    }

    /// The frame for the screen.
    pub fn shown(&self) -> &Canvas {
        &self.film().latest
    }

    /// Whether it is not quite what was asked for.
    pub fn is_softening(&self) -> bool {
        self.softened.is_some() && self.shown().pixels() != self.asked.latest.pixels()
    }

    /// Whether it differs from the one before.
    pub fn has_changed(&self) -> bool {
        self.film().latest.pixels() != self.film().before.pixels()
    }
}

impl Softened {
    fn follow(
        &mut self,
        asked: &Canvas,
        lattice: &Lattice,
        scroll: (i32, i32),
        elapsed: Duration,
        now: Duration,
    ) {
        let Film { latest, before, watch } = &mut self.shown;
        swap(latest, before);
        latest.pixels_mut().copy_from_slice(asked.pixels());
        let share = (elapsed.div_duration_f32(elapsed + LAG) * 255.0).ceil() as u32;
        for area in lattice.runs(|cell| self.until[cell] > now) {
            hold_back(latest, before, area, share);
        }
        let mut changes = watch.changes(lattice, before, latest, scroll, now);
        if let Some(flashing) = watch.flashing(&changes, Strictness::Any, now) {
            lattice.runs(|cell| flashing[cell]).for_each(|area| hold_back(latest, before, area, 0));
            changes = watch.changes(lattice, before, latest, scroll, now);
        }
        watch.note(changes);
    }
}

fn cells(chosen: &Cells) -> impl Iterator<Item = usize> {
    (0..CELLS).filter(|&cell| chosen[cell])
}

/// Lets an area change by only `share / 255` of what it was going to.
#[multiversion(targets("x86_64+avx2"))]
fn hold_back(latest: &mut Canvas, before: &Canvas, area: Rect, share: u32) {
    for y in area.y..area.bottom() {
        let row =
            (y * before.width() + area.x) as usize..(y * before.width() + area.right()) as usize;
        for (new, &old) in latest.pixels_mut()[row.clone()].iter_mut().zip(&before.pixels()[row]) {
            *new = pixel::add(pixel::scale(*new, share), pixel::scale(old, 255 - share));
        }
    }
}
