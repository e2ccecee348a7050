//! Random trading, dressing and recruiting, against a ledger kept by the test.

use std::collections::BTreeMap;

use yusha_rules::Roll;

use super::towns::{SHOP, TAVERN};
use super::*;

/// Everything in the bag, and on everyone who travels or waits.
fn possessions(camp: &Camp) -> BTreeMap<&str, i64> {
    let Camp { game, party } = camp;
    let mut all: BTreeMap<_, _> = game.items.keys().map(|key| (key, 0)).collect();
    let heroes = party.order().iter().chain(party.waiting()).map(|&id| party.member(id).body());
    let worn = heroes.flat_map(|body| game.slots.ids().filter_map(|slot| body.gear(slot)));
    for (item, count) in party.bag().items().iter().copied().chain(worn.map(|item| (item, 1))) {
        *all.get_mut(game.items.key(item)).unwrap() += i64::from(count);
    }
    all
}

#[test]
fn shops_gear_changes_and_the_tavern_conserve_items_and_gold() {
    let mut accepted = [0; 3];
    for rules in ["", "bag_size = 2", "bag_size = 3\nmax_gold = 700\nrecruits = 2"] {
        let mut camp =
            Camp::new(&format!("gold = 600\nitems = {{ crest = 1, jinx = 1 }}\n{rules}"));
        let (game, mut rng) = (camp.game.clone(), Rng::new(rules.len() as u64, 0));
        let mut below = |count: usize| rng.below(Roll::Script, count as u32) as usize;
        let mut ledger: BTreeMap<_, _> =
            possessions(&camp).into_iter().map(|(key, count)| (key.to_owned(), count)).collect();
        let mut gold = 600;
        for turn in 0..1500 {
            // Half of the price is lost on every sale, so the purse is topped up.
            gold += i64::from(camp.party.change_gold(&game, 10));
            let mut book =
                |item, count: i64| *ledger.get_mut(game.items.key(item)).unwrap() += count;
            let kind = turn % 3;
            let result = if kind == 2 {
                let mut offers = camp.party.options(&game, Surroundings::default());
                offers.retain(|offer| {
                    matches!(offer.command, PartyCommand::Equip { .. } | PartyCommand::Swap(..))
                });
                let offer = offers.swap_remove(below(offers.len()));
                assert_eq!(camp.apply(offer.command).err(), offer.reason);
                offer.reason.is_none()
            } else {
                let visit = [SHOP, TAVERN][kind];
                let mut offers = visit.options(camp.view());
                let mut command = offers.swap_remove(below(offers.len())).command;
                if let VisitCommand::Buy { count, .. } | VisitCommand::Sell { count, .. } =
                    &mut command
                {
                    *count = below(4) as u32;
                }
                let shield = camp.item("shield");
                let has_own_shield =
                    |member| camp.party.member(member).body().slot_of(&game, shield).is_some();
                let takes_shield =
                    matches!(command, VisitCommand::Dismiss(member) if has_own_shield(member));
                let accepted = camp.visit(visit, command.clone()).is_ok();
                match command {
                    _ if !accepted => {}
                    VisitCommand::Buy { item, count } => {
                        let price =
                            if item == camp.item("feather") { 70 } else { game.items[item].price };
                        book(item, count.into());
                        gold -= i64::from(price) * i64::from(count);
                    }
                    VisitCommand::Sell { item, count } => {
                        book(item, -i64::from(count));
                        gold += i64::from(game.items[item].price / 2) * i64::from(count);
                    }
                    // A recruit comes with a shield, and leaves with one if it is still worn.
                    VisitCommand::Register { .. } => book(shield, 1),
                    VisitCommand::Dismiss(_) if takes_shield => book(shield, -1),
                    _ => {}
                }
                accepted
            };
            accepted[kind] += u32::from(result);
            assert!(
                possessions(&camp)
                    .into_iter()
                    .eq(ledger.iter().map(|(key, &count)| (&**key, count))),
                "turn {turn}"
            );
            assert_eq!(i64::from(camp.party.gold()), gold, "turn {turn}");
        }
        camp.reload();
    }
    assert!(accepted.iter().all(|&count| count > 200), "{accepted:?}");
}
