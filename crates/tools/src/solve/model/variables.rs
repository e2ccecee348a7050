//! The relevant parts of the story, each as one whole number.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use yusha_data::map::{Location, Map};
use yusha_data::party::{Class, Hero, Item, Skill};
use yusha_data::{GameData, Id};
use yusha_rules::party::MemberId;
use yusha_rules::survey::{Part, Piece, Scope};
use yusha_rules::{Value, World};

use crate::solve::relevance::{Detail, Measure, Relevance};
use crate::solve::sets::Span;

/// How far past all that the scripts mention a counter is followed.
const MARGIN: i32 = 100;
/// How many values in a row are kept for pieces that are akin, so that a span can stand for them all.
const SHELF: usize = 1024;

/// The values that one variable takes.
#[derive(Clone, Copy, Debug)]
pub struct Domain {
    /// A value beyond these counts as the nearer one, as nothing can tell them apart.
    pub bounds: Span,
    /// A counter that goes beyond these is not followed.
    pub limits: Span,
}

/// What tells one piece that is not a number from another.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Value(Value),
    Place(Option<Location>, Option<Id<Map>>),
    Roster(Vec<Sketch>),
}

/// What is relevant about one hero.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Sketch {
    /// `None` for a recruit.
    hero: Option<Id<Hero>>,
    /// Whether they march, and whether they wait at the tavern.
    place: (bool, bool),
    class: Option<Id<Class>>,
    skills: Vec<Id<Skill>>,
    gear: BTreeSet<Id<Item>>,
}

/// Numbers the parts in the order that they first matter, which keeps related ones together.
pub struct Variables {
    parts: IndexSet<Part, FxBuildHasher>,
    domains: Vec<Domain>,
    /// For a part that is not a number, the piece that each of its values stands for, by shelves.
    pieces: Vec<Vec<Vec<Piece>>>,
    known: FxHashMap<(usize, Likeness), i32>,
    start: World,
    /// How many come first because they change all over the world and all through the story, which
    /// is cheap only at the top of a diagram.
    pub raised: usize,
}

