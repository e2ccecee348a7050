//! What an item or a skill did to the party, in words.

use std::fmt::Display;

use yusha_rules::party::{Cause, Change, PartyEvent};

use super::gauge_name;
use crate::Context;

/// A sentence for an event, if it is one that the player is told of.
pub fn line(event: &PartyEvent, cx: &Context) -> Option<String> {
    let (look, game) = (&cx.look, cx.game());
    let &PartyEvent::Changed { member, change } = event else { return None };
    let hero = cx.world().party().member(member).name(game);
    let say = |key, name: &dyn Display, count: i32| {
        look.phrase(key, &[("hero", &hero), ("name", name), ("count", &count.unsigned_abs())])
    };
    let own_words = |words: &Option<String>| Some(words.as_ref()?.replace("{target}", hero));
    Some(match change {
        Change::Gauge { cause: Cause::Upkeep, .. } | Change::Gauge { by: 0, .. } => return None,
        Change::Gauge { gauge, by, .. } => {
            say(if by > 0 { "party.recovers" } else { "party.loses" }, &gauge_name(gauge, look), by)
        }
        Change::Fell => say("party.falls", &"", 0),
        Change::Revived { .. } => say("party.revived", &"", 0),
        Change::StateAdded(state) | Change::StateRemoved(state) if game.states[state].quiet => {
            return None;
        }
        Change::StateAdded(state) => own_words(&game.states[state].message)
            .unwrap_or_else(|| say("party.state_added", &game.states[state].name, 0)),
        Change::StateRemoved(state) => own_words(&game.states[state].end_message)
            .unwrap_or_else(|| say("party.state_removed", &game.states[state].name, 0)),
        Change::Grew { stat, by } => {
            say(if by >= 0 { "party.grows" } else { "party.shrinks" }, &game.stats[stat].name, by)
        }
        Change::Learned(skill) => say("party.learns", &game.skills[skill].name, 0),
        Change::Missed | Change::Evaded => say("party.failed", &"", 0),
        Change::Maximums(_) | Change::Buff { .. } | Change::BuffEnded(_) | Change::Unaffected => {
            return None;
        }
    })
}
