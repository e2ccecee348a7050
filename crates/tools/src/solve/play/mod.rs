//! Plays a game from its beginning to an ending, with only the commands that a player has.
//!
//! It keeps its party well, looks at whatever is on a map, and then asks the guide for the way on.
//! A game over is a reload: the recording holds only what was played after the last one.

mod care;
mod diary;
mod guide;
mod prompts;
mod roaming;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use serde::Serialize;
use yusha_data::map::{Event, Map};
use yusha_data::{GameData, Id};
use yusha_rules::{Command, Origin, Recording, Rng, World};

use super::performer::Performer;
use super::words::map_name;
use diary::Diary;
pub use diary::{Area, Reading, Route};
pub use guide::Guide;

/// Defeats and reloads in a row, with nothing gained between, after which it gives up.
const MOST_SETBACKS: u32 = 40;
/// The longest that it plays.
const MOST_MINUTES: f64 = 200.0 * 60.0;

/// How playing a game through went.
#[derive(Serialize)]
pub struct Playthrough {
    pub finished: bool,
    /// Why it stopped, if it did not finish.
    pub stopped: Option<String>,
    pub play_minutes: f64,
    pub battles: u32,
    pub defeats: u32,
    pub areas: Vec<Area>,
    #[serde(skip)]
    pub readings: Vec<Reading>,
    #[serde(skip)]
    pub route: Route,
    #[serde(skip)]
    performer: Performer,
}

impl Playthrough {
    pub fn recording(&self) -> Recording {
        self.performer.recording()
    }
}

/// Why something that the player set out to do has been broken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Break {
    Ending,
    /// It can go on from where it is, but must think again.
    Rethink,
    /// It must go back to the last checkpoint.
    Reload,
    OutOfBudget,
}

type Doing<T = ()> = Result<T, Break>;

/// A place that the player has found to be of use.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Haunt {
    map: Id<Map>,
    pos: yusha_data::Pos,
    /// Whom to talk to there.
    event: Option<Id<Event>>,
    offers: care::Service,
}

struct Player<'a, 'b> {
    guide: &'b mut Guide<'a>,
    game: Arc<GameData>,
    performer: Performer,
    diary: Diary,
    /// Rules that it has set its mind on, whatever the guide says.
    intent: VecDeque<usize>,
    /// The events that it has looked at, each in one of its variants.
    seen: BTreeSet<(Id<Event>, String)>,
    haunts: Vec<Haunt>,
    /// What the latest visit offered.
    visited: Option<care::Service>,
    /// The level to train to.
    wanted_level: i32,
    /// The count of battles before which going to rest or to shop is no use.
    errands_after: u32,
    setbacks: u32,
    /// For trying something else when the same thing keeps failing.
    whim: Rng,
}

pub fn play(guide: &mut Guide, seed: u64) -> Playthrough {
    let game = guide.model.game.clone();
    let world = World::new(game.clone(), seed, &mut Vec::new()).for_tools();
    let (diary, intent, seen, haunts) = Default::default();
    let mut player = Player {
        guide,
        game,
        performer: Performer::new(world, seed, Origin::New { at: None }),
        diary,
        intent,
        seen,
        haunts,
        visited: None,
        wanted_level: 0,
        errands_after: 0,
        setbacks: 0,
        whim: Rng::new(seed, 1),
    };
    player.diary.note(&Command::RunOn, &player.performer.world, &[]);
    let stopped = player.play_through().err();
    let Player { performer, diary, .. } = player;
    let mut route = Route::default();
    performer.again(|_, world, events| route.note(world, events));
    let end = diary.readings.last().map(|&last| Reading { minutes: diary.minutes, ..last });
    let areas: Vec<Area> = diary.areas.into_iter().map(|(_, area)| area).collect();
    Playthrough {
        finished: stopped.is_none(),
        stopped,
        play_minutes: diary.minutes,
        battles: diary.battles,
        defeats: areas.iter().map(|area| area.defeats).sum(),
        areas,
        readings: diary.readings.into_iter().chain(end).collect(),
        route,
        performer,
    }
}

impl Player<'_, '_> {
    fn world(&self) -> &World {
        &self.performer.world
    }

    fn give(&mut self, command: Command) -> Doing {
        self.performer.apply(command.clone()).ok_or(Break::Rethink)?;
        self.diary.note(&command, &self.performer.world, &self.performer.events);
        Ok(())
    }

    /// The error says why it could not finish.
    fn play_through(&mut self) -> Result<(), String> {
        let (mut checkpoint, mut best, mut stalls) = (self.performer.checkpoint(), None, 0);
        loop {
            let result = self.settle().and_then(|()| {
                let state = self.guide.locate(&self.performer.world).ok_or(Break::Reload)?;
                self.guide.is_hopeful(&state).then_some(()).ok_or(Break::Reload)?;
                checkpoint = self.performer.checkpoint();
                self.take_turn(&state)
            });
            let progress =
                Some((self.world().party().level(), self.seen.len(), self.diary.areas.len()));
            (stalls, self.setbacks) =
                if progress > best { (0, 0) } else { (stalls + 1, self.setbacks) };
            best = best.max(progress);
            let place = format!(
                "{} at level {}",
                map_name(&self.game, self.world().field().map),
                self.world().party().level()
            );
            let has_budget = self.guide.budget.allows(self.guide.model);
            match result {
                Err(Break::Ending) => return Ok(()),
                _ if !has_budget || result == Err(Break::OutOfBudget) => {
                    return Err(format!("the time ran out on {place}"));
                }
                _ if self.setbacks > MOST_SETBACKS => {
                    let cause = if self.wanted_level > 0 {
                        "it keeps losing, and finds no way to get stronger"
                    } else {
                        "it finds no way forward"
                    };
                    return Err(format!("{cause} on {place}"));
                }
                _ if self.diary.minutes > MOST_MINUTES || stalls > 20_000 => {
                    return Err(format!("it is getting nowhere on {place}"));
                }
                Err(Break::Reload) => {
                    self.setbacks += 1;
                    self.performer.go_back(&checkpoint);
                    self.diary.rewind(&self.performer.world);
                    self.intent.clear();
                    self.fidget();
                }
                Ok(()) | Err(_) => {}
            }
        }
    }

    /// Does the most pressing thing.
    fn take_turn(&mut self, state: &guide::State) -> Doing {
        if self.tend_party(state)?
            || self.run_errand(state)?
            || self.train(state)?
            || self.look_around(state)?
        {
            return Ok(());
        }
        let intended =
            self.intent.pop_front().filter(|&rule| self.guide.model.rules[rule].from == state.0);
        if intended.is_none() {
            self.intent.clear();
        }
        let rule = intended
            .or_else(|| self.guide.next(state).map(|step| step.rule))
            .ok_or(Break::Reload)?;
        self.perform(rule)
    }
}
