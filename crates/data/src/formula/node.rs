//! The tree that a formula compiles to, and its evaluation.

use super::{Input, Role, Scope, floor};
use crate::party::{Slot, State, Values};
use crate::{Flag, Id, Number};

#[derive(Clone, Debug)]
// A tag of its own is quicker to read than one that hides in a vector's capacity.
#[repr(u8)]
pub(super) enum Node {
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
    Binary(Binary, Box<[Node; 2]>),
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

impl Term {
    #[inline(always)]
    fn of(self, a: &Values, b: &Values) -> f64 {
        let values = if self.role == Role::A { a } else { b };
        f64::from(values[self.slot]) * self.factor
    }
}

impl Sum {
    #[inline(always)]
    pub fn evaluate(&self, a: &Values, b: &Values) -> f64 {
        // Nearly all have two terms or fewer, for which setting up a loop would cost most.
        match &self.terms[..] {
            [] => self.constant,
            [only] => self.constant + only.of(a, b),
            [first, second] => self.constant + first.of(a, b) + second.of(a, b),
            _ => self.long_sum(a, b),
        }
    }

    #[inline(never)]
    fn long_sum(&self, a: &Values, b: &Values) -> f64 {
        self.terms.iter().fold(self.constant, |total, term| total + term.of(a, b))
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
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Leaves are worked out in place, so that only a branch costs a call.
    #[inline(always)]
    pub fn evaluate(&self, scope: &mut impl Scope) -> f64 {
        match self {
            Self::Sum(sum) => sum.evaluate(scope.values(Role::A), scope.values(Role::B)),
            Self::Input(input) => scope.input(*input),
            _ => self.evaluate_branch(scope),
        }
    }

    #[inline(never)]
    fn evaluate_branch(&self, scope: &mut impl Scope) -> f64 {
        match self {
            Self::Sum(_) | Self::Input(_) => self.evaluate(scope),
            Self::Number(number) => scope.number(*number),
            Self::Flag(flag) => f64::from(scope.flag(*flag)),
            Self::HasState(role, state) => f64::from(scope.has_state(*role, *state)),
            Self::Fraction => scope.random(),
            Self::Below(count) => {
                let count = f64::from(floor(count.evaluate(scope)).max(0));
                f64::from((scope.random() * count) as i32)
            }
            Self::Unary(function, argument) => function.apply(argument.evaluate(scope)),
            Self::Binary(operator, sides) => {
                let left = sides[0].evaluate(scope);
                operator.apply(left, sides[1].evaluate(scope))
            }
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
