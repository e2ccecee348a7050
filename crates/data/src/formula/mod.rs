//! Formulas such as `a.attack * 4 - b.defense * 2`, checked and compiled when the game loads.

mod node;
mod parse;
mod token;

use node::Node;

use crate::party::{State, Values};
use crate::toml::Value;
use crate::{Diagnostic, Flag, Id, Loader, Number, limits};

/// Which of a formula's two fighters is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `a`: the one who acts.
    A,
    /// `b`: the one who is acted on.
    B,
}

/// A plain name that only some formulas may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Level,
    Round,
    PartyLevel,
    Allies,
    Damage,
    Attempts,
    Mean,
    Least,
}

impl Input {
    const fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Round => "round",
            Self::PartyLevel => "party_level",
            Self::Allies => "allies",
            Self::Damage => "damage",
            Self::Attempts => "attempts",
            Self::Mean => "mean",
            Self::Least => "least",
        }
    }
}

/// What one kind of formula may mention.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    pub roles: &'static [Role],
    pub inputs: &'static [Input],
    /// Whether it may read story flags and numbers.
    pub story: bool,
    pub random: bool,
}

impl Vocabulary {
    /// A value that depends on the level alone.
    pub const CURVE: Self =
        Self { roles: &[], inputs: &[Input::Level], story: false, random: false };
    /// One fighter acts on another.
    pub const PAIR: Self = Self {
        roles: &[Role::A, Role::B],
        inputs: &[Input::Round, Input::PartyLevel, Input::Allies],
        story: true,
        random: true,
    };
    /// Something about one fighter.
    pub const ONE: Self = Self { roles: &[Role::A], ..Self::PAIR };
    /// What a hero is charged, which must be the same whenever it is asked.
    pub const PRICE: Self = Self { roles: &[Role::A], inputs: &[], story: true, random: false };
}

/// Where a formula finds what it mentions.
pub trait Scope {
    fn values(&self, _role: Role) -> &Values {
        &Values::ZERO
    }
    fn has_state(&self, _role: Role, _state: Id<State>) -> bool {
        false
    }
    fn number(&self, _number: Id<Number>) -> f64 {
        0.0
    }
    fn flag(&self, _flag: Id<Flag>) -> bool {
        false
    }
    fn input(&self, input: Input) -> f64;
    /// A fraction from 0 up to, but not including, 1.
    fn random(&mut self) -> f64 {
        0.0
    }
}

/// A compiled formula.
#[derive(Clone, Debug)]
pub struct Formula {
    root: Node,
    random: bool,
}

impl Formula {
    fn new(mut root: Node, random: bool) -> Self {
        root.settle();
        Self { root, random }
    }

    pub fn constant(value: f64) -> Self {
        Self::new(Node::constant(value), false)
    }

    /// Reads a formula in quotes, or a plain number.
    pub(crate) fn read(value: Value, vocabulary: Vocabulary) -> Option<Self> {
        if value.is_number() {
            let most = f64::from(limits::AMOUNT);
            return value.decimal(-most..=most).map(Self::constant);
        }
        parse::parse(value.loader, value.text()?, vocabulary, &|span| value.spot_in_text(span))
    }

    /// Reads a rule that has a stock formula.
    pub(crate) fn read_or(value: Value, vocabulary: Vocabulary, stock: &str) -> Self {
        Self::read(value, vocabulary).unwrap_or_else(|| Self::stock(value, vocabulary, stock))
    }

    /// Compiles the engine's own formula for a `value` that the game leaves out.
    pub(crate) fn stock(value: Value, vocabulary: Vocabulary, text: &str) -> Self {
        let formula = parse::parse(value.loader, text, vocabulary, &|_| value.spot().clone());
        formula.unwrap_or(Self::constant(0.0))
    }

    /// Whether it calls `random`.
    #[inline]
    pub fn is_random(&self) -> bool {
        self.random
    }

    /// The result, if the formula only adds up a multiple of one value of each fighter, as most do.
    /// This is [`Formula::evaluate`] without the cost of building a [`Scope`].
    #[inline(always)]
    pub fn sum(&self, a: &Values, b: &Values) -> Option<f64> {
        let Node::Pair(pair) = &self.root else { return None };
        Some(pair.evaluate(a, b))
    }

    /// The result, if the formula asks its scope for nothing but values and luck.
    #[inline(always)]
    pub fn plain(&self, scope: &mut impl Scope) -> Option<f64> {
        let Node::Plain(first, links) = &self.root else { return None };
        Some(tame(node::follow(first, links, scope)))
    }

    /// The result. What is not a number, such as 0/0, gives 0; what is too large is capped.
    #[inline]
    pub fn evaluate(&self, scope: &mut impl Scope) -> f64 {
        tame(self.root.evaluate(scope))
    }
}

#[inline(always)]
fn tame(result: f64) -> f64 {
    let most = f64::from(limits::AMOUNT);
    match result.abs() <= most {
        true => result,
        false if result.is_nan() => 0.0,
        false => most.copysign(result),
    }
}

/// The nearest whole number, with halves going up; a result that does not fit is capped.
#[inline]
pub fn round(value: f64) -> i32 {
    floor(value + 0.5)
}

/// The whole number at or below `value`; a result that does not fit is capped.
#[inline]
pub fn floor(value: f64) -> i32 {
    let toward_zero = value as i32;
    toward_zero.saturating_sub(i32::from(f64::from(toward_zero) > value))
}

fn complain(loader: &Loader, spot: &crate::Spot, message: String, help: &str) {
    loader.report(Diagnostic::error("bad-formula", spot, message).help(help));
}