impl Variables {
    /// Whatever has no number yet is 0, so those that start as something else get theirs now.
    pub fn new(start: World, relevance: &Relevance) -> Self {
        let (parts, domains, pieces, known) = Default::default();
        let mut variables = Self { parts, domains, pieces, known, start, raised: 0 };
        let moorings =
            relevance.parts.iter().copied().filter(|part| matches!(part, Part::Mooring(_)));
        // Unless it is mostly "any amount", gold has too many values for each to have a diagram below.
        let is_earned =
            variables.start.game().maps.iter().any(|it| !it.1.settings.encounters.is_empty());
        let gold = (is_earned && relevance.detail < Detail::Coins).then_some(Part::Gold);
        let raised = [Part::Haven].into_iter().chain(moorings).chain(gold).chain([Part::Roster]);
        for part in raised.filter(|&part| relevance.tracks(part)) {
            variables.index(relevance, part);
        }
        variables.raised = variables.len();
        let is_held = |part: &Part| matches!(part, Part::Item(item) if variables.start.party().count(*item) > 0);
        let held: Vec<Part> = relevance.parts.iter().copied().filter(is_held).collect();
        for part in relevance.parts.get(&Part::Gold).into_iter().chain(&held) {
            variables.index(relevance, *part);
        }
        variables
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn part(&self, variable: usize) -> Part {
        self.parts[variable]
    }

    pub fn find(&self, part: Part) -> Option<usize> {
        self.parts.get_index_of(&part)
    }

    pub fn domain(&self, variable: usize) -> Domain {
        self.domains[variable]
    }

    pub fn index(&mut self, relevance: &Relevance, part: Part) -> usize {
        let (variable, is_new) = self.parts.insert_full(part);
        if is_new {
            self.domains.push(domain(self.start.game(), relevance, part));
            self.pieces.push(Vec::new());
            let start = self.start.clone();
            self.read(relevance, start.scope(), variable);
        }
        variable
    }

    /// The value of a variable in a world.
    pub fn read(&mut self, relevance: &Relevance, scope: Scope, variable: usize) -> i32 {
        let part = self.parts[variable];
        let likeness = match (part != Part::Roster).then(|| scope.piece(part)) {
            Some(Piece::Number(value)) => {
                let (least, most) = self.domains[variable].bounds;
                return value.clamp(least, most);
            }
            Some(Piece::Value(value)) => Likeness::Value(value),
            Some(Piece::Place(at)) => Likeness::Place(at, None),
            Some(Piece::Haven(church, town)) => Likeness::Place(church, town),
            Some(Piece::Roster(_)) | None => Likeness::Roster(sketches(relevance, scope)),
        };
        let shelves = &mut self.pieces[variable];
        *self.known.entry((variable, likeness)).or_insert_with(|| {
            let piece = scope.piece(part);
            let fits = |shelf: &Vec<Piece>| shelf.len() < SHELF && are_akin(&shelf[0], &piece);
            let at = shelves.iter().position(fits).unwrap_or(shelves.len());
            shelves.resize_with(shelves.len().max(at + 1), Vec::new);
            shelves[at].push(piece);
            (at * SHELF + shelves[at].len() - 1) as i32
        })
    }

    /// What a value stands for if it is not just a number, and the values of pieces that are akin.
    pub fn piece(&self, variable: usize, value: i32) -> Option<(&Piece, Span)> {
        let (at, nth) = (value as usize / SHELF, value as usize % SHELF);
        let (piece, first) = (self.pieces[variable].get(at)?.get(nth)?, value - nth as i32);
        Some((piece, (first, first + SHELF as i32 - 1)))
    }

    /// The value of every relevant variable in a world.
    pub fn read_all(&mut self, relevance: &Relevance, scope: Scope) -> Vec<i32> {
        relevance.parts.iter().for_each(|&part| _ = self.index(relevance, part));
        (0..self.len()).map(|variable| self.read(relevance, scope, variable)).collect()
    }

    /// The values of a new game.
    pub fn at_start(&mut self, relevance: &Relevance) -> Vec<i32> {
        let start = self.start.clone();
        (0..self.len()).map(|variable| self.read(relevance, start.scope(), variable)).collect()
    }

    /// What must be put into a world for it to have these values.
    pub fn differences(
        &mut self,
        relevance: &Relevance,
        scope: Scope,
        values: &[i32],
    ) -> Vec<(Part, Piece)> {
        let mut pieces = Vec::new();
        for variable in 0..self.len() {
            let (part, wanted) = (self.parts[variable], values.get(variable).copied().unwrap_or(0));
            if part == Part::Haven || self.read(relevance, scope, variable) != wanted {
                let piece = self.piece(variable, wanted).map(|(piece, _)| piece.clone());
                pieces.push((part, piece.unwrap_or(Piece::Number(wanted))));
            }
        }
        // It says which of the towns was the last.
        pieces.sort_by_key(|(part, _)| *part == Part::Haven);
        pieces
    }
}

/// Whether two places are on one map, or two havens are both churches or both not.
fn are_akin(one: &Piece, other: &Piece) -> bool {
    match (one, other) {
        (Piece::Place(one), Piece::Place(other)) => one.map(|at| at.map) == other.map(|at| at.map),
        (Piece::Haven(one, _), Piece::Haven(other, _)) => one.is_some() == other.is_some(),
        _ => true,
    }
}

fn domain(game: &GameData, relevance: &Relevance, part: Part) -> Domain {
    let usage = relevance.usage(Measure::Part(part));
    let below = usage.marks.first().map_or(0, |mark| mark.saturating_sub(1).min(0));
    let above = usage.marks.last().map_or(0, |mark| mark.saturating_add(1).max(0));
    let open = (i32::MIN, i32::MAX);
    let bounds = match part {
        Part::Flag(_) | Part::Forbidden(_) | Part::Vanished(_) | Part::Town(_) => (0, 1),
        Part::Gold => (0, game.party.max_gold),
        Part::Item(item) => {
            let stack = game.items[item].stack.unwrap_or(game.party.stack) as i32;
            (0, stack.saturating_add(above).saturating_add(usage.travel))
        }
        Part::Defeated(_) => (0, if usage.is_exact { i32::MAX } else { above }),
        Part::Number(_) => (
            if usage.is_exact || usage.rises && usage.falls { open.0 } else { below },
            if usage.is_exact || usage.rises && usage.falls { open.1 } else { above },
        ),
        _ => (0, i32::MAX),
    };
    let reach = usage.travel.saturating_add(MARGIN);
    let limits = match part {
        Part::Number(_) | Part::Defeated(_) => (
            if bounds.0 == open.0 { below.saturating_sub(reach) } else { open.0 },
            if bounds.1 == open.1 { above.saturating_add(reach) } else { open.1 },
        ),
        _ => open,
    };
    Domain { bounds, limits }
}

fn sketches(relevance: &Relevance, scope: Scope) -> Vec<Sketch> {
    let (game, party) = (scope.game, &scope.story().party);
    let recruits =
        party.order().iter().chain(party.waiting()).filter(|id| id.index() >= game.heroes.len());
    let sketch = |id: MemberId| {
        let member = party.member(id);
        Sketch {
            hero: (id.index() < game.heroes.len()).then(|| member.hero()),
            place: (party.has(id), party.waiting().contains(&id)),
            class: relevance.classes.then(|| member.class()),
            skills: relevance.skills.iter().copied().filter(|&it| member.knows(game, it)).collect(),
            gear: game
                .slots
                .ids()
                .filter_map(|slot| member.body().gear(slot))
                .filter(|item| relevance.worn.contains(item))
                .collect(),
        }
    };
    let mut all: Vec<Sketch> =
        game.heroes.ids().map(MemberId::from).chain(recruits.copied()).map(sketch).collect();
    all.sort_unstable();
    all
}
