//! Spreads sets of states along the rules: forward to all that can be reached, and backward to all
//! from which something can be.

use super::agenda::Agenda;
use super::model::{Model, Rule};
use super::sets::{Change, Set};
use super::{Budget, income, widening};

/// One rule taken, and the values that it leaves.
#[derive(Clone, Debug)]
pub struct Step {
    pub rule: usize,
    pub values: Vec<i32>,
}

impl Step {
    /// A rule taken from some values, in a way that ends in a set. There must be one.
    pub fn toward(model: &mut Model, rule: usize, values: &[i32], target: Set) -> Self {
        let only = model.sets.only(values);
        let after = model.sets.image(only, model.rules[rule].clauses);
        let after = model.sets.both(after, target);
        Self { rule, values: model.sets.sample(after, model.variables.len()) }
    }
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
#[derive(Clone, Default)]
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

    /// The situations in which it has any state.
    pub fn situations(&self) -> Vec<usize> {
        (0..self.history.len()).filter(|&at| !self.history[at].is_empty()).collect()
    }

    /// Adds all that the rules which `may_take` accepts lead to from some situations, learning them
    /// on the way. `None` if the budget runs out.
    pub fn spread(
        &mut self,
        model: &mut Model,
        situations: &[usize],
        may_take: impl Fn(&Rule) -> bool,
        budget: &Budget,
    ) -> Option<()> {
        let (mut due, mut yields) = (Agenda::default(), Vec::new());
        situations.iter().for_each(|&at| due.add(model, at));
        while let Some(from) = due.take() {
            model.learn(from, self.at(from), budget)?;
            let mut rules: Vec<usize> = model.rules_from(from).to_vec();
            rules.retain(|&rule| may_take(&model.rules[rule]));
            let sweeps = |rule: &Rule| {
                model
                    .sets
                    .each(rule.clauses)
                    .any(|it| matches!(it.change, Change::Raise(_) | Change::Lower))
            };
            rules.sort_by_key(|&rule| {
                let rule = &model.rules[rule];
                (rule.to == Some(from)).then(|| !sweeps(rule)).map_or(2, u8::from)
            });
            for rule in rules {
                let Rule { to: Some(to), clauses, .. } = model.rules[rule] else { continue };
                if to != from && due.has(from) {
                    break;
                }
                let source = self.at(from);
                let image = model.sets.image(source, clauses);
                if self.add(model, to, image, Some((rule, source))) {
                    due.add(model, to);
                    yields.resize(model.rules.len(), 0);
                    yields[rule] += 1;
                    let round = income::find(model, rule, source, yields[rule], budget);
                    if round.or(widening::widen(model, rule, yields[rule])).is_some() {
                        due.add(model, from);
                    }
                    budget.allows(model).then_some(())?;
                }
            }
        }
        Some(())
    }

    /// Some states in each of some situations.
    pub fn of_all(model: &mut Model, states: &[(usize, Set)]) -> Self {
        let mut flood = Self::default();
        states.iter().for_each(|&(at, states)| _ = flood.add(model, at, states, None));
        flood
    }

    /// Adds the states of `reached` from which the rules that `may_take` accepts lead into this set.
    pub fn draw_back(
        &mut self,
        model: &mut Model,
        reached: &Self,
        may_take: impl Fn(&Rule) -> bool,
        budget: &Budget,
    ) -> Option<()> {
        let mut leading_to = model.leading_to(may_take);
        let mut due = Agenda::default();
        for at in self.situations() {
            due.add(model, at);
        }
        while let Some(to) = due.take() {
            leading_to[to].sort_by_key(|&rule| model.rules[rule].from != to);
            for &rule in &leading_to[to] {
                if model.rules[rule].from != to && due.has(to) {
                    break;
                }
                if let Some(from) = self.pull(model, reached, rule, self.at(to)) {
                    due.add(model, from);
                    budget.allows(model).then_some(())?;
                }
            }
        }
        Some(())
    }

    /// Adds the states of `reached` from which a rule leads into `target`. Gives their situation, if
    /// any is new.
    pub fn pull(
        &mut self,
        model: &mut Model,
        reached: &Self,
        rule: usize,
        target: Set,
    ) -> Option<usize> {
        let Rule { from, clauses, .. } = model.rules[rule];
        (self.at(from) != reached.at(from)).then_some(())?;
        let before = model.sets.preimage(target, clauses);
        let before = model.sets.both(before, reached.at(from));
        self.add(model, from, before, Some((rule, target))).then_some(from)
    }

    /// In a set that was spread backward, a step that brings a state nearer the goals.
    pub fn way_from(&self, model: &mut Model, situation: usize, values: &[i32]) -> Option<Step> {
        let (rule, target) = self.first_gain(model, situation, values)?.cause?;
        Some(Step::toward(model, rule, values, target))
    }

    /// Takes a state all the way to the goals of a set that was spread backward.
    pub fn follow(&self, model: &mut Model, (at, values): &mut (usize, Vec<i32>)) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some(step) = self.way_from(model, *at, values) {
            (*at, *values) = (model.rules[step.rule].to.unwrap_or(*at), step.values.clone());
            steps.push(step);
        }
        steps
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
