//! Runs an author's tests: the scenarios and the recordings in `tests/`.

mod expect;
mod player;
mod steps;
mod travel;

use std::sync::Arc;

use player::Player;
use yusha_data::files::{Files, has_extension};
use yusha_data::scenario::{Scenario, is_test};
use yusha_data::{Diagnostic, GameData, Spot};
use yusha_gfx::Image;
use yusha_rules::Recording;

use crate::render;

/// One thing to run.
pub enum Test<'a> {
    Scenario(&'a Scenario),
    /// The path of a recording, which must play as it was made.
    Recording(String),
}

/// How a test went wrong.
pub struct Failure {
    /// It points at the step, and says what was expected and what was found. A test that could
    /// not be read has none of its own: its errors were reported on loading.
    pub problem: Option<Diagnostic>,
    /// The screen at that moment.
    pub screenshot: Option<Image>,
}

/// The scenarios, and then the recordings.
pub fn all<'a>(scenarios: &'a [Scenario], files: &dyn Files) -> Vec<Test<'a>> {
    let is_recording = |path: &String| is_test(path) && has_extension(path, &["json"]);
    let recordings = files.list().into_iter().filter(is_recording).map(Test::Recording);
    scenarios.iter().map(Test::Scenario).chain(recordings).collect()
}

impl Test<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Scenario(scenario) => &scenario.name,
            Self::Recording(path) => path,
        }
    }

    /// Where it is written.
    pub fn spot(&self) -> Spot {
        match self {
            Self::Scenario(scenario) => scenario.spot.clone(),
            Self::Recording(path) => Spot::file(path),
        }
    }

    pub fn run(&self, game: &Arc<GameData>, files: &dyn Files) -> Result<(), Box<Failure>> {
        let failure = |problem, screenshot| Box::new(Failure { problem, screenshot });
        match self {
            Self::Scenario(Scenario { steps: None, .. }) => Err(failure(None, None)),
            Self::Scenario(Scenario { steps: Some(steps), .. }) => {
                let mut player = Player::new(game);
                player.take_all(steps).map_err(|problem| {
                    let screenshot = player.has_begun.then(|| render::moment(&player.world));
                    failure(Some(*problem), screenshot)
                })
            }
            Self::Recording(path) => {
                let problem = |message: String| {
                    let problem = Diagnostic::error("test-failed", &self.spot(), message);
                    Some(problem.help("if the game was meant to change, record it again"))
                };
                let bytes = files.read(path).map_err(|error| format!("this file {error}"));
                let read =
                    |bytes: Arc<[u8]>| Recording::read(game, &bytes).map_err(|e| e.to_string());
                let recording = bytes.and_then(read).map_err(|why| failure(problem(why), None))?;
                let (screenshot, outcome) = render::replay(game.clone(), recording, None);
                outcome.map_err(|error| failure(problem(error.to_string()), Some(screenshot)))
            }
        }
    }
}
