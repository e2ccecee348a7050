//! `resale-profit`: goods that sell for more than they cost, which makes gold endless.

use yusha_data::Diagnostic;
use yusha_rules::town::Counter;

use super::Subject;

pub(super) fn find(Subject { game, index, .. }: &Subject) -> Vec<Diagnostic> {
    // Every shop that buys pays the same.
    let Some(buyer) = game.shops.ids().find(|&shop| game.shops[shop].buys) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for (id, shop) in game.shops.iter() {
        for (nth, ware) in shop.goods.iter().enumerate() {
            let (cost, item) = (Counter::price(game, ware), game.items.key(ware.item));
            if let Ok(paid) = (Counter { shop: buyer }).selling_price(game, ware.item)
                && let Some(spot) = index
                    .noted(&format!("shops.{}.{nth}", game.shops.key(id)))
                    .filter(|_| paid > cost)
            {
                let message =
                    format!("`{item}` costs {cost} here and sells for {paid}, so gold is endless");
                let help = format!(
                    "ask at least {paid} for it, or give `[items.{item}]` a `sell_price` of at most {cost}"
                );
                found.push(Diagnostic::warning("resale-profit", spot, message).help(help));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::assert_finds;

    #[track_caller]
    fn check(item: &str, shop: &str, expected: &[&str]) {
        assert_finds(
            "resale-profit",
            &format!("=== data/a.toml\n[shops.store]\n{shop}\n[items.herb]\n{item}"),
            expected,
        );
    }

    #[test]
    fn a_bargain_or_a_high_selling_price() {
        check(
            "price = 100",
            "goods = [\n\"herb\",\n{ item = \"herb\", price = 49 }]",
            &[":4 costs 49 here and sells for 50"],
        );
        check("price = 10\nsell_price = 11", "goods = [\"herb\"]", &[":2 at most 10"]);
    }

    #[test]
    fn no_profit_and_no_buyer_are_fine() {
        check("price = 100", "goods = [{ item = \"herb\", price = 50 }]", &[]);
        check("price = 100", "goods = [{ item = \"herb\", price = 1 }]\nbuys = false", &[]);
        check("price = 100\nkey = true", "goods = [{ item = \"herb\", price = 1 }]", &[]);
    }
}
