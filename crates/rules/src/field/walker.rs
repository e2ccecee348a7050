//! Someone on the map: where they are, and the step that they are in the middle of.

use serde::{Deserialize, Serialize};
use yusha_data::map::Look;
use yusha_data::motion;
use yusha_data::script::Route;
use yusha_data::{Dir, Id, Pos};

/// The parts that a cell is cut into, for positions between cells.
pub const FINE: i32 = 256;

/// The hero, a follower, a vehicle or an event.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Walker {
    /// The cell that it is on or, in the middle of a step, is going to.
    pub pos: Pos,
    pub facing: Dir,
    pub look: Look,
    /// False for an event that is gone or has no place, and a vehicle that is ridden or elsewhere.
    pub present: bool,
    pub(crate) gait: Gait,
    /// The event's variant that is in force.
    pub(crate) variant: Option<u32>,
    /// The route that a script has set it on.
    pub(crate) task: Option<Box<Task>>,
    /// How far along its patrol it is.
    pub(crate) patrol: Option<Box<Progress>>,
}

/// The parts of a walker's state that name nothing in the game's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gait {
    /// The step or jump being made. It is kept for the tick on which it ends, for drawing.
    pub by: (i16, i16),
    pub elapsed: u16,
    pub duration: u16,
    pub jumps: bool,
    /// Whether a script's route made the step, rather than the player or a habit.
    pub scripted: bool,
    /// Which foot the step is on.
    pub other_foot: bool,
    /// Ticks until a habit moves it again.
    pub rest: u16,
    /// Where it faced before it turned to talk.
    pub turned_from: Option<Dir>,
    /// It is gone until the hero next enters the map.
    pub vanished: bool,
}

/// A route being followed. `R` names the route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task<R = Id<Route>> {
    pub route: R,
    pub progress: Progress,
}

/// How far along a route a walker is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub index: u32,
    /// Times that this move has been made, or ticks that it has waited.
    pub done: u16,
    /// Ticks spent behind someone during this move.
    pub blocked: u16,
    /// Whether the route loops, so that nothing should wait for its end.
    pub is_endless: bool,
    /// The rest of a way that was found for this move, last step first.
    pub path: Vec<Dir>,
}

impl Walker {
    /// Whether it is between two cells.
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.gait.elapsed < self.gait.duration
    }

    /// Whether it has done all that scripts have told it to.
    pub(crate) fn has_finished(&self) -> bool {
        self.task.as_ref().is_none_or(|task| task.progress.is_endless)
            && !(self.is_moving() && self.gait.scripted)
    }

    /// Turns it, unless its facing is fixed.
    #[inline]
    pub(crate) fn turn(&mut self, dir: Dir) {
        if !self.look.fixed {
            self.facing = dir;
        }
    }

    /// Sets out on a step that ends on the cell where it now counts as being.
    #[inline]
    pub(crate) fn set_out(&mut self, by: (i32, i32), duration: u16, jumps: bool) {
        let gait = &mut self.gait;
        (gait.by, gait.elapsed, gait.duration, gait.jumps) =
            ((by.0 as i16, by.1 as i16), 0, duration.max(1), jumps);
        (gait.other_foot, gait.scripted) = (!gait.other_foot, false);
    }

    /// Ends the step at once.
    #[inline]
    pub(crate) fn halt(&mut self) {
        let gait = &mut self.gait;
        (gait.by, gait.elapsed, gait.duration, gait.jumps) = ((0, 0), 0, 0, false);
    }

    /// Where it was `ago` ticks before now (0 or 1), in [`FINE`] parts of a cell. At the seam of a
    /// looping map this may be just off the map.
    #[inline]
    pub fn fine_position(&self, ago: u16) -> (i32, i32) {
        let Gait { by, elapsed, duration, .. } = self.gait;
        if duration == 0 {
            return (self.pos.x * FINE, self.pos.y * FINE);
        }
        let left = i64::from(duration - elapsed.saturating_sub(ago));
        let axis = |at: i32, by: i16| {
            at * FINE - (i64::from(by) * i64::from(FINE) * left / i64::from(duration)) as i32
        };
        (axis(self.pos.x, by.0), axis(self.pos.y, by.1))
    }

    /// How high a jump had taken it `ago` ticks before now, in [`FINE`] parts of a cell.
    #[inline]
    pub fn lift(&self, ago: u16) -> i32 {
        let Gait { by, elapsed, duration, jumps, .. } = self.gait;
        let peak = || FINE / 2 + i32::from(by.0).abs().max(i32::from(by.1).abs()).min(8) * FINE / 8;
        if jumps {
            motion::arc(elapsed.saturating_sub(ago).into(), duration.into(), peak())
        } else {
            0
        }
    }

    /// How far through its walk cycle it is, from 0 to 255; `None` while it stands.
    ///
    /// The cycle takes two steps, and its quarters are step, stand, other step, stand. So a faster
    /// walk plays it faster, and every step ends standing.
    #[inline]
    pub fn cycle(&self, now: u64) -> Option<u8> {
        let Gait { elapsed, duration, other_foot, jumps, .. } = self.gait;
        if self.look.marching && (duration == 0 || self.look.gliding) {
            return Some(motion::cycle(now * 4, 256, 1) as u8);
        }
        let walks = duration > 0 && !jumps && !self.look.gliding;
        walks.then(|| {
            (u32::from(elapsed.saturating_sub(1)) * 128 / u32::from(duration)) as u8
                + if other_foot { 0 } else { 128 }
        })
    }
}
