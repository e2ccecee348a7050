//! The crossings that a floor's corridors run between, and how much fits among them.

use crate::{Area, Pos};

/// A floor's size, and the grid of crossings in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    /// In cells.
    pub size: (i32, i32),
    /// The cells from one crossing to the next.
    pub pitch: (i32, i32),
}

impl Lattice {
    /// Walls that are seen from above need room for their faces.
    pub fn new(size: (i32, i32), first_person: bool) -> Self {
        Self { size, pitch: if first_person { (2, 2) } else { (3, 4) } }
    }

    /// The crossings across and down.
    pub fn crossings(self) -> (i32, i32) {
        ((self.size.0 - 1) / self.pitch.0, (self.size.1 - 1) / self.pitch.1)
    }

    /// The cell of a crossing.
    #[inline]
    pub fn cell(self, crossing: Pos) -> Pos {
        Pos::new((crossing.x + 1) * self.pitch.0 - 1, (crossing.y + 1) * self.pitch.1 - 1)
    }

    /// How many cells high the face of a wall is, seen from above.
    pub fn face(self) -> i32 {
        self.pitch.1 / 2
    }

    /// The crossings that a fixed room of this size takes the place of.
    pub fn span(self, room: Area) -> (i32, i32) {
        let below = self.pitch.1 - 2;
        ((room.width / self.pitch.0).max(1), ((room.height + below) / self.pitch.1).max(1))
    }

    /// The crossings that the `nth` of `rooms` fixed rooms may cover. Each room has a share of the
    /// floor to itself with a free border, so placing them cannot fail.
    pub fn share(self, nth: usize, rooms: usize) -> Area {
        let across = (rooms.max(1) - 1).isqrt() + 1;
        let (columns, rows) = self.crossings();
        let width = (columns - 1) / across as i32;
        let height = (rows - 1) / rooms.div_ceil(across).max(1) as i32;
        let corner =
            Pos::new((nth % across) as i32 * width + 1, (nth / across) as i32 * height + 1);
        Area { corner, width: width - 1, height: height - 1 }
    }

    /// Whether these fixed rooms and this many dead ends fit, however the dice fall. No two of them
    /// touch, so a dead end rules out at most nine crossings.
    pub fn holds(self, rooms: &[Area], nooks: usize) -> bool {
        let (columns, rows) = self.crossings();
        let share = self.share(0, rooms.len());
        let spans = || rooms.iter().map(|&room| self.span(room));
        let taken: i32 = spans().map(|(width, height)| (width + 2) * (height + 2)).sum();
        columns.min(rows) >= 2
            && spans().all(|(width, height)| width <= share.width && height <= share.height)
            && columns * rows - taken > 9 * (nooks as i32 - 1)
    }
}
