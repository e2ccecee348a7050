//! Works out expressions. Nothing here changes the world.

use std::cell::Cell;
use std::sync::Arc;

use yusha_data::map::Event;
use yusha_data::motion::SECOND;
use yusha_data::script::{Expr, Ground, Operator, Phrase, Query, Slot, Who};
use yusha_data::{GameData, Id, Pos, limits};

use super::Thread;
use crate::battle::Outcome;
use crate::field::Walker;
use crate::minigame::Tally;
use crate::state::State;
use crate::{Cause, Line, Value};

/// Bytes that the values in one message may come to.
const MESSAGE_BYTES: usize = 16 * limits::TEXT_VALUE_BYTES;

/// What an expression can see.
pub(crate) struct Eval<'a> {
    pub game: &'a GameData,
    pub state: &'a State,
    locals: &'a [Value],
    me: Option<Id<Event>>,
    outcome: Option<Outcome>,
    tally: Option<Tally>,
    /// The entries and bytes that have been gone through.
    work: Cell<usize>,
    overflowed: Cell<bool>,
}

impl State {
    /// Whether a condition that stands outside any script holds.
    #[inline]
    pub(crate) fn holds(&self, game: &GameData, condition: &Expr, me: Option<Id<Event>>) -> bool {
        Eval::new(game, self, me).number(condition) != 0
    }
}

impl<'a> Eval<'a> {
    #[inline]
    pub(crate) fn new(game: &'a GameData, state: &'a State, me: Option<Id<Event>>) -> Self {
        Self {
            game,
            state,
            locals: &[],
            me,
            outcome: None,
            tally: None,
            work: Cell::new(0),
            overflowed: Cell::new(false),
        }
    }

    #[inline]
    pub(crate) fn inside(game: &'a GameData, state: &'a State, thread: &'a Thread) -> Self {
        let locals = thread.frames.last().map_or(&[][..], |frame| &frame.locals);
        Self {
            locals,
            outcome: thread.outcome,
            tally: thread.tally,
            ..Self::new(game, state, thread.me())
        }
    }

    /// Charges the work to the tick's budget.
    #[inline]
    pub(super) fn finish(self, budget: &mut u32) -> Result<(), Cause> {
        *budget = budget.saturating_sub(u32::try_from(self.work.get() / 64).unwrap_or(u32::MAX));
        if self.overflowed.get() { Err(Cause::TextTooLong) } else { Ok(()) }
    }

    pub fn number(&self, expr: &Expr) -> i32 {
        match expr {
            Expr::Number(number) => *number,
            Expr::Read(Slot::Flag(flag)) => self.state.story.flag(*flag).into(),
            Expr::Read(Slot::Number(number)) => self.state.story.number(*number),
            Expr::Read(Slot::Local(local)) => self.locals.get(*local).map_or(0, Value::number),
            Expr::Not(inner) => (self.number(inner) == 0).into(),
            Expr::Binary(operator, both) => match (operator, self.number(&both[0])) {
                (Operator::And, 0) => 0,
                (_, left) => operator.apply(left, self.number(&both[1])),
            },
            Expr::Same(both) => (self.measured(&both[0]) == self.value(&both[1])).into(),
            Expr::Length(inner) => match self.value(inner) {
                Value::Text(text) => text.chars().count() as i32,
                list => list.entries().len() as i32,
            },
            Expr::Position(both) => {
                let wanted = self.value(&both[1]);
                self.measured(&both[0])
                    .entries()
                    .iter()
                    .position(|entry| *entry == wanted)
                    .map_or(0, |index| index as i32 + 1)
            }
            Expr::Query(query) => self.query(query).number(),
            Expr::Entry(..) | Expr::Text(_) | Expr::List(_) | Expr::Read(Slot::Record(_)) => {
                self.value(expr).number()
            }
        }
    }

    /// A time, which is never below 0.
    pub fn ticks(&self, expr: &Expr) -> u32 {
        self.number(expr).max(0) as u32
    }

    pub fn value(&self, expr: &Expr) -> Value {
        match expr {
            Expr::Text(phrase) => {
                let text = self.line(phrase).plain(self.game);
                self.work.set(self.work.get() + text.len());
                self.overflowed.set(self.overflowed.get() || text.len() > limits::TEXT_VALUE_BYTES);
                Value::Text(text.into())
            }
            Expr::List(entries) => {
                Value::List(Arc::new(entries.iter().map(|entry| self.value(entry)).collect()))
            }
            Expr::Read(Slot::Record(record)) => self.state.story.record(*record).clone(),
            Expr::Read(Slot::Local(local)) => {
                self.locals.get(*local).cloned().unwrap_or(Value::Number(0))
            }
            Expr::Entry(kind, both) => {
                let index =
                    usize::try_from(self.number(&both[1])).ok().and_then(|nth| nth.checked_sub(1));
                index
                    .and_then(|index| self.value(&both[0]).entries().get(index).cloned())
                    .unwrap_or_else(|| Value::empty(*kind))
            }
            Expr::Query(query) => self.query(query),
            _ => Value::Number(self.number(expr)),
        }
    }

