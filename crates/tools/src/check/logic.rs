//! Whether some conditions can hold together, given the values that scripts give their variables.

use std::collections::{BTreeSet, HashMap};

use yusha_data::GameData;
use yusha_data::script::{Ask, Expr, FieldOp, Move, Op, Operator, Route, Slot};

/// Values that are tried for one question. Past this, the answer is that they can.
const TRIES: u32 = 2_000;

/// A story flag or number, in a form that can be a key.
pub(super) type Variable = (bool, usize);

pub(super) fn variable(slot: Slot) -> Option<Variable> {
    match slot {
        Slot::Flag(flag) => Some((true, flag.index())),
        Slot::Number(number) => Some((false, number.index())),
        Slot::Record(_) | Slot::Local(_) => None,
    }
}

/// What an op writes, each with the value if that is fixed.
pub(super) fn writes(game: &GameData, op: &Op) -> Vec<(Slot, Option<i32>)> {
    match op {
        &Op::Set(slot, Expr::Number(value)) => vec![(slot, Some(value))],
        &Op::Set(slot, _) | &Op::List(slot, _) => vec![(slot, None)],
        Op::Ask(ask) => match **ask {
            Ask::Number { into, .. } | Ask::Text { into, .. } => vec![(into, None)],
            _ => Vec::new(),
        },
        &Op::Field(FieldOp::Move(_, route)) => route_writes(&game.routes[route]).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn route_writes(route: &Route) -> impl Iterator<Item = (Slot, Option<i32>)> {
    route.moves.iter().filter_map(|&(one, _)| match one {
        Move::SetFlag(flag, on) => Some((Slot::Flag(flag), Some(on.into()))),
        _ => None,
    })
}

/// The values that each variable can have: `None` for any. One that no script writes is not
/// listed, as the engine writes it or `never-set` has been said of it.
#[derive(Default)]
pub(super) struct Ranges(HashMap<Variable, Option<BTreeSet<i32>>>);

/// A condition, as tests of numbered unknowns.
enum Test {
    Fixed(bool),
    Compare(usize, Operator, i32),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Each expression that is not taken apart, with the values that are worth trying for it.
struct Unknowns<'a> {
    ranges: &'a Ranges,
    found: Vec<(String, bool, BTreeSet<i32>)>,
}

impl Ranges {
    pub fn of(game: &GameData) -> Self {
        let mut ranges = Self::default();
        let by_ops =
            game.scripts.iter().flat_map(|(_, script)| &script.ops).flat_map(|op| writes(game, op));
        for (slot, value) in
            by_ops.chain(game.routes.iter().flat_map(|(_, route)| route_writes(route)))
        {
            let Some(variable) = variable(slot) else { continue };
            let range = ranges.0.entry(variable).or_insert_with(|| Some([0].into()));
            match (range.as_mut(), value) {
                (Some(values), Some(value)) => drop(values.insert(value)),
                _ => *range = None,
            }
        }
        ranges
    }

    /// Whether each condition can have the truth beside it, all at once. In doubt, they can.
    pub fn can_hold<'e>(&self, conditions: impl IntoIterator<Item = (&'e Expr, bool)>) -> bool {
        let mut unknowns = Unknowns { ranges: self, found: Vec::new() };
        let test = |(condition, holds)| {
            let test = unknowns.test(condition);
            if holds { test } else { Test::Not(test.into()) }
        };
        let all = Test::All(conditions.into_iter().map(test).collect());
        let values: Vec<_> = unknowns.found.into_iter().map(|(.., values)| values).collect();
        values.len() > 64 || all.search(&values, &mut Vec::new(), &mut { TRIES })
    }
}

impl Unknowns<'_> {
    fn test(&mut self, expr: &Expr) -> Test {
        use Operator::*;
        match expr {
            &Expr::Number(value) => Test::Fixed(value != 0),
            Expr::Not(inner) => Test::Not(self.test(inner).into()),
            Expr::Binary(And, both) => Test::All(both.iter().map(|one| self.test(one)).collect()),
            Expr::Binary(Or, both) => Test::Any(both.iter().map(|one| self.test(one)).collect()),
            Expr::Binary(how @ (Equal | Unequal | Less | AtMost | Greater | AtLeast), both) => {
                match &**both {
                    [left, Expr::Number(bound)] => self.compare(left, *how, *bound),
                    _ => self.compare(expr, Unequal, 0),
                }
            }
            _ => self.compare(expr, Unequal, 0),
        }
    }

    fn compare(&mut self, expr: &Expr, how: Operator, bound: i32) -> Test {
        let name = format!("{expr:?}");
        let nth = self.found.iter().position(|(other, ..)| *other == name).unwrap_or_else(|| {
            let range = if let Expr::Read(slot) = *expr {
                variable(slot).and_then(|one| self.ranges.0.get(&one)?.clone())
            } else {
                None
            };
            self.found.push((name, range.is_none(), range.unwrap_or_default()));
            self.found.len() - 1
        });
        if let (_, true, values) = &mut self.found[nth] {
            values.extend([-1, 0, 1].map(|by| bound.saturating_add(by)));
        }
        Test::Compare(nth, how, bound)
    }
}

impl Test {
    /// `None` if it depends on an unknown past those `chosen`.
    fn truth(&self, chosen: &[i32]) -> Option<bool> {
        let decided_by = |tests: &[Self], decisive: bool| {
            let truths = || tests.iter().map(|test| test.truth(chosen));
            truths()
                .try_fold(Some(!decisive), |so_far, truth| {
                    (truth != Some(decisive)).then_some(truth.and(so_far))
                })
                .unwrap_or(Some(decisive))
        };
        match self {
            &Self::Fixed(truth) => Some(truth),
            &Self::Compare(nth, how, bound) => {
                chosen.get(nth).map(|&value| how.apply(value, bound) != 0)
            }
            Self::Not(test) => test.truth(chosen).map(|truth| !truth),
            Self::All(tests) => decided_by(tests, false),
            Self::Any(tests) => decided_by(tests, true),
        }
    }

    fn search(&self, values: &[BTreeSet<i32>], chosen: &mut Vec<i32>, tries: &mut u32) -> bool {
        *tries = tries.saturating_sub(1);
        self.truth(chosen).unwrap_or_else(|| {
            *tries == 0
                || values[chosen.len()].iter().any(|&value| {
                    chosen.push(value);
                    let holds = self.search(values, chosen, tries);
                    chosen.pop();
                    holds
                })
        })
    }
}
