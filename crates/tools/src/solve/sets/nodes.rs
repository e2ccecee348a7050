//! Where the nodes of the diagrams are kept, each once, and the answers that are known about them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Operation, Set, Span};

/// How many answers are remembered at first, and at most. A new one takes the place of an old.
const REMEMBERED: [usize; 2] = [1 << 12, 1 << 22];

/// Some values of a variable, and the states of the lower variables that go with them.
pub type Edge = (Span, Set);

/// The place of a variable in the diagrams, from 1 at the bottom.
pub type Level = u32;

#[derive(Clone, Copy)]
struct Node {
    level: Level,
    start: u32,
    end: u32,
}

type Answer = (Set, Operation, Set);

pub struct Nodes {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    by_edges: HashTable<Set>,
    /// The edges of the nodes that are being built, the innermost last.
    pending: Vec<Edge>,
    answers: Vec<Answer>,
}

/// No operation on the empty set is ever looked up.
const NO_ANSWER: Answer = (Set::EMPTY, Operation::Union(Set::EMPTY), Set::EMPTY);

impl Nodes {
    pub fn new() -> Self {
        Self {
            nodes: vec![Node { level: 0, start: 0, end: 0 }; 2],
            edges: Vec::new(),
            by_edges: HashTable::new(),
            pending: Vec::new(),
            answers: vec![NO_ANSWER; REMEMBERED[0]],
        }
    }

    /// About how much memory they take, with room to grow.
    pub fn bytes(&self) -> usize {
        self.nodes.len() * 32 + self.edges.len() * 18 + size_of_val(&self.answers[..])
    }

    pub fn level(&self, set: Set) -> Level {
        self.nodes[set.0 as usize].level
    }

    pub fn edges(&self, set: Set) -> &[Edge] {
        let node = self.nodes[set.0 as usize];
        &self.edges[node.start as usize..node.end as usize]
    }

    /// One edge of a set that is not empty, at its own level or above.
    pub fn edge(&self, set: Set, level: Level, nth: usize) -> Option<Edge> {
        match self.level(set) == level {
            true => self.edges(set).get(nth).copied(),
            false => (nth == 0).then_some(((0, 0), set)),
        }
    }

    /// Begins a node. Gives what [`Nodes::push`] and [`Nodes::finish`] know it by.
    pub fn begin(&self) -> usize {
        self.pending.len()
    }

    pub fn push(&mut self, begun: usize, ((low, high), to): Edge) {
        match self.pending[begun..].last_mut() {
            _ if to.is_empty() => {}
            Some(((_, end), last)) if *last == to && end.checked_add(1) == Some(low) => *end = high,
            _ => self.pending.push(((low, high), to)),
        }
    }

    /// Gives up a node whose edges overlap or are out of order, and hands them back.
    pub fn take_tangled(&mut self, begun: usize) -> Option<Vec<Edge>> {
        let is_tidy = self.pending[begun..].is_sorted_by(|one, next| one.0.1 < next.0.0);
        (!is_tidy).then(|| self.pending.split_off(begun))
    }

    pub fn finish(&mut self, begun: usize, level: Level) -> Set {
        let set = match self.pending[begun..] {
            [] => Set::EMPTY,
            [((0, 0), only)] => only,
            _ => self.keep(begun, level),
        };
        self.pending.truncate(begun);
        set
    }

    fn keep(&mut self, begun: usize, level: Level) -> Set {
        let Self { nodes, edges, by_edges, pending, answers } = self;
        let content = |set: &Set| {
            let node = nodes[set.0 as usize];
            (node.level, &edges[node.start as usize..node.end as usize])
        };
        let (wanted, next) = ((level, &pending[begun..]), Set(nodes.len() as u32));
        let hash = |set: &Set| FxBuildHasher.hash_one(content(set));
        let entry =
            by_edges.entry(FxBuildHasher.hash_one(wanted), |it| content(it) == wanted, hash);
        let set = *entry.or_insert(next).get();
        if set == next {
            let start = edges.len() as u32;
            edges.extend_from_slice(wanted.1);
            nodes.push(Node { level, start, end: edges.len() as u32 });
            if 2 * nodes.len() > answers.len() && answers.len() < REMEMBERED[1] {
                // Each old answer is then in both of the places where it may now belong.
                answers.extend_from_within(..);
            }
        }
        set
    }

    fn place_of(&self, set: Set, asked: Operation) -> usize {
        FxBuildHasher.hash_one((set, asked)) as usize & (self.answers.len() - 1)
    }

    pub fn recall(&self, set: Set, asked: Operation) -> Option<Set> {
        let (about, question, answer) = self.answers[self.place_of(set, asked)];
        (about == set && question == asked).then_some(answer)
    }

    pub fn remember(&mut self, set: Set, asked: Operation, answer: Set) -> Set {
        let place = self.place_of(set, asked);
        self.answers[place] = (set, asked, answer);
        answer
    }
}
