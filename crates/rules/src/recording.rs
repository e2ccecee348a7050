//! A play-through written down, so that it can be played again and checked.

use serde::{Deserialize, Serialize};
use std::sync::Arc;
use yusha_data::GameData;
use yusha_data::map::Location;

use crate::{Buttons, Command, Event, Refusal, World};

const FORMAT: &str = "yusha-recording";
const VERSION: u32 = 1;
/// Commands between two state hashes.
const HASH_EVERY: u64 = 300;
/// Commands, or ticks of buttons, in one recording: ten days of play.
const LONGEST: u64 = 60 * 60 * 60 * 24 * 10;

/// A sequence in which a repeated entry is kept once, with a count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Runs<T>(Vec<(T, u32)>);

impl<T> Default for Runs<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + PartialEq> Runs<T> {
    pub fn push(&mut self, entry: &T) {
        match self.0.last_mut() {
            Some((last, count)) if last == entry && *count < u32::MAX => *count += 1,
            _ => self.0.push((entry.clone(), 1)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|(entry, count)| std::iter::repeat_n(entry, *count as usize))
    }

    /// One entry for each run.
    pub(crate) fn distinct(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(entry, _)| entry)
    }

    /// How many entries there are, repeats included.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|&(_, count)| u64::from(count)).sum()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T: Clone + 'static> IntoIterator for Runs<T> {
    type Item = T;
    type IntoIter = Box<dyn Iterator<Item = T>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(
            self.0
                .into_iter()
                .flat_map(|(entry, count)| std::iter::repeat_n(entry, count as usize)),
        )
    }
}

/// What a world is built from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A new game, begun somewhere else than usual if `at` says so.
    New { at: Option<Location> },
    /// The text of the save that was loaded.
    Save(String),
    /// The id of a mini-game that was played alone.
    Minigame(String),
    /// A new game in a still world, whose commands may assume rolls and results.
    Witness,
}

/// One world's life, from a new game or a load to the title screen or the next load.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    pub seed: u64,
    pub origin: Origin,
    pub commands: Runs<Command>,
    /// The state hash after so many commands.
    pub hashes: Vec<(u64, u64)>,
}

/// Everything that was done in one sitting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    format: String,
    version: u32,
    /// The game's id, and the fingerprint of its files.
    pub game: String,
    pub fingerprint: u64,
    pub seed: u64,
    pub chapters: Vec<Chapter>,
    /// When a person played: the buttons held on each tick, from the first screen on.
    pub buttons: Runs<Buttons>,
    /// Whatever else the interface needs to play the buttons again, such as its language.
    #[serde(default)]
    pub setup: std::collections::BTreeMap<String, String>,
    /// Commands in the last chapter.
    #[serde(skip)]
    noted: u64,
}

/// Why a recording cannot be played, or did not play as it was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a recording, or it is damaged: {0}")]
    Damaged(String),
    #[error("this recording was made by a newer Yusha (format {0})")]
    Newer(u32),
    #[error("this is a recording of another game, `{0}`")]
    OtherGame(String),
    #[error("the replay parts from the recording {}{}", moment(*.since, *.tick), if *.edited { "; the game has been edited since it was made" } else { "" })]
    Mismatch { since: u64, tick: u64, edited: bool },
    #[error("at tick {tick} the recording does something that is refused ({refusal}){}", if *.edited { "; the game has been edited since it was made" } else { "" })]
    Refused { tick: u64, refusal: Refusal, edited: bool },
}

fn moment(since: u64, tick: u64) -> String {
    if since == tick {
        format!("at tick {tick}")
    } else {
        format!("between tick {since} and tick {tick}")
    }
}

impl Recording {
    pub fn new(game: &GameData, seed: u64) -> Self {
        let (chapters, buttons, setup) = Default::default();
        Self {
            format: FORMAT.into(),
            version: VERSION,
            game: game.settings.id.clone(),
            fingerprint: game.fingerprint,
            seed,
            chapters,
            buttons,
            setup,
            noted: 0,
        }
    }

    /// Notes that a world has been built, before any command is applied to it.
    pub fn begin(&mut self, seed: u64, origin: Origin, world: &World) {
        self.chapters.push(Chapter {
            seed,
            origin,
            commands: Runs::default(),
            hashes: vec![(0, world.hash())],
        });
        self.noted = 0;
    }

    /// Notes a command that `world` has just accepted.
    pub fn note(&mut self, command: &Command, world: &World) {
        let Some(chapter) = self.chapters.last_mut() else { return };
        chapter.commands.push(command);
        self.noted += 1;
        if self.noted.is_multiple_of(HASH_EVERY) || !matches!(command, Command::Tick(_)) {
            chapter.hashes.push((self.noted, world.hash()));
        }
    }

