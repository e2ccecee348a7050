//! A night's rest.

use yusha_data::GameData;

use super::VisitCommand;
use crate::party::{Party, Reason, View, require};

/// A visit to an inn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Inn {
    pub price: u32,
    /// Whether the price is for each standing hero, or for the whole party.
    pub per_head: bool,
}

impl Inn {
    /// What the night costs.
    pub fn bill(self, party: &Party) -> i64 {
        let standing = party.marching().filter(|(_, member)| !member.body().is_fallen()).count();
        i64::from(self.price) * if self.per_head { standing.max(1) as i64 } else { 1 }
    }

    pub(super) fn check(self, view: View, command: &VisitCommand) -> Result<(), Reason> {
        require(*command == VisitCommand::Stay, Reason::NotNow)?;
        require(self.bill(view.party) <= view.party.gold().into(), Reason::NoGold)
    }

    /// Restores and cures the standing. The fallen need a church, unless the game says otherwise.
    pub(super) fn rest(game: &GameData, party: &mut Party) {
        for member in party.order().to_vec() {
            if game.party.inn_revives || !party.member(member).body().is_fallen() {
                party.recover(game, member);
            }
        }
    }
}
