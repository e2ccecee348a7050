//! Shops, inns, churches and the tavern.

use yusha_data::party::State;
use yusha_rules::town::VisitCommand::*;
use yusha_rules::town::{Church, Counter, Inn, Tavern};

use super::*;

pub const SHOP: Visit = Visit::Shop(Counter { shop: Id::new(0) });
pub const TAVERN: Visit = Visit::Tavern(Tavern);

impl Camp {
    fn buy(&mut self, item: &str, count: u32) -> Result<(), Reason> {
        self.visit(SHOP, Buy { item: self.item(item), count })
    }

    fn sell(&mut self, item: &str, count: u32) -> Result<(), Reason> {
        self.visit(SHOP, Sell { item: self.item(item), count })
    }

    fn register(&mut self, name: &str) -> Result<MemberId, Reason> {
        let pattern = self.game.heroes.find("novice").unwrap();
        self.visit(TAVERN, Register { pattern, name: name.into() })?;
        Ok(*self.party.waiting().last().unwrap())
    }

    fn line(&self) -> Vec<&str> {
        self.party.marching().map(|(_, member)| member.name(&self.game)).collect()
    }
}

#[test]
fn a_shop_sells_by_quantity_as_far_as_the_purse_and_the_bag_allow() {
    let mut camp = Camp::new("gold = 95");
    assert_eq!(camp.buy("potion", 4), Err(Reason::BagFull));
    assert_eq!(camp.buy("potion", u32::MAX), Err(Reason::BagFull));
    assert_eq!(camp.buy("sword", 1), Err(Reason::NotForSale));
    camp.buy("potion", 3).unwrap();
    assert_eq!(camp.buy("feather", 1), Err(Reason::NoGold));
    assert_eq!((camp.bag(), camp.party.gold()), ("3 potion".into(), 65));
}

#[test]
fn a_shop_buys_at_half_price_but_not_key_items_nor_past_a_full_purse() {
    let mut camp =
        Camp::new("max_gold = 25\nitems = { shield = 2, crest = 1, seed = 1, sword = 1 }");
    assert_eq!(camp.sell("crest", 1), Err(Reason::KeyItem));
    assert_eq!(camp.sell("seed", 1), Err(Reason::NotWanted));
    assert_eq!(camp.sell("shield", 3), Err(Reason::NoneLeft));
    camp.sell("shield", 2).unwrap();
    assert_eq!((camp.party.gold(), camp.sell("sword", 1)), (20, Err(Reason::PurseFull)));
}

#[test]
fn an_inn_restores_the_standing_and_raises_the_fallen_only_if_the_game_says_so() {
    for (rule, bobs_hp) in [("", 0), ("inn_revives = true", 30)] {
        let mut camp = Camp::new(&format!("gold = 10\n{rule}"));
        let inn = Visit::Inn(Inn { price: 8 });
        camp.wound("ann", 20);
        camp.afflict("ann", "venom");
        camp.wound("bob", 999);
        camp.visit(inn, Stay).unwrap();
        let ann = camp.body("ann");
        assert_eq!((ann.hp(), ann.states().count(), camp.body("bob").hp()), (50, 0, bobs_hp));
        assert_eq!((camp.party.gold(), camp.visit(inn, Stay)), (2, Err(Reason::NoGold)));
    }
}

#[test]
fn a_church_revives_and_cures_for_a_price() {
    let mut camp = Camp::new("gold = 40");
    camp.set_level("bob", 3);
    camp.wound("bob", 999);
    camp.afflict("ann", "venom");
    let revive = Cure { member: camp.hero("bob"), state: State::FALLEN };
    let cure = Cure { member: camp.hero("ann"), state: camp.game.states.find("venom").unwrap() };
    let results =
        [revive.clone(), cure, revive].map(|wish| camp.visit(Visit::Church(Church), wish));
    assert_eq!(results, [Ok(()), Ok(()), Err(Reason::NoEffect)]);
    assert_eq!(
        (camp.party.gold(), camp.body("bob").hp(), camp.body("ann").states().count()),
        (5, 30, 0)
    );
}

#[test]
fn the_marching_order_is_independent_of_the_order_of_registration() {
    let mut camp = Camp::new("recruits = 3");
    let [one, two, three] = ["One", "Two", "三郎"].map(|name| camp.register(name).unwrap());
    assert_eq!(camp.register("Four"), Err(Reason::TavernFull));
    for command in [TakeAlong(three), TakeAlong(two), Swap(camp.hero("ann"), two)] {
        camp.visit(TAVERN, command).unwrap();
    }
    assert_eq!(camp.visit(TAVERN, TakeAlong(one)), Err(Reason::PartyFull));
    camp.visit(TAVERN, Dismiss(one)).unwrap();
    camp.reload();
    assert_eq!(camp.line(), ["Two", "bob", "三郎", "ann"]);
}

#[test]
fn the_tavern_refuses_what_would_strand_the_party() {
    let mut camp = Camp::new("");
    let [ann, bob] = ["ann", "bob"].map(|hero| camp.hero(hero));
    assert_eq!(camp.register(" \n"), Err(Reason::BadName));
    assert_eq!(camp.visit(TAVERN, LeaveBehind(ann)), Err(Reason::MustStay));
    camp.wound("ann", 999);
    assert_eq!(camp.visit(TAVERN, LeaveBehind(bob)), Err(Reason::LastStanding));
    camp.party.recover_all(&camp.game);
    camp.visit(TAVERN, LeaveBehind(bob)).unwrap();
    assert_eq!(camp.visit(TAVERN, Dismiss(bob)), Err(Reason::MustStay));
    assert_eq!(camp.line(), ["ann"]);
}
