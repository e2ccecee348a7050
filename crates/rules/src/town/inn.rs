//! A night's rest.

use yusha_data::GameData;

use super::VisitCommand;
use crate::party::{Party, Reason, View, require};

/// A visit to an inn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Inn {
    pub price: u32,
}

impl Inn {
    pub(super) fn check(self, view: View, command: &VisitCommand) -> Result<(), Reason> {
        require(*command == VisitCommand::Stay, Reason::NotNow)?;
        require(i64::from(self.price) <= view.party.gold().into(), Reason::NoGold)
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
