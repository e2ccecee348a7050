//! Decides from the sets of states whether a game can always be finished.

use super::Budget;
use super::flood::Flood;
use super::model::{Kind, Model, Rule, START, Stage, Trust};
use super::sets::Set;
use super::traps::{Tracer, Trap};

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

pub struct Proof {
    /// Every state that might be reached.
    pub reached: Flood,
    /// Those from which an ending can be reached for sure.
    pub winning: Flood,
    pub finding: Finding,
    /// Whether settling its guesses could show anything more.
    pub is_open: bool,
}

/// Whether a rule is neither a mishap nor a skill or an item, which lead from anywhere to anywhere.
fn is_plain(rule: &Rule) -> bool {
    rule.trust != Trust::Mishap && !matches!(rule.action.kind, Kind::Use(..))
}

/// Whether a play-through would like to take a rule. The first way that is found is the one it goes.
fn is_thrifty(rule: &Rule) -> bool {
    rule.trust == Trust::Sure && is_plain(rule) && !matches!(rule.action.kind, Kind::Discard(_))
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
    let start = model.variables.at_start(&model.relevance);
    let seed = model.sets.only(&start);
    let mut reached = Flood::of_all(model, &[(START, seed)]);
    // Most states can be come to the plain way, and that keeps the sets small while they grow.
    reached.spread(model, &[START], is_plain, budget)?;
    reached.spread(model, &reached.situations(), |_| true, budget)?;
    let endings = states_at(model, &reached, |stage| *stage == Stage::Ending);
    let mut winning = Flood::of_all(model, &endings);
    winning.draw_back(model, &reached, is_thrifty, budget)?;
    winning.draw_back(model, &reached, |rule| rule.trust == Trust::Sure, budget)?;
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
    let mut released = Flood::of_all(model, &outs);
    released.draw_back(model, &reached, |_| true, budget)?;
    let stuck = |model: &mut Model, hopeful: &Flood| -> Vec<Set> {
        let situations = 0..model.situations();
        let stuck_at = |at| {
            let fine = if *model.stage(at) == Stage::Rest { hopeful } else { &released };
            model.sets.minus(reached.at(at), fine.at(at))
        };
        situations.map(stuck_at).collect()
    };

    let (finding, is_open) = if endings.is_empty() && beyond.is_empty() {
        (Finding::NoEnding, false)
    } else if !can_be_finished {
        (Finding::Undecided, true)
    } else if stuck(model, &winning).iter().all(|set| set.is_empty()) {
        if beyond.is_empty() { (Finding::NoneStuck, false) } else { (Finding::Undecided, true) }
    } else {
        let mut hopeful = winning.clone();
        beyond.iter().for_each(|&(at, states)| _ = hopeful.add(model, at, states, None));
        hopeful.draw_back(model, &reached, |rule| rule.trust != Trust::Mishap, budget)?;
        let dead = stuck(model, &hopeful);
        let is_open = dead != stuck(model, &winning);
        match Tracer::new(model, (&reached, &hopeful), &dead, budget)?.traps() {
            (traps, _) if traps.is_empty() => {
                (budget.allows(model).then_some(Finding::Undecided)?, true)
            }
            (traps, may_be_more) => (Finding::Stuck(traps), is_open || may_be_more),
        }
    };
    Some(Proof { reached, winning, finding, is_open })
}
