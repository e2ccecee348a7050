//! Sets of story states, as shared decision diagrams.
//!
//! A state gives each variable a whole number. Two hundred chests that can be opened in any order
//! are 2^200 states, but a diagram of two hundred nodes. A variable that a path leaves out is 0,
//! so a variable can be added at any time without changing the sets there are.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Answers that are remembered before all are forgotten.
const REMEMBERED: usize = 3_000_000;

/// A set of states. Equal sets are equal numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    /// The one state in which every variable is 0.
    const ORIGIN: Self = Self(1);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// The numbers from the first to the second.
pub type Span = (i32, i32);

/// What happens to one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Keep,
    Set(i32),
    Add(i32),
    /// To any value from its own up to this.
    Raise(i32),
    /// To any value from its own down to 0.
    Lower,
    /// To what a defeat leaves of it.
    Forfeit,
}

/// What a variable must be, and what becomes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    pub variable: usize,
    pub span: Span,
    pub change: Change,
}

/// Clauses on different variables, taken together. Equal lists are equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clauses(u32);

impl Clauses {
    pub const NONE: Self = Self(u32::MAX);
}

type Edges = Rc<[(Span, Set)]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union(Set),
    Both(Set),
    Minus(Set),
    Image(Clauses),
    Preimage(Clauses),
}

/// Holds every set. Later variables are nearer the top.
pub struct Sets {
    /// One more than the variable that each asks about, and where each of its values leads.
    nodes: IndexSet<(usize, Edges), FxBuildHasher>,
    clauses: IndexSet<(Clause, Clauses), FxBuildHasher>,
    answers: FxHashMap<(Set, Operation), Set>,
    edges: usize,
    /// Never falls as its argument rises, and skips no value.
    forfeit: Box<dyn Fn(i32) -> i32>,
}

impl Sets {
    pub fn new(forfeit: impl Fn(i32) -> i32 + 'static) -> Self {
        let ends = [(0, Edges::from([])), (0, Edges::from([((0, 0), Set::EMPTY)]))];
        let (clauses, answers) = Default::default();
        Self {
            nodes: ends.into_iter().collect(),
            clauses,
            answers,
            edges: 0,
            forfeit: Box::new(forfeit),
        }
    }

    /// About how much memory the sets take.
    pub fn bytes(&self) -> usize {
        self.nodes.len() * 96 + self.edges * 12
    }

    pub fn clauses(&mut self, mut clauses: Vec<Clause>) -> Clauses {
        clauses.sort_unstable_by_key(|clause| clause.variable);
        let link = |rest, clause| Clauses(self.clauses.insert_full((clause, rest)).0 as u32);
        clauses.into_iter().fold(Clauses::NONE, link)
    }

    pub fn each(&self, clauses: Clauses) -> impl Iterator<Item = Clause> + Clone {
        let entry = |at: Clauses| self.clauses.get_index(at.0 as usize).copied();
        std::iter::successors(entry(clauses), move |&(_, rest)| entry(rest)).map(|(one, _)| one)
    }

    /// The set of one state. Variables past the end of `values` are 0.
    pub fn only(&mut self, values: &[i32]) -> Set {
        self.within(&values.iter().map(|&value| (value, value)).collect::<Vec<_>>())
    }

    /// Every state in which each variable is within its span.
    pub fn within(&mut self, spans: &[Span]) -> Set {
        let above = |rest, (variable, &span)| self.node(variable + 1, vec![(span, rest)]);
        spans.iter().enumerate().fold(Set::ORIGIN, above)
    }

    /// The least state of a set that is not empty.
    pub fn sample(&self, mut set: Set, variables: usize) -> Vec<i32> {
        let mut values = vec![0; variables];
        while let (level @ 1.., edges) = &self.nodes[set.0 as usize] {
            ((values[level - 1], _), set) = edges[0];
        }
        values
    }

    pub fn contains(&self, mut set: Set, values: &[i32]) -> bool {
        let mut unseen = values.len();
        loop {
            let (level, edges) = &self.nodes[set.0 as usize];
            if values[unseen.min(*level)..unseen].iter().any(|&value| value != 0) {
                return false;
            }
            let Some(variable) = level.checked_sub(1) else { return set == Set::ORIGIN };
            let value = values.get(variable).copied().unwrap_or(0);
            let edge = edges.get(edges.partition_point(|&((_, high), _)| high < value));
            set = edge.filter(|((low, _), _)| *low <= value).map_or(Set::EMPTY, |&(_, to)| to);
            unseen = unseen.min(variable);
        }
    }

    pub fn union(&mut self, a: Set, b: Set) -> Set {
        match (a, b) {
            _ if a == b || b.is_empty() => a,
            (Set::EMPTY, _) => b,
            _ if a.0 < b.0 => self.combine(a, b, Operation::Union(b), Self::union),
            _ => self.combine(b, a, Operation::Union(a), Self::union),
        }
    }

