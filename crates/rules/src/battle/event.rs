//! What a battle reports. The events alone are enough to play it back.

use serde::{Deserialize, Serialize};
use yusha_data::Id;
use yusha_data::battle::Enemy;
use yusha_data::party::{Item, State};

use super::{Act, FighterId, Fighters, Origin, TurnOrder};
use crate::party::{Change, PartyEvent, Reason, Vitals, Who};

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    /// Every hero fell, even if the last enemy fell with them.
    Lost,
    Fled,
    /// A script ended it.
    Stopped,
    /// It reached the round limit.
    Undecided,
}

/// Who, if anyone, has the first round to themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opening {
    Even,
    FirstStrike,
    Ambush,
}

/// One thing that happened in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BattleEvent {
    /// A fighter is there from the start, or has just come. Its states follow as changes.
    Entered {
        fighter: FighterId,
        who: Who,
        origin: Origin,
        letter: Option<u8>,
        vitals: Vitals,
    },
    /// Everyone who is there from the start has entered.
    Opened(Opening),
    /// An enemy that was alone of its kind no longer is.
    Lettered {
        fighter: FighterId,
        letter: u8,
    },
    /// The orders are given and the round's actions begin.
    RoundBegan(u16),
    /// Who is still to act: after the round begins, and again whenever speeds change it.
    Order(TurnOrder),
    /// An action begins. What it does follows, up to the next `Done`.
    Acted {
        user: FighterId,
        act: Act,
        targets: Fighters,
    },
    /// An action could not be made when its time came, and cost nothing.
    Failed {
        user: FighterId,
        act: Act,
        reason: Reason,
    },
    /// A fighter does nothing with its turn, because of a state or for want of a move.
    Idled {
        fighter: FighterId,
        state: Option<Id<State>>,
    },
    /// A fighter is about to attack at random, because of a state.
    Confused {
        fighter: FighterId,
        state: Id<State>,
    },
    Changed {
        fighter: FighterId,
        change: Change,
    },
    Covered {
        by: FighterId,
        target: FighterId,
    },
    /// A spell turns back. If it was cast on several, it lands on the whole side of `onto`.
    Reflected {
        by: FighterId,
        onto: FighterId,
    },
    /// An attack is stopped and answered.
    Countered {
        by: FighterId,
        onto: FighterId,
    },
    /// A fighter runs away, or a hero is taken out of the party.
    Left(FighterId),
    Transformed {
        fighter: FighterId,
        into: Id<Enemy>,
        letter: Option<u8>,
        vitals: Vitals,
    },
    /// A call for help went unanswered.
    NobodyCame,
    /// The action that began with `Acted` is over.
    Done(FighterId),
    /// Poison and regeneration follow.
    RoundEnded,
    FleeFailed,
    Ended(Outcome),
    /// The experience of the defeated, before each hero's own rate.
    Experience(i32),
    Gold(i32),
    /// An enemy left an item, which is `kept` unless the bag had no room.
    Loot {
        item: Id<Item>,
        kept: bool,
    },
    /// What came of the experience: levels, stats and skills.
    Party(PartyEvent),
}
