//! Times the screens, as the window draws them: those of the menus, or those of a recording.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use yusha_audio::Mixer;
use yusha_data::motion::SECOND;
use yusha_data::{Button, GameData};
use yusha_rules::{Buttons, Recording, ReplayError, World};
use yusha_ui::{Memory, Options, Play, TICK};

use super::Timing;
use super::field::after_opening;

const RATE: u32 = 48_000;
/// The frames from one move of the cursor to the next, as when its key is held.
const PRESS_FRAMES: u32 = 5;

/// Times taken, by what they were spent on.
#[derive(Default)]
struct Laps(BTreeMap<&'static str, Vec<Duration>>);

impl Laps {
    fn note(&mut self, name: &'static str, start: Instant) {
        let time = start.elapsed();
        self.0.entry(name).or_default().push(time);
    }

    fn timings(self) -> Vec<Timing> {
        self.0.into_iter().map(|(name, mut times)| Timing::of(name, &mut times)).collect()
    }
}

/// Plays a recording, and sorts its frames by the screen on top.
pub fn replay(game: &Arc<GameData>, recording: Recording) -> Result<Vec<Timing>, ReplayError> {
    let options = Options { replay: Some(recording), ..Options::default() };
    let mut play = Play::new(game.clone(), Box::new(Memory::default()), options);
    let (mut laps, mut mixer) = (Laps::default(), Mixer::new(RATE));
    let mut sound = vec![[0.0; 2]; (RATE / SECOND) as usize];
    while play.is_replaying() {
        let (map, start) = (play.world().field().map, Instant::now());
        std::hint::black_box(play.frame(TICK));
        let name = match play.screen_name() {
            _ if play.world().field().map != map => "a change of map",
            name => name.unwrap_or("the map"),
        };
        laps.note(name, start);

        let start = Instant::now();
        for cue in play.take_cues() {
            mixer.cue(cue);
        }
        mixer.render(&mut sound);
        laps.note("mixing sound", start);
    }
    play.replay_outcome().cloned().unwrap_or(Ok(())).map(|()| laps.timings())
}

/// Opens each kind of screen that a new game's title and menu lead to, and runs its cursor down it
/// for `frames`.
pub fn menus(game: &Arc<GameData>, frames: u32) -> Vec<Timing> {
    let (world, mut laps) = (after_opening(game, game.start), Laps::default());
    let title = || Play::new(game.clone(), Box::new(Memory::default()), Options::default());
    tour(&title, frames, &mut laps);
    tour(&|| in_the_menu(&world), frames, &mut laps);

    let mut play = in_the_menu(&world);
    for _ in 0..frames.min(100) {
        let start = Instant::now();
        if play.suspend().is_ok() {
            laps.note("a save, less the disk", start);
        }
    }
    laps.timings()
}

fn in_the_menu(world: &World) -> Play {
    let mut play = Play::showing(world.clone());
    for it in [Buttons::NONE, Button::Cancel.into(), Buttons::NONE] {
        play.tick(it);
    }
    play
}

/// Times the screen that `open` shows, if it is of a new kind, and then those behind its rows.
fn tour(open: &dyn Fn() -> Play, frames: u32, laps: &mut Laps) {
    let mut play = open();
    let (Some(name), Some((model, _))) = (play.screen_name(), play.model()) else { return };
    if model.busy || laps.0.contains_key(name) {
        return;
    }
    // The first frame decodes the pictures.
    play.frame(TICK);
    for frame in 1..=frames {
        // A screen that stood still would not be painted at all.
        if frame % PRESS_FRAMES == 0 {
            play.tick(Button::Down.into());
        }
        let start = Instant::now();
        std::hint::black_box(play.frame(TICK));
        laps.note(name, start);
    }
    for row in 0..model.rows.len() {
        let behind = || {
            let mut play = open();
            play.choose(row);
            play
        };
        tour(&behind, frames, laps);
    }
}
