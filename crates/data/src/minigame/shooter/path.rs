//! The ways that enemies and bullets move: legs, each the sum of some motions.

use crate::limits;
use crate::motion::{Ease, Motion, UNIT};
use crate::tiles::pair;
use crate::toml::Value;

/// Pixels, or pixels a second: enough to cross the field three times in one frame.
pub(super) const FAR: i32 = 60_000;
/// Frames in an hour.
pub(super) const LONG: u32 = 216_000;

const EASES: [(&str, Ease); 4] =
    [("steady", Ease::Steady), ("in", Ease::In), ("out", Ease::Out), ("smooth", Ease::Smooth)];

/// One `[paths]` entry. Each leg starts where the last ended, and the last goes on for ever.
#[derive(Clone, Debug, Default)]
pub struct Path(Vec<Leg>);

#[derive(Clone, Debug)]
struct Leg {
    motions: Vec<Motion>,
    /// How far it glides over its frames.
    shift: (i32, i32),
    ease: Ease,
    frames: u32,
    /// The frame on which it starts, and what must be added to its own offsets.
    start: u32,
    base: (i64, i64),
}

impl Leg {
    fn read(value: Value, is_last: bool) -> Self {
        let leg = value.fields();
        let far = |key| pair(leg.get(key), -FAR..=FAR);
        let (velocity, acceleration, shift) = (far("drift"), far("gravity"), far("move"));
        let (circle, hop) = (far("circle"), leg.get("hop").whole(-FAR..=FAR));
        let (bounce, through) = (far("bounce"), leg.get("through"));
        // Asking for a key only where it has a use makes it an error anywhere else.
        let is_periodic = circle.is_some() || hop.is_some() || through.is_present();
        let period = is_periodic.then(|| leg.need("every").whole(1..=LONG)).flatten().unwrap_or(1);
        let size = bounce.and_then(|_| pair(leg.need("within"), 0..=FAR)).unwrap_or_default();
        let ease = shift.and_then(|_| leg.get("ease").word(&EASES)).unwrap_or_default();
        let frames = (!is_last || shift.is_some()).then(|| leg.need("frames").whole(1..=LONG));
        let points = through.list().filter_map(|point| pair(point, -FAR..=FAR)).collect();
        let motions = [
            velocity.or(acceleration).map(|_| Motion::Drift {
                velocity: velocity.unwrap_or_default(),
                acceleration: acceleration.unwrap_or_default(),
            }),
            circle.map(|radius| Motion::Circle { radius, period }),
            hop.map(|height| Motion::Hop { height, period }),
            bounce.map(|velocity| Motion::Bounce { velocity, size }),
            through.is_present().then_some(Motion::Path { points, ticks_per_leg: period }),
        ];
        Self {
            motions: motions.into_iter().flatten().collect(),
            shift: shift.unwrap_or_default(),
            ease,
            frames: frames.flatten().unwrap_or(1),
            start: 0,
            base: (0, 0),
        }
    }

    fn offset(&self, age: u32) -> (i64, i64) {
        let glide = |far: i32| self.ease.between(0, far * UNIT as i32, age.into(), self.frames);
        let glided = (i64::from(glide(self.shift.0)), i64::from(glide(self.shift.1)));
        let parts = self.motions.iter().map(|motion| motion.offset(age.into()));
        parts.chain([glided]).fold(self.base, |sum, part| (sum.0 + part.0, sum.1 + part.1))
    }
}

impl Path {
    pub(super) fn read(value: Value) -> Self {
        let count = value.list().len().min(limits::SHOOTER_LEGS);
        if value.list().len() > count {
            let message = format!("the limit is {count} legs to a path");
            value.reject::<()>(message, "pass many points in one leg, with `through`");
        }
        let (mut legs, mut start, mut end) = (Vec::new(), 0, (0, 0));
        for (index, leg) in value.list().take(count).enumerate() {
            let leg = Leg::read(leg, index + 1 == count);
            // A circle begins at its top, away from its own origin.
            let first = leg.offset(0);
            let leg = Leg { start, base: (end.0 - first.0, end.1 - first.1), ..leg };
            (start, end) = (start + leg.frames, leg.offset(leg.frames));
            legs.push(leg);
        }
        Self(legs)
    }

    /// How far from its start a thing is after so many frames, in [`UNIT`]s.
    pub fn offset(&self, age: u32) -> (i64, i64) {
        let leg = self.0.iter().rev().find(|leg| leg.start <= age);
        leg.map_or((0, 0), |leg| leg.offset(age - leg.start))
    }

    /// Whether there are no more legs to come, which might bring a thing back to the field.
    pub fn is_on_last_leg(&self, age: u32) -> bool {
        self.0.last().is_none_or(|leg| leg.start <= age)
    }
}
