//! Those who take part in a battle, and sets of them.

use serde::{Deserialize, Serialize};
use yusha_data::battle::Enemy;
use yusha_data::party::Skill;
use yusha_data::{Id, limits};

use crate::party::{Body, MemberId, Who};

/// The most fighters in one battle.
pub const FIGHTERS: usize = limits::HEROES_IN_BATTLE + limits::ENEMIES_IN_BATTLE;

/// A place in a battle. One who is called in may take over the place of one who has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FighterId(pub u8);

impl FighterId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a fighter came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Origin {
    Party(MemberId),
    /// This member of the troop, counted from 0.
    Troop(u8),
    Called,
}

/// One hero or enemy in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fighter {
    pub(super) body: Body,
    pub(super) origin: Origin,
    pub(super) letter: Option<u8>,
    /// The skills of moves that are made only once, and have been.
    pub(super) spent: Vec<Id<Skill>>,
}

impl Fighter {
    /// Its gauges, stats, states and buffs in this battle.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// What tells it from others of its kind: 0 for A, up to 25.
    pub fn letter(&self) -> Option<u8> {
        self.letter
    }

    #[inline]
    pub fn member(&self) -> Option<MemberId> {
        match self.origin {
            Origin::Party(member) => Some(member),
            _ => None,
        }
    }

    #[inline]
    pub fn enemy(&self) -> Option<Id<Enemy>> {
        match self.body.who {
            Who::Enemy(enemy) => Some(enemy),
            Who::Hero(_) => None,
        }
    }
}

/// A set of fighters, which iterates in the order of their ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Fighters(u32);

impl Fighters {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn contains(self, fighter: FighterId) -> bool {
        self.0.checked_shr(fighter.0.into()).is_some_and(|bits| bits & 1 == 1)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn first(mut self) -> Option<FighterId> {
        self.next()
    }

    #[inline]
    pub(super) fn set(&mut self, fighter: FighterId, present: bool) {
        self.0 = self.0 & !(1 << fighter.0) | u32::from(present) << fighter.0;
    }

    /// Those in this set and not in `other`.
    #[inline]
    pub fn without(self, other: impl Into<Self>) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl From<FighterId> for Fighters {
    #[inline]
    fn from(fighter: FighterId) -> Self {
        Self(1 << fighter.0)
    }
}

impl FromIterator<FighterId> for Fighters {
    #[inline]
    fn from_iter<I: IntoIterator<Item = FighterId>>(fighters: I) -> Self {
        fighters.into_iter().fold(Self::NONE, |set, fighter| set | fighter.into())
    }
}

impl std::ops::BitAnd for Fighters {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::BitOr for Fighters {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Iterator for Fighters {
    type Item = FighterId;

    #[inline]
    fn next(&mut self) -> Option<FighterId> {
        let first = (self.0 != 0).then(|| FighterId(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Fighters {}

/// Fighters in the order that they will act, each once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TurnOrder {
    length: u8,
    fighters: [FighterId; FIGHTERS],
}

impl FromIterator<FighterId> for TurnOrder {
    #[inline]
    fn from_iter<I: IntoIterator<Item = FighterId>>(fighters: I) -> Self {
        let (mut order, mut seen) = (Self::default(), Fighters::NONE);
        for fighter in fighters {
            if !seen.contains(fighter) {
                seen.set(fighter, true);
                order.fighters[usize::from(order.length)] = fighter;
                order.length += 1;
            }
        }
        order
    }
}

impl std::ops::Deref for TurnOrder {
    type Target = [FighterId];

    fn deref(&self) -> &[FighterId] {
        &self.fighters[..usize::from(self.length)]
    }
}