    /// Notes how the last chapter's world stands, so that a replay is checked to its very end.
    pub fn seal(&mut self, world: &World) {
        if let Some(chapter) = self
            .chapters
            .last_mut()
            .filter(|chapter| chapter.hashes.last().is_none_or(|&(after, _)| after < self.noted))
        {
            chapter.hashes.push((self.noted, world.hash()));
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a recording has only text keys")
    }

    /// Reads a recording of `game`. One made before an edit is tried, and may well still play.
    pub fn read(game: &GameData, bytes: &[u8]) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let damaged = |error: serde_json::Error| ReplayError::Damaged(error.to_string());
        // Read as text, like a save, so that the web runtime holds one copy of the code for both.
        let (text, _) = yusha_data::decode(bytes);
        if let Header { version: version @ 2.. } = serde_json::from_str(&text).map_err(damaged)? {
            return Err(ReplayError::Newer(version));
        }
        let recording: Self = serde_json::from_str(&text).map_err(damaged)?;
        let commands: u64 = recording.chapters.iter().map(|chapter| chapter.commands.count()).sum();
        match recording {
            _ if recording.format != FORMAT => {
                Err(ReplayError::Damaged(format!("its format is `{}`", recording.format)))
            }
            _ if commands.max(recording.buttons.count()) > LONGEST => {
                Err(ReplayError::Damaged("it is longer than the limit of ten days".into()))
            }
            Self { game: other, .. } if other != game.settings.id => {
                Err(ReplayError::OtherGame(other))
            }
            _ => Ok(recording),
        }
    }

    /// Plays every chapter with no screen, and gives the last world.
    pub fn replay(&self, game: &Arc<GameData>) -> Result<Option<World>, ReplayError> {
        let (mut events, mut last) = (Vec::new(), None);
        for chapter in &self.chapters {
            let (mut world, mut check) =
                (chapter.world(game, &mut events)?, Check::new(self, chapter, game));
            check.verify(&world)?;
            for command in chapter.commands.iter() {
                events.clear();
                world
                    .apply(command, &mut events)
                    .map_err(|refusal| check.refused(refusal, &world))?;
                check.after_command(&world)?;
            }
            last = Some(world);
        }
        Ok(last)
    }
}

impl Chapter {
    /// The world as it was before the first command.
    pub fn world(
        &self,
        game: &Arc<GameData>,
        events: &mut Vec<Event>,
    ) -> Result<World, ReplayError> {
        match &self.origin {
            Origin::New { at: Some(at) }
                if game
                    .maps
                    .get(at.map)
                    .is_none_or(|map| map.terrain().wrap(at.pos) != Some(at.pos)) =>
            {
                Err(ReplayError::Damaged("it starts somewhere that this game does not have".into()))
            }
            Origin::New { at } => {
                Ok(World::begin(game.clone(), self.seed, at.unwrap_or(game.start), events))
            }
            Origin::Witness => Ok(World::unstarted(game.clone(), self.seed)),
            Origin::Minigame(key) => match game.minigames.find(key) {
                Some(id) => Ok(World::of_minigame(game.clone(), self.seed, id)),
                None => Err(ReplayError::Damaged(format!("this game has no mini-game `{key}`"))),
            },
            Origin::Save(text) => {
                let loaded =
                    crate::Save::read(text.as_bytes()).and_then(|save| save.load(game.clone()));
                loaded
                    .map(|loaded| loaded.world)
                    .map_err(|error| ReplayError::Damaged(error.to_string()))
            }
        }
    }
}

/// Holds a world, as it is played again, to a chapter's hashes.
#[derive(Clone, Debug)]
pub struct Check {
    /// The next one last.
    hashes: Vec<(u64, u64)>,
    applied: u64,
    /// The tick of the last hash that matched.
    since: u64,
    edited: bool,
}

impl Check {
    pub fn new(recording: &Recording, chapter: &Chapter, game: &GameData) -> Self {
        Self {
            hashes: chapter.hashes.iter().rev().copied().collect(),
            applied: 0,
            since: 0,
            edited: recording.fingerprint != game.fingerprint,
        }
    }

    /// To be called after each command that the world accepts.
    pub fn after_command(&mut self, world: &World) -> Result<(), ReplayError> {
        self.applied += 1;
        self.verify(world)
    }

    /// The error for a recorded command that the world refused.
    pub fn refused(&self, refusal: Refusal, world: &World) -> ReplayError {
        ReplayError::Refused { tick: world.ticks(), refusal, edited: self.edited }
    }

    /// To be called once, before the first command.
    pub fn verify(&mut self, world: &World) -> Result<(), ReplayError> {
        while let Some((_, hash)) = self.hashes.pop_if(|&mut (after, _)| after <= self.applied) {
            if hash != world.hash() {
                return Err(ReplayError::Mismatch {
                    since: if self.applied == 0 { world.ticks() } else { self.since },
                    tick: world.ticks(),
                    edited: self.edited,
                });
            }
            self.since = world.ticks();
        }
        Ok(())
    }
}
