//! What can happen to one hero or enemy, told without words.

use serde::Serialize;
use yusha_data::Id;
use yusha_data::party::{Gauge, Skill, Stat, State};

use super::MemberId;

/// One thing that happened to a hero or an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Change {
    /// `by` is all the damage dealt, even past 0, but only as much healing as was needed.
    Gauge {
        gauge: Gauge,
        by: i32,
        now: i32,
        cause: Cause,
    },
    /// The maximums moved, and HP and MP may have been cut to fit.
    Maximums(Vitals),
    /// Its states and buffs go with it, and are not reported one by one.
    Fell,
    Revived {
        hp: i32,
    },
    StateAdded(Id<State>),
    StateRemoved(Id<State>),
    /// A stat's buff moved `by` levels, to `level`; 0 is none.
    Buff {
        stat: Id<Stat>,
        by: i8,
        level: i8,
    },
    BuffEnded(Id<Stat>),
    Grew {
        stat: Id<Stat>,
        by: i32,
    },
    Learned(Id<Skill>),
    /// An action aimed at it went wide.
    Missed,
    Evaded,
    /// An action reached it and did nothing.
    Unaffected,
}

/// Whoever is told of a body's changes. Any function will do, and `drop` is nobody.
pub(crate) trait Witness {
    fn note(&mut self, change: Change);
}

impl<F: FnMut(Change)> Witness for F {
    fn note(&mut self, change: Change) {
        self(change);
    }
}

/// Why a gauge moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Cause {
    /// The formula or an effect of an action.
    Hit,
    Critical,
    /// A hit with an element that the target fears.
    Weakness,
    /// A hit with an element that the target resists.
    Resisted,
    /// It is what the user drained from a target.
    Drain,
    /// A skill was paid for, or TP was charged. Screens say nothing.
    Upkeep,
    /// Poison or regeneration.
    Regeneration,
    Floor,
    Script,
}

/// A fighter's gauges at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Vitals {
    pub hp: i32,
    pub max_hp: i32,
    pub mp: i32,
    pub max_mp: i32,
    pub tp: i32,
}

impl Vitals {
    /// The share of HP that is left. It is rounded up, so that 0 means nothing at all.
    pub fn hp_percent(self) -> i32 {
        percent(self.hp, self.max_hp)
    }

    /// Whether no more than a quarter of the HP is left.
    pub fn is_weak(self) -> bool {
        self.hp <= self.max_hp / 4
    }
}

/// One amount as a percentage of another, rounded up.
pub(crate) fn percent(part: i32, whole: i32) -> i32 {
    (part.max(0) as u64 * 100).div_ceil(whole.max(1) as u64) as i32
}

/// One thing that happened to a member of the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PartyEvent {
    Changed {
        member: MemberId,
        change: Change,
    },
    /// It is followed by what the hero gained and learned.
    LevelUp {
        member: MemberId,
        level: i32,
    },
    /// A stat rose with a level.
    Gained {
        member: MemberId,
        stat: Id<Stat>,
        by: i32,
        now: i32,
    },
}
