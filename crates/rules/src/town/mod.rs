//! Visits to shops, inns, churches and the tavern.

mod church;
mod inn;
mod shop;
mod tavern;

pub use church::Church;
pub use inn::Inn;
use serde::{Deserialize, Serialize};
pub use shop::Counter;
pub use tavern::Tavern;
use yusha_data::party::{Class, Hero, Item, State};
use yusha_data::{GameData, Id};

use crate::party::{Facts, MemberId, Offer, Party, Reason, View};

/// The service that waits for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Visit {
    Shop(Counter),
    Inn(Inn),
    Church(Church),
    Tavern(Tavern),
}

/// One decision during a visit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VisitCommand {
    Buy {
        item: Id<Item>,
        count: u32,
    },
    Sell {
        item: Id<Item>,
        count: u32,
    },
    /// Spends the night at the inn, which ends the visit.
    Stay,
    /// Has the church end a state. Ending `fallen` revives.
    Cure {
        member: MemberId,
        state: Id<State>,
    },
    /// Registers a new hero of a pattern, who then waits at the tavern.
    Register {
        pattern: Id<Hero>,
        name: String,
    },
    TakeAlong(MemberId),
    LeaveBehind(MemberId),
    /// Two heroes trade places in the marching order.
    Swap(MemberId, MemberId),
    /// Strikes a waiting hero whom the player registered off the register, for good.
    Dismiss(MemberId),
    /// Has a travelling hero take another of the open classes.
    ChangeClass {
        member: MemberId,
        class: Id<Class>,
    },
    /// Ends the visit.
    Exit,
}

/// Where a command leaves a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    GoesOn,
    /// It is over, and the party has spent the night.
    Slept,
    Left,
}

impl Visit {
    /// Why a command would be refused, if it would.
    pub fn check(self, view: View, command: &VisitCommand) -> Result<(), Reason> {
        match self {
            _ if *command == VisitCommand::Exit => Ok(()),
            Self::Shop(shop) => shop.check(view, command),
            Self::Inn(inn) => inn.check(view, command),
            Self::Church(church) => church.check(view, command),
            Self::Tavern(tavern) => tavern.check(view, command),
        }
    }

    /// Every command that a screen could list. Goods are offered one at a time, and recruits
    /// under their pattern's name.
    pub fn options(self, view: View) -> Vec<Offer<VisitCommand>> {
        let commands = match self {
            Self::Shop(shop) => shop.commands(view),
            Self::Inn(_) => vec![VisitCommand::Stay],
            Self::Church(church) => church.commands(view),
            Self::Tavern(tavern) => tavern.commands(view),
        };
        let offer = |command| Offer::checked(command, |command| self.check(view, command));
        commands.into_iter().chain([VisitCommand::Exit]).map(offer).collect()
    }

    /// What a command would cost; negative for what the party would be paid.
    pub fn price(self, view: View, command: &VisitCommand) -> i64 {
        let many =
            |price: Option<i32>, count: u32| i64::from(price.unwrap_or(0)) * i64::from(count);
        match (self, command) {
            (Self::Shop(shop), &VisitCommand::Buy { item, count }) => {
                many(shop.buying_price(view, item), count)
            }
            (Self::Shop(shop), &VisitCommand::Sell { item, count }) => {
                -many(shop.selling_price(view.game, item).ok(), count)
            }
            (Self::Inn(inn), VisitCommand::Stay) => inn.price.into(),
            (Self::Church(church), &VisitCommand::Cure { member, state }) => {
                church.price(view, member, state).map_or(0, i64::from)
            }
            _ => 0,
        }
    }

    /// Carries out a command. A refused one changes nothing.
    pub fn apply(
        self,
        game: &GameData,
        party: &mut Party,
        facts: &dyn Facts,
        command: &VisitCommand,
    ) -> Result<Progress, Reason> {
        let view = View { game, party, facts };
        self.check(view, command)?;
        party.change_gold(game, -self.price(view, command));
        match *command {
            VisitCommand::Buy { item, count } => drop(party.give(game, item, count)),
            VisitCommand::Sell { item, count } => drop(party.take(item, count)),
            VisitCommand::Stay => {
                Inn::rest(game, party);
                return Ok(Progress::Slept);
            }
            VisitCommand::Cure { member, state } => Church::cure(game, party, member, state),
            VisitCommand::Register { pattern, ref name } => {
                Tavern::register(game, party, pattern, name)
            }
            VisitCommand::TakeAlong(member) => drop(party.join(member)),
            VisitCommand::LeaveBehind(member) => party.send_to_tavern(member),
            VisitCommand::Swap(one, other) => party.order = party.swapped(game, one, other)?,
            VisitCommand::Dismiss(member) => Tavern::dismiss(game, party, member),
            VisitCommand::ChangeClass { member, class } => {
                Tavern::retrain(game, party, member, class)
            }
            VisitCommand::Exit => return Ok(Progress::Left),
        }
        Ok(Progress::GoesOn)
    }
}
