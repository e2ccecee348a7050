//! Motion as a function of the tick count, in integers, so that it is the same everywhere.
//!
//! Nothing here keeps state: any moment can be asked for, in any order. Speeds are in pixels a
//! second, and results in [`UNIT`]s of a pixel.

use serde::{Deserialize, Serialize};

/// Ticks in one second.
pub const SECOND: u32 = 60;
/// The parts that a pixel is cut into.
pub const UNIT: i64 = 256;

/// The frame that a looping animation shows.
pub fn cycle(tick: u64, frames: u32, ticks_per_frame: u32) -> u32 {
    (tick / u64::from(ticks_per_frame.max(1)) % u64::from(frames.max(1))) as u32
}

/// The height of a hop that peaks at `peak` and lands after `duration`.
pub fn arc(elapsed: u32, duration: u32, peak: i32) -> i32 {
    let (t, d) = (i128::from(elapsed.min(duration)), i128::from(duration.max(1)));
    (4 * i128::from(peak) * t * (d - t) / (d * d)) as i32
}

/// How a change is spread over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ease {
    #[default]
    Steady,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    Smooth,
}

impl Ease {
    /// The value `elapsed` ticks into a change that takes `duration`.
    pub fn between(self, from: i32, to: i32, elapsed: u64, duration: u32) -> i32 {
        const ONE: i64 = 1 << 16;
        if elapsed >= u64::from(duration) {
            return to;
        }
        let t = elapsed as i64 * ONE / i64::from(duration);
        let part = match self {
            Self::Steady => t,
            Self::In => t * t / ONE,
            Self::Out => t * (2 * ONE - t) / ONE,
            Self::Smooth => t * t * (3 * ONE - 2 * t) / (ONE * ONE),
        };
        (i64::from(from) + (((i64::from(to) - i64::from(from)) * part + ONE / 2) >> 16)) as i32
    }
}

/// `N` numbers on their way from one value to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound(serialize = "[i32; N]: Serialize", deserialize = "[i32; N]: Deserialize<'de>"))]
pub struct Tween<const N: usize> {
    from: [i32; N],
    to: [i32; N],
    start: u64,
    duration: u32,
    ease: Ease,
}

impl<const N: usize> Default for Tween<N> {
    fn default() -> Self {
        Self::still([0; N])
    }
}

impl<const N: usize> Tween<N> {
    pub const fn still(value: [i32; N]) -> Self {
        Self { from: value, to: value, start: 0, duration: 0, ease: Ease::Steady }
    }

    pub fn at(&self, now: u64) -> [i32; N] {
        let elapsed = now.saturating_sub(self.start);
        std::array::from_fn(|i| self.ease.between(self.from[i], self.to[i], elapsed, self.duration))
    }

    /// Where it will end.
    pub fn goal(&self) -> [i32; N] {
        self.to
    }

    /// Heads for a new value from wherever it is now.
    pub fn head_for(&mut self, to: [i32; N], now: u64, duration: u32, ease: Ease) {
        *self = Self { from: self.at(now), to, start: now, duration, ease };
    }
}

/// A way of moving that goes on until it is stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    /// A straight line or, with `acceleration` (pixels a second, each second), a thrown curve.
    Drift { velocity: (i32, i32), acceleration: (i32, i32) },
    /// Back and forth inside a box that reaches right and down from the start.
    Bounce { velocity: (i32, i32), size: (i32, i32) },
    /// Hops on the spot under gravity.
    Hop { height: i32, period: u32 },
    /// Clockwise round the start, from the top. Unequal radii give an ellipse, or a sway.
    Circle { radius: (i32, i32), period: u32 },
    /// From the start through each point in turn, then back to the start and round again.
    Path { points: Vec<(i32, i32)>, ticks_per_leg: u32 },
}

