//! Which of a game's names are too wide for the windows that list them.

use yusha_data::party::{Gauge, Talents};

use crate::screens::panes::Panes;
use crate::screens::party::gauge_name;
use crate::{GAP, Look, Row};

/// A name that would be cut short.
#[derive(Debug)]
pub struct Misfit {
    /// Its path in the tables, such as `items.herb.name`.
    pub path: String,
    pub name: String,
    /// Where it is cut, in English.
    pub window: &'static str,
    /// Pixels that it is too wide by.
    pub excess: i32,
}

/// Every name of a hero, an item, a hero's skill or an enemy that does not fit in a look.
pub fn misfits(look: &Look) -> Vec<Misfit> {
    let (game, mut found) = (&look.game, Vec::new());
    let mut note = |table: &str, key: &str, name: &str, window, excess| {
        found.extend((excess > 0).then(|| Misfit {
            path: format!("{table}.{key}.name"),
            name: name.to_owned(),
            window,
            excess,
        }));
    };
    let room_in = |panes: Panes| panes.layout(look).place(0, 0).w;
    // A row asks for more of a gap before its value than it must have.
    let excess = |row: Row<()>, room: i32| {
        look.row_width(&row) - if row.value.is_empty() { 0 } else { 3 * GAP } - room
    };

    let has_recruits = game.heroes.iter().any(|(_, hero)| hero.recruit);
    let fighters =
        if has_recruits { game.party.fighters } else { game.party.fighters.min(game.heroes.len()) };
    let (card, list) = (crate::battle::room_for_name(fighters, look), room_in(Panes::new(look)));
    for (id, hero) in game.heroes.iter() {
        note(
            "heroes",
            game.heroes.key(id),
            &hero.name,
            "the hero's card in battle",
            look.width(&hero.name) - card,
        );
    }
    for (id, item) in game.items.iter() {
        let is_sold =
            game.shops.iter().any(|(_, shop)| shop.goods.iter().any(|ware| ware.item == id));
        let (value, window) = if is_sold {
            (look.gold(item.price), "a shop's list")
        } else {
            (look.count(1), "the bag")
        };
        note(
            "items",
            game.items.key(id),
            &item.name,
            window,
            excess(Row::new(&item.name, ()).icon(item.icon).value(value), list),
        );
    }
    let talents = || {
        game.classes
            .iter()
            .map(|(_, class)| &class.talents)
            .chain(game.heroes.iter().map(|(_, hero)| &hero.talents))
    };
    for (id, skill) in game.skills.iter() {
        if talents().any(|talents: &Talents| talents.skills.iter().any(|learnt| learnt.0 == id)) {
            let cost = if skill.mp > 0 {
                look.phrase(
                    "battle.cost",
                    &[("count", &skill.mp), ("gauge", &gauge_name(Gauge::Mp, look))],
                )
            } else {
                String::new()
            };
            let row = Row::new(&skill.name, ()).icon(skill.icon).value(cost);
            note(
                "skills",
                game.skills.key(id),
                &skill.name,
                "the list of skills",
                excess(row, list),
            );
        }
    }
    let bestiary = room_in(crate::screens::party::bestiary_panes(look));
    for (id, enemy) in game.enemies.iter().filter(|(_, enemy)| enemy.listed) {
        note(
            "enemies",
            game.enemies.key(id),
            &enemy.name,
            "the bestiary",
            excess(Row::new(&enemy.name, ()), bestiary),
        );
    }
    found
}
