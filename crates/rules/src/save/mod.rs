//! Saves. They name everything by text id, so they outlive updates to the game.
//!
//! A save holds the world as it was when the player last had control, and the commands given since.
//! Loading plays those again, which restores a cut-scene or a battle exactly. If the game has
//! changed so that they no longer lead to the same story, the player is back where they last had
//! control: a script's gifts are neither repeated nor lost.
//!
//! A save that a script offered may come after a long fight, which any change of balance plays
//! another way. It also holds the world as it was then, which serves while the script is the same.

mod cast;
mod dungeon;
mod field;
mod file;
mod footing;
mod names;
mod since;
mod snapshot;
mod stage;
mod story;
mod thread;
mod trail;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yusha_data::GameData;

use crate::World;
use crate::state::Scene;
pub use file::SaveError;
use names::Names;
use since::Since;
use snapshot::Snapshot;
pub(crate) use trail::Trail;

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
    /// The world at an `open save`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offered: Option<Snapshot>,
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
                let since = Since::of(game, trail, state)?;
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
        let offered = Snapshot::of_offer(game, state);
        Some(Save { game: game.settings.id.clone(), summary, names, world, since, offered })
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
        let mut before = self.world.world(&game);
        let Some(since) = &self.since else { return Ok(before) };
        if let Some(world) = since.play(before.world.clone()) {
            return Ok(Restored { world, ..before });
        }
        let offered = self.offered.as_ref().map(|offered| offered.world(&game));
        before.losses.push(Loss::Rewound);
        Ok(offered.filter(|offered| offered.world.state.is_offering_save()).unwrap_or(before))
    }
}
