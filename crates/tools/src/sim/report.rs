//! The figures of a run, as `--json` prints them. Rates are shares of 1 and means are per battle.

use std::collections::BTreeMap;

use serde::Serialize;
use yusha_data::battle::Troop;
use yusha_data::{GameData, Id};
use yusha_rules::World;
use yusha_rules::battle::Act;

use super::Endurance;
use super::tally::{ActTally, Tally};

/// Everything that a run found.
#[derive(Debug, Serialize)]
pub struct Report {
    pub policy: &'static str,
    pub seed: u64,
    /// The names of those who fight.
    pub party: Vec<String>,
    /// By troop, and then by level.
    pub results: Vec<Odds>,
    pub areas: Vec<Endurance>,
    /// What could not be fought to the end because a script went wrong, and why.
    pub errors: Vec<String>,
}

/// How a party of one level fares against one troop.
#[derive(Debug, Serialize)]
pub struct Odds {
    pub troop: String,
    /// Its enemies, in words.
    pub enemies: String,
    pub level: i32,
    pub battles: u64,
    pub win_rate: f64,
    /// The true rate lies in here with 95% confidence.
    pub win_interval: (f64, f64),
    pub loss_rate: f64,
    /// Battles that reached the round limit.
    pub endless: u64,
    pub mean_turns: f64,
    /// How many battles lasted each number of rounds, from 0.
    pub turns_histogram: Vec<u64>,
    pub mean_actions: f64,
    /// The party's HP at the end, before rewards, and what it has when rested.
    pub mean_party_hp: f64,
    pub party_max_hp: i64,
    pub mean_hp_lost: f64,
    pub mean_mp_spent: f64,
    pub mean_items_used: BTreeMap<String, f64>,
    /// The share of battles in which any hero fell.
    pub fall_rate: f64,
    pub heroes: Vec<HeroFigures>,
    /// What the heroes used, and what the enemies did; those with most effect first.
    pub skills: Vec<ActFigures>,
    pub enemy_moves: Vec<ActFigures>,
    /// The least level that wins nine battles in ten, if any does. Not looked for in an area.
    pub least_level: Option<i32>,
}

/// How one hero fared.
#[derive(Debug, Serialize)]
pub struct HeroFigures {
    pub hero: String,
    pub name: String,
    pub fall_rate: f64,
    pub mean_damage_dealt: f64,
    pub mean_damage_taken: f64,
    pub mean_mp_spent: f64,
}

/// What one skill or item did.
#[derive(Debug, Serialize)]
pub struct ActFigures {
    pub id: String,
    pub name: String,
    pub is_item: bool,
    pub mean_uses: f64,
    /// Of all the damage that its side's actions dealt.
    pub damage_share: f64,
    pub mean_damage: f64,
    pub mean_healing: f64,
    pub mean_kills: f64,
    /// What doing without it changes. Measured when one troop is fought at one level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without: Option<Difference>,
    #[serde(skip)]
    pub(super) act: Act,
}

/// The change between two runs of the same battles.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    pub win_rate: f64,
    pub mean_turns: f64,
}

