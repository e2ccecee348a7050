//! A party made to order, for the simulator and for tests.

use std::sync::Arc;

use yusha_data::diagnostic::nearest;
use yusha_data::party::{Hero, Item};
use yusha_data::{Flag, GameData, Id, Kind, Table, plain_id};
use yusha_rules::party::Party;
use yusha_rules::{Edit, World};

/// How a party differs from the one that a new game starts with.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// In marching order. Empty for the game's own.
    pub heroes: Vec<Id<Hero>>,
    pub level: Option<i32>,
    /// Each piece goes to the hero named, or else to all who can wear it.
    pub gear: Vec<(Option<Id<Hero>>, Id<Item>)>,
    /// How many of each are in the bag.
    pub items: Vec<(Id<Item>, u32)>,
    /// Story flags that are set.
    pub flags: Vec<Id<Flag>>,
}

impl Lineup {
    /// The party, rested, or what is wrong with the order.
    pub fn party(&self, game: &GameData) -> Result<Party, String> {
        let mut party = Party::new(game);
        if !self.heroes.is_empty() {
            for member in party.order().to_vec() {
                party.leave(member);
            }
        }
        if let Some(&twice) = self.heroes.iter().find(|&&hero| !party.join(hero.into())) {
            return Err(format!("`{}` is in the party twice", game.heroes.key(twice)));
        }
        if let Some(level) = self.level {
            for member in party.order().to_vec() {
                party.reset(game, member, level);
            }
        }
        for &(hero, item) in &self.gear {
            wear(game, &mut party, hero, item)?;
        }
        for &(item, count) in &self.items {
            party.take(item, u32::MAX);
            let (fitted, key) = (party.give(game, item, count), game.items.key(item));
            if fitted < count {
                return Err(format!("the bag has room for {fitted} of `{key}`, not {count}"));
            }
        }
        party.recover_all(game);
        Ok(party)
    }

    /// A world in which this party can fight one battle after another.
    pub fn arena(&self, game: &Arc<GameData>) -> Result<World, String> {
        let party = self.party(game)?;
        if party.order().is_empty() {
            return Err("the game starts with nobody in the party: name some heroes".into());
        }
        let mut world = World::arena(game.clone(), party);
        for &flag in &self.flags {
            let set = Edit::Flag(flag, true).into();
            world.apply(&set, &mut Vec::new()).map_err(|refusal| refusal.to_string())?;
        }
        Ok(world)
    }
}

fn wear(
    game: &GameData,
    party: &mut Party,
    hero: Option<Id<Hero>>,
    item: Id<Item>,
) -> Result<(), String> {
    let (key, name) = (game.items.key(item), hero.map(|hero| game.heroes.key(hero)));
    let mut wearers = party.order().to_vec();
    wearers.retain(|&member| hero.is_none_or(|hero| member == hero.into()));
    let worn = wearers.iter().filter(|&&member| party.equip(game, member, item)).count();
    match name {
        _ if worn > 0 => Ok(()),
        _ if game.items[item].gear.is_none() => Err(format!("`{key}` is not gear")),
        Some(name) if wearers.is_empty() => Err(format!("`{name}` is not in the party")),
        Some(name) => Err(format!("`{name}` cannot wear `{key}`")),
        None => Err(format!("nobody in the party can wear `{key}`")),
    }
}

/// The row that a user named, or a message with the likeliest fix.
pub fn find<T: Kind>(table: &Table<T>, typed: &str) -> Result<Id<T>, String> {
    table.find(&plain_id(typed)).ok_or_else(|| {
        let fix = match nearest(typed, table.keys()) {
            Some(near) => format!("; did you mean `{near}`?"),
            None if (1..=30).contains(&table.len()) => {
                format!("; use one of: {}", table.keys().collect::<Vec<_>>().join(", "))
            }
            None => String::new(),
        };
        format!("there is no {} called `{typed}`{fix}", T::NAME)
    })
}