    pub fn both(&mut self, a: Set, b: Set) -> Set {
        match (a, b) {
            _ if a == b => a,
            (Set::EMPTY, _) | (_, Set::EMPTY) => Set::EMPTY,
            _ => self.combine(a, b, Operation::Both(b), Self::both),
        }
    }

    pub fn minus(&mut self, a: Set, b: Set) -> Set {
        match (a, b) {
            _ if a == b => Set::EMPTY,
            (Set::EMPTY, _) | (_, Set::EMPTY) => a,
            _ => self.combine(a, b, Operation::Minus(b), Self::minus),
        }
    }

    /// What the clauses make of those states that they admit.
    pub fn image(&mut self, set: Set, clauses: Clauses) -> Set {
        self.transform(set, clauses, true)
    }

    /// Every state that the clauses can make into one of `set`.
    pub fn preimage(&mut self, set: Set, clauses: Clauses) -> Set {
        self.transform(set, clauses, false)
    }

    /// The values that a change can make of those in a span.
    pub fn after(&self, change: Change, (low, high): Span) -> Span {
        match change {
            Change::Keep => (low, high),
            Change::Set(value) => (value, value),
            Change::Add(more) => (low.saturating_add(more), high.saturating_add(more)),
            Change::Raise(most) => (low, most),
            Change::Lower => (0, high),
            Change::Forfeit => ((self.forfeit)(low), (self.forfeit)(high)),
        }
    }

    /// The values that a change can make into one of a span.
    fn before(&self, change: Change, (low, high): Span) -> Span {
        // The least value of which a defeat leaves at least so much.
        let leaving = |left: i64| {
            let (mut least, mut most) = (0, i32::MAX);
            while least < most {
                let middle = least + (most - least) / 2;
                match i64::from((self.forfeit)(middle)) >= left {
                    true => most = middle,
                    false => least = middle + 1,
                }
            }
            least
        };
        match change {
            Change::Keep => (low, high),
            Change::Set(value) if (low..=high).contains(&value) => (i32::MIN, i32::MAX),
            Change::Raise(most) if low <= most => (i32::MIN, high),
            Change::Set(_) | Change::Raise(_) => (1, 0),
            Change::Add(more) => (low.saturating_sub(more), high.saturating_sub(more)),
            Change::Lower => (low, i32::MAX),
            Change::Forfeit => (leaving(low.into()), leaving(i64::from(high) + 1) - 1),
        }
    }

    fn transform(&mut self, set: Set, clauses: Clauses, forward: bool) -> Set {
        let Some(&(clause, rest)) = self.clauses.get_index(clauses.0 as usize) else { return set };
        if set.is_empty() {
            return set;
        }
        let asked = if forward { Operation::Image(clauses) } else { Operation::Preimage(clauses) };
        if let Some(&answer) = self.answers.get(&(set, asked)) {
            return answer;
        }
        let level = self.level(set).max(clause.variable + 1);
        let mut edges = Vec::new();
        for &(span, to) in &*self.edges(set, level) {
            if level > clause.variable + 1 {
                edges.push((span, self.transform(to, clauses, forward)));
                continue;
            }
            let span = match forward {
                true => overlap(span, clause.span).map(|span| self.after(clause.change, span)),
                false => overlap(self.before(clause.change, span), clause.span),
            };
            if let Some(span) = span {
                edges.push((span, self.transform(to, rest, forward)));
            }
        }
        let answer = self.gather(level, &edges);
        self.remember(set, asked, answer)
    }

    /// A node from edges that may overlap.
    fn gather(&mut self, level: usize, edges: &[(Span, Set)]) -> Set {
        if edges.windows(2).all(|pair| pair[0].0.1 < pair[1].0.0) {
            return self.node(level, edges.to_vec());
        }
        let (first, second) = edges.split_at(edges.len() / 2);
        let (first, second) = (self.gather(level, first), self.gather(level, second));
        self.union(first, second)
    }

    fn combine(
        &mut self,
        a: Set,
        b: Set,
        asked: Operation,
        join: fn(&mut Self, Set, Set) -> Set,
    ) -> Set {
        if let Some(&answer) = self.answers.get(&(a, asked)) {
            return answer;
        }
        let level = self.level(a).max(self.level(b));
        let (ours, theirs) = (self.edges(a, level), self.edges(b, level));
        let (mut sides, mut edges, mut from) = ([&ours[..], &theirs[..]], Vec::new(), i32::MIN);
        // Both lists are cut wherever an edge of either begins or ends.
        while let Some(low) =
            sides.iter().filter_map(|side| side.first()).map(|e| e.0.0.max(from)).min()
        {
            let [(one, first_end), (other, second_end)] = sides.map(|side| match side.first() {
                Some(&((start, end), to)) if start <= low => (to, end),
                Some(&((start, _), _)) => (Set::EMPTY, start - 1),
                None => (Set::EMPTY, i32::MAX),
            });
            let high = first_end.min(second_end);
            edges.push(((low, high), join(self, one, other)));
            sides =
                sides.map(|side| &side[usize::from(side.first().is_some_and(|e| e.0.1 <= high))..]);
            from = high.saturating_add(1);
        }
        let answer = self.node(level, edges);
        self.remember(a, asked, answer)
    }

