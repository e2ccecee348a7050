//! The way from the last moment of control to the very moment of saving.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use yusha_data::GameData;
use yusha_data::motion::SECOND;

use super::cast::Cast;
use super::story::SavedStory;
use super::trail::Trail;
use crate::state::{Scene, State};
use crate::{Asking, Command, Question, Runs, World};

/// Commands, and ticks, that a save may hold since the player last had control: a day of play.
const LONGEST: u64 = 24 * 60 * 60 * SECOND as u64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Since {
    /// Kept unparsed: they are the engine's own, and a later release may not know them.
    commands: Box<RawValue>,
    /// What the numbers in them stood for.
    #[serde(default)]
    cast: BTreeMap<String, String>,
    /// The words of each answer that was chosen.
    #[serde(default)]
    answers: Vec<String>,
    /// A hash of the story that they must lead to.
    story: String,
}

impl Since {
    pub fn of(game: &GameData, trail: &Trail, state: &State) -> Option<Self> {
        let mut cast = Cast { game, keys: BTreeMap::new() };
        for command in trail.commands.distinct() {
            cast.recast(&mut command.clone());
        }
        Some(Self {
            commands: to_raw_value(&trail.commands).ok()?,
            cast: cast.keys,
            answers: trail.answers.iter().map(|label| label.plain(game)).collect(),
            story: story_hash(game, state),
        })
    }

    /// `None` if the commands no longer lead to the same story.
    pub fn play(&self, mut world: World) -> Option<World> {
        let commands = serde_json::from_str::<Runs<Command>>(self.commands.get())
            .ok()
            .filter(|commands| commands.count() <= LONGEST)?;
        let (game, start, mut events) = (world.game.clone(), world.ticks(), Vec::new());
        let (mut cast, mut answers) =
            (Cast { game: &game, keys: self.cast.clone() }, self.answers.iter());
        for mut command in commands.iter().cloned() {
            cast.recast(&mut command)?;
            if let Command::Choose(nth) = &mut command
                && let Some(words) = answers.next()
            {
                *nth = find_answer(&world, words, *nth).unwrap_or(*nth);
            }
            world
                .apply(&command, &mut events)
                .ok()
                .filter(|()| world.ticks() - start <= LONGEST)?;
            events.clear();
        }
        (story_hash(&game, &world.state) == self.story
            && !matches!(world.state.scene, Scene::Fault(_)))
        .then_some(world)
    }
}

/// Where the answer with these words is now. One that was reworded is taken to be where it was.
fn find_answer(world: &World, words: &str, was: usize) -> Option<usize> {
    let Some(Asking { question: Question::Choice(choice), .. }) = &world.state.asking else {
        return None;
    };
    (0..choice.answers.len())
        .filter(|&nth| choice.answers[nth].label.plain(&world.game) == words)
        .min_by_key(|nth| nth.abs_diff(was))
}

/// A hash of the story and the hero's place that does not depend on the order of the game's files.
fn story_hash(game: &GameData, state: &State) -> String {
    let story = (
        SavedStory::of(game, &state.story),
        game.maps.key(state.field.map),
        state.field.hero().pos,
    );
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(&story).unwrap_or_default()))
}
