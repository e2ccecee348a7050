//! The timeline: which enemy comes on which frame, and by which path.

use super::path::{LONG, Path};
use super::{Foe, Named, clamp_place, is_on_field};
use crate::limits;
use crate::motion::{SECOND, UNIT};
use crate::tiles::pair;
use crate::toml::{Fields, Value};

/// Frames within which an enemy must come into sight.
const LATEST_ENTRY: u32 = 10 * SECOND;

/// One enemy's coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub frame: u32,
    /// Indices into [`Settings::kinds`](super::Settings) and `paths`.
    pub kind: usize,
    pub path: usize,
    /// Where its path starts, in pixels.
    at: (i32, i32),
    /// Whether its path has left and right exchanged.
    mirror: bool,
}

impl Arrival {
    /// Where it is after so many frames, in [`UNIT`]s.
    pub fn place(&self, paths: &[Path], age: u32) -> (i32, i32) {
        let (x, y) = paths[self.path].offset(age);
        let x = if self.mirror { -x } else { x };
        clamp_place((i64::from(self.at.0) * UNIT + x, i64::from(self.at.1) * UNIT + y))
    }
}

/// Every enemy of every formation, in the order of their frames and then as written.
pub(super) fn read(timeline: Value, kinds: &Named<Foe>, paths: &Named<Path>) -> Vec<Arrival> {
    let mut arrivals = Vec::new();
    if timeline.list().len() == 0 {
        let help = "add an entry such as { frame = 60, kind = \"drone\", path = \"fall\" }";
        timeline.reject::<()>("the timeline has no enemy", help);
    }
    for entry in timeline.list() {
        let formation = read_formation(&entry.fields(), kinds, paths).unwrap_or_default();
        let is_seen = |one: &Arrival| {
            (0..LATEST_ENTRY).any(|age| is_on_field(one.place(&paths.rows, age), 0))
        };
        if arrivals.len() + formation.len() > limits::SHOOTER_ENEMIES {
            let message = format!("the limit is {} enemies in all", limits::SHOOTER_ENEMIES);
            entry.reject::<()>(message, "split the timeline among several mini-games");
            break;
        } else if let Some(Arrival { at: (x, y), .. }) = formation.iter().find(|one| !is_seen(one))
        {
            entry.reject::<()>(
                format!("the enemy that starts at {x},{y} is not on the field within 10 seconds"),
                "the field runs from 0,0 to 320,240; change `at`, `step`, `mirror` or the path",
            );
        }
        arrivals.extend(formation);
    }
    arrivals.sort_by_key(|arrival| arrival.frame);
    arrivals
}

fn read_formation(entry: &Fields, kinds: &Named<Foe>, paths: &Named<Path>) -> Option<Vec<Arrival>> {
    let frame = entry.need("frame").whole(0..=LONG);
    let (kind, path) = (kinds.find(entry.need("kind")), paths.find(entry.need("path")));
    let at = pair(entry.get("at"), -1000..=1000).unwrap_or((160, -16));
    let step = pair(entry.get("step"), -320..=320).unwrap_or_default();
    let count = entry.get("count").whole(1..=200).unwrap_or(1);
    let usual_wait = if step == (0, 0) { 15 } else { 0 };
    let every = entry.get("every").whole(0..=LONG).unwrap_or(usual_wait);
    let mirror = entry.get("mirror").flag().unwrap_or(false);
    let (frame, kind, path) = (frame?, kind?, path?);
    let member = |nth: i32| {
        let at = (at.0 + nth * step.0, at.1 + nth * step.1);
        Arrival { frame: frame + nth as u32 * every, kind, path, at, mirror }
    };
    Some((0..count).map(member).collect())
}
