//! `solve`: searches a game's story for dead ends.
//!
//! 1. [`relevance`] finds what can affect progress.
//! 2. The [`model`] learns rules about just that, by running the real scripts and collision.
//! 3. A [`flood`] spreads whole [`sets`] of states along the rules, and [`proof`] judges them.
//! 4. [`traps`] finds the ways to get stuck, and a [`witness`] plays each with nothing skipped.
//!
//! A game that is too large for that gets a [`rover`] and, if it is played, a [`scout`].

mod agenda;
mod assumptions;
mod budget;
mod flood;
mod income;
mod model;
mod obstacles;
mod page;
mod performer;
mod play;
mod proof;
mod relevance;
mod rover;
mod scout;
mod sets;
mod story;
mod text;
mod traps;
mod widening;
mod witness;
mod words;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use yusha_data::GameData;
use yusha_rules::Recording;

use budget::Budget;
pub use budget::Progress;
pub use model::Doubt;
use model::{Model, START, Stage, Trust};
use play::Guide;
pub use play::{Area, Playthrough};
use proof::{Finding, Proof};
use relevance::{Detail, Relevance};
use traps::Trap;
pub use words::Note;

/// The most dead ends, and the most doubts, that are reported.
const MOST_REPORTED: usize = 10;
/// The share of the budget that is spent on a proof, before the rover gets the rest.
const PROOF_SHARE: f64 = 0.5;
/// The diagrams go as deep as a game has variables.
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// An ending can be reached from every state.
    Safe,
    /// The game can be finished, but the player can also get stuck for good.
    DeadEnds,
    Impossible,
    Unknown,
}

/// Why a verdict is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// The game has no `ending`.
    NoEnding,
    OutOfTime,
    OutOfMemory,
    /// Something could not be modelled, which the doubts name.
    NotModelled,
}

/// A way to get stuck for good.
#[derive(Debug, Serialize)]
pub struct DeadEnd {
    pub steps: Vec<Note>,
    /// The place in `steps` of the one after which no ending can be reached.
    pub fatal: usize,
    /// Where it leaves the player.
    pub plight: String,
    /// Whether no way to this dead end takes fewer decisions.
    pub is_shortest: bool,
    /// It holds the rolls and results that the way assumes.
    #[serde(skip)]
    pub recording: Recording,
}

#[derive(Serialize)]
pub struct Report {
    pub verdict: Verdict,
    pub gap: Option<Gap>,
    /// Whether a way to an ending was found.
    pub ending_reached: bool,
    pub dead_ends: usize,
    pub witnesses: Vec<DeadEnd>,
    /// What blocks the way, where no ending was reached.
    pub obstacles: Vec<Note>,
    pub doubts: Vec<Doubt>,
    pub assumptions: Vec<&'static str>,
    pub maps_reached: usize,
    pub maps_total: usize,
    pub maps_missed: Vec<String>,
    /// What the search came to know.
    pub variables: usize,
    pub situations: usize,
    pub rules: usize,
    #[serde(flatten)]
    pub play: Option<Playthrough>,
    /// The turning points of one way to an ending, if the game was played.
    #[serde(skip)]
    story: Vec<story::Milestone>,
}

pub struct Options {
    /// For the search, and as much again for playing.
    pub budget: Duration,
    /// Whether to play the game through as well, and with which seed.
    pub play: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { budget: Duration::from_secs(30), play: None }
    }
}

