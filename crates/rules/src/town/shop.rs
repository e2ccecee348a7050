//! Buying and selling.

use yusha_data::formula::floor;
use yusha_data::party::Item;
use yusha_data::{GameData, Id, Shop, Ware};

use super::VisitCommand;
use crate::party::{Reason, View, require};

/// A visit to one shop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Counter {
    pub shop: Id<Shop>,
}

impl Counter {
    /// What is on sale today, with prices.
    pub fn goods(self, view: View<'_>) -> impl Iterator<Item = (Id<Item>, i32)> {
        let goods = view.game.shops[self.shop].goods.iter();
        goods
            .filter(move |ware| ware.flag.is_none_or(|flag| view.facts.flag(flag)))
            .map(move |ware| (ware.item, Self::price(view.game, ware)))
    }

    /// What one of a shop's goods costs.
    pub fn price(game: &GameData, ware: &Ware) -> i32 {
        ware.price.unwrap_or(game.items[ware.item].price)
    }

    /// The price of one, if it is on sale.
    pub fn buying_price(self, view: View, item: Id<Item>) -> Option<i32> {
        self.goods(view).find(|&(ware, _)| ware == item).map(|(_, price)| price)
    }

    /// What the shop pays for one, or why it will not.
    pub fn selling_price(self, game: &GameData, item: Id<Item>) -> Result<i32, Reason> {
        let row = game.items.get(item).ok_or(Reason::NoneLeft)?;
        require(!row.key, Reason::KeyItem)?;
        let price = row.sell_price.unwrap_or(floor(game.party.sell_rate.of(row.price.into())));
        require(game.shops[self.shop].buys && price > 0, Reason::NotWanted).map(|()| price)
    }

    /// The most of an item that the party can pay for and carry.
    pub fn most_to_buy(self, view: View, item: Id<Item>) -> u32 {
        let Some(price) = self.buying_price(view, item) else { return 0 };
        let affordable =
            view.party.gold().checked_div(price).map_or(u32::MAX, |count| count as u32);
        affordable.min(view.party.bag().room(view.game, item))
    }

    /// The most of an item that the party can sell and be paid in full for.
    pub fn most_to_sell(self, view: View, item: Id<Item>) -> u32 {
        let Ok(price) = self.selling_price(view.game, item) else { return 0 };
        view.party.count(item).min(((view.game.party.max_gold - view.party.gold()) / price) as u32)
    }

    pub(super) fn check(self, view: View, command: &VisitCommand) -> Result<(), Reason> {
        match *command {
            VisitCommand::Buy { item, count } => {
                self.buying_price(view, item).ok_or(Reason::NotForSale)?;
                require(count > 0, Reason::NoEffect)?;
                require(count <= view.party.bag().room(view.game, item), Reason::BagFull)?;
                require(count <= self.most_to_buy(view, item), Reason::NoGold)
            }
            VisitCommand::Sell { item, count } => {
                self.selling_price(view.game, item)?;
                require(count > 0, Reason::NoEffect)?;
                require(count <= view.party.count(item), Reason::NoneLeft)?;
                require(count <= self.most_to_sell(view, item), Reason::PurseFull)
            }
            _ => Err(Reason::NotNow),
        }
    }

    pub(super) fn commands(self, view: View) -> Vec<VisitCommand> {
        let buy = self.goods(view).map(|(item, _)| VisitCommand::Buy { item, count: 1 });
        let held = view.party.bag().kinds();
        buy.chain(held.map(|item| VisitCommand::Sell { item, count: 1 })).collect()
    }
}
