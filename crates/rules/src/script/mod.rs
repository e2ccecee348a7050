//! The script machine: which scripts are running, and where each of them is.
//!
//! One main script at a time holds the hero. Parallel scripts run beside it, one pass a tick, and a
//! troop's script runs inside a battle. Only one of them can have the floor: a message, a battle, a
//! shop or a `go`.

mod ask;
mod eval;
mod field;
mod party;
mod run;
mod schedule;
mod sound;
mod stage;
mod subject;
mod variable;

use serde::{Deserialize, Serialize};
use yusha_data::map::Event;
use yusha_data::script::Script;
use yusha_data::{GameData, Id};

use crate::Value;
use crate::battle::Outcome;
pub(crate) use eval::Eval;

/// One script that has been called and has not yet ended.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Frame {
    pub script: Id<Script>,
    /// The index of the op to run next.
    pub next: usize,
    pub locals: Vec<Value>,
    /// The event that `me` stands for.
    pub me: Option<Id<Event>>,
    /// The caller's local variable that takes what this gives back.
    pub result: Option<usize>,
    /// Whether it is an `on enter`.
    #[serde(skip)]
    pub is_arrival: bool,
    /// The op after its last change to the party or call. Only an update to the game asks for it.
    #[serde(skip)]
    pub after_deed: usize,
}

impl Frame {
    pub fn new(game: &GameData, script: Id<Script>, me: Option<Id<Event>>) -> Self {
        let locals = game.scripts[script].locals.iter().map(|&kind| Value::empty(kind)).collect();
        Self { script, next: 0, locals, me, result: None, is_arrival: false, after_deed: 0 }
    }
}

/// What a thread is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wait {
    #[default]
    Nothing,
    /// Its next op could not be done, and is tried again on each tick.
    Retry,
    Ticks(u32),
    Button,
    // From here on, the thread has the floor.
    /// For the screen to darken before a `go`.
    Curtain(u32),
    Answer,
    /// For a battle or a visit to end.
    Scene,
    /// It has been taken out of its place, to be run.
    Running,
}

impl Wait {
    pub fn has_floor(self) -> bool {
        matches!(self, Self::Curtain(_) | Self::Answer | Self::Scene | Self::Running)
    }
}

/// A script and those that it has called, innermost last.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Thread {
    pub frames: Vec<Frame>,
    pub wait: Wait,
    /// The event that started it.
    pub event: Option<Id<Event>>,
    /// How its last battle went.
    pub outcome: Option<Outcome>,
    /// How its last mini-game went.
    pub tally: Option<crate::minigame::Tally>,
}

impl Thread {
    pub fn new(game: &GameData, script: Id<Script>, event: Option<Id<Event>>) -> Self {
        Self { frames: vec![Frame::new(game, script, event)], event, ..Self::default() }
    }

    /// Drops the `on enter` scripts that have yet to begin, as their map has been left.
    pub fn drop_arrivals(&mut self) {
        self.frames.retain(|frame| !frame.is_arrival || frame.next > 0);
    }
}

/// An event's `on parallel`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Parallel {
    pub event: Id<Event>,
    /// What the next pass runs. `None` while a thread that has the floor outlives its variant.
    pub script: Option<Id<Script>>,
    /// Whether the thread is to stop as soon as it gives up the floor.
    pub outdated: bool,
    /// With no frames, between two passes.
    pub thread: Thread,
}

/// Which thread is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runner {
    Main,
    Troop,
    Parallel(Id<Event>),
}

/// Every running script.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Scripts {
    pub main: Option<Thread>,
    pub troop: Option<Thread>,
    /// In the order of their events.
    pub parallel: Vec<Parallel>,
    /// Scripts that have been set off, and wait their turn to be the main one.
    pub queued: Vec<(Id<Script>, Option<Id<Event>>)>,
    /// Which of those is the timer's.
    #[serde(skip)]
    pub alarm: Option<Id<Script>>,
    /// Whether the screen is darkening for a `go`.
    pub leaving: bool,
}

impl Scripts {
    #[inline]
    pub fn hold_hero(&self) -> bool {
        self.main.is_some() || !self.queued.is_empty() || self.leaving
    }

    pub fn queue(&mut self, script: Id<Script>, event: Option<Id<Event>>) {
        if !self.queued.contains(&(script, event)) {
            self.queued.push((script, event));
        }
    }

    /// A timer that ran out while another script held the hero can still be stopped.
    pub fn stop_alarm(&mut self) {
        if let Some(alarm) = self.alarm.take() {
            self.queued.retain(|&queued| queued != (alarm, None));
        }
    }

    fn slot(&self, event: Id<Event>) -> Result<usize, usize> {
        self.parallel.binary_search_by_key(&event, |parallel| parallel.event)
    }

    /// Says which parallel script an event's variant has. One that it had before is stopped.
    pub fn want_parallel(&mut self, event: Id<Event>, script: Option<Id<Script>>) {
        match self.slot(event) {
            Ok(at) if self.parallel[at].script != script => {
                (self.parallel[at].script, self.parallel[at].outdated) = (script, true);
                self.tidy(at);
            }
            Err(at) if script.is_some() => self
                .parallel
                .insert(at, Parallel { event, script, outdated: false, thread: Thread::default() }),
            _ => {}
        }
    }

    fn tidy(&mut self, at: usize) {
        let parallel = &mut self.parallel[at];
        if parallel.outdated && !parallel.thread.wait.has_floor() {
            (parallel.thread, parallel.outdated) = (Thread::default(), false);
            if parallel.script.is_none() {
                self.parallel.remove(at);
            }
        }
    }

    /// Drops what belongs to the map's own events.
    pub fn leave_map(&mut self, game: &GameData) {
        let is_global = |event: Id<Event>| event.index() < game.global_events;
        self.parallel.retain(|parallel| is_global(parallel.event));
        self.queued.retain(|(_, event)| event.is_none_or(is_global));
        if let Some(main) = &mut self.main {
            main.drop_arrivals();
        }
    }

    pub fn thread(&mut self, runner: Runner) -> Option<&mut Thread> {
        match runner {
            Runner::Main => self.main.as_mut(),
            Runner::Troop => self.troop.as_mut(),
            Runner::Parallel(event) => {
                self.slot(event).ok().map(|at| &mut self.parallel[at].thread)
            }
        }
    }

    /// The thread that is waiting for an answer, or for a scene.
    pub fn waiting_for(&self, wait: Wait) -> Option<Runner> {
        let own = [(Runner::Troop, &self.troop), (Runner::Main, &self.main)]
            .into_iter()
            .filter_map(|(runner, thread)| Some((runner, thread.as_ref()?)));
        let parallel = self
            .parallel
            .iter()
            .map(|parallel| (Runner::Parallel(parallel.event), &parallel.thread));
        own.chain(parallel).find(|(_, thread)| thread.wait == wait).map(|(runner, _)| runner)
    }
}
