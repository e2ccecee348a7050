//! Bullet patterns: when a gun fires, which ways, and how its bullets fly.

use std::sync::OnceLock;

use super::path::{FAR, LONG, Path};
use super::{Named, Picture, clamp_place};
use crate::motion::{Motion, SECOND};
use crate::tiles::pair;
use crate::toml::Fields;

/// Frames after which a bullet that is still on the field fades away.
pub const BULLET_LIFE: u32 = 20 * SECOND;

/// One `[patterns]` entry. Angles are degrees clockwise from straight ahead.
#[derive(Debug)]
pub struct Pattern {
    pub picture: Picture,
    /// How far a bullet reaches from its middle, in pixels.
    pub radius: i32,
    pub damage: i32,
    /// Bullets in one volley.
    pub count: i32,
    /// The angle, and the pixels, between two neighbours.
    pub spread: f64,
    pub gap: i32,
    pub angle: f64,
    /// What is added to the angle after each volley.
    pub spin: f64,
    /// Whether an enemy's "straight ahead" is at the ship, rather than down.
    pub aim: bool,
    /// Where volleys start, from the middle of whoever fires.
    pub from: (i32, i32),
    /// Frames between volleys.
    pub every: u32,
    delay: u32,
    /// Volleys in a row, and the frames that follow them.
    burst: u32,
    rest: u32,
    speed: i32,
    path: Path,
    track: OnceLock<Vec<(i32, i32)>>,
}

impl Pattern {
    pub(super) fn read(row: &Fields, paths: &Named<Path>) -> Self {
        let degrees = |key| row.get(key).decimal(-360.0..=360.0);
        let (path, count) = (row.get("path"), row.get("count").whole(1..=360).unwrap_or(1));
        let (gap, is_ring) = (row.get("gap").whole(0..=320), row.get("ring").flag() == Some(true));
        let usual_spread = match gap {
            _ if is_ring => 360.0 / f64::from(count),
            Some(_) => 0.0,
            None => 15.0,
        };
        Self {
            picture: Picture::read(row, "orb"),
            radius: row.get("radius").whole(0..=64).unwrap_or(2),
            damage: row.get("damage").whole(1..=9999).unwrap_or(1),
            count,
            spread: degrees("spread").unwrap_or(usual_spread),
            gap: gap.unwrap_or(0),
            angle: degrees("angle").unwrap_or(0.0),
            spin: degrees("spin").unwrap_or(0.0),
            aim: row.get("aim").flag().unwrap_or(false),
            from: pair(row.get("from"), -320..=320).unwrap_or_default(),
            every: row.get("every").whole(1..=LONG).unwrap_or(90),
            delay: row.get("delay").whole(0..=LONG).unwrap_or(40),
            burst: row.get("burst").whole(1..=999).unwrap_or(1),
            rest: row.get("rest").whole(0..=LONG).unwrap_or(0),
            speed: row.get("speed").whole(0..=FAR).unwrap_or(if path.is_present() {
                0
            } else {
                80
            }),
            path: paths.find(path).map(|path| paths.rows[path].clone()).unwrap_or_default(),
            track: OnceLock::new(),
        }
    }

    /// Which volley, from 0, an enemy fires when it has been on the field for so many frames.
    pub fn volley(&self, age: u32) -> Option<u32> {
        let (since, round) = (age.checked_sub(self.delay)?, self.burst * self.every + self.rest);
        let (shot, late) = (since % round / self.every, since % round % self.every);
        (late == 0 && shot < self.burst).then_some(since / round * self.burst + shot)
    }

    /// Where a bullet that is fired downward is on each frame of its life, in
    /// [`UNIT`](crate::motion::UNIT)s. Thousands of bullets share this one working of the motions.
    pub fn track(&self) -> &[(i32, i32)] {
        self.track.get_or_init(|| {
            let ahead = Motion::Drift { velocity: (0, self.speed), acceleration: (0, 0) };
            let place = |age: u32| {
                let ((x, y), (_, flown)) = (self.path.offset(age), ahead.offset(age.into()));
                clamp_place((x, y + flown))
            };
            (0..BULLET_LIFE).map(place).collect()
        })
    }
}
