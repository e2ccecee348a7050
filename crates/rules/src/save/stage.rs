//! The stage, by text ids and paths.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yusha_data::script::Track;
use yusha_data::{GameData, Id, Table, limits};

use crate::stage::{Content, Light, Overlay, Pose};
use crate::{Line, Stage, Value};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedStage {
    light: Light,
    overlays: Vec<SavedOverlay>,
    music: Option<Track<String>>,
    ambience: Option<Track<String>>,
    remembered_music: Option<Track<String>>,
    walking_music: Option<Track<String>>,
    battle_music: Option<Track<String>>,
    backdrop: Option<String>,
    window: Option<String>,
    sounds: BTreeMap<String, String>,
    sprites: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedOverlay {
    name: String,
    /// A line is its translation key and its values.
    content: Content<String, (String, Vec<Value>)>,
    pose: Pose,
}

impl<A, L> Content<A, L> {
    fn renamed<B, M>(
        self,
        art: impl FnOnce(A) -> Option<B>,
        line: impl FnOnce(L) -> Option<M>,
    ) -> Option<Content<B, M>> {
        Some(match self {
            Self::Picture { art: old, frames, ticks_per_frame, since, glow } => Content::Picture {
                art: art(old)?,
                frames: frames.clamp(1, 1000),
                ticks_per_frame,
                since,
                glow,
            },
            Self::Text { line: old, window } => Content::Text { line: line(old)?, window },
            Self::Gauge { value, most, width, ink } => Content::Gauge {
                value: value.clamp(0, most.max(1)),
                most: most.max(1),
                width: width.clamp(4, 1920),
                ink,
            },
        })
    }
}

fn keys<T>(table: &Table<T>, replaced: &BTreeMap<Id<T>, Id<T>>) -> BTreeMap<String, String> {
    replaced.iter().map(|(&old, &new)| (table.key(old).into(), table.key(new).into())).collect()
}

fn ids<T>(table: &Table<T>, replaced: &BTreeMap<String, String>) -> BTreeMap<Id<T>, Id<T>> {
    replaced.iter().filter_map(|(old, new)| table.recall(old).zip(table.recall(new))).collect()
}

impl SavedStage {
    pub fn of(game: &GameData, stage: &Stage) -> Self {
        let track = |track: Option<Track>| {
            track?.renamed(|audio| Some(game.assets.audio.key(audio).to_owned()))
        };
        let art = |art| Some(game.assets.art.key(art).to_owned());
        let overlay = |overlay: &Overlay| {
            let content = overlay
                .content
                .clone()
                .renamed(art, |line| Some((game.texts.key(line.text).to_owned(), line.values)))?;
            Some(SavedOverlay {
                name: game.overlays.key(overlay.name).to_owned(),
                content,
                pose: overlay.pose.clone(),
            })
        };
        Self {
            light: stage.light.clone(),
            overlays: stage.overlays.iter().filter_map(overlay).collect(),
            music: track(stage.music),
            ambience: track(stage.ambience),
            remembered_music: track(stage.remembered_music),
            walking_music: track(stage.walking_music),
            battle_music: track(stage.battle_music),
            backdrop: stage.backdrop.and_then(art),
            window: stage.window.and_then(art),
            sounds: keys(&game.assets.audio, &stage.sounds),
            sprites: keys(&game.sprites, &stage.sprites),
        }
    }

    /// A picture or a sound that the game no longer has is simply not shown or played.
    pub fn restore(&self, game: &GameData) -> Stage {
        let track = |track: &Option<Track<String>>| {
            track.clone()?.renamed(|path| game.assets.audio.recall(&path))
        };
        let art = |path: String| game.assets.art.recall(&path);
        let overlay = |saved: &SavedOverlay| {
            let content = saved.content.clone().renamed(art, |(key, values)| {
                Some(Line { text: game.texts.recall(&key)?, values })
            })?;
            Some(Overlay {
                name: game.overlays.recall(&saved.name)?,
                content,
                pose: saved.pose.clone(),
            })
        };
        Stage {
            light: self.light.clone(),
            overlays: self.overlays.iter().filter_map(overlay).take(limits::PICTURES).collect(),
            music: track(&self.music),
            ambience: track(&self.ambience),
            remembered_music: track(&self.remembered_music),
            walking_music: track(&self.walking_music),
            battle_music: track(&self.battle_music),
            backdrop: self.backdrop.clone().and_then(art),
            window: self.window.clone().and_then(art),
            sounds: ids(&game.assets.audio, &self.sounds),
            sprites: ids(&game.sprites, &self.sprites),
        }
    }
}
