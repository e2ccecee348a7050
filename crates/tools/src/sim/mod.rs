//! The battle simulator: the real rules with no screen, on every thread of rayon's pool.

mod fight;
mod histogram;
mod html;
mod outing;
mod report;
mod tally;
mod text;

use std::ops::Range;
use std::sync::Arc;

pub use outing::{Endurance, LONGEST_OUTING};
use rayon::prelude::*;
pub use report::{ActFigures, Difference, HeroFigures, Odds, Report};
use yusha_data::battle::Troop;
use yusha_data::map::Map;
use yusha_data::{GameData, Id};
use yusha_rules::battle::{Act, BattleCommand, Tactic};
use yusha_rules::{Command, Edit, Prompt, World};

use crate::lineup::Lineup;
use outing::{Area, Outings};
use tally::Tally;

/// Uses of skills and items between two battles. Healing that barely heals could take for ever.
pub(crate) const REMEDIES: usize = 100;
/// Battles, and outings, that one thread takes on at a time.
const BATTLES_AT_ONCE: u64 = 500;
const OUTINGS_AT_ONCE: u64 = 20;
/// The most battles spent on trying one level for the least that wins, or on doing without a skill.
const SIDE_BATTLES: u64 = 2_000;
const PROBE_BATTLES: u64 = 500;

/// What a careful player would do next: the round's orders in a battle, or on the field a skill or
/// an item that the party needs. `None` if there is nothing of the kind to do.
pub fn careful(world: &World) -> Option<Command> {
    let command = match world.prompt() {
        Prompt::Battle(_) => Command::Battle(BattleCommand::Auto(Tactic::Careful)),
        Prompt::Field => Command::Party(world.view().first_aid()?),
        _ => return None,
    };
    world.check(&command).is_ok().then_some(command)
}

/// How the party of an [arena](World::arena) fares against a troop.
pub fn odds(
    arena: &World,
    troop: Id<Troop>,
    tactic: Tactic,
    seed: u64,
    battles: u64,
) -> Result<Odds, String> {
    let batch = |range| fight::trials(arena, troop, tactic, seed, range);
    let tally = in_batches(battles, BATTLES_AT_ONCE, &|_| {}, batch, Tally::merge)?;
    Ok(Odds::new(arena, troop, arena.party().level(), tally))
}

/// What to fight.
#[derive(Clone, Debug)]
pub enum Foes {
    /// Each of these, `battles` times, with a rested party.
    Troops { troops: Vec<Id<Troop>>, battles: u64 },
    /// A map's random battles in a row, until a hero is down or the party has less than
    /// `rest_below` of its HP.
    Area { map: Id<Map>, outings: u64, rest_below: f64 },
}

/// One run of the simulator.
#[derive(Clone, Debug)]
pub struct Plan {
    pub lineup: Lineup,
    /// Levels to try in place of the lineup's own.
    pub levels: Vec<i32>,
    pub foes: Foes,
    pub tactic: Tactic,
    pub seed: u64,
}

/// A plan that is ready to run.
pub struct Simulation {
    game: Arc<GameData>,
    plan: Plan,
    /// The party at each level.
    arenas: Vec<(i32, World)>,
}

/// Is told of each piece of [`Simulation::work`] that has been done.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

impl Simulation {
    /// Builds the parties, or says what is wrong with the plan.
    pub fn new(game: &Arc<GameData>, plan: Plan) -> Result<Self, String> {
        let mut levels: Vec<_> = plan.levels.iter().copied().map(Some).collect();
        if levels.is_empty() {
            levels.push(plan.lineup.level);
        }
        let arena = |level: Option<i32>| {
            let world = Lineup { level, ..plan.lineup.clone() }.arena(game)?;
            match (level, world.party().level()) {
                (Some(level), most) if level > most => {
                    Err(format!("nobody in the party can pass level {most}"))
                }
                (_, level) => Ok((level, world)),
            }
        };
        let arenas = levels.into_iter().map(arena).collect::<Result<_, String>>()?;
        let simulation = Self { game: game.clone(), plan, arenas };
        match simulation.plan.foes {
            Foes::Area { map, .. } if simulation.areas(map).is_empty() => {
                Err(format!("no random battles are met on `{}`", game.maps.key(map)))
            }
            _ => Ok(simulation),
        }
    }

