//! The tree that a formula compiles to, and its evaluation.

use super::{Input, Role, Scope};
use crate::party::{Slot, State, Values};
use crate::{Flag, Id, Number};

#[derive(Clone, Debug)]
// A tag of its own is quicker to read than one that hides in a vector's capacity.
#[repr(u8)]
pub(super) enum Node {
    Pair(Pair),
    /// What most other formulas come to, which needs nothing but the fighters' values and luck.
    Plain(Pair, Vec<Link>),
    Sum(Sum),
    Input(Input),
    Number(Id<Number>),
    Flag(Id<Flag>),
    HasState(Role, Id<State>),
    /// `random()`.
    Fraction,
    /// `random(n)`.
    Below(Box<Node>),
    Unary(Unary, Box<Node>),
    /// A value, and what is done to it from left to right.
    Chain(Box<Node>, Vec<(Binary, Node)>),
    If(Box<[Node; 3]>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Unary {
    Not,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Log,
    Exp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// A constant plus multiples of fighters' values: one tight loop in place of a subtree.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    constant: f64,
    terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug)]
struct Term {
    factor: f64,
    role: Role,
    slot: Slot,
}

/// A sum with at most one term for each fighter, as nearly all are. It needs no loop or branch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    constant: f64,
    factors: [f64; 2],
    slots: [Slot; 2],
}

impl Pair {
    #[inline(always)]
    pub fn evaluate(&self, a: &Values, b: &Values) -> f64 {
        let of_a = f64::from(a[self.slots[0]]) * self.factors[0];
        self.constant + of_a + f64::from(b[self.slots[1]]) * self.factors[1]
    }
}

/// One step of a [`Node::Plain`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    operator: Binary,
    operand: Pair,
    /// Whether the operand is within `random(...)`.
    is_rolled: bool,
}

impl Link {
    fn of((operator, operand): &(Binary, Node)) -> Option<Self> {
        let (is_rolled, operand) = match operand {
            Node::Below(count) => (true, &**count),
            other => (false, other),
        };
        let &Node::Pair(operand) = operand else { return None };
        Some(Self { operator: *operator, operand, is_rolled })
    }

    #[inline(always)]
    fn apply(&self, result: f64, scope: &mut impl Scope) -> f64 {
        let operand = self.operand.evaluate(scope.values(Role::A), scope.values(Role::B));
        let operand = if self.is_rolled { below(operand, scope.random()) } else { operand };
        self.operator.apply(result, operand)
    }
}

#[inline(always)]
pub(super) fn follow(first: &Pair, links: &[Link], scope: &mut impl Scope) -> f64 {
    let mut result = first.evaluate(scope.values(Role::A), scope.values(Role::B));
    for link in links {
        result = link.apply(result, scope);
    }
    result
}

/// `random(count)`, given a fraction below 1.
#[inline(always)]
fn below(count: f64, fraction: f64) -> f64 {
    f64::from((fraction * f64::from((count as i32).max(0))) as i32)
}

impl Sum {
    fn evaluate(&self, a: &Values, b: &Values) -> f64 {
        let value = |term: &Term| if term.role == Role::A { a[term.slot] } else { b[term.slot] };
        self.terms
            .iter()
            .fold(self.constant, |sum, term| sum + f64::from(value(term)) * term.factor)
    }

    fn as_pair(&self) -> Option<Pair> {
        const NOTHING: Term = Term { factor: 0.0, role: Role::A, slot: Slot::HP };
        let [a, b] = match self.terms[..] {
            [] => [NOTHING; 2],
            [a @ Term { role: Role::A, .. }] => [a, NOTHING],
            [b] => [NOTHING, b],
            [a @ Term { role: Role::A, .. }, b @ Term { role: Role::B, .. }] => [a, b],
            _ => return None,
        };
        Some(Pair {
            constant: self.constant,
            factors: [a.factor, b.factor],
            slots: [a.slot, b.slot],
        })
    }

    fn as_constant(&self) -> Option<f64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The sum times `factor`, unless multiplying term by term could round differently and so
    /// tip a `floor`. Rates are fractions already, so they have nothing to lose.
    fn scaled(&self, factor: f64) -> Option<Self> {
        let exact = libm::trunc(factor * 1024.0) == factor * 1024.0;
        let rates = self.terms.iter().all(|term| term.slot.is_rate());
        let terms = self.terms.iter().map(|term| Term { factor: term.factor * factor, ..*term });
        let scaled = Self { constant: self.constant * factor, terms: terms.collect() };
        (exact || rates).then_some(scaled)
    }

    fn plus(mut self, other: Self) -> Self {
        self.constant += other.constant;
        self.terms.extend(other.terms);
        self
    }

