//! Reviving and curing, for a donation.

use yusha_data::party::State;
use yusha_data::{GameData, Id};

use super::VisitCommand;
use crate::party::{MemberId, Party, Reason, View, require};

/// A visit to a church.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Church;

impl Church {
    /// Each travelling hero's states, having fallen included.
    pub fn ailments(self, party: &Party) -> impl Iterator<Item = (MemberId, Id<State>)> {
        party
            .marching()
            .flat_map(|(id, member)| member.body().states().map(move |state| (id, state)))
    }

    /// The price of ending a hero's state, or why there is nothing to do.
    pub fn price(self, view: View, member: MemberId, state: Id<State>) -> Result<i32, Reason> {
        let body = view.party.marching_member(member)?.body();
        require(body.has_state(state), Reason::NoEffect)?;
        let rules = &view.game.party;
        let usual = if state == State::FALLEN { &rules.revive_price } else { &rules.cure_price };
        Ok(view.price(view.game.states[state].cure_price.as_ref().unwrap_or(usual), body))
    }

    pub(super) fn check(self, view: View, command: &VisitCommand) -> Result<(), Reason> {
        let &VisitCommand::Cure { member, state } = command else { return Err(Reason::NotNow) };
        require(self.price(view, member, state)? <= view.party.gold(), Reason::NoGold)
    }

    pub(super) fn commands(self, view: View) -> Vec<VisitCommand> {
        self.ailments(view.party)
            .map(|(member, state)| VisitCommand::Cure { member, state })
            .collect()
    }

    pub(super) fn cure(game: &GameData, party: &mut Party, member: MemberId, state: Id<State>) {
        if state == State::FALLEN {
            party.recover(game, member);
        } else {
            party.cure(game, member, state);
        }
    }
}
