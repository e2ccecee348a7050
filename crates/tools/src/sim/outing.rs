//! An area's random battles, one after another, until the party must rest.

use std::ops::Range;

use serde::Serialize;
use yusha_data::battle::Troop;
use yusha_data::map::Map;
use yusha_data::party::Gauge;
use yusha_data::{GameData, Id};
use yusha_rules::battle::{Outcome, Tactic};
use yusha_rules::party::Party;
use yusha_rules::{Command, Edit, Prompt, World};

use super::fight::{fight, seed_of};
use super::histogram::Histogram;
use super::tally::{Tally, place};

/// An outing is broken off after this many battles.
pub const LONGEST_OUTING: usize = 100;

/// One encounter table of a map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub map: Id<Map>,
    pub table: usize,
}

/// How long a party lasts in an area.
#[derive(Debug, Serialize)]
pub struct Endurance {
    pub map: String,
    /// Empty for the whole map.
    pub regions: Vec<u8>,
    pub level: i32,
    pub outings: u64,
    pub mean_battles: f64,
    /// Nine outings in ten last at least this many battles.
    pub safe_battles: usize,
    /// How many outings lasted each number of battles, from 0.
    pub battles_histogram: Vec<u64>,
    /// The share of outings that ended in defeat.
    pub wipe_rate: f64,
    pub mean_steps: f64,
    pub mean_experience: f64,
    pub mean_gold: f64,
    pub mean_levels_gained: f64,
}

impl Endurance {
    /// The map and its regions, in words.
    pub fn area(&self) -> String {
        let regions: Vec<_> = self.regions.iter().map(u8::to_string).collect();
        match regions.is_empty() {
            true => self.map.clone(),
            false => format!("{} region {}", self.map, regions.join(", ")),
        }
    }
}

/// Sums over many outings.
#[derive(Default)]
pub(super) struct Outings {
    pub troops: Vec<(Id<Troop>, Tally)>,
    lengths: Histogram,
    wipes: u64,
    steps: u64,
    /// What the front hero gained.
    experience: u64,
    levels: u64,
    gold: u64,
}

impl Area {
    pub fn all_of(game: &GameData, map: Id<Map>) -> impl Iterator<Item = Self> + use<> {
        (0..game.maps[map].settings.encounters.len()).map(move |table| Self { map, table })
    }

    /// Whether any troop can be met here.
    pub fn is_dangerous(self, arena: &World) -> bool {
        arena.check(&self.roam(0)).is_ok()
    }

    fn roam(self, seed: u64) -> Command {
        Edit::Roam { map: self.map, table: self.table, seed }.into()
    }

    /// Goes on the outings numbered `outings`. The party rests below `rest_below` of its HP.
    pub fn explore(
        self,
        arena: &World,
        (tactic, rest_below): (Tactic, f64),
        seed: u64,
        outings: Range<u64>,
    ) -> Result<Outings, String> {
        let (mut sums, mut events) = (Outings::default(), Vec::new());
        for outing in outings {
            let (mut world, mut battles) = (arena.clone(), 0);
            while battles < LONGEST_OUTING {
                let nth = outing * LONGEST_OUTING as u64 + battles as u64;
                // A troop's script may have ended the game, or set the flag that empties the area.
                let began = world.apply(&self.roam(seed_of(seed, nth)), &mut events);
                let Some(battle) = began.ok().and(world.battle()) else { break };
                let at = place(&mut sums.troops, battle.troop());
                let outcome = fight(&mut world, tactic, &mut events, &mut sums.troops[at].1)?;
                battles += 1;
                if outcome == Outcome::Lost {
                    sums.wipes += 1;
                    break;
                }
                if tactic == Tactic::Careful {
                    patch_up(&mut world);
                }
                if outcome == Outcome::Undecided || must_rest(&world, rest_below) {
                    break;
                }
            }
            sums.add(battles, arena.party(), &world);
        }
        Ok(sums)
    }
}

fn patch_up(world: &mut World) {
    for _ in 0..super::REMEDIES {
        let remedy = super::careful(world).filter(|_| matches!(world.prompt(), Prompt::Field));
        if remedy.is_none_or(|remedy| world.apply(&remedy, &mut Vec::new()).is_err()) {
            return;
        }
    }
}

fn must_rest(world: &World, below: f64) -> bool {
    let party = world.party();
    let bodies = || party.fighters(world.game()).iter().map(|&hero| party.member(hero).body());
    let hp: f64 = bodies().map(|body| f64::from(body.hp())).sum();
    let most: f64 = bodies().map(|body| f64::from(body.maximum(Gauge::Hp))).sum();
    bodies().any(|body| body.is_fallen()) || hp < below * most
}

impl Outings {
    fn add(&mut self, battles: usize, before: &Party, world: &World) {
        let (after, gain) = (world.party(), |from: i32, to: i32| (to - from).max(0) as u64);
        let (was, is) = (before.member(before.order()[0]), after.member(before.order()[0]));
        self.lengths.add(battles);
        self.steps += u64::from(world.steps());
        self.experience += gain(was.experience(), is.experience());
        self.levels += gain(was.level(), is.level());
        self.gold += gain(before.gold(), after.gold());
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (troop, more) in other.troops {
            let at = place(&mut self.troops, troop);
            self.troops[at].1 = std::mem::take(&mut self.troops[at].1).merge(more);
        }
        self.lengths.merge(other.lengths);
        self.wipes += other.wipes;
        self.steps += other.steps;
        self.experience += other.experience;
        self.levels += other.levels;
        self.gold += other.gold;
        self
    }

    pub fn report(&self, game: &GameData, area: Area, level: i32) -> Endurance {
        let outings = self.lengths.count();
        let each = |sum: u64| sum as f64 / outings as f64;
        Endurance {
            map: game.maps.key(area.map).to_owned(),
            regions: game.maps[area.map].settings.encounters[area.table].regions.clone(),
            level,
            outings,
            mean_battles: self.lengths.mean(),
            safe_battles: self.lengths.percentile(0.1),
            battles_histogram: self.lengths.0.clone(),
            wipe_rate: each(self.wipes),
            mean_steps: each(self.steps),
            mean_experience: each(self.experience),
            mean_gold: each(self.gold),
            mean_levels_gained: each(self.levels),
        }
    }
}
