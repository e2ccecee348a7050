//! Finds a way to an ending for a play-through of a game that is too large to search whole. It
//! follows the model's rules, always to the nearest thing that has not happened yet.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use yusha_data::Id;
use yusha_data::map::Map;
use yusha_rules::survey::Site;
use yusha_rules::town::VisitCommand;

use super::Budget;
use super::flood::Step;
use super::model::{Kind, Model, Rule, Stage, Trust};

/// How many different values a search may bring to one situation. It tries with few at first.
const PERSISTENCE: [usize; 3] = [1, 6, 60];
/// How many states one search may look at.
const MOST_STATES: usize = 30_000;
/// How many of its last finds a scout takes back when it is stuck, before it gives up.
const RETREATS: usize = 12;

type State = (usize, Rc<[i32]>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum News {
    Op(Site),
    Map(Id<Map>),
    /// A variable is no longer 0.
    Variable(usize),
}

pub struct Scout<'a> {
    model: &'a mut Model,
    budget: &'a Budget<'a>,
    may_take: &'a dyn Fn(&Rule) -> bool,
    known: FxHashSet<News>,
    way: Vec<(usize, State)>,
    /// The first way to an ending that it has come across.
    pub ending: Option<Vec<Step>>,
}

impl<'a> Scout<'a> {
    pub fn new(
        model: &'a mut Model,
        may_take: &'a dyn Fn(&Rule) -> bool,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self { model, budget, may_take, known: FxHashSet::default(), way: Vec::new(), ending: None }
    }

    /// Goes on from a state until nothing new is left, the budget runs out or it knows a way to an ending.
    pub fn roam(&mut self, situation: usize, values: &[i32]) -> Option<()> {
        let (start, mut finds, mut retreats) = ((situation, values.into()), Vec::new(), 0);
        while self.ending.is_none() {
            let here = self.way.last().map_or(&start, |(_, state)| state).clone();
            let (before, mut found) = (self.way.len(), false);
            for &persistence in &PERSISTENCE[..if retreats == 0 { 3 } else { 1 }] {
                found = found || self.find_news(&here, persistence)?;
            }
            if found {
                finds.push(before);
                retreats = 0;
            } else {
                retreats += 1;
                self.way.truncate(finds.pop().filter(|_| retreats <= RETREATS)?);
            }
        }
        Some(())
    }

    /// Takes the shortest way to something new. Gives whether there was one.
    fn find_news(&mut self, here: &State, persistence: usize) -> Option<bool> {
        // Each state, with the rule that led to it and the place of the state before.
        let mut queue = vec![(here.clone(), 0, usize::MAX)];
        let mut seen = FxHashMap::from_iter([(here.0, vec![here.1.clone()])]);
        let mut at = 0;
        while let Some(((situation, values), ..)) =
            queue.get(at).cloned().filter(|_| at < MOST_STATES)
        {
            let mut rules = self.model.rules_for(situation, &values, self.budget)?;
            self.budget.allows(self.model).then_some(())?;
            rules.retain(|&rule| {
                (self.may_take)(&self.model.rules[rule]) && !is_harmful(&self.model.rules[rule])
            });
            // What can be done here comes before any door, which might be one of no return.
            rules.sort_by_key(|&rule| self.model.rules[rule].maps.len());
            for rule in rules {
                let Rule { to: Some(to), clauses, .. } = self.model.rules[rule] else { continue };
                let is_same = self.model.changes_nothing(clauses);
                let after =
                    if is_same { values.clone() } else { self.model.after(rule, &values).into() };
                let is_new = self.take_news(rule, &after);
                let known = seen.entry(to).or_default();
                let is_aside = persistence == 1
                    && is_aside(&self.model.rules[rule], self.model.stage(situation));
                if !is_new && (is_aside || known.len() >= persistence || known.contains(&after)) {
                    continue;
                }
                known.push(after.clone());
                queue.push(((to, after), rule, at));
                let way = || {
                    let back =
                        std::iter::successors(queue.last(), |(.., before)| queue.get(*before));
                    let back: Vec<_> = back
                        .take_while(|it| it.2 != usize::MAX)
                        .map(|it| (it.1, it.0.clone()))
                        .collect();
                    back.into_iter().rev()
                };
                if *self.model.stage(to) == Stage::Ending && self.ending.is_none() {
                    let whole = self.way.iter().cloned().chain(way());
                    self.ending = Some(
                        whole
                            .map(|(rule, (_, values))| Step { rule, values: values.to_vec() })
                            .collect(),
                    );
                    return Some(true);
                } else if is_new && !self.model.stage(to).is_over() {
                    self.way.extend(way());
                    return Some(true);
                }
            }
            at += 1;
        }
        Some(false)
    }

    /// Whether a rule brings anything new, which it is no longer.
    fn take_news(&mut self, rule: usize, after: &[i32]) -> bool {
        let (rule, before) = (&self.model.rules[rule], self.known.len());
        let set = self
            .model
            .sets
            .each(rule.clauses)
            .filter(|it| after.get(it.variable).is_some_and(|&value| value != 0));
        self.known.extend(rule.covered.iter().copied().map(News::Op));
        self.known.extend(rule.maps.iter().copied().map(News::Map));
        self.known.extend(set.map(|clause| News::Variable(clause.variable)));
        self.known.len() > before
    }
}

fn is_harmful(rule: &Rule) -> bool {
    rule.trust == Trust::Mishap
        || matches!(
            rule.action.kind,
            Kind::Discard(_) | Kind::Donate | Kind::Visit(VisitCommand::Sell { .. })
        )
}

/// Whether a rule is one that can be taken anywhere, and so is seldom the way on.
fn is_aside(rule: &Rule, stage: &Stage) -> bool {
    *stage == Stage::Rest
        && !matches!(rule.action.kind, Kind::Step | Kind::Search | Kind::Meet { .. } | Kind::Idle)
}
