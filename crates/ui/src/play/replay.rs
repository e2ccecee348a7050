//! Making a recording of play, and playing one back.

use std::sync::Arc;

use yusha_data::GameData;
use yusha_data::map::Location;
use yusha_rules::{Buttons, Command, Origin, Prompt, Recording, ReplayError};

use super::{Options, Play};
use crate::controls::Gesture;
use crate::{Look, Next, Preferences};

/// Ticks that a replay of commands lets each decision stay on the screen. A message gets one more
/// for each byte, as a kanji takes about as long to read as three letters.
const REPLAY_PAUSE: u32 = 50;
/// Ticks that it waits for a screen that is playing something back.
const REPLAY_PATIENCE: u32 = 1200;

/// Keys of a recording's setup.
const LANGUAGE: &str = "language";
const SETTINGS: &str = "settings";
const SKIPS_TITLE: &str = "skips_title";

/// Writes down what the same buttons need to do the same again.
pub(super) fn note_setup(
    recording: &mut Recording,
    look: &Look,
    preferences: &Preferences,
    skips_title: bool,
) {
    recording.setup.insert(LANGUAGE.into(), look.language.clone());
    recording.setup.insert(SETTINGS.into(), preferences.to_text());
    recording.setup.extend(skips_title.then(|| (SKIPS_TITLE.into(), String::new())));
}

/// Sets play up as it was when a recording began.
pub(super) fn restore_setup(
    recording: &Recording,
    game: &Arc<GameData>,
    preferences: &mut Preferences,
    options: &mut Options,
) {
    let recorded = recording.setup.get(SETTINGS).map_or("", String::as_str);
    // Whoever watches keeps what guards their own eyes and ears.
    let Preferences { flashes, shaking, volumes, .. } = *preferences;
    *preferences = Preferences { flashes, shaking, volumes, ..Preferences::parse(recorded, game) };
    options.seed = recording.seed;
    options.language = options.language.take().or_else(|| recording.setup.get(LANGUAGE).cloned());
    options.at = start_of(recording, game);
    options.minigame = match recording.chapters.first().map(|chapter| &chapter.origin) {
        Some(Origin::Minigame(key)) => game.minigames.find(key),
        _ => None,
    };
}

/// Where a recording that skipped the title screen began, if the game still has that place.
fn start_of(recording: &Recording, game: &Arc<GameData>) -> Option<Location> {
    let chapter =
        recording.chapters.first().filter(|_| recording.setup.contains_key(SKIPS_TITLE))?;
    let Origin::New { at } = chapter.origin else { return None };
    at.filter(|_| chapter.world(game, &mut Vec::new()).is_ok())
}

impl Play {
    /// Everything played so far, if [`Options::record`] asked for it.
    pub fn recording(&self) -> Option<Recording> {
        let mut recording = self.cx.tape.recording()?;
        if self.cx.arrived_at.is_some() {
            recording.seal(self.world());
        }
        Some(recording)
    }

    /// Whether a recording is still playing.
    pub fn is_replaying(&self) -> bool {
        self.cx.tape.replay.is_some()
    }

    /// How a replay came out, once it is over.
    pub fn replay_outcome(&self) -> Option<&Result<(), ReplayError>> {
        self.cx.tape.outcome.as_ref()
    }

    /// The buttons and the gesture of this tick, while a recording plays.
    pub(super) fn replayed_input(&mut self) -> Option<(Buttons, Option<Gesture>)> {
        let replay = self.cx.tape.replay.as_mut()?;
        if !replay.has_buttons() {
            return Some((Buttons::NONE, None));
        }
        let input = replay.next_input();
        if input.is_none() {
            let is_whole = replay.next_command().is_none() && replay.next_chapter().is_none();
            let parted = self.cx.tape.replay.as_ref()?.parted(self.world());
            self.cx.tape.end(if is_whole { Ok(()) } else { Err(parted) });
        }
        input
    }

    /// Takes the next step of a recording that has no buttons, once the last has been seen.
    pub(super) fn replay_command(&mut self) {
        if self.cx.tape.replay.is_none() {
            return;
        }
        let in_minigame = self.world().minigame().is_some();
        let model = if in_minigame { None } else { self.model().map(|(model, _)| model) };
        let is_busy = model.as_ref().is_some_and(|model| model.busy);
        let message = model.iter().filter(|_| matches!(self.world().prompt(), Prompt::Asking(_)));
        let reading: usize = message.flat_map(|model| &model.lines).map(String::len).sum();
        let on_map = self.stack.is_empty() || in_minigame;
        let Some(replay) = self.cx.tape.replay.as_mut().filter(|replay| !replay.has_buttons())
        else {
            return;
        };
        replay.idle += 1;
        let pause =
            match replay.next_command() {
                _ if is_busy => REPLAY_PATIENCE,
                Some(Command::Tick(_) | Command::RunOn) if on_map => 1,
                Some(
                    Command::Step(_) | Command::Face(_) | Command::Search | Command::WalkTo(_),
                ) if on_map => 0,
                _ => REPLAY_PAUSE + reading.min(300) as u32,
            };
        if pause > 0 && replay.idle <= (pause - 1).max(1) {
            return;
        }
        if let Some(command) = replay.next_command().cloned() {
            let _ = self.cx.apply(command);
            let keeps_scene = self.cx.is_in_battle() || in_minigame;
            self.follow(if keeps_scene {
                Next::Back(self.stack.len().saturating_sub(1))
            } else {
                Next::CloseAll
            });
        } else if let Some(chapter) = replay.next_chapter().cloned() {
            replay.idle = 0;
            let mut events = Vec::new();
            match chapter.world(self.cx.game(), &mut events) {
                Ok(world) => {
                    let next = self.cx.enter(world, chapter.origin, events);
                    self.follow(next);
                }
                Err(error) => self.cx.tape.end(Err(error)),
            }
        } else {
            self.cx.tape.end(Ok(()));
        }
    }
}
