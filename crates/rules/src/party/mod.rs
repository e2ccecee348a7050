//! The party: its heroes, their marching order, the bag, the purse and the bestiary.

mod aid;
mod bag;
mod body;
mod change;
mod command;
mod context;
mod edit;
mod gear;
mod member;
mod reason;
mod saved;
mod states;
mod travel;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bag::Bag;
pub use body::{Body, MAX_TP, Outfit, Who};
pub(crate) use change::Witness;
pub(crate) use change::percent;
pub use change::{Cause, Change, PartyEvent, Vitals};
pub use command::{FieldEffect, PartyCommand, Surroundings, Usage};
pub(crate) use context::{Dice, Figures, Rolled};
pub use context::{Facts, View};
pub(crate) use edit::tidy_name;
pub use gear::Fit;
pub use member::{Member, MemberId};
pub(crate) use reason::require;
pub use reason::{Offer, Reason};
pub(crate) use saved::Finder;
pub use saved::{Gone, SavedMember, SavedParty};
use yusha_data::battle::Enemy;
use yusha_data::party::{Ability, Item};
use yusha_data::{GameData, Id};

/// Everything that the heroes are and own.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Party {
    /// Shared until changed, so that a game with many heroes is still cheap to clone.
    pub(crate) roster: Vec<Arc<Member>>,
    pub(crate) order: Vec<MemberId>,
    pub(crate) waiting: Vec<MemberId>,
    pub(crate) bag: Bag,
    pub(crate) gold: i32,
    /// The enemies that have been met, and how many of each were defeated.
    pub(crate) bestiary: BTreeMap<Id<Enemy>, u32>,
    /// Steps since poison last bit.
    pub(crate) steps: u16,
}

impl Party {
    /// The party of a new game.
    pub fn new(game: &GameData) -> Self {
        let roster = game.heroes.iter().map(|(id, row)| Arc::new(Member::new(game, id, row.level)));
        let mut bag = Bag::default();
        for &(item, count) in &game.party.items {
            bag.add(game, item, count);
        }
        Self {
            roster: roster.collect(),
            order: game.party.heroes.iter().map(|&hero| hero.into()).collect(),
            waiting: game.party.waiting.iter().map(|&hero| hero.into()).collect(),
            bag,
            gold: game.party.gold,
            bestiary: BTreeMap::new(),
            steps: 0,
        }
    }

    /// One of the roster. Every hero of the game is in it, whether or not they have joined.
    #[inline]
    pub fn member(&self, member: impl Into<MemberId>) -> &Member {
        &self.roster[member.into().index()]
    }

    pub(crate) fn member_mut(&mut self, member: MemberId) -> &mut Member {
        Arc::make_mut(&mut self.roster[member.index()])
    }

    /// One who travels with the party, by an id that may be anything.
    pub(crate) fn marching_member(&self, member: MemberId) -> Result<&Member, Reason> {
        require(self.has(member), Reason::NotInParty).map(|()| self.member(member))
    }

    /// Who travels with the party, front first.
    pub fn order(&self) -> &[MemberId] {
        &self.order
    }

    /// The members of [`Party::order`].
    pub fn marching(&self) -> impl ExactSizeIterator<Item = (MemberId, &Member)> + Clone {
        self.order.iter().map(|&member| (member, self.member(member)))
    }

    /// Those at the front, who fight.
    pub fn fighters(&self, game: &GameData) -> &[MemberId] {
        &self.order[..self.order.len().min(game.party.fighters)]
    }

    /// Who waits at the tavern.
    pub fn waiting(&self) -> &[MemberId] {
        &self.waiting
    }

    /// Whether a hero travels with the party.
    pub fn has(&self, member: impl Into<MemberId>) -> bool {
        self.order.contains(&member.into())
    }

    pub fn bag(&self) -> &Bag {
        &self.bag
    }

    /// How many of an item are in the bag.
    pub fn count(&self, item: Id<Item>) -> u32 {
        self.bag.count(item)
    }

    /// How many of an item the travelling heroes wear.
    pub fn count_worn(&self, item: Id<Item>) -> u32 {
        let worn = self.marching().flat_map(|(_, member)| member.body.outfit);
        worn.filter(|&worn| worn == Some(item)).count() as u32
    }

    pub fn gold(&self) -> i32 {
        self.gold
    }

    /// How many of an enemy have been defeated, if it has ever been met.
    pub fn defeated(&self, enemy: Id<Enemy>) -> Option<u32> {
        self.bestiary.get(&enemy).copied()
    }

    /// The level of the strongest hero.
    pub fn level(&self) -> i32 {
        self.marching().map(|(_, member)| member.level()).max().unwrap_or(0)
    }

    /// Whether there are fighters and all of them have fallen.
    pub fn is_wiped_out(&self, game: &GameData) -> bool {
        let fighters = self.fighters(game);
        !fighters.is_empty() && fighters.iter().all(|&member| self.member(member).body.fallen)
    }

    /// Whether any of the fighters has an ability.
    pub fn has_ability(&self, game: &GameData, ability: Ability) -> bool {
        self.fighters(game).iter().any(|&member| self.member(member).body.sheet.has(ability))
    }
}
