//! Finds each step that leads into a dead end, and the shortest way to take it.
//!
//! The ways are searched for backward. What is needed to get somewhere is a few conditions, while
//! what can be done in so many steps from the start is every mixture of everything.

use std::collections::BTreeSet;

use super::Budget;
use super::flood::{Flood, Step};
use super::model::{Kind, Model, Rule, START, Stage, Trust};
use super::proof::states_at;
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
    pub model: &'a mut Model,
    pub budget: &'a Budget<'a>,
    pub reached: &'a Flood,
    /// The states from which an ending might be reached.
    pub hopeful: &'a Flood,
    /// For each situation, the states that are stuck.
    pub dead: &'a [Set],
}

fn can_happen(rule: &Rule) -> bool {
    rule.trust <= Trust::Mishap
}

impl Tracer<'_> {
    /// The traps, shortest first, and whether there may be more that only a guess leads to.
    pub fn traps(&mut self) -> (Vec<Trap>, bool) {
        let start = self.model.variables.at_start(&self.model.relevance);
        let alive = self.alive(&start);
        let (mut traps, mut may_be_more, mut work) = (Vec::new(), false, SHORTEST_WORK);
        for slip in self.slips(&alive).into_iter().take(MOST_SLIPS) {
            let trap = can_happen(&self.model.rules[slip[0].0])
                .then(|| self.trace(&slip, &alive, &start, &mut work))
                .flatten();
            may_be_more |= trap.is_none();
            traps.extend(trap);
        }
        traps.sort_by_key(|trap| trap.steps.len());
        (traps, may_be_more)
    }

    /// The states that are not stuck, less the middles of scripts that were begun when it was.
    fn alive(&mut self, start: &[i32]) -> Flood {
        let model = &mut *self.model;
        let mut seeds = states_at(model, self.reached, |stage| *stage == Stage::Rest);
        seeds
            .iter_mut()
            .for_each(|(at, states)| *states = model.sets.minus(*states, self.dead[*at]));
        seeds.push((START, model.sets.only(start)));
        let mut alive = Flood::of_all(model, &seeds);
        let mut due = BTreeSet::from_iter(alive.situations());
        while let Some(from) = due.pop_first() {
            for rule in model.rules_from(from).to_vec() {
                let Rule { to, clauses, .. } = model.rules[rule];
                let Some(to) = to.filter(|&to| *model.stage(to) != Stage::Rest) else { continue };
                let after = model.sets.image(alive.at(from), clauses);
                let after = model.sets.minus(after, self.dead[to]);
                due.extend(alive.add(model, to, after, None).then_some(to));
            }
        }
        alive
    }

    fn slips(&mut self, alive: &Flood) -> Vec<Slip> {
        let mut slips: Vec<Slip> = Vec::new();
        for id in 0..self.model.rules.len() {
            let Rule { from, to: Some(to), clauses, .. } = self.model.rules[id] else { continue };
            let before = self.model.sets.preimage(self.dead[to], clauses);
            let before = self.model.sets.both(before, alive.at(from));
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

    fn trace(
        &mut self,
        slip: &Slip,
        alive: &Flood,
        start: &[i32],
        work: &mut usize,
    ) -> Option<Trap> {
        let brinks: Vec<_> =
            slip.iter().map(|&(rule, states)| (self.model.rules[rule].from, states)).collect();
        // This is quick, and tells whether there is any way at all.
        let mut any_way = Flood::of_all(self.model, &brinks);
        any_way.draw_back(self.model, alive, can_happen, self.budget)?;
        any_way.rank(self.model, START, start)?;
        let shortest = self.by_layers(&brinks, alive, start, work);
        let (is_shortest, flood) = (shortest.is_some(), shortest.unwrap_or(any_way));

        let (mut steps, mut at, mut values) = (Vec::new(), START, start.to_vec());
        while let Some(step) = flood.way_from(self.model, at, &values) {
            (at, values) = (self.model.rules[step.rule].to?, step.values.clone());
            steps.push(step);
        }
        let &(rule, _) = slip.iter().find(|&&(rule, states)| {
            self.model.rules[rule].from == at && self.model.sets.contains(states, &values)
        })?;
        let stuck = self.dead[self.model.rules[rule].to?];
        steps.push(Step::toward(self.model, rule, &values, stuck));

        let is_hopeful = |step: &Step| {
            let to = self.model.rules[step.rule].to;
            to.is_some_and(|to| self.hopeful.rank(self.model, to, &step.values).is_some())
        };
        let hopeful_steps = steps.iter().rposition(is_hopeful).map_or(0, |last| last + 1);
        Some(Trap { fatal: hopeful_steps.min(steps.len() - 1), steps, is_shortest })
    }

    /// Spreads back one step at a time, as far as the start. `None` if that is too much work.
    fn by_layers(
        &mut self,
        goals: &[(usize, Set)],
        alive: &Flood,
        start: &[i32],
        work: &mut usize,
    ) -> Option<Flood> {
        let model = &mut *self.model;
        let (leading_to, mut flood) = (model.leading_to(can_happen), Flood::of_all(model, goals));
        let mut grown = BTreeSet::from_iter(flood.situations());
        while flood.rank(model, START, start).is_none() {
            let layer: Vec<_> =
                std::mem::take(&mut grown).into_iter().map(|at| (at, flood.at(at))).collect();
            for (to, target) in layer {
                *work = work.checked_sub(leading_to[to].len() + 1)?;
                for &rule in &leading_to[to] {
                    grown.extend(flood.pull(model, alive, rule, target));
                }
                self.budget.has_half_left(model).then_some(())?;
            }
        }
        Some(flood)
    }
}
