//! Saves. They name everything by text id, so they outlive updates to the game.
//!
//! A save holds the world as it was when the player last had control, and the commands given since.
//! Loading plays those again, which restores a cut-scene or a battle exactly. If the game has
//! changed so that they no longer lead to the same story, the player is back where they last had
//! control: a script's gifts are neither repeated nor lost.

mod dungeon;
mod field;
mod file;
mod footing;
mod names;
mod snapshot;
mod stage;
mod story;
mod thread;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use yusha_data::GameData;
use yusha_data::motion::SECOND;

use crate::state::{Scene, State};
use crate::{Command, Runs, World};
pub use file::SaveError;
use names::Names;
use snapshot::Snapshot;

/// Commands, and ticks, that a save may hold since the player last had control: a day of play.
const LONGEST_TRAIL: u64 = 24 * 60 * 60 * SECOND as u64;

/// The last moment of control, and what has been done since.
#[derive(Clone)]
pub(crate) struct Trail {
    state: Arc<State>,
    /// Whether that moment is the start of a new game, before its first scripts.
    arriving: bool,
    commands: Runs<Command>,
    /// Ticks with the player in control that may pass before the moment is noted again.
    fresh_for: u32,
    /// Whether the world is being debugged.
    pub takes_edits: bool,
}

impl Trail {
    pub fn from(state: &State, arriving: bool) -> Self {
        Self {
            state: Arc::new(state.clone()),
            arriving,
            commands: Runs::default(),
            fresh_for: 0,
            takes_edits: false,
        }
    }

    /// To be called before each command is carried out.
    #[inline]
    pub fn note(&mut self, state: &State, command: &Command) {
        // Loading takes no edits, and a scene plays the same without this one.
        if matches!(command, Command::Edit(edit) if matches!(**edit, crate::Edit::Liberties(_))) {
            return;
        }
        let (in_control, is_tick) = (state.has_control(), matches!(command, Command::Tick(_)));
        // Noting every tick would copy the world sixty times a second, to win back under one.
        if in_control && (self.fresh_for == 0 || !is_tick) {
            self.commands.clear();
            (self.state, self.arriving, self.fresh_for) = (Arc::new(state.clone()), false, SECOND);
        }
        self.fresh_for = if in_control && is_tick { self.fresh_for - 1 } else { 0 };
        self.commands.push(command);
    }
}

/// A game put by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    /// The id of the game.
    pub game: String,
    pub summary: Summary,
    names: Names,
    world: Snapshot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    since: Option<Since>,
}

/// What a list of saves shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The id of the map.
    pub map: String,
    /// Its name, or its id if it has none.
    pub place: String,
    pub party: Vec<Portrait>,
    /// Ticks of play, menus and battles included, as the interface counted them.
    pub play_ticks: u64,
    /// A small picture of the place, which the interface adds: a PNG in Base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<String>,
}

/// One hero of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portrait {
    pub name: String,
    pub level: i32,
    /// The id of the sprite.
    pub sprite: Option<String>,
}

/// The way from the snapshot to the very moment of saving.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Since {
    /// Kept unparsed: they are the engine's own, and a later release may not know them.
    commands: Box<RawValue>,
    /// A hash of the story that they must lead to.
    story: String,
}

/// Something in a save that the game no longer has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A kind, such as `item` or `hero`, and the id that it had.
    Gone { kind: &'static str, id: String },
    /// A variable that was set, and that no script names any more or that holds another type.
    Forgotten(String),
    /// The map has been removed or redrawn, and the hero had to be put somewhere else.
    Moved,
    /// The scene that was playing has changed, so the game goes on from just before it.
    Rewound,
}

/// A world restored from a save.
pub struct Restored {
    pub world: World,
    /// What the player should be told.
    pub losses: Vec<Loss>,
}

impl World {
    /// Puts the game by, at any prompt. `None` after a script's fault, and for a world for tools
    /// in which the player does not have control.
    pub fn save(&self, play_ticks: u64) -> Option<Save> {
        self.checkpoint(play_ticks).filter(|_| !matches!(self.state.scene, Scene::Fault(_)))
    }

    /// The same even after a script's fault, for an author who is about to mend the script.
    pub fn checkpoint(&self, play_ticks: u64) -> Option<Save> {
        let (game, state) = (&*self.game, &self.state);
        let (world, since) = match &self.trail {
            _ if state.minigame().is_some_and(|bout| bout.is_alone) => return None,
            _ if state.has_control() => (Snapshot::of(game, state, false), None),
            trail => {
                let trail = trail.as_ref()?;
                let since = Since {
                    commands: to_raw_value(&trail.commands).ok()?,
                    story: story_hash(game, state),
                };
                (Snapshot::of(game, &trail.state, trail.arriving), Some(since))
            }
        };
        let map = game.maps.key(state.field.map).to_owned();
        let place = self
            .map()
            .settings
            .name
            .map_or_else(|| map.replace('_', " "), |name| crate::Line::from(name).plain(game));
        let summary =
            Summary { map, place, party: state.portraits(game), play_ticks, thumbnail: None };
        let names = Names::of(game, &state.story);
        Some(Save { game: game.settings.id.clone(), summary, names, world, since })
    }
}

impl Save {
    /// What something that is [gone](Loss::Gone) was called when the game was saved.
    pub fn name_of(&self, kind: &str, id: &str) -> String {
        self.names.get(kind, id).map_or_else(|| id.replace('_', " "), str::to_owned)
    }

    /// Builds the world again, in this version of the game. Its music is in [`World::stage`].
    pub fn load(&self, game: Arc<GameData>) -> Result<Restored, SaveError> {
        let game = game.original();
        if self.game != game.settings.id {
            return Err(SaveError::OtherGame(self.game.clone()));
        }
        let mut losses = Vec::new();
        let state = self.world.restore(&game, &mut losses);
        let mut world = match self.world.arriving {
            true => World::arriving(game, state, &mut Vec::new()),
            false => World { trail: Some(Box::new(Trail::from(&state, false))), game, state },
        };
        match self.since.as_ref().map(|since| since.play(world.clone())) {
            Some(Some(later)) => world = later,
            Some(None) => losses.push(Loss::Rewound),
            None => {}
        }
        Ok(Restored { world, losses })
    }
}

impl Since {
    fn play(&self, mut world: World) -> Option<World> {
        let commands = serde_json::from_str::<Runs<Command>>(self.commands.get())
            .ok()
            .filter(|commands| commands.count() <= LONGEST_TRAIL)?;
        let (start, mut events) = (world.ticks(), Vec::new());
        for command in commands.iter() {
            world
                .apply(command, &mut events)
                .ok()
                .filter(|()| world.ticks() - start <= LONGEST_TRAIL)?;
            events.clear();
        }
        (story_hash(&world.game, &world.state) == self.story
            && !matches!(world.state.scene, Scene::Fault(_)))
        .then_some(world)
    }
}

/// A hash of the story and the hero's place that does not depend on the order of the game's files.
fn story_hash(game: &GameData, state: &State) -> String {
    let story = (
        story::SavedStory::of(game, &state.story),
        game.maps.key(state.field.map),
        state.field.hero().pos,
    );
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(&story).unwrap_or_default()))
}
