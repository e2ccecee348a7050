//! What a tool needs to explore a story: watching and steering scripts, and holding the world still.
//!
//! In a still world only the player's decisions make things happen. Wanderers are in nobody's way
//! and meet the hero only when a [`Premise`] says so; walking brings no battles and no wounds; and
//! the timer, like a parallel script's long wait, runs out when a premise says so.

mod part;
mod premise;
mod strand;

use yusha_data::map::{Craft, Event as MapEvent, Habit, Location};
use yusha_data::script::{Expr, Script, Who};
use yusha_data::{Dir, GameData, Id, Pos};

use crate::field::Field;
use crate::script::{Eval, Thread};
use crate::state::State;
use crate::{Command, Event, Refusal, Value, World};
pub use part::{Part, Piece};
pub use premise::Premise;
pub use strand::{Call, LONG_WAIT, Strand};

/// One op of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub script: Id<Script>,
    pub op: usize,
}

/// What to do in place of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steer {
    Run,
    /// Go on at this op.
    Jump(usize),
    /// For a roll or an unconverted condition: it comes out as this.
    Roll(i32),
    /// Wait this many ticks, and go on after it.
    Pause(u32),
    /// Wait a tick, and come to it again.
    Halt,
}

/// Sees each op before it runs.
pub trait Observer {
    fn before(&mut self, site: Site, scope: Scope<'_>) -> Steer;
}

/// The world as a script, or a condition, sees it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub game: &'a GameData,
    pub(crate) state: &'a State,
    pub(crate) thread: Option<&'a Thread>,
    /// The event that `me` stands for.
    pub me: Option<Id<MapEvent>>,
    /// The event whose parallel script is running, if it is one.
    pub parallel: Option<Id<MapEvent>>,
}

impl<'a> Scope<'a> {
    /// What the conditions of an event's variants see.
    pub fn of_event(self, event: Id<MapEvent>) -> Self {
        Self { thread: None, me: Some(event), parallel: None, ..self }
    }

    fn eval(self) -> Eval<'a> {
        match self.thread {
            Some(thread) => Eval::inside(self.game, self.state, thread),
            None => Eval::new(self.game, self.state, self.me),
        }
    }

    pub fn number(self, expr: &Expr) -> i32 {
        self.eval().number(expr)
    }

    pub fn value(self, expr: &Expr) -> Value {
        self.eval().value(expr)
    }

    pub fn field(self) -> &'a Field {
        &self.state.field
    }

    /// The ground of the map, as it is on this visit.
    pub fn terrain(self) -> &'a yusha_data::Terrain {
        self.state.field.terrain(self.game)
    }

    /// The variables of the running script.
    pub fn locals(self) -> &'a [Value] {
        self.thread.and_then(|thread| thread.frames.last()).map_or(&[], |frame| &frame.locals)
    }

    pub fn ticks(self) -> u64 {
        self.state.clock.ticks
    }

    /// The script that the running one began as, before any call.
    pub fn root(self) -> Option<Id<Script>> {
        self.thread?.frames.first().map(|frame| frame.script)
    }

    /// Whether the running script could put up a message or start a battle now.
    pub fn may_take_floor(self) -> bool {
        self.parallel
            .is_none_or(|event| self.state.floor_is_free(crate::script::Runner::Parallel(event)))
    }

    pub fn story(self) -> &'a crate::Story {
        &self.state.story
    }

    /// The walker that a script's name for someone stands for, if it is on this map.
    pub fn walker(self, who: Who) -> Option<usize> {
        self.state.walker_of(self.game, who, self.me)
    }

    /// The ticks left on the timer, shown or not, and the script that it will run.
    pub fn timer(self) -> Option<(u32, Option<Id<Script>>)> {
        self.state.clock.timer.as_ref().map(|timer| (timer.ticks_left, timer.then))
    }

    /// Whether nobody is in the middle of a step or of a script's route.
    pub fn is_settled(self) -> bool {
        self.state.field.is_settled() && !self.state.field.hero().is_moving()
    }

    /// Where a step of the hero's would end, on foot or in a craft, with wanderers out of the way.
    pub fn step(self, craft: Option<Craft>, from: Pos, dir: Dir) -> Option<Pos> {
        self.state.field.open_step(self.game, crate::field::HERO, craft, from, dir)
    }

    /// Where a wanderer's step would end.
    pub fn stroll(self, walker: usize, from: Pos, dir: Dir) -> Option<Pos> {
        let to = self.state.field.open_step(self.game, walker, None, from, dir);
        to.filter(|&to| self.state.field.terrain(self.game).wrap(from.step(dir)) == Some(to))
    }

    /// Where a step from a boat or a ship would put the party ashore.
    pub fn shore(self, from: Pos, dir: Dir) -> Option<Pos> {
        self.state.shore(self.game, from, dir, crate::field::Minding::Standers)
    }

    pub fn can_land(self, pos: Pos) -> bool {
        self.state.can_land(self.game, pos)
    }

    /// The cells that the hero talks to from a cell.
    pub fn earshot(self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        self.state.earshot(self.game, from, dir)
    }

    /// Where the hero is.
    pub fn location(self) -> Location {
        self.state.location()
    }
}

impl State {
    /// Whether a walker is a wanderer that a still world keeps out of the hero's way.
    #[inline]
    pub(crate) fn stands_aside(&self, game: &GameData, walker: usize) -> bool {
        self.is_still
            && self.field.variant(game, walker).is_some_and(|one| one.habit != Habit::Stand)
    }
}

impl World {
    /// The world as a condition outside any script sees it.
    pub fn scope(&self) -> Scope<'_> {
        Scope { game: &self.game, state: &self.state, thread: None, me: None, parallel: None }
    }

    /// [`World::apply`], with every op passing the observer first. Only a world built for tools
    /// takes it.
    pub fn apply_observed(
        &mut self,
        command: &Command,
        events: &mut Vec<Event>,
        observer: &mut dyn Observer,
    ) -> Result<(), Refusal> {
        self.trail.is_none().then_some(()).ok_or(Refusal::NotNow)?;
        self.check(command)?;
        let cx = &mut crate::state::Cx::new(&self.game, events);
        cx.observer = Some(observer);
        self.state.carry_out(cx, command);
        Ok(())
    }

    /// A still world for tools, whose hero has yet to arrive: no script has run. It begins with
    /// [`Premise::Arrive`].
    pub fn unstarted(game: std::sync::Arc<GameData>, seed: u64) -> Self {
        let state = State { is_still: true, ..State::new(&game, seed, game.start) };
        Self { game, state, trail: None }
    }
}
