//! The party's one bag.

use serde::Serialize;
use yusha_data::party::Item;
use yusha_data::{GameData, Id};

/// The most of one item that any bag holds, whatever the game's own limits.
const MOST: u32 = 999_999;

/// Items and their counts, in the order that they were found or sorted, with no gaps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Bag(Vec<(Id<Item>, u32)>);

impl Bag {
    pub fn items(&self) -> &[(Id<Item>, u32)] {
        &self.0
    }

    /// Each item once, without its count.
    pub fn kinds(&self) -> impl Iterator<Item = Id<Item>> + Clone {
        self.0.iter().map(|&(item, _)| item)
    }

    pub fn count(&self, item: Id<Item>) -> u32 {
        self.0.iter().find(|(held, _)| *held == item).map_or(0, |&(_, count)| count)
    }

    /// How many more of an item fit.
    pub fn room(&self, game: &GameData, item: Id<Item>) -> u32 {
        let (row, held) = (&game.items[item], self.count(item));
        let kinds = || self.kinds().filter(|&held| !game.items[held].key).count();
        if held == 0 && !row.key && game.party.bag_size.is_some_and(|size| kinds() >= size) {
            return 0;
        }
        row.stack.unwrap_or(game.party.stack).saturating_sub(held)
    }

    /// Adds as many as fit, and gives that number.
    pub(crate) fn add(&mut self, game: &GameData, item: Id<Item>, count: u32) -> u32 {
        let count = count.min(self.room(game, item));
        self.cram(item, count);
        count
    }

    /// Adds whether they fit or not, for what must not be lost: gifts, and gear that comes off.
    pub(crate) fn cram(&mut self, item: Id<Item>, count: u32) {
        match self.0.iter_mut().find(|(held, _)| *held == item) {
            Some((_, held)) => *held = held.saturating_add(count).min(MOST),
            None if count > 0 => self.0.push((item, count.min(MOST))),
            None => {}
        }
    }

    /// Takes out as many as there are, up to `count`, and gives that number.
    pub(crate) fn remove(&mut self, item: Id<Item>, count: u32) -> u32 {
        let Some(at) = self.0.iter().position(|(held, _)| *held == item) else { return 0 };
        let taken = count.min(self.0[at].1);
        self.0[at].1 -= taken;
        if self.0[at].1 == 0 {
            self.0.remove(at);
        }
        taken
    }

    /// Puts things to use first, then gear by slot, then key items; each in the game's order.
    pub(crate) fn sort(&mut self, game: &GameData) {
        self.0.sort_by_key(|&(item, _)| {
            let row = &game.items[item];
            (row.key, row.gear.as_ref().map(|gear| gear.slot), item)
        });
    }
}