impl Motion {
    /// How far from its start the thing is after `tick` ticks, in [`UNIT`]s.
    pub fn offset(&self, tick: u64) -> (i64, i64) {
        let (t, second, unit) =
            (i128::from(tick.min(1 << 40)), i128::from(SECOND), i128::from(UNIT));
        let travelled = |speed: i32| i128::from(speed) * unit * t / second;
        match *self {
            Self::Drift { velocity, acceleration } => {
                let axis = |speed, gain: i32| {
                    let gained = i128::from(gain) * unit * t * t / (2 * second * second);
                    (travelled(speed) + gained).clamp(-(1 << 38), 1 << 38) as i64
                };
                (axis(velocity.0, acceleration.0), axis(velocity.1, acceleration.1))
            }
            Self::Bounce { velocity, size } => {
                let axis = |speed, size: i32| {
                    let size = i128::from(size.max(0)) * unit;
                    (size - (travelled(speed).rem_euclid((2 * size).max(1)) - size).abs()) as i64
                };
                (axis(velocity.0, size.0), axis(velocity.1, size.1))
            }
            Self::Hop { height, period } => (
                0,
                -i64::from(arc(cycle(tick, period, 1), period, height.saturating_mul(UNIT as i32))),
            ),
            Self::Circle { radius, period } => {
                let turn = f64::from(cycle(tick, period, 1)) / f64::from(period.max(1));
                let (sin, cos) = libm::sincos(turn * std::f64::consts::TAU);
                let axis = |radius: i32, part: f64| {
                    libm::round(f64::from(radius) * part * UNIT as f64) as i64
                };
                (axis(radius.0, sin), axis(radius.1, -cos))
            }
            Self::Path { ref points, ticks_per_leg } => {
                let leg = cycle(tick, points.len() as u32 + 1, ticks_per_leg) as usize;
                let point = |i: usize| points.get(i.wrapping_sub(1)).copied().unwrap_or((0, 0));
                let (along, length) =
                    (i128::from(cycle(tick, ticks_per_leg, 1)), i128::from(ticks_per_leg.max(1)));
                let axis = |from: i32, to: i32| {
                    let (from, to) = (i128::from(from) * unit, i128::from(to) * unit);
                    (from + (to - from) * along / length) as i64
                };
                (axis(point(leg).0, point(leg + 1).0), axis(point(leg).1, point(leg + 1).1))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pixels(motion: &Motion, ticks: &[u64]) -> Vec<(i64, i64)> {
        ticks.iter().map(|&tick| motion.offset(tick)).map(|(x, y)| (x / UNIT, y / UNIT)).collect()
    }

    #[test]
    fn frames_cycle() {
        assert_eq!([0, 3, 4, 11, 12].map(|tick| cycle(tick, 3, 4)), [0, 0, 1, 2, 0]);
    }

    #[test]
    fn a_throw_rises_and_falls() {
        let throw = Motion::Drift { velocity: (30, -100), acceleration: (0, 100) };
        assert_eq!(pixels(&throw, &[0, 60, 120, 180]), [(0, 0), (30, -50), (60, 0), (90, 150)]);
    }

    #[test]
    fn a_bounce_turns_at_the_walls() {
        let bounce = Motion::Bounce { velocity: (60, -60), size: (10, 4) };
        assert_eq!(pixels(&bounce, &[0, 3, 10, 13, 20]), [(0, 0), (3, 3), (10, 2), (7, 3), (0, 4)]);
    }

    #[test]
    fn hops_circles_and_paths_come_round() {
        let hop = Motion::Hop { height: 8, period: 20 };
        assert_eq!(pixels(&hop, &[0, 5, 10, 20]), [(0, 0), (0, -6), (0, -8), (0, 0)]);
        let circle = Motion::Circle { radius: (10, 5), period: 40 };
        assert_eq!(
            pixels(&circle, &[0, 10, 20, 30, 40]),
            [(0, -5), (10, 0), (0, 5), (-10, 0), (0, -5)]
        );
        let path = Motion::Path { points: vec![(10, 0), (10, 20)], ticks_per_leg: 10 };
        assert_eq!(
            pixels(&path, &[5, 10, 15, 25, 30]),
            [(5, 0), (10, 0), (10, 10), (5, 10), (0, 0)]
        );
    }

    #[test]
    fn eases_share_their_ends() {
        let quarters = |ease: Ease| [0, 1, 2, 3, 4].map(|t| ease.between(0, 64, t, 4));
        assert_eq!(quarters(Ease::Steady), [0, 16, 32, 48, 64]);
        assert_eq!(quarters(Ease::In), [0, 4, 16, 36, 64]);
        assert_eq!(quarters(Ease::Out), [0, 28, 48, 60, 64]);
        assert_eq!(quarters(Ease::Smooth), [0, 10, 32, 54, 64]);
    }

    #[test]
    fn a_tween_turns_from_where_it_is() {
        let mut tween = Tween::still([0]);
        tween.head_for([100], 10, 10, Ease::Steady);
        tween.head_for([0], 15, 5, Ease::Steady);
        assert_eq!([15, 16, 20, 99].map(|now| tween.at(now)[0]), [50, 40, 0, 0]);
    }

    #[test]
    fn extremes_do_not_overflow() {
        let far = (i32::MAX, i32::MIN);
        assert_eq!(
            Motion::Drift { velocity: far, acceleration: far }.offset(u64::MAX),
            (1 << 38, -(1 << 38))
        );
        assert_eq!(Ease::Smooth.between(i32::MIN, i32::MAX, 1, 2), 0);
    }
}
