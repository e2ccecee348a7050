//! What the party, towns and battles are shown of the world around them.

use yusha_data::formula::{Formula, Input, Role, Scope, round};
use yusha_data::party::{State, Values};
use yusha_data::{Flag, GameData, Id, Number, limits};

use super::{Body, Party};

/// The story's flags and numbers, which formulas and conditions read.
pub trait Facts {
    fn flag(&self, flag: Id<Flag>) -> bool;
    fn number(&self, number: Id<Number>) -> i64;
}

/// A story in which nothing has happened yet.
impl Facts for () {
    fn flag(&self, _: Id<Flag>) -> bool {
        false
    }

    fn number(&self, _: Id<Number>) -> i64 {
        0
    }
}

/// All that a question about the party, a town or a battle needs.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub game: &'a GameData,
    pub party: &'a Party,
    pub facts: &'a dyn Facts,
}

impl View<'_> {
    /// What a price formula asks of one hero.
    pub(crate) fn price(self, formula: &Formula, body: &Body) -> i32 {
        let mut scope = Figures::new(self.facts, [body; 2], Dice::MIDDLE, |_| 0.0);
        round(formula.evaluate(&mut scope)).clamp(0, limits::AMOUNT)
    }
}

/// The random numbers of one formula, which all follow from one roll. Keeping the roll lets the
/// formula be worked out again, with other stats, under the same luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Dice(pub u32);

impl Dice {
    /// Average luck, for forecasts.
    pub const MIDDLE: Self = Self(1 << 31);

    #[inline]
    pub fn next(&mut self) -> f64 {
        let roll = self.0;
        // The least, middle and most stay so, for an assumed roll to hold through the formula.
        if ![0, Self::MIDDLE.0, u32::MAX].contains(&roll) {
            self.0 = (roll ^ roll >> 15).wrapping_mul(0x9e37_79b1).rotate_left(13);
        }
        f64::from(roll) / 4_294_967_296.0
    }
}

/// All the scope that [`Formula::plain`] needs, which is small enough to stay in registers.
pub(crate) struct Rolled<'a> {
    pub values: [&'a Values; 2],
    pub dice: Dice,
}

impl Scope for Rolled<'_> {
    #[inline(always)]
    fn values(&self, role: Role) -> &Values {
        self.values[role as usize]
    }

    fn input(&self, _: Input) -> f64 {
        0.0
    }

    #[inline(always)]
    fn random(&mut self) -> f64 {
        self.dice.next()
    }
}

/// The scope of a formula about two fighters.
pub(crate) struct Figures<'a, I> {
    facts: &'a dyn Facts,
    values: [&'a Values; 2],
    bodies: Option<[&'a Body; 2]>,
    dice: Dice,
    input: I,
}

impl<'a, I: Fn(Input) -> f64> Figures<'a, I> {
    #[inline]
    pub fn new(facts: &'a dyn Facts, bodies: [&'a Body; 2], dice: Dice, input: I) -> Self {
        Self {
            facts,
            values: [bodies[0].values(), bodies[1].values()],
            bodies: Some(bodies),
            dice,
            input,
        }
    }

    /// The scope of a formula about nobody in particular, such as the means of two sides.
    pub fn of_values(facts: &'a dyn Facts, values: [&'a Values; 2], dice: Dice, input: I) -> Self {
        Self { facts, values, bodies: None, dice, input }
    }
}

impl<I: Fn(Input) -> f64> Scope for Figures<'_, I> {
    #[inline]
    fn values(&self, role: Role) -> &Values {
        self.values[role as usize]
    }

    fn has_state(&self, role: Role, state: Id<State>) -> bool {
        self.bodies.is_some_and(|bodies| bodies[role as usize].has_state(state))
    }

    fn number(&self, number: Id<Number>) -> f64 {
        self.facts.number(number) as f64
    }

    fn flag(&self, flag: Id<Flag>) -> bool {
        self.facts.flag(flag)
    }

    fn input(&self, input: Input) -> f64 {
        (self.input)(input)
    }

    #[inline]
    fn random(&mut self) -> f64 {
        self.dice.next()
    }
}
