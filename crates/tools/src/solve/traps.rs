//! Finds each step that leads into a dead end, and the shortest way to take it.
//!
//! The ways are searched for backward. What is needed to get somewhere is a few conditions, while
//! what can be done in so many steps from the start is every mixture of everything.

use std::collections::BTreeSet;

use super::Budget;
use super::flood::{Flood, Step};
use super::model::{Kind, Model, Rule, START, Trust};
use super::sets::Set;

/// How many rules the searches for the shortest ways may apply in all. Any way will do after that.
const SHORTEST_WORK: usize = 2_000_000;
/// How many different steps into a dead end are traced.
const MOST_SLIPS: usize = 40;

/// A way to get stuck.
pub struct Trap {
    pub steps: Vec<Step>,
    /// The step after which no ending can be reached.
    pub fatal: usize,
    pub is_shortest: bool,
}

/// Rules that a reader would call the same step, each with the states from which it is fatal.
type Slip = Vec<(usize, Set)>;

pub struct Tracer<'a> {
    model: &'a mut Model,
    budget: &'a Budget<'a>,
    /// The states from which an ending might be reached.
    hopeful: &'a Flood,
    /// The states that are stuck, and the middles of scripts that will leave the player so.
    doomed: Flood,
    start: Vec<i32>,
    work_left: usize,
}

fn can_happen(rule: &Rule) -> bool {
    rule.trust <= Trust::Mishap
}

impl<'a> Tracer<'a> {
    /// `dead` has the states that are stuck, for each situation.
    pub fn new(
        model: &'a mut Model,
        (reached, hopeful): (&Flood, &'a Flood),
        dead: &[Set],
        budget: &'a Budget<'a>,
    ) -> Option<Self> {
        let hopeless = |at| (at, model.sets.minus(reached.at(at), hopeful.at(at)));
        let hopeless: Vec<_> = (0..dead.len()).map(hopeless).collect();
        let hopeless = Flood::of_all(model, &hopeless);
        let mut doomed =
            Flood::of_all(model, &dead.iter().copied().enumerate().collect::<Vec<_>>());
        doomed.draw_back(model, &hopeless, can_happen, budget)?;
        let start = model.variables.at_start(&model.relevance);
        Some(Self { model, budget, hopeful, doomed, start, work_left: SHORTEST_WORK })
    }

    /// The traps, shortest first, and whether there may be more that only a guess leads to.
    pub fn traps(&mut self) -> (Vec<Trap>, bool) {
        let slips = self.slips();
        let traced = slips.iter().take(MOST_SLIPS).filter_map(|slip| self.trace(slip));
        let mut traps: Vec<Trap> = traced.collect();
        traps.sort_by_key(|trap| trap.steps.len());
        let may_be_more = traps.len() < slips.len().min(MOST_SLIPS);
        (traps, may_be_more)
    }

    fn slips(&mut self) -> Vec<Slip> {
        let mut slips: Vec<Slip> = Vec::new();
        for id in 0..self.model.rules.len() {
            let Rule { from, to: Some(to), clauses, .. } = self.model.rules[id] else { continue };
            let before = self.model.sets.preimage(self.doomed.at(to), clauses);
            let before = self.model.sets.both(before, self.hopeful.at(from));
            if !before.is_empty() {
                match slips.iter_mut().find(|slip| self.is_same_step(slip[0].0, id)) {
                    Some(slip) => slip.push((id, before)),
                    None => slips.push(vec![(id, before)]),
                }
            }
        }
        // What one does on the spot is more likely the author's mistake than a spell or a defeat.
        slips.sort_by_key(|slip| self.model.rules[slip[0].0].trust);
        slips
    }

    fn is_same_step(&self, one: usize, other: usize) -> bool {
        let (one, other) = (&self.model.rules[one], &self.model.rules[other]);
        let is_anywhere = matches!(one.action.kind, Kind::Discard(_) | Kind::Use(..) | Kind::Fall);
        (&one.action.kind, one.trust, &one.covered)
            == (&other.action.kind, other.trust, &other.covered)
            && (is_anywhere || one.maps == other.maps)
    }

    fn trace(&mut self, slip: &Slip) -> Option<Trap> {
        can_happen(&self.model.rules[slip[0].0]).then_some(())?;
        let brinks: Vec<_> =
            slip.iter().map(|&(rule, states)| (self.model.rules[rule].from, states)).collect();
        // This is quick, and tells whether there is any way at all.
        let mut any_way = Flood::of_all(self.model, &brinks);
        any_way.draw_back(self.model, self.hopeful, can_happen, self.budget)?;
        any_way.rank(self.model, START, &self.start)?;
        let shortest = self.by_layers(&brinks);
        let (is_shortest, flood) = (shortest.is_some(), shortest.unwrap_or(any_way));

        let (model, mut state) = (&mut *self.model, (START, self.start.clone()));
        let mut steps = flood.follow(model, &mut state);
        let &(rule, _) = slip.iter().find(|&&(rule, states)| {
            model.rules[rule].from == state.0 && model.sets.contains(states, &state.1)
        })?;
        let (to, fatal) = (model.rules[rule].to?, steps.len());
        steps.push(Step::toward(model, rule, &state.1, self.doomed.at(to)));
        steps.extend(self.doomed.follow(model, &mut (to, steps[fatal].values.clone())));
        Some(Trap { steps, fatal, is_shortest })
    }

    /// Spreads back one step at a time, as far as the start. `None` if that is too much work.
    fn by_layers(&mut self, goals: &[(usize, Set)]) -> Option<Flood> {
        let model = &mut *self.model;
        let (leading_to, mut flood) = (model.leading_to(can_happen), Flood::of_all(model, goals));
        let mut grown = BTreeSet::from_iter(flood.situations());
        while flood.rank(model, START, &self.start).is_none() {
            let layer: Vec<_> =
                std::mem::take(&mut grown).into_iter().map(|at| (at, flood.at(at))).collect();
            for (to, target) in layer {
                self.work_left = self.work_left.checked_sub(leading_to[to].len() + 1)?;
                for &rule in &leading_to[to] {
                    grown.extend(flood.pull(model, self.hopeful, rule, target));
                }
                self.budget.has_half_left(model).then_some(())?;
            }
        }
        Some(flood)
    }
}
