//! Sets of story states, as shared decision diagrams.
//!
//! A state gives each variable a whole number. Two hundred chests that can be opened in any order
//! are 2^200 states, but a diagram of two hundred nodes. A variable that a path leaves out is 0,
//! so a variable can be added at any time without changing the sets there are.

mod nodes;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use nodes::{Edge, Level, Nodes};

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union(Set),
    Both(Set),
    Minus(Set),
    Image(Clauses),
    Preimage(Clauses),
    Meets(Clauses),
}

/// Holds every set.
pub struct Sets {
    nodes: Nodes,
    clauses: IndexSet<(Clause, Clauses), FxBuildHasher>,
    /// So many of the first variables are at the very top. Of the rest, the later are the higher.
    raised: usize,
    /// Never falls as its argument rises, and skips no value.
    forfeit: Box<dyn Fn(i32) -> i32>,
}

impl Sets {
    pub fn new(raised: usize, forfeit: impl Fn(i32) -> i32 + 'static) -> Self {
        Self {
            nodes: Nodes::new(),
            clauses: IndexSet::default(),
            raised,
            forfeit: Box::new(forfeit),
        }
    }

    /// About how much memory the sets take.
    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.clauses.len() * 64
    }

    fn level_of(&self, variable: usize) -> Level {
        if variable < self.raised { Level::MAX - variable as Level } else { variable as Level + 1 }
    }

    /// The variable that a set asks about first.
    fn top(&self, set: Set) -> Option<usize> {
        let level = self.nodes.level(set);
        let from_top = (Level::MAX - level) as usize;
        if from_top < self.raised { Some(from_top) } else { (level as usize).checked_sub(1) }
    }

    pub fn clauses(&mut self, mut clauses: Vec<Clause>) -> Clauses {
        clauses.sort_unstable_by_key(|clause| self.level_of(clause.variable));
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
        let raised = self.raised.min(spans.len());
        let upward = (raised..spans.len()).chain((0..raised).rev());
        upward.fold(Set::ORIGIN, |rest, at| self.gather(self.level_of(at), &[(spans[at], rest)]))
    }

    /// The least state of a set that is not empty.
    pub fn sample(&self, mut set: Set, variables: usize) -> Vec<i32> {
        let mut values = vec![0; variables];
        while let Some(variable) = self.top(set) {
            ((values[variable], _), set) = self.nodes.edges(set)[0];
        }
        values
    }

    pub fn contains(&self, mut set: Set, values: &[i32]) -> bool {
        let mut unseen = values.iter().filter(|&&value| value != 0).count();
        while let Some(variable) = self.top(set) {
            let (value, edges) =
                (values.get(variable).copied().unwrap_or(0), self.nodes.edges(set));
            let edge = edges.get(edges.partition_point(|&((_, high), _)| high < value));
            set = edge.filter(|((low, _), _)| *low <= value).map_or(Set::EMPTY, |&(_, to)| to);
            unseen -= usize::from(value != 0);
        }
        set == Set::ORIGIN && unseen == 0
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

    /// Whether the clauses admit any state of a set.
    pub fn meets(&mut self, set: Set, clauses: Clauses) -> bool {
        let Some(&(clause, rest)) = self.clauses.get_index(clauses.0 as usize) else {
            return !set.is_empty();
        };
        let (level, asked) = (self.nodes.level(set), Operation::Meets(clauses));
        if level < self.level_of(clause.variable) {
            return overlap(clause.span, (0, 0)).is_some() && self.meets(set, rest);
        }
        if let Some(answer) = self.nodes.recall(set, asked) {
            return !answer.is_empty();
        }
        let meets = (0..self.nodes.edges(set).len()).any(|nth| {
            let (span, to) = self.nodes.edges(set)[nth];
            match level > self.level_of(clause.variable) {
                true => self.meets(to, clauses),
                false => overlap(span, clause.span).is_some() && self.meets(to, rest),
            }
        });
        self.nodes.remember(set, asked, if meets { set } else { Set::EMPTY });
        meets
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
        if let Some(answer) = self.nodes.recall(set, asked) {
            return answer;
        }
        let own = self.level_of(clause.variable);
        let (level, begun, mut nth) = (self.nodes.level(set).max(own), self.nodes.begin(), 0);
        while let Some((span, to)) = self.nodes.edge(set, level, nth) {
            nth += 1;
            let (span, left) = match forward {
                _ if level > own => (Some(span), clauses),
                true => (overlap(span, clause.span).map(|it| self.after(clause.change, it)), rest),
                false => (overlap(self.before(clause.change, span), clause.span), rest),
            };
            if let Some(span) = span {
                let to = self.transform(to, left, forward);
                self.nodes.push(begun, (span, to));
            }
        }
        let answer = self.finish(begun, level);
        self.nodes.remember(set, asked, answer)
    }

    /// A node from edges that may overlap.
    fn gather(&mut self, level: Level, edges: &[Edge]) -> Set {
        let begun = self.nodes.begin();
        edges.iter().for_each(|&edge| self.nodes.push(begun, edge));
        self.finish(begun, level)
    }

    fn finish(&mut self, begun: usize, level: Level) -> Set {
        let Some(edges) = self.nodes.take_tangled(begun) else {
            return self.nodes.finish(begun, level);
        };
        let (first, second) = edges.split_at(edges.len() / 2);
        let (first, second) = (self.gather(level, first), self.gather(level, second));
        self.union(first, second)
    }

    fn combine(
        &mut self,
        a: Set,
        b: Set,
        asked: Operation,
        join: impl Fn(&mut Self, Set, Set) -> Set,
    ) -> Set {
        if let Some(answer) = self.nodes.recall(a, asked) {
            return answer;
        }
        let (level, begun) = (self.nodes.level(a).max(self.nodes.level(b)), self.nodes.begin());
        let (mut places, mut from) = ([0, 0], i32::MIN);
        // Both lists of edges are cut wherever an edge of either begins or ends.
        loop {
            let sides =
                [self.nodes.edge(a, level, places[0]), self.nodes.edge(b, level, places[1])];
            let Some(low) = sides.iter().flatten().map(|edge| edge.0.0.max(from)).min() else {
                break;
            };
            let [(one, first_end), (other, second_end)] = sides.map(|side| match side {
                Some(((start, end), to)) if start <= low => (to, end),
                Some(((start, _), _)) => (Set::EMPTY, start - 1),
                None => (Set::EMPTY, i32::MAX),
            });
            let (high, to) = (first_end.min(second_end), join(self, one, other));
            self.nodes.push(begun, ((low, high), to));
            for (place, side) in places.iter_mut().zip(sides) {
                *place += usize::from(side.is_some_and(|((_, end), _)| end <= high));
            }
            from = high.saturating_add(1);
        }
        let answer = self.nodes.finish(begun, level);
        self.nodes.remember(a, asked, answer)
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
        let (mut sets, mut dice) = (Sets::new(1, |gold| gold - gold / 2), Rng::new(1, 0));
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
            assert_eq!(sets.meets(a, clauses), !image.is_empty());
            assert_eq!(listed(&sets, preimage), before.collect());
        }
    }
}
