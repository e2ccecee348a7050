//! What has happened to the party outside battle, in the words that a battle uses.

use std::fmt::Display;

use yusha_rules::Event;
use yusha_rules::party::{Cause, Change, PartyEvent};

use super::gauge_name;
use crate::Context;

/// The flush of a step that hurts: red, green, blue and opacity; and its ticks.
const STING: ([u8; 4], u32) = ([214, 80, 60, 56], 8);

/// A sentence for an event, if it is one that the player is told of.
pub fn line(event: &PartyEvent, cx: &Context) -> Option<String> {
    let (look, game) = (&cx.look, cx.game());
    let &PartyEvent::Changed { member, change } = event else { return None };
    let hero = cx.world().party().member(member).name(game);
    let say = |key: &str, values: &[(&str, &dyn Display)]| {
        look.phrase(
            &format!("battle.{key}"),
            &[&[("name", &hero as &dyn Display)], values].concat(),
        )
    };
    let of_state = |own: &Option<String>, key, state: &String| match own {
        Some(words) => words.replace("{target}", hero),
        None => say(key, &[("state", state)]),
    };
    Some(match change {
        Change::Gauge { cause: Cause::Upkeep, .. } | Change::Gauge { by: 0, .. } => return None,
        Change::Gauge { gauge, by, .. } => say(
            if by > 0 { "recovers" } else { "loses" },
            &[("count", &by.unsigned_abs()), ("gauge", &gauge_name(gauge, look))],
        ),
        Change::Fell => say("falls", &[]),
        Change::Revived { .. } => say("revives", &[]),
        Change::StateAdded(state) | Change::StateRemoved(state) if game.states[state].quiet => {
            return None;
        }
        Change::StateAdded(id) => {
            of_state(&game.states[id].message, "state", &game.states[id].name)
        }
        Change::StateRemoved(id) => {
            of_state(&game.states[id].end_message, "state_ends", &game.states[id].name)
        }
        Change::Grew { stat, by } => {
            say("grows", &[("stat", &game.stats[stat].name), ("amount", &format!("{by:+}"))])
        }
        Change::Learned(skill) => say("learns", &[("skill", &game.skills[skill].name)]),
        Change::Missed | Change::Evaded => say("unaffected", &[]),
        Change::Maximums(_) | Change::Buff { .. } | Change::BuffEnded(_) | Change::Unaffected => {
            return None;
        }
    })
}

/// Whether an event is harm done by poison or by the floor as the party walks.
pub fn is_sting(event: &PartyEvent) -> bool {
    let PartyEvent::Changed { change, .. } = event else { return false };
    matches!(change, Change::Gauge { by: ..0, cause: Cause::Floor | Cause::Regeneration, .. })
}

/// Lets a step that hurt be heard and seen, once for the whole party.
pub fn sting(cx: &mut Context) {
    cx.sound("poison");
    cx.show(Event::Flash { colour: STING.0, ticks: STING.1 });
}