    /// How many battles or outings there are to go through.
    pub fn work(&self) -> u64 {
        let levels = self.arenas.len() as u64;
        match &self.plan.foes {
            Foes::Troops { troops, battles } => {
                troops.len() as u64 * (levels * battles + PROBE_BATTLES)
            }
            &Foes::Area { map, outings, .. } => self.areas(map).len() as u64 * levels * outings,
        }
    }

    /// Everything that the plan asks for.
    pub fn run(&self, progress: Progress) -> Report {
        let (game, (_, arena)) = (&self.game, &self.arenas[0]);
        let name = |&member| arena.party().member(member).name(game).to_owned();
        let policy = Tactic::WORDS.iter().find(|(_, tactic)| *tactic == self.plan.tactic);
        let mut report = Report {
            policy: policy.map_or("", |(name, _)| name),
            seed: self.plan.seed,
            party: arena.party().fighters(game).iter().map(name).collect(),
            results: Vec::new(),
            areas: Vec::new(),
            errors: Vec::new(),
        };
        match &self.plan.foes {
            Foes::Troops { troops, battles } => {
                let study = |&troop| self.study(troop, *battles, troops.len() == 1, progress);
                let studies: Vec<_> = troops.par_iter().map(study).collect();
                for (&troop, study) in troops.iter().zip(studies) {
                    match study {
                        Ok(results) => report.results.extend(results),
                        Err(why) => {
                            report.errors.push(format!("troop `{}`: {why}", game.troops.key(troop)))
                        }
                    }
                }
            }
            &Foes::Area { map, outings, rest_below } => {
                if let Err(why) = self.roam(map, outings, rest_below, progress, &mut report) {
                    report.errors.push(format!("a battle on `{}`: {why}", game.maps.key(map)));
                }
            }
        }
        report
    }

    /// The odds against one troop at each level, and no more.
    fn odds(
        &self,
        troop: Id<Troop>,
        battles: u64,
        progress: Progress,
    ) -> Result<Vec<Odds>, String> {
        let at_level = |(level, arena): &(i32, World)| {
            Ok(Odds::new(arena, troop, *level, self.trials(arena, troop, battles, progress)?))
        };
        self.arenas.par_iter().map(at_level).collect::<Vec<_>>().into_iter().collect()
    }

    fn study(
        &self,
        troop: Id<Troop>,
        battles: u64,
        is_alone: bool,
        progress: Progress,
    ) -> Result<Vec<Odds>, String> {
        let mut results = self.odds(troop, battles, progress)?;
        let least_level = self.least_level(troop, battles.min(PROBE_BATTLES))?;
        results.iter_mut().for_each(|odds| odds.least_level = least_level);
        if let ([odds], true) = (&mut results[..], is_alone) {
            self.weigh_skills(troop, battles.min(SIDE_BATTLES), odds)?;
        }
        progress(PROBE_BATTLES);
        Ok(results)
    }

    fn trials(
        &self,
        arena: &World,
        troop: Id<Troop>,
        battles: u64,
        progress: Progress,
    ) -> Result<Tally, String> {
        let Plan { tactic, seed, .. } = self.plan;
        let batch = |range| fight::trials(arena, troop, tactic, seed, range);
        in_batches(battles, BATTLES_AT_ONCE, progress, batch, Tally::merge)
    }

    /// Doubles the level until it wins and then halves the gap, taking it that more never hurts.
    fn least_level(&self, troop: Id<Troop>, battles: u64) -> Result<Option<i32>, String> {
        let heroes = self.arenas[0].1.party().marching();
        let top =
            heroes.map(|(_, hero)| self.game.heroes[hero.hero()].max_level).max().unwrap_or(1);
        let wins = |level| {
            let arena =
                Lineup { level: Some(level), ..self.plan.lineup.clone() }.arena(&self.game)?;
            let mut failures = 0;
            // A tenth at a time, since a hopeless level shows at once.
            for range in batches(battles, battles / 10 + 1) {
                let tally = fight::trials(&arena, troop, self.plan.tactic, self.plan.seed, range)?;
                failures += tally.battles - tally.won;
                if failures * 10 > battles {
                    return Ok(false);
                }
            }
            Ok::<_, String>(true)
        };
        let (mut losing, mut winning) = (0, 1);
        while !wins(winning)? {
            if winning == top {
                return Ok(None);
            }
            (losing, winning) = (winning, top.min(2 * winning));
        }
        while winning - losing > 1 {
            let middle = losing.midpoint(winning);
            *(if wins(middle)? { &mut winning } else { &mut losing }) = middle;
        }
        Ok(Some(winning))
    }

