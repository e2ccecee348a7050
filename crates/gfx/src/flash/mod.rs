//! Keeps finished frames from flashing more than three times a second (WCAG 2.3.1).
//!
//! Frames pass untouched until part of the screen is about to flash a fourth time. That part then
//! follows what is asked of it slowly, which turns a strobe into a glow, and stands still whenever
//! even that would be a flash too many.

mod watch;

use std::time::Duration;

use multiversion::multiversion;

use self::watch::{CELLS, Cells, Changes, Lattice, Strictness, Watch};
use crate::film::Film;
use crate::{Canvas, Rect, blit, pixel};

/// How long a part of the screen is softened after it last asked for too much.
const CALMING: Duration = Duration::from_millis(350);
/// The time in which a softened pixel goes about two thirds of the way to what is asked.
const LAG: Duration = Duration::from_millis(250);

/// Stands between whatever draws frames and the screen.
pub struct FlashGuard {
    lattice: Lattice,
    now: Duration,
    asked: Film,
    watch: Watch,
    is_excused: bool,
    /// Present while anything is softened, and until that has been forgotten.
    softened: Option<Box<Softened>>,
}

struct Softened {
    shown: Film,
    watch: Watch,
    /// Until when each cell is softened.
    until: Vec<Duration>,
}

impl FlashGuard {
    /// A guard for frames of one size. It starts on black.
    pub fn new(width: i32, height: i32) -> Self {
        let asked = Film::black(width, height);
        Self {
            lattice: Lattice::new(asked.latest().bounds()),
            now: Duration::ZERO,
            asked,
            watch: Watch::default(),
            is_excused: false,
            softened: None,
        }
    }

    /// Says that the next frame differs from the last only by a camera's moving in depth, which no
    /// `scroll` can describe.
    pub fn excuse(&mut self) {
        self.is_excused = true;
    }

    /// Takes the next frame, `elapsed` after the last. `draw` paints it all over, and may be called
    /// twice, to find out which parts need painting.
    ///
    /// `scroll` is how far the camera has moved right and down. What merely moves with it does not
    /// count as flashing.
    pub fn show(&mut self, elapsed: Duration, scroll: (i32, i32), draw: impl Fn(&mut Canvas)) {
        match scroll == (0, 0) && !self.is_excused {
            true => self.asked.repaint(&draw),
            false => draw(self.asked.advance().0),
        }
        self.examine(elapsed, scroll);
    }

    fn examine(&mut self, elapsed: Duration, scroll: (i32, i32)) {
        self.now += elapsed;
        let Self { asked, watch, lattice, now, .. } = self;
        let (before, latest, now) = (asked.before(), asked.latest(), *now);
        let changes = match std::mem::take(&mut self.is_excused) {
            true => Changes::default(),
            false => watch.changes(lattice, before, latest, scroll, now),
        };
        if let Some(flashing) = watch.flashing(&changes, Strictness::Together, now) {
            let softened = self.softened.get_or_insert_with(|| {
                let until = vec![Duration::ZERO; CELLS];
                Box::new(Softened { shown: Film::of(before), watch: watch.clone(), until })
            });
            cells(&flashing).for_each(|cell| softened.until[cell] = now + CALMING);
        }
        watch.note(changes, now);
        let is_over = |old: &mut Box<Softened>| {
            old.until.iter().all(|&until| until + watch::MEMORY < now)
                && old.shown.latest().pixels() == before.pixels()
                && old.watch.is_at_rest(now)
        };
        self.softened.take_if(is_over);
        if let Some(softened) = &mut self.softened {
            softened.follow(latest, lattice, scroll, elapsed, now);
        }
    }

    fn film(&self) -> &Film {
        self.softened.as_ref().map_or(&self.asked, |softened| &softened.shown)
    }

    /// The frame for the screen.
    pub fn shown(&self) -> &Canvas {
        self.film().latest()
    }

    /// Whether it is not quite what was asked for.
    pub fn is_softening(&self) -> bool {
        self.softened.is_some() && self.shown().pixels() != self.asked.latest().pixels()
    }

    /// Whether it differs from the one before.
    pub fn has_changed(&self) -> bool {
        self.film().has_changed()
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
        let ((latest, before), watch) = (self.shown.advance(), &mut self.watch);
        blit::copy(latest.pixels_mut(), asked.pixels());
        let share = (elapsed.div_duration_f32(elapsed + LAG) * 256.0).ceil() as u32;
        for area in lattice.runs(|cell| self.until[cell] > now) {
            hold_back(latest, before, area, share);
        }
        let mut changes = watch.changes(lattice, before, latest, scroll, now);
        if let Some(flashing) = watch.flashing(&changes, Strictness::Any, now) {
            lattice.runs(|cell| flashing[cell]).for_each(|area| hold_back(latest, before, area, 0));
            changes = watch.changes(lattice, before, latest, scroll, now);
        }
        watch.note(changes, now);
    }
}

fn cells(chosen: &Cells) -> impl Iterator<Item = usize> {
    (0..CELLS).filter(|&cell| chosen[cell])
}

/// Lets an area change by only `share / 256` of what it was going to.
#[multiversion(targets("x86_64+avx2"))]
fn hold_back(latest: &mut Canvas, before: &Canvas, area: Rect, share: u32) {
    for y in area.y..area.bottom() {
        let row =
            (y * before.width() + area.x) as usize..(y * before.width() + area.right()) as usize;
        for (new, &old) in latest.pixels_mut()[row.clone()].iter_mut().zip(&before.pixels()[row]) {
            *new = pixel::mix(old, *new, share);
        }
    }
}
