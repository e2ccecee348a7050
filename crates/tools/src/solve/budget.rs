//! The time and memory that a search may take.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::model::Model;

/// The memory that the model may take, by its own reckoning.
const MOST_BYTES: usize = 550 << 20;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub maps: usize,
    pub situations: usize,
}

pub struct Budget<'a> {
    began: Instant,
    time: Duration,
    reported: Cell<Duration>,
    report: &'a dyn Fn(Progress),
}

impl<'a> Budget<'a> {
    pub fn new(time: Duration, report: &'a dyn Fn(Progress)) -> Self {
        Self { began: Instant::now(), time, reported: Cell::default(), report }
    }

    /// A budget of a share of what is left of this one.
    pub fn share(&self, share: f64) -> Self {
        Self::new(self.time.saturating_sub(self.began.elapsed()).mul_f64(share), self.report)
    }

    pub fn allows(&self, model: &Model) -> bool {
        let spent = self.began.elapsed();
        if spent > self.reported.get() + REPORT_EVERY {
            self.reported.set(spent);
            (self.report)(Progress { maps: model.maps.len(), situations: model.situations() });
        }
        spent < self.time && Self::has_memory(model)
    }

    pub fn has_memory(model: &Model) -> bool {
        model.bytes() < MOST_BYTES
    }

    pub fn has_room_to_spare(model: &Model) -> bool {
        model.bytes() < MOST_BYTES / 2
    }

    pub fn has_half_left(&self, model: &Model) -> bool {
        self.allows(model) && self.began.elapsed() < self.time / 2 && Self::has_room_to_spare(model)
    }
}