    /// Fights the same battles again without each skill and item that the heroes used.
    fn weigh_skills(&self, troop: Id<Troop>, battles: u64, odds: &mut Odds) -> Result<(), String> {
        let arena = &self.arenas[0].1;
        let measure = |arena: &World| {
            let tally = self.trials(arena, troop, battles, &|_| {})?;
            Ok::<_, String>((tally.won as f64 / battles as f64, tally.lengths.mean()))
        };
        let (win_rate, mean_turns) = measure(arena)?;
        for figures in &mut odds.skills {
            if let Some(deprived) = without(arena, figures.act) {
                let (wins, turns) = measure(&deprived)?;
                figures.without =
                    Some(Difference { win_rate: wins - win_rate, mean_turns: turns - mean_turns });
            }
        }
        Ok(())
    }

    fn areas(&self, map: Id<Map>) -> Vec<Area> {
        Area::all_of(&self.game, map).filter(|area| area.is_dangerous(&self.arenas[0].1)).collect()
    }

    fn roam(
        &self,
        map: Id<Map>,
        outings: u64,
        rest_below: f64,
        progress: Progress,
        report: &mut Report,
    ) -> Result<(), String> {
        let Plan { tactic, seed, .. } = self.plan;
        let (mut areas, mut results) = (Vec::new(), Vec::new());
        for (level, arena) in &self.arenas {
            let mut all = Outings::default();
            for area in self.areas(map) {
                let batch = |range| area.explore(arena, (tactic, rest_below), seed, range);
                let sums = in_batches(outings, OUTINGS_AT_ONCE, progress, batch, Outings::merge)?;
                areas.push((area.table, sums.report(&self.game, area, *level)));
                all = all.merge(sums);
            }
            let odds = |(troop, tally)| (troop, Odds::new(arena, troop, *level, tally));
            results.extend(all.troops.into_iter().map(odds));
        }
        areas.sort_by_key(|&(table, _)| table);
        results.sort_by_key(|&(troop, _)| troop);
        report.areas.extend(areas.into_iter().map(|(_, endurance)| endurance));
        report.results.extend(results.into_iter().map(|(_, odds)| odds));
        Ok(())
    }
}

/// The same arena with a skill forgotten or an item gone, unless it cannot be taken away.
fn without(arena: &World, act: Act) -> Option<World> {
    let (game, mut party) = (arena.game(), arena.party().clone());
    match act {
        Act::Item(item) => _ = party.take(item, u32::MAX),
        Act::Skill(skill) => {
            for id in party.order().to_vec() {
                party.forget(id, skill);
            }
        }
    }
    let mut deprived = arena.clone();
    let change = Edit::Party(yusha_rules::party::SavedParty::new(game, &party));
    deprived.apply(&change.into(), &mut Vec::new()).ok()?;
    (party != *arena.party()).then_some(deprived)
}

fn batches(count: u64, size: u64) -> impl Iterator<Item = Range<u64>> {
    (0..count).step_by(size as usize).map(move |first| first..count.min(first + size))
}

/// Does `count` things a batch to a thread, and adds them up. Of several errors it gives the first.
fn in_batches<T: Default + Send>(
    count: u64,
    size: u64,
    progress: Progress,
    batch: impl Fn(Range<u64>) -> Result<T, String> + Sync,
    merge: fn(T, T) -> T,
) -> Result<T, String> {
    let sums = batches(count, size).collect::<Vec<_>>().into_par_iter().map(|range| {
        let done = range.end - range.start;
        batch(range).inspect(|_| progress(done))
    });
    sums.reduce(|| Ok(T::default()), |one, other| Ok(merge(one?, other?)))
}
