//! Recording what is played, and holding a replay to its recording.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::Arc;

use yusha_data::GameData;
use yusha_rules::{
    Buttons, Chapter, Check, Command, Origin, Recording, Refusal, ReplayError, World,
};

use crate::controls::Gesture;

/// The key under which a recording's setup keeps its gestures, each with its tick.
const GESTURES: &str = "gestures";

/// Sees every command on its way to the world.
pub struct Tape {
    recording: Option<Recording>,
    gestures: Vec<(u64, Gesture)>,
    ticks: u64,
    pub replay: Option<Replay>,
    /// How a replay that is over came out.
    pub outcome: Option<Result<(), ReplayError>>,
}

/// A recording being played. If a person made it, their buttons work the screens again; otherwise
/// its commands are given to the world directly.
pub struct Replay {
    game: Arc<GameData>,
    /// The recording less its chapters.
    header: Recording,
    chapters: VecDeque<Chapter>,
    buttons: Option<Box<dyn Iterator<Item = Buttons>>>,
    gestures: VecDeque<(u64, Gesture)>,
    ticks: u64,
    commands: Peekable<Box<dyn Iterator<Item = Command>>>,
    check: Option<Check>,
    /// Ticks since the last command.
    pub idle: u32,
}

impl Replay {
    pub fn new(mut recording: Recording, game: Arc<GameData>) -> Self {
        let (chapters, buttons) =
            (std::mem::take(&mut recording.chapters), std::mem::take(&mut recording.buttons));
        let nothing: Box<dyn Iterator<Item = Command>> = Box::new(std::iter::empty());
        // Without its gestures a damaged recording parts from its commands, which is reported.
        let gestures =
            recording.setup.get(GESTURES).and_then(|text| serde_json::from_str(text).ok());
        Self {
            game,
            gestures: gestures.unwrap_or_default(),
            ticks: 0,
            header: recording,
            chapters: chapters.into(),
            buttons: (buttons.count() > 0).then(|| buttons.into_iter()),
            commands: nothing.peekable(),
            check: None,
            idle: 0,
        }
    }

    pub fn has_buttons(&self) -> bool {
        self.buttons.is_some()
    }

    pub fn next_input(&mut self) -> Option<(Buttons, Option<Gesture>)> {
        self.ticks += 1;
        let gesture = self.gestures.pop_front_if(|(tick, _)| *tick <= self.ticks);
        Some((self.buttons.as_mut()?.next()?, gesture.map(|(_, gesture)| gesture)))
    }

    pub fn next_command(&mut self) -> Option<&Command> {
        self.commands.peek()
    }

    pub fn next_chapter(&self) -> Option<&Chapter> {
        self.chapters.front()
    }

    /// The error for a replay that has gone another way than its recording.
    pub fn parted(&self, world: &World) -> ReplayError {
        let edited = self.header.fingerprint != self.game.fingerprint;
        ReplayError::Mismatch { since: world.ticks(), tick: world.ticks(), edited }
    }

    fn begin(&mut self, world: &World) -> Result<(), ReplayError> {
        let chapter = self.chapters.pop_front().ok_or_else(|| self.parted(world))?;
        let check = self.check.insert(Check::new(&self.header, &chapter, &self.game));
        self.commands = chapter.commands.into_iter().peekable();
        check.verify(world)
    }

    fn note(&mut self, command: &Command, world: &World) -> Result<(), ReplayError> {
        self.idle = 0;
        self.commands.next_if_eq(command).ok_or_else(|| self.parted(world))?;
        self.check.as_mut().map_or(Ok(()), |check| check.after_command(world))
    }
}

impl Tape {
    pub fn new(recording: Option<Recording>, replay: Option<Replay>) -> Self {
        Self { recording, gestures: Vec::new(), ticks: 0, replay, outcome: None }
    }

    /// Whether anything is being recorded or replayed.
    pub fn is_in_use(&self) -> bool {
        self.recording.is_some() || self.replay.is_some()
    }

    /// What has been recorded so far.
    pub fn recording(&self) -> Option<Recording> {
        let mut recording = self.recording.clone()?;
        if !self.gestures.is_empty() {
            recording.setup.insert(GESTURES.into(), serde_json::to_string(&self.gestures).ok()?);
        }
        Some(recording)
    }

    /// Notes what the player did on one tick.
    pub fn note_input(&mut self, buttons: Buttons, gesture: Option<&Gesture>) {
        if let Some(recording) = &mut self.recording {
            self.ticks += 1;
            recording.buttons.push(&buttons);
            self.gestures.extend(gesture.map(|gesture| (self.ticks, gesture.clone())));
        }
    }

    /// While commands are replayed, screens are only shown, and may give no other.
    pub fn allows(&mut self, command: &Command) -> bool {
        self.replay
            .as_mut()
            .is_none_or(|replay| replay.has_buttons() || replay.next_command() == Some(command))
    }

    pub fn begin(&mut self, seed: u64, origin: Origin, world: &World) {
        if let Some(recording) = &mut self.recording {
            recording.begin(seed, origin, world);
        }
        if let Some(Err(error)) = self.replay.as_mut().map(|replay| replay.begin(world)) {
            self.end(Err(error));
        }
    }

    pub fn note(&mut self, command: &Command, world: &World) {
        if let Some(recording) = &mut self.recording {
            recording.note(command, world);
        }
        if let Some(Err(error)) = self.replay.as_mut().map(|replay| replay.note(command, world)) {
            self.end(Err(error));
        }
    }

    /// A person may well have tried what was refused, but a command list holds no such thing.
    pub fn refused(&mut self, refusal: Refusal, world: &World) {
        if let Some(Replay { buttons: None, check: Some(check), .. }) = &self.replay {
            self.end(Err(check.refused(refusal, world)));
        }
    }

    pub fn seal(&mut self, world: &World) {
        if let Some(recording) = &mut self.recording {
            recording.seal(world);
        }
    }

    pub fn end(&mut self, outcome: Result<(), ReplayError>) {
        (self.replay, self.outcome) = (None, Some(outcome));
    }
}
