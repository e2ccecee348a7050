//! How things move in action games, and whether two of them touch at any moment of a step.

use serde::Serialize;

/// One pixel, in the measure of a [`Place`].
pub const PIXEL: i32 = yusha_data::motion::UNIT as i32;

/// A place in an action game, in parts of a [`PIXEL`].
pub type Place = (i32, i32);

/// The end of a frame, in the measure of [`Stride::meets`].
const WHOLE: i64 = 1 << 16;

/// The straight line that a thing's middle has moved along in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stride {
    pub from: Place,
    pub to: Place,
}

impl Stride {
    pub(crate) const fn at(place: Place) -> Self {
        Self { from: place, to: place }
    }

    #[inline]
    pub(crate) fn go(&mut self, to: Place) {
        *self = Self { from: self.to, to };
    }

    /// Where it was `percent` of the way through the step.
    #[inline]
    pub fn place(self, percent: i32) -> Place {
        let axis =
            |from: i32, to: i32| from + (i64::from(to - from) * i64::from(percent) / 100) as i32;
        (axis(self.from.0, self.to.0), axis(self.from.1, self.to.1))
    }

    /// How far through the step the two middles first came within `reach`, across and down.
    #[inline]
    pub(super) fn meets(self, other: Self, reach: Place) -> Option<i64> {
        let across = overlap(self.from.0 - other.from.0, self.to.0 - other.to.0, reach.0)?;
        let down = overlap(self.from.1 - other.from.1, self.to.1 - other.to.1, reach.1)?;
        let first = across.0.max(down.0);
        (first <= across.1.min(down.1)).then_some(first)
    }
}

/// The first and last moments at which a gap that goes from `from` to `to` is within `reach`.
#[inline]
fn overlap(from: i32, to: i32, reach: i32) -> Option<(i64, i64)> {
    if from.min(to) > reach || from.max(to) < -reach {
        return None;
    } else if from == to {
        return Some((0, WHOLE));
    }
    let moment = |gap: i32| i64::from(gap - from) * WHOLE / i64::from(to - from);
    let (one, other) = (moment(-reach), moment(reach));
    Some((one.min(other).max(0), one.max(other).min(WHOLE)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, Roll};

    #[test]
    fn a_sweep_agrees_with_looking_at_every_moment() {
        let (mut rng, mut hits) = (Rng::new(3, 0), 0);
        for _ in 0..2000 {
            let mut place = || [0, 1].map(|_| rng.between(Roll::Minigame, -9, 9) * 1000).into();
            let [one, other] = [0, 1].map(|_| Stride { from: place(), to: place() });
            let is_within = |reach: i32| {
                (0..=100).any(|percent| {
                    let (a, b) = (one.place(percent), other.place(percent));
                    (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= reach
                })
            };
            // Between two looks the gap changes by at most 360.
            let meets = one.meets(other, (1500, 1500)).is_some();
            assert!(if meets { is_within(1700) } else { !is_within(1500) }, "{one:?} {other:?}");
            hits += usize::from(meets);
        }
        assert!((200..1800).contains(&hits), "{hits}");
    }
}
