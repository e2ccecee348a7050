//! Compiled expressions. Working one out changes nothing: rolls and calls are ops of their own.

use super::{Phrase, Who};
use crate::battle::Enemy;
use crate::map::{Map, Vehicle};
use crate::party::{Class, Hero, Item, Skill, Stat, State};
use crate::{Button, Dir, Flag, Id, Number, Record, Type};

/// An expression whose types have been checked. A flag is the number 0 or 1.
#[derive(Clone, Debug)]
pub enum Expr {
    Number(i32),
    Text(Box<Phrase>),
    List(Vec<Expr>),
    Read(Slot),
    Not(Box<Expr>),
    /// On two numbers or flags.
    Binary(Operator, Box<[Expr; 2]>),
    /// Whether two texts or lists are equal.
    Same(Box<[Expr; 2]>),
    /// The entries of a list, or the characters of a text.
    Length(Box<Expr>),
    /// A list's entry, counted from 1. Past its end, the empty value of the entries' type.
    Entry(Type, Box<[Expr; 2]>),
    /// Where a value first is in a list, counted from 1; or 0.
    Position(Box<[Expr; 2]>),
    Query(Box<Query>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Number(a), &Self::Number(b)) => Self::Number(operator.apply(a, b)),
            _ => Self::Binary(operator, Box::new([left, right])),
        }
    }

    pub fn query(query: Query) -> Self {
        Self::Query(Box::new(query))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// The expressions directly inside it, except those of a query.
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Read(_) | Self::Query(_) => &[],
            Self::Text(phrase) => &phrase.values,
            Self::List(entries) => entries,
            Self::Not(one) | Self::Length(one) => std::slice::from_ref(one),
            Self::Binary(_, two) | Self::Same(two) | Self::Entry(_, two) | Self::Position(two) => {
                &**two
            }
        }
    }

    /// Calls `see` on this expression and every one inside it, except inside a query.
    pub fn visit(&self, see: &mut impl FnMut(&Self)) {
        see(self);
        self.inner().iter().for_each(|expr| expr.visit(see));
    }
}

/// Where a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Flag(Id<Flag>),
    Number(Id<Number>),
    Record(Id<Record>),
    /// A variable of the running script.
    Local(usize),
}

/// Arithmetic, comparison and logic on numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    /// How far apart the two are.
    Gap,
}

impl Operator {
    /// Results stop at the ends of `i32`. Division rounds down, and by 0 gives 0.
    #[inline]
    pub fn apply(self, a: i32, b: i32) -> i32 {
        let (a, b) = (i64::from(a), i64::from(b));
        let floor = || if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) };
        let result = match self {
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if b == 0 => 0,
            Self::Divide => floor(),
            Self::Remainder => a - b * floor(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gap => (a - b).abs(),
        };
        result.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}

/// A question about the game's state.
#[derive(Clone, Debug)]
pub enum Query {
    Gold,
    Steps,
    /// How often the player has saved by hand.
    Saves,
    /// Whole seconds left on the timer, rounded up.
    Timer,
    /// Ticks on the field since the game began.
    Ticks,
    PartySize,
    /// The battles that have been fought (0), won (1) or fled (2).
    Battles(usize),
    InBattle,
    MapWidth,
    MapHeight,
    /// The `number` of an event, or 0.
    NumberOf(Who),
    /// The `number` of the first event on a cell that has one, or 0.
    NumberAt(Expr, Expr),
    Round,
    Won,
    Lost,
    Fled,
    /// Whether the last mini-game was skipped, with no battle since.
    Skipped,
    /// The score of the last mini-game.
    Score,
    Count(Id<Item>),
    /// How many more of it the bag can take.
    Room(Id<Item>),
    ItemName(Id<Item>),
    Defeated(Id<Enemy>),
    Pressed(Button),
    Held(Button),
    Riding(Option<Id<Vehicle>>),
    OnMap(Id<Map>),
    X(Who),
    Y(Who),
    Faces(Who, Dir),
    Moving(Who),
    Distance(Who, Who),
    Ground(Ground, Expr, Expr),
    /// For several at once: whether a flag holds for any, or the sum of a number.
    Fact(Subject, Fact),
}

/// What can be asked of a cell.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    Region,
    Tag,
    Blocked,
}

/// One or more heroes, or enemies in a battle.
#[derive(Clone, Debug)]
pub enum Subject {
    Party,
    Hero(Id<Hero>),
    /// By place in the marching order, counted from 1.
    Member(Expr),
    Enemies,
    /// By place in the troop, counted from 1.
    Enemy(Expr),
}

impl Subject {
    pub const LEADER: Self = Self::Member(Expr::Number(1));
}

/// What can be asked of a [`Subject`].
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    Name,
    Level,
    Exp,
    Hp,
    Mp,
    Tp,
    HpPercent,
    /// In the marching order, from 1; 0 for someone who is not in the party.
    Place,
    Stat(Id<Stat>),
    Alive,
    InParty,
    Knows(Id<Skill>),
    Wears(Id<Item>),
    Has(Id<State>),
    Is(Id<Class>),
}
