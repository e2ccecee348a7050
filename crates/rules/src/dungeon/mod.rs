//! Generated floors, and the charts that the party makes of dungeons.
//!
//! A floor grows as a tree of corridors from its stairs up. A lock cuts one branch off, its key is
//! put on what is left, and a loop is opened only between crossings that the same locks guard. So
//! the stairs, every chest and every key can be reached, and each key before its door.

mod arrival;
mod chart;
mod dig;
mod floor;
mod locks;
mod warren;

pub use chart::Chart;
pub(crate) use chart::Charts;
pub use floor::Floor;

use yusha_data::{Area, Pos};

use crate::{Rng, Roll};

/// The dice of one floor.
struct Luck(Rng);

impl Luck {
    #[inline]
    fn below(&mut self, count: usize) -> usize {
        self.0.below(Roll::Floor, count as u32) as usize
    }

    fn percent(&mut self, percent: u32) -> bool {
        self.below(100) < percent as usize
    }

    /// Takes one of a list out of it.
    fn take<T>(&mut self, list: &mut Vec<T>) -> Option<T> {
        (!list.is_empty()).then(|| list.swap_remove(self.below(list.len())))
    }

    /// A rectangle of this size, somewhere in an area that can hold it.
    fn within(&mut self, area: Area, (width, height): (i32, i32)) -> Area {
        let x = self.below((area.width - width + 1) as usize) as i32;
        let y = self.below((area.height - height + 1) as usize) as i32;
        Area { corner: Pos::new(area.corner.x + x, area.corner.y + y), width, height }
    }
}
