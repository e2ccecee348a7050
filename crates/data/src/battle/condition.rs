//! When an enemy may make a move.

use crate::formula::{Formula, Vocabulary};
use crate::party::{Gauge, Percent, State};
use crate::toml::{Fields, Value};
use crate::{Flag, Id, limits};

/// Tests that must all pass. With none, it always holds.
#[derive(Clone, Debug, Default)]
pub struct Condition(pub Vec<Test>);

/// One test of the battle, or of the enemy.
#[derive(Clone, Debug)]
pub enum Test {
    /// In round `first`, and then, unless `every` is 0, at that interval.
    Round {
        first: u16,
        every: u16,
    },
    /// The gauge is at or below this share of its maximum.
    AtMost(Gauge, Percent),
    /// The gauge is at or above this share of its maximum.
    AtLeast(Gauge, Percent),
    State(Id<State>, bool),
    Flag(Id<Flag>, bool),
    /// The result is not 0.
    Formula(Formula),
}

impl Condition {
    pub(super) fn read(row: &Fields) -> Self {
        let every = row.get("every").whole(1..=limits::ROUNDS);
        let first = row.get("round").whole(1..=limits::ROUNDS).or(every);
        let share = |key| Percent::read_chance(row.get(key));
        let tests = [
            first.map(|first| Test::Round { first, every: every.unwrap_or(0) }),
            share("hp_below").map(|share| Test::AtMost(Gauge::Hp, share)),
            share("hp_above").map(|share| Test::AtLeast(Gauge::Hp, share)),
            share("mp_below").map(|share| Test::AtMost(Gauge::Mp, share)),
            share("mp_above").map(|share| Test::AtLeast(Gauge::Mp, share)),
            row.get("state").id().map(|state| Test::State(state, true)),
            row.get("no_state").id().map(|state| Test::State(state, false)),
            read_flag(row.get("flag")).map(|flag| Test::Flag(flag, true)),
            read_flag(row.get("no_flag")).map(|flag| Test::Flag(flag, false)),
            Formula::read(row.get("when"), Vocabulary::ONE).map(Test::Formula),
        ];
        Self(tests.into_iter().flatten().collect())
    }
}

/// The name of a story flag.
pub(crate) fn read_flag(value: Value) -> Option<Id<Flag>> {
    value.loader.flag(&crate::plain_id(value.text()?), value.spot())
}
