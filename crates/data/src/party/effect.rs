//! The small steps that a skill or an item takes after its damage.

use super::{Percent, Skill, Stat, State};
use crate::battle::Enemy;
use crate::diagnostic::nearest;
use crate::script::Script;
use crate::toml::{Fields, Value};
use crate::{Id, limits};

/// One of the three gauges of a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Gauge {
    Hp,
    Mp,
    Tp,
}

/// One step of a skill or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub deed: Deed,
    pub chance: Percent,
    /// It falls on the user, once, whoever the targets are.
    pub on_user: bool,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Gives a fixed amount plus a share of the maximum. Either may be negative.
    Restore {
        gauge: Gauge,
        amount: i32,
        share: Percent,
    },
    /// Raises the fallen with a share of their HP, and at least 1.
    Revive(Percent),
    Inflict(Id<State>),
    /// Inflicts the states that the user's traits add to an attack.
    AttackStates,
    Cure(Id<State>),
    Buff {
        stat: Id<Stat>,
        rounds: u16,
    },
    Debuff {
        stat: Id<Stat>,
        rounds: u16,
    },
    RemoveBuff(Id<Stat>),
    RemoveDebuff(Id<Stat>),
    Grow {
        stat: Id<Stat>,
        amount: i32,
    },
    Learn(Id<Skill>),
    /// The target leaves the battle.
    Flee,
    /// The target, an enemy, becomes another.
    Transform(Id<Enemy>),
    /// Another enemy joins the troop.
    Call(Id<Enemy>),
    /// The user falls.
    Sacrifice,
    Run(Id<Script>),
    /// The party flies back to the last town.
    Return,
    /// The party leaves the dungeon.
    Leave,
    /// No random battles for this many steps.
    Repel(u16),
}

impl Deed {
    /// Whether it happens once for the whole action, and not to each target.
    pub const fn is_once(self) -> bool {
        matches!(
            self,
            Self::Call(_)
                | Self::Sacrifice
                | Self::Run(_)
                | Self::Return
                | Self::Leave
                | Self::Repel(_)
        )
    }
}

type Reader = for<'a> fn(Value<'a>, &Fields<'a>) -> Option<Deed>;

const READERS: &[(&str, Reader)] = &[
    ("hp", |value, _| restore(Gauge::Hp, value, false)),
    ("mp", |value, _| restore(Gauge::Mp, value, false)),
    ("tp", |value, _| restore(Gauge::Tp, value, false)),
    ("hp_percent", |value, _| restore(Gauge::Hp, value, true)),
    ("mp_percent", |value, _| restore(Gauge::Mp, value, true)),
    ("revive", |value, _| Percent::read_chance(value).map(Deed::Revive)),
    ("inflict", |value, _| value.id().map(Deed::Inflict)),
    ("attack_states", |value, _| on(value, Deed::AttackStates)),
    ("cure", |value, _| match value.id()? {
        state if state == State::FALLEN => Some(Deed::Revive(Percent::NONE)),
        state => Some(Deed::Cure(state)),
    }),
    ("buff", |value, row| {
        let rounds = rounds(row);
        Some(Deed::Buff { stat: value.id()?, rounds })
    }),
    ("debuff", |value, row| {
        let rounds = rounds(row);
        Some(Deed::Debuff { stat: value.id()?, rounds })
    }),
    ("remove_buff", |value, _| value.id().map(Deed::RemoveBuff)),
    ("remove_debuff", |value, _| value.id().map(Deed::RemoveDebuff)),
    ("grow", |value, row| {
        let amount = row.get("by").whole(-limits::AMOUNT..=limits::AMOUNT).unwrap_or(1);
        Some(Deed::Grow { stat: value.id()?, amount })
    }),
    ("learn", |value, _| value.id().map(Deed::Learn)),
    ("flee", |value, _| on(value, Deed::Flee)),
    ("transform", |value, _| value.id().map(Deed::Transform)),
    ("call", |value, _| value.id().map(Deed::Call)),
    ("sacrifice", |value, _| on(value, Deed::Sacrifice)),
    ("run", |value, _| value.id().map(Deed::Run)),
    ("return", |value, _| on(value, Deed::Return)),
    ("leave", |value, _| on(value, Deed::Leave)),
    ("repel", |value, _| value.whole(1..=u16::MAX).map(Deed::Repel)),
];

impl Effect {
    /// Reads one entry of `effects`, such as `{ inflict = "poison", chance = 60 }`.
    pub(super) fn read(value: Value) -> Option<Self> {
        let help = "for example: effects = [{ inflict = \"poison\", chance = 60 }]";
        if !value.is_table() {
            return value.reject("an effect must be a table", help);
        }
        let row = value.fields();
        let chance = Percent::read(row.get("chance")).unwrap_or(Percent::ALL);
        let on_user = row.get("on").word(&[("target", false), ("self", true)]).unwrap_or(false);
        let given = READERS.iter().filter(|(key, _)| row.get(key).is_present());
        let deeds: Vec<_> = given.map(|(key, read)| read(row.get(key), &row)).collect();
        let misspelt = || {
            let known = || READERS.iter().map(|(key, _)| *key);
            value.entries().any(|entry| nearest(entry.key(), known()).is_some())
        };
        match deeds[..] {
            [deed] => Some(Self { deed: deed?, chance, on_user }),
            [] if misspelt() => None,
            [] => value.reject("this effect does nothing", help),
            _ => value.reject("an effect does one thing", "give each its own { ... } in the list"),
        }
    }
}

fn restore(gauge: Gauge, value: Value, in_percent: bool) -> Option<Deed> {
    let (amount, share) = match in_percent {
        true => (0, Percent::read(value)?),
        false => (value.whole(-limits::AMOUNT..=limits::AMOUNT)?, Percent::NONE),
    };
    Some(Deed::Restore { gauge, amount, share })
}

fn rounds(row: &Fields) -> u16 {
    row.get("rounds").whole(1..=limits::ROUNDS).unwrap_or(5)
}

fn on(value: Value, deed: Deed) -> Option<Deed> {
    value.flag()?.then_some(deed)
}
