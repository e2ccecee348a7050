//! A dry run of a frame's drawing, which tells where two frames differ without painting either.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::quality::FixedState;

use crate::Rect;

/// The side of a cell, in pixels.
const CELL: i32 = 32;

/// A number that has not been given out before.
pub(crate) fn fresh_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub(crate) fn hasher() -> impl Hasher {
    FixedState::default().build_hasher()
}

/// For each cell of a screen, a hash of all that would be drawn on it, in order.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    screen: Rect,
    columns: usize,
    cells: Vec<u64>,
}

impl Survey {
    pub fn new(screen: Rect) -> Self {
        let [columns, rows] = [screen.w, screen.h].map(|side| ((side + CELL - 1) / CELL) as usize);
        Self { screen, columns, cells: vec![0; columns * rows] }
    }

    /// Takes note of drawing within `area`, whose pixels depend on nothing but `what`.
    #[inline(never)]
    pub fn note(&mut self, area: Rect, what: impl Hash) {
        if !area.is_empty() {
            let mut hasher = hasher();
            (area, what).hash(&mut hasher);
            self.mark(area, hasher.finish());
        }
    }

    fn mark(&mut self, area: Rect, mark: u64) {
        let cells = |from: i32, to: i32| (from / CELL) as usize..((to - 1) / CELL + 1) as usize;
        for row in cells(area.y, area.bottom()) {
            for cell in &mut self.cells[row * self.columns..][cells(area.x, area.right())] {
                *cell = (cell.rotate_left(23) ^ mark).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
    }

    /// Takes note of drawing that cannot be described: the frame is then like no other, anywhere.
    pub fn spoil(&mut self) {
        self.note(self.screen, fresh_stamp());
    }

    /// The area outside which the two frames are the same.
    pub fn difference(&self, other: &Self) -> Rect {
        let pairs = self.cells.iter().zip(&other.cells).enumerate();
        let area = |(at, _): (usize, _)| {
            Rect::new((at % self.columns) as i32, (at / self.columns) as i32, 1, 1).scaled(CELL)
        };
        let differing = pairs.filter(|(_, (own, other))| own != other).map(area);
        differing.fold(Rect::default(), Rect::union).intersect(self.screen)
    }
}