    /// A value that is about to be gone through from end to end.
    fn measured(&self, expr: &Expr) -> Value {
        let value = self.value(expr);
        self.work.set(self.work.get() + size(&value));
        value
    }

    pub fn line(&self, phrase: &Phrase) -> Line {
        let mut values: Vec<Value> =
            phrase.values.iter().map(|value| self.measured(value)).collect();
        if values.iter().map(size).sum::<usize>() > MESSAGE_BYTES {
            self.overflowed.set(true);
            values.clear();
        }
        Line { text: phrase.text, values }
    }

    pub fn walker_index(&self, who: Who) -> Option<usize> {
        self.state.walker_of(self.game, who, self.me)
    }

    fn walker(&self, who: Who) -> Option<&Walker> {
        self.walker_index(who).map(|walker| &self.state.field.walkers[walker])
    }

    /// Someone who is not on this map is at -1,-1, and as far away as can be.
    fn query(&self, query: &Query) -> Value {
        let (game, State { story, field, clock, .. }) = (self.game, self.state);
        let capped = |number: u64| i32::try_from(number).unwrap_or(i32::MAX);
        Value::Number(match query {
            Query::Saves => capped(clock.saves.into()),
            Query::Steps => capped(clock.steps.into()),
            Query::Timer => clock
                .timer
                .as_ref()
                .map_or(0, |timer| capped(timer.ticks_left.div_ceil(SECOND).into())),
            Query::Ticks => capped(clock.ticks),
            Query::Won => (self.outcome == Some(Outcome::Won)).into(),
            Query::Lost => (self.outcome == Some(Outcome::Lost)).into(),
            Query::Fled => self
                .outcome
                .is_some_and(|outcome| outcome != Outcome::Won && outcome != Outcome::Lost)
                .into(),
            Query::Skipped => (self.tally.is_some() && self.outcome.is_none()).into(),
            Query::Score => self.tally.map_or(0, |tally| tally.score),
            Query::Pressed(button) => field.steering.pressed.has(*button).into(),
            Query::Held(button) => field.steering.held.has(*button).into(),
            Query::Riding(vehicle) => story
                .riding
                .is_some_and(|ridden| vehicle.is_none_or(|vehicle| vehicle == ridden))
                .into(),
            Query::OnMap(map) => (field.map == *map).into(),
            Query::X(who) => self.walker(*who).map_or(-1, |walker| walker.pos.x),
            Query::Y(who) => self.walker(*who).map_or(-1, |walker| walker.pos.y),
            Query::Faces(who, dir) => {
                self.walker(*who).is_some_and(|walker| walker.facing == *dir).into()
            }
            Query::Moving(who) => self
                .walker(*who)
                .is_some_and(|walker| walker.is_moving() || !walker.has_finished())
                .into(),
            Query::Distance(a, b) => {
                self.walker(*a).zip(self.walker(*b)).map_or(i32::MAX, |(a, b)| {
                    let (x, y) = field.terrain(game).offset(a.pos, b.pos);
                    x.abs() + y.abs()
                })
            }
            Query::Ground(ground, x, y) => {
                let pos = field.terrain(game).wrap(Pos::new(self.number(x), self.number(y)));
                match (ground, pos.map(|pos| (pos, field.ground(game, pos)))) {
                    (Ground::Blocked, None) => 1,
                    (_, None) => 0,
                    (Ground::Region, Some((_, cell))) => cell.region.into(),
                    (Ground::Tag, Some((_, cell))) => cell.tag.into(),
                    (Ground::Blocked, Some((pos, cell))) => {
                        (cell.is_solid() || field.is_taken(pos)).into()
                    }
                }
            }
            Query::Battles(which) => capped(clock.battles[*which].into()),
            Query::InBattle => self.state.battle().is_some().into(),
            Query::MapWidth => field.terrain(game).width,
            Query::MapHeight => field.terrain(game).height,
            Query::NumberOf(who) => {
                self.walker_index(*who).map_or(0, |walker| field.number_of(game, walker).into())
            }
            Query::NumberAt(x, y) => {
                let pos = field.terrain(game).wrap(Pos::new(self.number(x), self.number(y)));
                let there = pos.into_iter().flat_map(|pos| field.covering(game, pos));
                let numbers = there.map(|walker| field.number_of(game, walker));
                numbers.filter(|&number| number > 0).min().unwrap_or(0).into()
            }
            Query::Gold => story.party.gold(),
            Query::PartySize => story.party.marching().len() as i32,
            Query::Round => self.state.battle().map_or(0, |battle| battle.round().into()),
            Query::Count(item) => capped(story.party.count(*item).into()),
            Query::Room(item) => capped(story.party.bag().room(game, *item).into()),
            Query::Defeated(enemy) => capped(story.party.defeated(*enemy).unwrap_or(0).into()),
            Query::ItemName(item) => return Value::Text(game.items[*item].name.as_str().into()),
            Query::Fact(subject, fact) => return self.fact(subject, *fact),
        })
    }
}

/// About the bytes that a value takes when it is shown.
fn size(value: &Value) -> usize {
    match value {
        Value::Number(_) => 4,
        Value::Text(text) => text.len() + 1,
        Value::List(entries) => entries.iter().map(size).sum(),
    }
}