    /// Whether no values could make it overflow, so that its result needs no checking.
    fn is_tame(&self) -> bool {
        self.constant.abs() < 1e18 && self.terms.iter().all(|term| term.factor.abs() < 1e9)
    }

    fn combine(operator: Binary, left: &Self, right: &Self) -> Option<Self> {
        let constants = (left.as_constant(), right.as_constant());
        let combined = match (operator, constants) {
            (_, (Some(x), Some(y))) => Self { constant: operator.apply(x, y), terms: Vec::new() },
            (Binary::Add, _) => left.clone().plus(right.clone()),
            (Binary::Subtract, _) => left.clone().plus(right.scaled(-1.0)?),
            (Binary::Multiply, (Some(factor), _)) => right.scaled(factor)?,
            (Binary::Multiply, (_, Some(factor))) => left.scaled(factor)?,
            (Binary::Divide, (_, Some(divisor))) => left.scaled(1.0 / divisor)?,
            _ => return None,
        };
        combined.is_tame().then_some(combined)
    }
}

impl Node {
    pub fn constant(constant: f64) -> Self {
        Self::Sum(Sum { constant, terms: Vec::new() })
    }

    pub fn value(role: Role, slot: Slot) -> Self {
        let factor = if slot.is_rate() { 0.01 } else { 1.0 };
        Self::Sum(Sum { constant: 0.0, terms: vec![Term { factor, role, slot }] })
    }

    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        if let (Self::Sum(left), Self::Sum(right)) = (&left, &right)
            && let Some(sum) = Sum::combine(operator, left, right)
        {
            return Self::Sum(sum);
        }
        let (first, mut steps) = match left {
            Self::Chain(first, steps) => (first, steps),
            first => (Box::new(first), Vec::new()),
        };
        steps.push((operator, right));
        Self::Chain(first, steps)
    }

    /// Turns sums into pairs, once nothing more will be added to them.
    pub fn settle(&mut self) {
        match self {
            Self::Sum(sum) => {
                if let Some(pair) = sum.as_pair() {
                    *self = Self::Pair(pair);
                }
            }
            Self::Below(inner) | Self::Unary(_, inner) => inner.settle(),
            Self::Chain(first, steps) => {
                first.settle();
                steps.iter_mut().for_each(|(_, operand)| operand.settle());
                if let (&Self::Pair(first), Some(links)) =
                    (&**first, steps.iter().map(Link::of).collect())
                {
                    *self = Self::Plain(first, links);
                }
            }
            Self::If(parts) => parts.iter_mut().for_each(Self::settle),
            _ => {}
        }
    }

    pub fn evaluate(&self, scope: &mut impl Scope) -> f64 {
        match self {
            Self::Pair(pair) => pair.evaluate(scope.values(Role::A), scope.values(Role::B)),
            Self::Plain(first, links) => follow(first, links, scope),
            Self::Chain(first, steps) => {
                steps.iter().fold(first.evaluate(scope), |result, (operator, operand)| {
                    operator.apply(result, operand.evaluate(scope))
                })
            }
            Self::Below(count) => below(count.evaluate(scope), scope.random()),
            Self::Sum(sum) => sum.evaluate(scope.values(Role::A), scope.values(Role::B)),
            Self::Input(input) => scope.input(*input),
            Self::Number(number) => scope.number(*number),
            Self::Flag(flag) => f64::from(scope.flag(*flag)),
            Self::HasState(role, state) => f64::from(scope.has_state(*role, *state)),
            Self::Fraction => scope.random(),
            Self::Unary(function, argument) => function.apply(argument.evaluate(scope)),
            Self::If(parts) => {
                let taken = if parts[0].evaluate(scope) != 0.0 { 1 } else { 2 };
                parts[taken].evaluate(scope)
            }
        }
    }
}

impl Unary {
    fn apply(self, x: f64) -> f64 {
        match self {
            Self::Not => f64::from(x == 0.0),
            Self::Floor => libm::floor(x),
            Self::Ceil => libm::ceil(x),
            Self::Round => libm::floor(x + 0.5),
            Self::Abs => x.abs(),
            Self::Sqrt => libm::sqrt(x),
            Self::Log => libm::log(x),
            Self::Exp => libm::exp(x),
        }
    }
}

impl Binary {
    #[inline(always)]
    fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Multiply => x * y,
            Self::Divide => x / y,
            Self::Remainder => libm::fmod(x, y),
            Self::Power => libm::pow(x, y),
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Less => f64::from(x < y),
            Self::AtMost => f64::from(x <= y),
            Self::Greater => f64::from(x > y),
            Self::AtLeast => f64::from(x >= y),
            Self::Equal => f64::from(x == y),
            Self::Unequal => f64::from(x != y),
            Self::And => f64::from(x != 0.0 && y != 0.0),
            Self::Or => f64::from(x != 0.0 || y != 0.0),
        }
    }
}
