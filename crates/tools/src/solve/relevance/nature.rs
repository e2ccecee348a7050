//! What the values in an expression depend on.

use yusha_data::map::{Event, Habit};
use yusha_data::script::{Expr, Fact, Operator, Query, Script, Slot, Subject, Who};
use yusha_data::{GameData, Id};
use yusha_rules::survey::Part;

use super::Relevance;

/// What one variable or query depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    Part(Part),
    /// Only on what a situation holds: the map, who stands where, the running scripts.
    Settled,
    Button,
    /// On something that the search does not follow, which this names.
    Unknown(&'static str),
}

/// A number whose comparisons are worth knowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Part(Part),
    Local(Id<Script>, usize),
    Timer,
    Score,
}

impl Measure {
    pub fn of_slot(script: Id<Script>, slot: Slot) -> Self {
        match slot {
            Slot::Flag(flag) => Self::Part(Part::Flag(flag)),
            Slot::Number(number) => Self::Part(Part::Number(number)),
            Slot::Record(record) => Self::Part(Part::Record(record)),
            Slot::Local(local) => Self::Local(script, local),
        }
    }

    /// What an expression is, if it is just one of these. `script` counts only for a local.
    pub fn of(script: Id<Script>, expr: &Expr) -> Option<Self> {
        Some(match expr {
            Expr::Read(slot) => Self::of_slot(script, *slot),
            Expr::Query(query) => match **query {
                Query::Gold => Self::Part(Part::Gold),
                Query::Count(item) | Query::Room(item) => Self::Part(Part::Item(item)),
                Query::Defeated(enemy) => Self::Part(Part::Defeated(enemy)),
                Query::Timer => Self::Timer,
                Query::Score => Self::Score,
                _ => return None,
            },
            _ => return None,
        })
    }

    pub fn part(self) -> Option<Part> {
        if let Self::Part(part) = self { Some(part) } else { None }
    }
}

/// The two sides of a comparison of numbers.
pub fn comparison(expr: &Expr) -> Option<(Operator, &[Expr; 2])> {
    use Operator::*;
    match expr {
        Expr::Binary(how @ (Equal | Unequal | Less | AtMost | Greater | AtLeast), sides) => {
            Some((*how, sides))
        }
        _ => None,
    }
}

/// The expressions directly inside one.
pub fn inner(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Query(query) => match &**query {
            Query::Ground(_, x, y) => vec![x, y],
            Query::Fact(Subject::Member(nth) | Subject::Enemy(nth), _) => vec![nth],
            _ => Vec::new(),
        },
        _ => expr.inner().iter().collect(),
    }
}

/// Every variable and query in an expression.
pub fn leaves(expr: &Expr) -> Vec<&Expr> {
    let own = matches!(expr, Expr::Read(_) | Expr::Query(_)).then_some(expr);
    own.into_iter().chain(inner(expr).into_iter().flat_map(leaves)).collect()
}

/// Those whose place or facing a query asks after.
pub fn people(query: &Query) -> Vec<Who> {
    match *query {
        Query::X(who) | Query::Y(who) | Query::Faces(who, _) | Query::Moving(who) => vec![who],
        Query::Distance(one, other) => vec![one, other],
        _ => Vec::new(),
    }
}

pub fn is_about_hero(leaf: &Expr) -> bool {
    let is_hero = |who: &Who| matches!(who, Who::Hero | Who::Vehicle(_));
    matches!(leaf, Expr::Query(query) if people(query).iter().any(is_hero))
}

impl Relevance {
    /// What a leaf of an expression depends on, when `me` is this event.
    pub fn nature(&self, game: &GameData, leaf: &Expr, me: Option<Id<Event>>) -> Nature {
        if let Some(part) = Measure::of(Id::new(0), leaf).and_then(Measure::part) {
            return Nature::Part(part);
        }
        let Expr::Query(query) = leaf else { return Nature::Settled };
        let wanders =
            |event: Id<Event>| game.events[event].variants.iter().any(|v| v.habit != Habit::Stand);
        let is_adrift = |who: &Who| match *who {
            Who::Follower(_) => true,
            Who::Me => me.is_some_and(wanders),
            Who::Event(event) => wanders(event),
            _ => false,
        };
        match &**query {
            _ if people(query).iter().any(is_adrift) => {
                Nature::Unknown("where someone has wandered to")
            }
            Query::Timer if self.usage(Measure::Timer).is_exact => {
                Nature::Unknown("the time that is left")
            }
            Query::Score if self.usage(Measure::Score).is_exact => {
                Nature::Unknown("a mini-game's score")
            }
            Query::Pressed(_) | Query::Held(_) => Nature::Button,
            Query::PartySize => Nature::Part(Part::Roster),
            Query::Fact(subject, fact) => self.nature_of_fact(game, subject, *fact),
            Query::Steps => Nature::Unknown("how many steps the hero has taken"),
            Query::Saves => Nature::Unknown("how often the player has saved"),
            Query::Ticks => Nature::Unknown("how much time has passed"),
            Query::Round | Query::Battles(_) => Nature::Unknown("how battles have gone"),
            Query::NumberAt(..) => Nature::Unknown("who stands on a cell"),
            _ => Nature::Settled,
        }
    }

    fn nature_of_fact(&self, game: &GameData, subject: &Subject, fact: Fact) -> Nature {
        match (subject, fact) {
            (Subject::Enemies | Subject::Enemy(_), _) => Nature::Unknown("how a battle goes"),
            (Subject::Member(_), _) if game.heroes.len() > 1 => {
                Nature::Unknown("the marching order")
            }
            (_, Fact::Knows(skill)) if self.learnt_in_play.contains(&skill) => {
                Nature::Unknown("what the heroes have learnt")
            }
            (_, Fact::InParty | Fact::Is(_) | Fact::Wears(_) | Fact::Knows(_)) => {
                Nature::Part(Part::Roster)
            }
            (_, Fact::Name) => Nature::Unknown("a hero's name"),
            (_, Fact::Level | Fact::Exp | Fact::Stat(_)) => {
                Nature::Unknown("how strong the heroes are")
            }
            _ => Nature::Unknown("how the heroes are faring"),
        }
    }
}
