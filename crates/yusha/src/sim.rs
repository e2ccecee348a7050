//! `yusha sim`: many battles, and what came of them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use yusha_data::{GameData, limits};
use yusha_rules::battle::Tactic;
use yusha_tools::lineup::{Lineup, find};
use yusha_tools::sim::{Foes, Plan, Simulation};

use crate::failure::Failure;
use crate::{open, print, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder [default: this folder, or the sample]
    game: Option<PathBuf>,
    /// Fight only these troops [default: every troop]
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    troop: Vec<String>,
    /// Fight a map's random battles in a row, until the party must rest
    #[arg(long, value_name = "MAP", conflicts_with_all = ["troop", "battles"])]
    area: Option<String>,
    /// The heroes' level, or several: 5, 3..8 or 1,5,10 [default: as they start]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = levels)]
    level: Vec<RangeInclusive<i32>>,
    /// Who fights, in marching order [default: the starting party]
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    heroes: Vec<String>,
    /// Gear for one hero, or for all who can wear it
    #[arg(long, value_name = "[HERO=]ITEM", value_delimiter = ',')]
    gear: Vec<String>,
    /// What is in the bag, beside the starting items
    #[arg(long, value_name = "ITEM[=COUNT]", value_delimiter = ',')]
    items: Vec<String>,
    /// Story flags that are set
    #[arg(long, value_name = "FLAG", value_delimiter = ',')]
    flags: Vec<String>,
    /// How the heroes fight: plain attacks, the game's auto-battle, or as a good player would
    #[arg(long, default_value = "auto", value_parser = policies())]
    policy: Tactic,
    /// Battles against each troop at each level
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    battles: u64,
    /// With --area: how many times the party sets out
    #[arg(long, value_name = "N", default_value_t = 500, requires = "area", value_parser = value_parser!(u64).range(1..=10_000_000))]
    outings: u64,
    /// With --area: the party rests when a hero is down, or it has less than this much of its HP
    #[arg(long, value_name = "PERCENT", default_value_t = 50, requires = "area", value_parser = value_parser!(u8).range(0..=100))]
    rest_below: u8,
    /// The same seed gives the same figures, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also write a page with plots
    #[arg(long, value_name = "FILE", value_parser = write::page())]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let game = open::game_to_report_on(arguments.game.as_deref(), arguments.json)?;
    let plan = arguments.plan(&game).map_err(Failure::Call)?;
    let simulation = Simulation::new(&game, plan).map_err(Failure::Call)?;
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.map_or(0, usize::from))
        .build()
        .map_err(|error| Failure::Call(format!("cannot start the threads: {error}")))?;
    let bar = print::progress(simulation.work(), "Fighting");
    let report = threads.install(|| simulation.run(&|done| bar.inc(done)));
    bar.finish_and_clear();

    match arguments.json {
        true => print::line(serde_json::json!(report))?,
        false if game.troops.is_empty() => print::line("This game has no troops to fight.")?,
        false => print::line(report.to_string().trim_end())?,
    }
    if let Some(path) = &arguments.html {
        write::file(path, report.html(&game.settings.title).as_bytes())?;
    }
    match report.errors.is_empty() {
        true => Ok(()),
        false => Err(Failure::Game(report.errors.join("\nerror: "))),
    }
}

impl Arguments {
    fn plan(&self, game: &GameData) -> Result<Plan, String> {
        let foes = match &self.area {
            Some(map) => Foes::Area {
                map: find(&game.maps, map)?,
                outings: self.outings,
                rest_below: f64::from(self.rest_below) / 100.0,
            },
            None => {
                let mut troops = each(&self.troop, |troop| find(&game.troops, troop))?;
                troops.extend(game.troops.ids().filter(|_| self.troop.is_empty()));
                Foes::Troops { troops: in_order(troops), battles: self.battles }
            }
        };
        let levels = in_order(self.level.iter().cloned().flatten().collect());
        Ok(Plan { lineup: self.lineup(game)?, levels, foes, tactic: self.policy, seed: self.seed })
    }

    fn lineup(&self, game: &GameData) -> Result<Lineup, String> {
        if self.heroes.len() > game.party.fighters {
            let most = game.party.fighters;
            return Err(format!(
                "only {most} heroes fight; raise `fighters` in game.toml for more"
            ));
        }
        let gear = |typed: &str| match typed.split_once('=') {
            Some((hero, item)) => Ok((Some(find(&game.heroes, hero)?), find(&game.items, item)?)),
            None => Ok((None, find(&game.items, typed)?)),
        };
        let items = |typed: &str| {
            let (item, count) = typed.split_once('=').unwrap_or((typed, "1"));
            let count =
                count.parse().map_err(|_| format!("`{typed}` needs a count, as in herb=5"))?;
            Ok((find(&game.items, item)?, count))
        };
        Ok(Lineup {
            heroes: each(&self.heroes, |hero| find(&game.heroes, hero))?,
            level: None,
            gear: each(&self.gear, gear)?,
            items: each(&self.items, items)?,
            flags: each(&self.flags, |flag| find(&game.variables.flags, flag))?,
        })
    }
}

fn each<T>(typed: &[String], read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    typed.iter().map(|one| read(one.trim())).collect()
}

fn in_order<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort_unstable();
    list.dedup();
    list
}

fn policies() -> impl TypedValueParser<Value = Tactic> {
    PossibleValuesParser::new(Tactic::WORDS.map(|(name, _)| name)).try_map(|typed| {
        Tactic::WORDS
            .into_iter()
            .find_map(|(name, tactic)| (name == typed).then_some(tactic))
            .ok_or("")
    })
}

fn levels(typed: &str) -> Result<RangeInclusive<i32>, String> {
    let (low, high) = typed.split_once("..").or(typed.split_once('-')).unwrap_or((typed, typed));
    match (low.parse(), high.parse()) {
        (Ok(low @ 1..), Ok(high @ ..=limits::LEVEL)) if low <= high => Ok(low..=high),
        _ => Err(format!("give a level from 1 to {}, or a range such as 3..8", limits::LEVEL)),
    }
}
