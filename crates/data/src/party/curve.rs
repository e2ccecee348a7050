//! Numbers that grow with a hero's level.

use crate::formula::{Formula, Input, Scope, Vocabulary, round};
use crate::toml::Value;
use crate::{limits, plain_id};

/// A whole number for each level.
#[derive(Clone, Debug)]
pub enum Curve {
    Formula(Formula),
    /// Levels and their values, in order. Straight lines join them, and the ends are flat.
    Points(Vec<(i32, i32)>),
}

struct Level(i32);

impl Scope for Level {
    fn input(&self, _: Input) -> f64 {
        f64::from(self.0)
    }
}

impl Curve {
    pub fn at(&self, level: i32) -> i32 {
        match self {
            Self::Formula(formula) => round(formula.evaluate(&mut Level(level))),
            Self::Points(points) => {
                let next = points.partition_point(|&(at, _)| at <= level);
                match (points[..next].last(), points.get(next)) {
                    (Some(&(from, low)), Some(&(to, high))) => {
                        let along = f64::from(level - from) / f64::from(to - from);
                        round(f64::from(low) + (f64::from(high) - f64::from(low)) * along)
                    }
                    (Some(&(_, value)), None) | (None, Some(&(_, value))) => value,
                    (None, None) => 0,
                }
            }
        }
    }

    /// Reads a number, a formula of `level`, a list from level 1, or `{ level = value }`.
    pub(super) fn read(value: Value) -> Option<Self> {
        let amount = |value: Value| value.whole(-limits::AMOUNT..=limits::AMOUNT);
        if value.is_list() {
            let levels = (1..=limits::LEVEL).zip(value.list());
            let points = levels.filter_map(|(level, value)| Some((level, amount(value)?)));
            Some(Self::Points(points.collect()))
        } else if value.is_table() {
            let point = |entry| Some((level_of_key(entry)?, amount(entry)?));
            let mut points: Vec<_> = value.entries().filter_map(point).collect();
            points.sort_unstable();
            Some(Self::Points(points))
        } else {
            Formula::read(value, Vocabulary::CURVE).map(Self::Formula)
        }
    }
}

fn level_of_key(entry: Value) -> Option<i32> {
    let level = plain_id(entry.key()).parse().ok();
    level.filter(|level| (1..=limits::LEVEL).contains(level)).or_else(|| {
        entry.reject(
            format!("`{}` is not a level from 1 to {}", entry.key(), limits::LEVEL),
            "write the value at some levels, for example: { 1 = 20, 50 = 400 }",
        )
    })
}
