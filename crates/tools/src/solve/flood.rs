//! Spreads sets of states along the rules: forward to all that can be reached, and backward to all
//! from which something can be.

use std::collections::{BTreeSet, VecDeque};

use super::Budget;
use super::income;
use super::model::{Model, Rule};
use super::sets::{Change, Set};

/// One rule taken, and the values that it leaves.
#[derive(Clone, Debug)]
pub struct Step {
    pub rule: usize,
    pub values: Vec<i32>,
}

/// One growth of a situation's set.
#[derive(Clone, Copy)]
struct Gain {
    time: usize,
    total: Set,
    /// The rule that it came by, and the states at the rule's other end. A seed has none.
    cause: Option<(usize, Set)>,
}

/// A set of states for each situation, and how it came to be.
#[derive(Default)]
pub struct Flood {
    history: Vec<Vec<Gain>>,
    time: usize,
}

impl Flood {
    pub fn at(&self, situation: usize) -> Set {
        self.history
            .get(situation)
            .and_then(|gains| gains.last())
            .map_or(Set::EMPTY, |gain| gain.total)
    }

    /// Gives whether any of the states is new.
    pub fn add(
        &mut self,
        model: &mut Model,
        situation: usize,
        more: Set,
        cause: Option<(usize, Set)>,
    ) -> bool {
        let (before, total) = (self.at(situation), model.sets.union(self.at(situation), more));
        if total != before {
            self.history.resize_with(self.history.len().max(situation + 1), Vec::new);
            self.history[situation].push(Gain { time: self.time, total, cause });
            self.time += 1;
        }
        total != before
    }

    fn first_gain(&self, model: &Model, situation: usize, values: &[i32]) -> Option<Gain> {
        let gains = self.history.get(situation)?;
        gains.get(gains.partition_point(|gain| !model.sets.contains(gain.total, values))).copied()
    }

    /// How early a state came into the set, if it is in it.
    pub fn rank(&self, model: &Model, situation: usize, values: &[i32]) -> Option<usize> {
        self.first_gain(model, situation, values).map(|gain| gain.time)
    }

    /// Adds a state, and all that the rules which `may_take` accepts lead to from it, learning them
    /// on the way. `None` if the budget runs out.
    pub fn spread(
        &mut self,
        model: &mut Model,
        (situation, values): (usize, &[i32]),
        may_take: impl Fn(&Rule) -> bool,
        budget: &Budget,
    ) -> Option<()> {
        let seed = model.sets.only(values);
        let mut due =
            BTreeSet::from_iter(self.add(model, situation, seed, None).then_some(situation));
        let mut yields = Vec::new();
        // The latest situation goes first, so that a side room is done with before its gains are
        // carried to everywhere else. Sets that are half done are far larger than whole ones.
        while let Some(from) = due.pop_last() {
            model.learn(from, self.at(from), budget)?;
            let mut rules: Vec<usize> = model.rules_from(from).to_vec();
            rules.retain(|&rule| may_take(&model.rules[rule]));
            let sweeps = |rule: &Rule| {
                model
                    .sets
                    .each(rule.clauses)
                    .any(|it| matches!(it.change, Change::Raise(_) | Change::Lower))
            };
            rules.sort_by_cached_key(|&rule| {
                (model.rules[rule].to != Some(from), !sweeps(&model.rules[rule]))
            });
            for rule in rules {
                let Rule { to: Some(to), clauses, .. } = model.rules[rule] else { continue };
                if to != from && due.contains(&from) {
                    break;
                }
                let source = self.at(from);
                let image = model.sets.image(source, clauses);
                if self.add(model, to, image, Some((rule, source))) {
                    due.insert(to);
                    yields.resize(model.rules.len(), 0);
                    yields[rule] += 1;
                    due.extend(
                        income::find(model, rule, source, yields[rule], budget).map(|()| from),
                    );
                }
                budget.allows(model).then_some(())?;
            }
        }
        Some(())
    }

    /// The states of this set from which the rules that `may_take` accepts lead to one of `goals`.
    pub fn toward(
        &self,
        model: &mut Model,
        goals: &[(usize, Set)],
        may_take: impl Fn(&Rule) -> bool,
        budget: &Budget,
    ) -> Option<Self> {
        let mut leading_to = vec![Vec::new(); model.situations()];
        for (id, rule) in model.rules.iter().enumerate().filter(|(_, rule)| may_take(rule)) {
            rule.to.into_iter().for_each(|to| leading_to[to].push(id));
        }
        let (mut found, mut due) = (Self::default(), VecDeque::new());
        let mut is_due = vec![false; model.situations()];
        for &(situation, states) in goals {
            if found.add(model, situation, states, None)
                && !std::mem::replace(&mut is_due[situation], true)
            {
                due.push_back(situation);
            }
        }
        while let Some(to) = due.pop_front() {
            is_due[to] = false;
            for &rule in &leading_to[to] {
                let Rule { from, clauses, .. } = model.rules[rule];
                if found.at(from) == self.at(from) {
                    continue;
                }
                let target = found.at(to);
                let before = model.sets.preimage(target, clauses);
                let before = model.sets.both(before, self.at(from));
                if found.add(model, from, before, Some((rule, target)))
                    && !std::mem::replace(&mut is_due[from], true)
                {
                    due.push_back(from);
                }
                budget.allows(model).then_some(())?;
            }
        }
        Some(found)
    }

    /// In a set that was spread forward, the way by which a state came into it.
    pub fn way_to(
        &self,
        model: &mut Model,
        mut situation: usize,
        mut values: Vec<i32>,
    ) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some((rule, source)) =
            self.first_gain(model, situation, &values).and_then(|gain| gain.cause)
        {
            let only = model.sets.only(&values);
            let before = model.sets.preimage(only, model.rules[rule].clauses);
            let before = model.sets.both(before, source);
            let earlier = model.sets.sample(before, model.variables.len());
            steps.push(Step { rule, values: std::mem::replace(&mut values, earlier) });
            situation = model.rules[rule].from;
        }
        steps.reverse();
        steps
    }

    /// In a set that was spread backward, a step that brings a state nearer the goals.
    pub fn way_from(&self, model: &mut Model, situation: usize, values: &[i32]) -> Option<Step> {
        let (rule, target) = self.first_gain(model, situation, values)?.cause?;
        let only = model.sets.only(values);
        let after = model.sets.image(only, model.rules[rule].clauses);
        let after = model.sets.both(after, target);
        Some(Step { rule, values: model.sets.sample(after, model.variables.len()) })
    }

    /// The states from which a known way is sure to end as it does, as if spread backward along it.
    pub fn along(model: &mut Model, way: &[Step]) -> Self {
        let mut flood = Self::default();
        let Some(end) = way.last().and_then(|step| model.rules[step.rule].to) else { return flood };
        let bounds =
            (0..model.variables.len()).map(|variable| model.variables.domain(variable).bounds);
        let mut states = model.sets.within(&bounds.collect::<Vec<_>>());
        flood.add(model, end, states, None);
        for step in way.iter().rev() {
            let (Rule { from, clauses, .. }, target) = (&model.rules[step.rule], states);
            let from = *from;
            states = model.sets.preimage(target, *clauses);
            flood.add(model, from, states, Some((step.rule, target)));
        }
        flood
    }
}
