//! Enemies: their stats, habits and rewards.

use super::Condition;
use crate::party::{
    Item, Percent, Sheet, Skill, Slot, Stat, Stats, Traits, by_id, capped_list, name, text,
};
use crate::toml::{Fields, Value};
use crate::{Art, Id, Table, limits};

/// One kind of monster.
#[derive(Clone, Debug)]
pub struct Enemy {
    pub name: String,
    /// Its entry in the bestiary.
    pub description: String,
    pub picture: Option<Id<Art>>,
    /// Degrees that the picture's colours are turned by, for a cousin of another enemy.
    pub hue: i32,
    /// Pixels that it floats above the ground.
    pub hover: i32,
    /// It falls with ceremony.
    pub boss: bool,
    /// It has a page in the bestiary.
    pub listed: bool,
    pub stats: Stats,
    pub traits: Traits,
    /// How it enters a battle, at full HP and MP.
    pub sheet: Sheet,
    pub moves: Vec<Move>,
    /// What it does as it falls.
    pub dying_move: Option<Id<Skill>>,
    pub experience: i32,
    pub gold: i32,
    pub drops: Vec<Loot>,
}

/// One thing that an enemy may choose to do.
#[derive(Clone, Debug)]
pub struct Move {
    pub skill: Id<Skill>,
    pub weight: u32,
    /// It is made whenever it can be, before any that go by weight.
    pub always: bool,
    /// It is made at most once in a battle.
    pub once: bool,
    pub aim: Aim,
    pub condition: Condition,
}

/// How an enemy picks the one target of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Aim {
    Random,
    /// Whoever has the smallest share of their HP left.
    Weakest,
}

/// An item that an enemy may leave behind.
#[derive(Clone, Debug)]
pub struct Loot {
    pub item: Id<Item>,
    pub chance: Percent,
}

impl Enemy {
    /// `game_stats` is absent in a game whose tables are too long to fold, which will not run.
    pub(crate) fn read(row: &Fields, game_stats: Option<&Table<Stat>>) -> Self {
        let amount = |value: Value| value.whole(0..=limits::AMOUNT);
        let level = row.get("level").whole(1..=limits::LEVEL).unwrap_or(1);
        let given = by_id::<Stat, _>(row.need("stats"), amount);
        let traits = Traits::read(row.get("traits"));
        let (mut stats, mut sheet) = (Stats::default(), Sheet::blank());
        if let Some(game_stats) = game_stats {
            for (stat, amount) in given {
                stats[stat.index()] = amount;
            }
            sheet = Sheet::fold(game_stats, &stats, [&traits].into_iter(), |_| Percent::ALL, false);
            sheet.values[Slot::HP] = sheet.values[Slot::MAX_HP];
            sheet.values[Slot::MP] = sheet.values[Slot::MAX_MP];
            sheet.values[Slot::LEVEL] = level;
        }
        let picture = row.get("picture").art("art/enemies");
        let moves = match row.get("moves") {
            moves if moves.is_present() => {
                capped_list(moves, limits::MOVES).filter_map(Move::read).collect()
            }
            _ => vec![Move::plain(Skill::ATTACK)],
        };
        Self {
            name: name(row),
            description: text(row, "description").unwrap_or_default(),
            picture: picture.or_else(|| row.loader().art_if_any("art/enemies", row.key())),
            hue: row.get("hue").whole(0..=360).unwrap_or(0),
            hover: row.get("hover").whole(0..=1080).unwrap_or(0),
            boss: row.get("boss").flag().unwrap_or(false),
            listed: row.get("bestiary").flag().unwrap_or(true),
            stats,
            traits,
            sheet,
            moves,
            dying_move: row.get("dying_move").id(),
            experience: amount(row.get("experience")).unwrap_or(0),
            gold: amount(row.get("gold")).unwrap_or(0),
            drops: capped_list(row.get("drops"), limits::MOVES).filter_map(Loot::read).collect(),
        }
    }
}

impl Move {
    fn plain(skill: Id<Skill>) -> Self {
        let condition = Condition::default();
        Self { skill, weight: 1, always: false, once: false, aim: Aim::Random, condition }
    }

    fn read(value: Value) -> Option<Self> {
        if !value.is_table() {
            return value.id().map(Self::plain);
        }
        let row = value.fields();
        let weight = row.get("weight").whole(1..=1_000_000);
        // Whoever sets a move for a round, and gives no odds, means it to happen then.
        let timed = row.get("round").is_present() | row.get("every").is_present();
        let always = row.get("always").flag().unwrap_or(timed && weight.is_none());
        let once = row.get("once").flag().unwrap_or(false);
        let aims = [("random", Aim::Random), ("weakest", Aim::Weakest)];
        let aim = row.get("aim").word(&aims).unwrap_or(Aim::Random);
        let condition = Condition::read(&row);
        let skill = row.need("skill").id()?;
        Some(Self { skill, weight: weight.unwrap_or(1), always, once, aim, condition })
    }
}

impl Loot {
    fn read(value: Value) -> Option<Self> {
        if !value.is_table() {
            return Some(Self { item: value.id()?, chance: Percent::ALL });
        }
        let row = value.fields();
        let chance = Percent::read_chance(row.get("chance")).unwrap_or(Percent::ALL);
        Some(Self { item: row.need("item").id()?, chance })
    }
}