impl Odds {
    pub(super) fn new(arena: &World, troop: Id<Troop>, level: i32, mut tally: Tally) -> Self {
        let (game, party) = (arena.game(), arena.party());
        // Threads meet these in any order.
        tally.acts.sort_by_key(|&(key, _)| key);
        let place = |member| party.order().iter().position(|&id| id == member);
        tally.heroes.sort_by_key(|&(member, _)| (place(member).is_none(), place(member), member));

        let each = |sum: u64| sum as f64 / tally.battles as f64;
        let heroes = tally.heroes.iter().map(|&(member, sums)| HeroFigures {
            hero: game.heroes.key(party.member(member).hero()).to_owned(),
            name: party.member(member).name(game).to_owned(),
            fall_rate: each(sums.falls),
            mean_damage_dealt: each(sums.dealt),
            mean_damage_taken: each(sums.taken),
            mean_mp_spent: each(sums.mp_spent),
        });
        let mut mean_items_used = BTreeMap::new();
        for ((_, act), sums) in tally.acts.iter().filter(|((by_hero, _), _)| *by_hero) {
            if let Some(item) = act.consumes(game) {
                *mean_items_used.entry(game.items.key(item).to_owned()).or_default() +=
                    each(sums.uses);
            }
        }
        Self {
            troop: game.troops.key(troop).to_owned(),
            enemies: enemies(game, troop),
            level,
            battles: tally.battles,
            win_rate: each(tally.won),
            win_interval: wilson(tally.won, tally.battles),
            loss_rate: each(tally.lost),
            endless: tally.endless,
            mean_turns: tally.lengths.mean(),
            mean_actions: each(tally.acts.iter().map(|(_, sums)| sums.uses).sum()),
            mean_party_hp: each(tally.hp_left),
            party_max_hp: each(tally.hp_most).round() as i64,
            mean_hp_lost: each(tally.heroes.iter().map(|(_, sums)| sums.taken).sum()),
            mean_mp_spent: each(tally.heroes.iter().map(|(_, sums)| sums.mp_spent).sum()),
            mean_items_used,
            fall_rate: each(tally.with_a_fall),
            heroes: heroes.collect(),
            skills: acts(game, &tally, true),
            enemy_moves: acts(game, &tally, false),
            least_level: None,
            turns_histogram: tally.lengths.0,
        }
    }

    /// The share of its full HP that the party ends with.
    pub fn hp_share(&self) -> f64 {
        self.mean_party_hp / self.party_max_hp as f64
    }

    /// Items used up in a battle, of all kinds.
    pub fn mean_items(&self) -> f64 {
        self.mean_items_used.values().fold(0.0, |sum, used| sum + used)
    }
}

fn acts(game: &GameData, tally: &Tally, of_heroes: bool) -> Vec<ActFigures> {
    let own = tally.acts.iter().filter(|((by_hero, _), _)| *by_hero == of_heroes);
    let mut own: Vec<(Act, ActTally)> = own.map(|&((_, act), sums)| (act, sums)).collect();
    own.sort_by_key(|(_, sums)| std::cmp::Reverse((sums.damage + sums.healing, sums.uses)));
    let all_damage = own.iter().map(|(_, sums)| sums.damage).sum::<u64>().max(1);
    let each = |sum: u64| sum as f64 / tally.battles as f64;
    let figures = own.into_iter().map(|(act, sums)| ActFigures {
        id: match act {
            Act::Skill(skill) => game.skills.key(skill).to_owned(),
            Act::Item(item) => game.items.key(item).to_owned(),
        },
        name: act.name(game).to_owned(),
        is_item: matches!(act, Act::Item(_)),
        mean_uses: each(sums.uses),
        damage_share: sums.damage as f64 / all_damage as f64,
        mean_damage: each(sums.damage),
        mean_healing: each(sums.healing),
        mean_kills: each(sums.kills),
        without: None,
        act,
    });
    figures.collect()
}

/// Such as "2 × Slime, Bat".
fn enemies(game: &GameData, troop: Id<Troop>) -> String {
    let mut kinds: Vec<(_, u32)> = Vec::new();
    for member in &game.troops[troop].members {
        let at = super::tally::place(&mut kinds, member.enemy);
        kinds[at].1 += 1;
    }
    let words = kinds.into_iter().map(|(enemy, count)| match (count, &game.enemies[enemy].name) {
        (1, name) => name.clone(),
        (_, name) => format!("{count} × {name}"),
    });
    words.collect::<Vec<_>>().join(", ")
}

/// Wilson's 95% interval, which unlike the usual one is still right near 0 and 1.
fn wilson(successes: u64, tries: u64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let (won, all) = (successes as f64, tries as f64);
    let spread = Z * (won * (all - won) / all + Z * Z / 4.0).sqrt();
    let end = |side: f64| (won + Z * Z / 2.0 + side * spread) / (all + Z * Z);
    (end(-1.0).clamp(0.0, won / all), end(1.0).clamp(won / all, 1.0))
}
