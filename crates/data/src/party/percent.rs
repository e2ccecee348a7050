//! Chances and rates, which files write in percent.

use crate::formula::round;
use crate::toml::Value;

/// A percentage, kept as a whole number of hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(pub i32);

impl Percent {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::whole(100);

    pub const fn whole(percent: i32) -> Self {
        Self(percent * 100)
    }

    /// The number as files write it: 50 for a half.
    #[inline]
    pub fn points(self) -> f64 {
        f64::from(self.0) * 0.01
    }

    /// This share of `amount`.
    #[inline]
    pub fn of(self, amount: f64) -> f64 {
        // Most rates are untouched, and dividing is slow.
        if self == Self::ALL { amount } else { amount * f64::from(self.0) / 10_000.0 }
    }

    pub fn times(self, other: Self) -> Self {
        Self(round(other.of(f64::from(self.0))))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// Reads a chance or a share, from 0 to 100.
    pub(crate) fn read_chance(value: Value) -> Option<Self> {
        value.decimal(0.0..=100.0).map(Self::from_points)
    }

    /// Reads a rate, which may be negative or pass 100.
    pub(crate) fn read(value: Value) -> Option<Self> {
        value.decimal(-100_000.0..=100_000.0).map(Self::from_points)
    }

    fn from_points(points: f64) -> Self {
        Self(round(points * 100.0))
    }
}
