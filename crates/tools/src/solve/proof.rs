//! Decides from the sets of states whether a game can always be finished.

use super::Budget;
use super::flood::{Flood, Step};
use super::model::{Model, Rule, START, Stage, Trust};
use super::sets::Set;

/// How many rules the search for the shortest ways may apply: before it has found one, and after.
const SHORTEST_WORK: [usize; 2] = [400_000, 20_000];
/// How many ways into a dead end are traced.
const MOST_WAYS: usize = 200;

/// What holds of all the states that can be reached.
pub enum Finding {
    NoEnding,
    /// None is stuck, whichever way each guess goes.
    NoneStuck,
    /// Some can be reached for sure, and are stuck whichever way each guess goes.
    Stuck(Vec<Trap>),
    /// It depends on guesses.
    Undecided,
}

/// A way to get stuck.
pub struct Trap {
    pub steps: Vec<Step>,
    /// The step after which no ending can be reached.
    pub fatal: usize,
    pub is_shortest: bool,
}

pub struct Proof {
    /// Every state that might be reached.
    pub reached: Flood,
    pub finding: Finding,
}

fn can_happen(rule: &Rule) -> bool {
    rule.trust <= Trust::Mishap
}

/// The states that have been reached in the situations of some stages.
pub fn states_at(
    model: &Model,
    reached: &Flood,
    is_wanted: impl Fn(&Stage) -> bool,
) -> Vec<(usize, Set)> {
    (0..model.situations())
        .filter(|&at| is_wanted(model.stage(at)))
        .map(|at| (at, reached.at(at)))
        .collect()
}

/// `None` if the budget runs out.
pub fn prove(model: &mut Model, budget: &Budget) -> Option<Proof> {
    let (start, mut reached) = (model.variables.at_start(&model.relevance), Flood::default());
    reached.spread(model, (START, &start), |_| true, budget)?;
    let endings = states_at(model, &reached, |stage| *stage == Stage::Ending);
    let winning = reached.toward(model, &endings, |rule| rule.trust == Trust::Sure, budget)?;
    let can_be_finished = winning.rank(model, START, &start).is_some();

    // Past a rule that is not fully known, anything might be.
    let mut beyond = Vec::new();
    for rule in (0..model.rules.len())
        .filter(|&rule| model.rules[rule].trust == Trust::Blind)
        .collect::<Vec<_>>()
    {
        let Rule { from, clauses, .. } = model.rules[rule];
        let after = model.sets.image(reached.at(from), clauses);
        let before = model.sets.preimage(after, clauses);
        beyond.push((from, model.sets.both(before, reached.at(from))));
    }
    if !model.relevance.doubts.is_empty() {
        beyond = states_at(model, &reached, |_| true);
    }
    // A game over is a reload. A script that comes to neither that, nor an ending, nor back to the
    // player, is as bad as a place with no way out.
    let mut outs = states_at(model, &reached, |stage| {
        matches!(stage, Stage::Rest | Stage::Ending | Stage::GameOver)
    });
    outs.extend(&beyond);
    let released = reached.toward(model, &outs, |_| true, budget)?;
    let stuck = |model: &mut Model, hopeful: &Flood| -> Vec<Set> {
        let situations = 0..model.situations();
        let stuck_at = |at| {
            let fine = if *model.stage(at) == Stage::Rest { hopeful } else { &released };
            model.sets.minus(reached.at(at), fine.at(at))
        };
        situations.map(stuck_at).collect()
    };

    let finding = if endings.is_empty() && beyond.is_empty() {
        Finding::NoEnding
    } else if !can_be_finished {
        Finding::Undecided
    } else if stuck(model, &winning).iter().all(|set| set.is_empty()) {
        if beyond.is_empty() { Finding::NoneStuck } else { Finding::Undecided }
    } else {
        let goals = [endings, beyond].concat();
        let hopeful = reached.toward(model, &goals, |rule| rule.trust != Trust::Mishap, budget)?;
        let dead = stuck(model, &hopeful);
        let traps = traps(model, &start, &dead, &hopeful, budget)?;
        if traps.is_empty() { Finding::Undecided } else { Finding::Stuck(traps) }
    };
    Some(Proof { reached, finding })
}

fn traps(
    model: &mut Model,
    start: &[i32],
    dead: &[Set],
    hopeful: &Flood,
    budget: &Budget,
) -> Option<Vec<Trap>> {
    if dead.iter().all(|set| set.is_empty()) {
        return Some(Vec::new());
    }
    let (mut ways, is_shortest) =
        shortest_ways(model, start, dead, budget).map_or((Vec::new(), false), |ways| (ways, true));
    if !is_shortest {
        let mut sure = Flood::default();
        sure.spread(model, (START, start), can_happen, budget)?;
        for (at, &dead) in dead.iter().enumerate() {
            let states = model.sets.both(sure.at(at), dead);
            if !states.is_empty() && ways.len() < MOST_WAYS {
                let values = model.sets.sample(states, model.variables.len());
                ways.push(sure.way_to(model, at, values));
            }
        }
        ways.sort_by_key(Vec::len);
    }
    let trap = |steps: Vec<Step>| {
        let is_hopeless = |step: &Step| {
            model.rules[step.rule]
                .to
                .is_none_or(|to| hopeful.rank(model, to, &step.values).is_none())
        };
        let hopeful_steps =
            steps.iter().rposition(|step| !is_hopeless(step)).map_or(0, |last| last + 1);
        Trap { fatal: hopeful_steps.min(steps.len() - 1), steps, is_shortest }
    };
    Some(ways.into_iter().map(trap).collect())
}

/// The shortest way into a dead end by each rule that leads into one. `None` if that is too much work.
fn shortest_ways(
    model: &mut Model,
    start: &[i32],
    dead: &[Set],
    budget: &Budget,
) -> Option<Vec<Vec<Step>>> {
    let (mut flood, seed) = (Flood::default(), model.sets.only(start));
    flood.add(model, START, seed, None);
    let (mut layer, mut ways, mut fatal) =
        (vec![(START, seed)], Vec::new(), rustc_hash::FxHashSet::default());
    let (mut work, mut most_work) = (0, SHORTEST_WORK[0]);
    while !layer.is_empty() && ways.len() < MOST_WAYS {
        let mut grown = std::collections::BTreeSet::new();
        for (from, source) in layer {
            for rule in model.rules_from(from).to_vec() {
                let Rule { to: Some(to), clauses, .. } = model.rules[rule] else { continue };
                if !can_happen(&model.rules[rule]) {
                    continue;
                }
                work += 1;
                if work > most_work || !budget.has_half_left(model) {
                    return Some(ways).filter(|ways| !ways.is_empty());
                }
                let image = model.sets.image(source, clauses);
                let stuck = model.sets.both(image, dead[to]);
                if !stuck.is_empty() && fatal.insert(rule) {
                    let values = model.sets.sample(stuck, model.variables.len());
                    let only = model.sets.only(&values);
                    let before = model.sets.preimage(only, clauses);
                    let before = model.sets.both(before, source);
                    let mut way =
                        flood.way_to(model, from, model.sets.sample(before, model.variables.len()));
                    way.push(Step { rule, values });
                    ways.push(way);
                    most_work = most_work.min(work + SHORTEST_WORK[1]);
                }
                let alive = model.sets.minus(image, dead[to]);
                grown.extend(flood.add(model, to, alive, Some((rule, source))).then_some(to));
            }
        }
        layer = grown.into_iter().map(|at| (at, flood.at(at))).collect();
    }
    Some(ways)
}