    fn remember(&mut self, set: Set, asked: Operation, answer: Set) -> Set {
        if self.answers.len() >= REMEMBERED {
            self.answers.clear();
        }
        self.answers.insert((set, asked), answer);
        answer
    }

    fn level(&self, set: Set) -> usize {
        self.nodes[set.0 as usize].0
    }

    /// The edges of a set that is not empty, at its own level or above.
    fn edges(&self, set: Set, level: usize) -> Edges {
        match &self.nodes[set.0 as usize] {
            (own, edges) if *own == level => edges.clone(),
            _ => Edges::from([((0, 0), set)]),
        }
    }

    fn node(&mut self, level: usize, mut edges: Vec<(Span, Set)>) -> Set {
        edges.retain(|(_, to)| !to.is_empty());
        edges.dedup_by(|((low, high), to), ((_, end), before)| {
            let joins = to == before && *end + 1 == *low;
            *end = if joins { *high } else { *end };
            joins
        });
        match edges[..] {
            [] => Set::EMPTY,
            [((0, 0), only)] => only,
            _ => {
                let count = edges.len();
                let (index, is_new) = self.nodes.insert_full((level, edges.into()));
                self.edges += if is_new { count } else { 0 };
                Set(index as u32)
            }
        }
    }
}

/// The numbers that are in both spans, if there are any.
pub fn overlap(a: Span, b: Span) -> Option<Span> {
    Some((a.0.max(b.0), a.1.min(b.1))).filter(|(low, high)| low <= high)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use yusha_rules::{Rng, Roll};

    use super::*;

    const MOST: i32 = 4;

    fn every_state() -> impl Iterator<Item = [i32; 3]> {
        (0..(MOST + 1).pow(3)).map(|nth| [1, 5, 25].map(|place| nth / place % (MOST + 1)))
    }

    fn listed(sets: &Sets, set: Set) -> BTreeSet<[i32; 3]> {
        every_state().filter(|state| sets.contains(set, state)).collect()
    }

    #[test]
    fn diagrams_agree_with_plain_sets() {
        let (mut sets, mut dice) = (Sets::new(|gold| gold - gold / 2), Rng::new(1, 0));
        let mut roll = |most| dice.between(Roll::Script, 0, most);
        for _ in 0..200 {
            let [(a, plain_a), (b, plain_b)] = [(); 2].map(|()| {
                let states: BTreeSet<_> =
                    (0..roll(30)).map(|_| [(); 3].map(|()| roll(MOST))).collect();
                let singles: Vec<_> = states.iter().map(|state| sets.only(state)).collect();
                (singles.into_iter().fold(Set::EMPTY, |all, one| sets.union(all, one)), states)
            });
            let (union, both, minus) = (sets.union(a, b), sets.both(a, b), sets.minus(a, b));
            assert_eq!(listed(&sets, union), &plain_a | &plain_b);
            assert_eq!(listed(&sets, both), &plain_a & &plain_b);
            assert_eq!(listed(&sets, minus), &plain_a - &plain_b);
            assert_eq!(sets.union(minus, both), a, "equal sets are one node");

            let changes = [
                Change::Set(roll(MOST)),
                Change::Add(1),
                Change::Raise(MOST),
                Change::Lower,
                Change::Forfeit,
            ];
            let (variable, low, change) = (roll(2) as usize, roll(2), changes[roll(4) as usize]);
            let leads = |from: &[i32; 3], to: &[i32; 3]| {
                let (old, new) = (from[variable], to[variable]);
                let fits = match change {
                    Change::Set(value) => new == value,
                    Change::Add(more) => new == old + more,
                    Change::Raise(_) => new >= old,
                    Change::Lower => new <= old,
                    _ => new == old - old / 2,
                };
                fits && (low..MOST).contains(&old)
                    && (0..3).all(|at| at == variable || from[at] == to[at])
            };
            let clauses = sets.clauses(vec![Clause { variable, span: (low, MOST - 1), change }]);
            let (image, preimage) = (sets.image(a, clauses), sets.preimage(a, clauses));
            let after = every_state().filter(|to| plain_a.iter().any(|from| leads(from, to)));
            let before = every_state().filter(|from| plain_a.iter().any(|to| leads(from, to)));
            assert_eq!(listed(&sets, image), after.collect());
            assert_eq!(listed(&sets, preimage), before.collect());
        }
    }
}