/// Searches a game. `progress` is told how far it has come, ten times a second.
pub fn solve(
    game: &Arc<GameData>,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Report {
    std::thread::scope(|scope| {
        let search = || search(game, options, progress);
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search);
        thread
            .expect("a thread can be started")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn search(game: &Arc<GameData>, options: &Options, progress: &dyn Fn(Progress)) -> Report {
    let budget = &Budget::new(options.budget, progress);
    let (mut model, proof_budget) =
        (Model::new(game, Relevance::of(game, Detail::Story)), budget.share(PROOF_SHARE));
    let mut proof = proof::prove(&mut model, &proof_budget);
    let mut report = match &proof {
        Some(proof) => judge(&mut model, proof),
        None => roved(&mut model, budget),
    };
    let mut detail = model.closer_detail().filter(|_| proof.as_ref().is_some_and(|it| it.is_open));
    while let Some(closer) = detail.filter(|&detail| report.would_gain_by(detail)) {
        let mut closer = Model::new(game, Relevance::of(game, closer));
        let Some(better) = proof::prove(&mut closer, &proof_budget) else {
            let has_no_other_cause = report.gap.is_some() && report.doubts.is_empty();
            report.gap = if has_no_other_cause { Some(shortage(&closer)) } else { report.gap };
            break;
        };
        report = judge(&mut closer, &better);
        detail = closer.closer_detail().filter(|_| better.is_open);
        // A play-through leaves alone whatever is followed, and so would buy no gear.
        if closer.relevance.detail < Detail::Sales {
            (model, proof) = (closer, Some(better));
        }
    }
    let is_cut_short = |rule: &model::Rule| rule.trust == Trust::Blind && rule.to.is_none();
    if proof.is_some()
        && report.verdict == Verdict::Unknown
        && !report.maps_missed.is_empty()
        && model.rules.iter().any(is_cut_short)
    {
        report.rove(&mut model, budget);
    }
    if let Some(seed) = options.play {
        let budget = &Budget::new(options.budget, progress);
        let start = model.variables.at_start(&model.relevance);
        let mut guide = Guide::new(&mut model, proof, budget);
        let way = guide.way((START, start.clone()));
        report.story = story::milestones(guide.model, &way, &start);
        report.play = Some(play::play(&mut guide, seed));
    }
    report
}

fn judge(model: &mut Model, proof: &Proof) -> Report {
    let mut report = Report::of(model, Gap::NotModelled);
    let verdict = match &proof.finding {
        _ if obstacles::endings(&model.game).next().is_none() => {
            return Report::of(model, Gap::NoEnding);
        }
        Finding::NoneStuck => Verdict::Safe,
        Finding::NoEnding => Verdict::Impossible,
        Finding::Stuck(traps) => {
            let mut told = BTreeSet::new();
            for trap in traps {
                let (steps, fatal) = tell(model, trap);
                let blame = (
                    steps[fatal].file.clone(),
                    steps[fatal].line,
                    steps[fatal].text.split(':').next().map(str::to_owned),
                );
                if report.witnesses.len() == MOST_REPORTED || told.contains(&blame) {
                    continue;
                }
                if let Some(recording) = witness::replay(model, &trap.steps) {
                    told.insert(blame);
                    let plight = plight(model, trap);
                    report.witnesses.push(DeadEnd {
                        steps,
                        fatal,
                        plight,
                        is_shortest: trap.is_shortest,
                        recording,
                    });
                } else {
                    let Note { file, line, text } = steps[fatal].clone();
                    let cause = format!(
                        "this seems to be a dead end, but playing up to it went otherwise: {text}"
                    )
                    .into();
                    report.doubts.insert(
                        0,
                        Doubt { file: file.unwrap_or_default(), line: line.unwrap_or(0), cause },
                    );
                    told.insert(blame);
                }
            }
            if report.witnesses.is_empty() { Verdict::Unknown } else { Verdict::DeadEnds }
        }
        Finding::Undecided => Verdict::Unknown,
    };
    if verdict != Verdict::Unknown {
        (report.gap, report.doubts) = (None, Vec::new());
    }
    Report { verdict, dead_ends: report.witnesses.len(), ..report }
}

/// The steps that are worth telling, and the place of the fatal one among them.
fn tell(model: &mut Model, trap: &Trap) -> (Vec<Note>, usize) {
    let (mut notes, mut fatal, start) =
        (Vec::<Note>::new(), 0, model.variables.at_start(&model.relevance));
    let befores = [&start].into_iter().chain(trap.steps.iter().map(|step| &step.values));
    for (at, (step, before)) in trap.steps.iter().zip(befores).enumerate() {
        if at == trap.fatal {
            fatal = notes.len();
            notes.push(words::describe_anyway(model, step, before));
        } else {
            notes.extend(words::describe(model, step, before));
        }
    }
    (notes, fatal)
}

fn plight(model: &Model, trap: &Trap) -> String {
    let end = trap.steps.last().and_then(|step| model.rules[step.rule].to).unwrap_or(START);
    let map = words::map_name(&model.game, model.world(end).field().map);
    match model.stage(end) {
        Stage::Rest => format!("The hero is on {map}, and no ending can be reached any more."),
        Stage::Fault(fault) => format!("A script stops the game: {fault}"),
        _ => format!("A script on {map} never gives control back."),
    }
}

/// What can be found out of a game whose proof ran out of budget.
fn roved(model: &mut Model, budget: &Budget) -> Report {
    let gap = match obstacles::endings(&model.game).next() {
        None => Gap::NoEnding,
        Some(_) => shortage(model),
    };
    let mut report = Report::of(model, gap);
    model.hasten();
    report.rove(model, budget);
    report
}

fn shortage(model: &Model) -> Gap {
    if Budget::has_memory(model) { Gap::OutOfTime } else { Gap::OutOfMemory }
}

impl Report {
    /// Following everything that can be sold is too dear for finding more of what has been found.
    fn would_gain_by(&self, detail: Detail) -> bool {
        self.gap == Some(Gap::NotModelled)
            || self.verdict == Verdict::DeadEnds && detail < Detail::Sales
    }

    /// Adds how far a rover gets. What seemed to block the way may then not.
    fn rove(&mut self, model: &mut Model, budget: &Budget) {
        self.ending_reached |= rover::rove(model, budget);
        (self.maps_reached, self.maps_missed) = (model.maps.len(), missed_maps(model));
        self.obstacles.clear();
    }

    /// What has been covered, with no verdict.
    fn of(model: &Model, gap: Gap) -> Self {
        let game = &*model.game;
        let ending_reached = model.has_ending();
        let doubts = model
            .rules
            .iter()
            .filter(|rule| rule.trust >= Trust::Guess)
            .filter_map(|rule| rule.doubt.clone());
        Self {
            verdict: Verdict::Unknown,
            gap: Some(gap),
            ending_reached,
            dead_ends: 0,
            witnesses: Vec::new(),
            obstacles: if ending_reached { Vec::new() } else { obstacles::explain(model) },
            doubts: doubts
                .chain(model.relevance.doubts.clone())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            assumptions: assumptions::list(model),
            maps_reached: model.maps.len(),
            maps_total: game.maps.len(),
            maps_missed: missed_maps(model),
            variables: model.variables.len(),
            situations: model.situations(),
            rules: model.rules.len(),
            play: None,
            story: Vec::new(),
        }
    }
}

fn missed_maps(model: &Model) -> Vec<String> {
    let maps = &model.game.maps;
    maps.ids().filter(|map| !model.maps.contains(map)).map(|map| maps.key(map).to_owned()).collect()
}
