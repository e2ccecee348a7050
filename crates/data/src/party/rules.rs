//! The `[party]` table of `game.toml`: who sets out, with what, and under which rules.

use super::{Hero, Item, Percent, by_id, ids};
use crate::formula::{Formula, Vocabulary};
use crate::toml::{Fields, Value};
use crate::{Id, Table, limits};

/// How the party starts, and the rules that hold outside battle.
#[derive(Clone, Debug)]
pub struct PartyRules {
    /// Who sets out, in marching order.
    pub heroes: Vec<Id<Hero>>,
    /// Who waits at the tavern from the start.
    pub waiting: Vec<Id<Hero>>,
    pub gold: i32,
    pub items: Vec<(Id<Item>, u32)>,
    /// How many heroes, from the front, fight.
    pub fighters: usize,
    /// How many heroes the tavern lets the player take along.
    pub size: usize,
    /// How many heroes the player can register.
    pub recruits: usize,
    pub max_gold: i32,
    /// How many of one item the bag holds.
    pub stack: u32,
    /// How many different items the bag holds, key items apart.
    pub bag_size: Option<usize>,
    /// The share of an item's price that shops pay.
    pub sell_rate: Percent,
    /// The steps that count as one round for poison and regeneration.
    pub steps_per_round: u16,
    /// Whether poison and damage floors can take the last HP.
    pub poison_kills: bool,
    pub floors_kill: bool,
    /// Whether gaining a level restores HP and MP.
    pub level_up_heals: bool,
    /// Whether a night at an inn raises the fallen.
    pub inn_revives: bool,
    /// The level that a hero needs to change class at a tavern.
    pub class_level: i32,
    /// Whether they then start again from level 1.
    pub class_restarts: bool,
    pub revive_price: Formula,
    pub cure_price: Formula,
}

impl PartyRules {
    pub(super) fn read(party: &Fields, heroes: &Table<Hero>) -> Self {
        let mut starting = distinct(party.get("heroes"), &[]);
        let waiting = distinct(party.get("waiting"), &starting);
        if !party.get("heroes").is_present() {
            let free = heroes.iter().filter(|(id, hero)| !hero.recruit && !waiting.contains(id));
            starting.extend(free.map(|(id, _)| id).take(1));
        }
        let most = limits::HEROES_IN_BATTLE;
        let fighters =
            party.get("fighters").whole(1..=most).unwrap_or(starting.len().clamp(4, most));
        let max_gold = party.get("max_gold").whole(0..=limits::AMOUNT).unwrap_or(99_999_999);
        let flag = |key| party.get(key).flag().unwrap_or(false);
        let price = |key, stock| Formula::read_or(party.get(key), Vocabulary::PRICE, stock);
        Self {
            heroes: starting,
            waiting,
            gold: party.get("gold").whole(0..=max_gold).unwrap_or(0),
            items: by_id(party.get("items"), |count| count.whole(1..=999_999)),
            fighters,
            size: party.get("size").whole(1..=limits::RECRUITS).unwrap_or(fighters),
            recruits: party.get("recruits").whole(0..=limits::RECRUITS).unwrap_or(12),
            max_gold,
            stack: party.get("stack").whole(1..=999_999).unwrap_or(99),
            bag_size: party.get("bag_size").whole(1..=999_999),
            sell_rate: Percent::read_chance(party.get("sell_rate")).unwrap_or(Percent::whole(50)),
            steps_per_round: party.get("steps_per_round").whole(1..=9_999).unwrap_or(8),
            poison_kills: flag("poison_kills"),
            floors_kill: flag("floors_kill"),
            level_up_heals: flag("level_up_heals"),
            inn_revives: flag("inn_revives"),
            class_level: party.get("class_level").whole(1..=limits::LEVEL).unwrap_or(1),
            class_restarts: flag("class_restarts"),
            revive_price: price("revive_price", "10 * a.level"),
            cure_price: price("cure_price", "5"),
        }
    }
}

/// A list of heroes that names nobody twice, and nobody in `taken`.
fn distinct(value: Value, taken: &[Id<Hero>]) -> Vec<Id<Hero>> {
    let mut seen: foldhash::HashSet<_> = taken.iter().copied().collect();
    let heroes = ids(value);
    if !heroes.iter().all(|&hero| seen.insert(hero)) {
        value.reject::<()>("a hero is listed twice", "each hero can be in one place only");
    }
    heroes
}
