//! A checked sound file, ready to be played any number of times.

use std::fmt;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::recording::{Recording, Tape};
use crate::synth::{Score, Synth};
use crate::{Frame, SoundError, limits, mml};

/// The file name extensions that [`Sound::load`] plays.
pub const EXTENSIONS: &[&str] = &["mml", "ogg", "mp3", "wav"];

/// Extensions of sound files that cannot be played. [`Sound::load`] says how to convert each.
pub const FOREIGN_EXTENSIONS: &[&str] =
    &["m4a", "aac", "mp4", "mid", "midi", "flac", "opus", "wma", "aif", "aiff"];

/// Music or an effect. Clones share their data.
///
/// Sounds loaded from the same bytes are equal, so reloading a game does not restart its music.
#[derive(Clone)]
pub struct Sound {
    name: Arc<str>,
    fingerprint: u64,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Score(Arc<Score>),
    Recording(Arc<Recording>),
}

impl Sound {
    /// Checks a file without decoding all of it, and reports every problem found.
    pub fn load(file_name: &str, bytes: Arc<[u8]>) -> Result<Self, Vec<SoundError>> {
        let is_mml = file_name.to_ascii_lowercase().ends_with(".mml");
        let (limit, help) = match is_mml {
            true => (limits::MML_BYTES, "write what comes back as a repeat or a phrase"),
            false => (limits::FILE_BYTES, "shorten it, or convert it to Ogg Vorbis"),
        };
        if bytes.len() > limit {
            let message = format!("the file is larger than the limit of {} MiB", limit >> 20);
            return Err(vec![SoundError::new(message, help)]);
        }
        let fingerprint = xxh3_64(&bytes);
        let content = if is_mml {
            Content::Score(Arc::new(mml::compile(&bytes)?))
        } else {
            Content::Recording(Arc::new(Recording::check(file_name, bytes).map_err(|e| vec![e])?))
        };
        Ok(Self { name: file_name.into(), fingerprint, content })
    }

    /// The file name that it was loaded under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How long one pass lasts, leaving out any echo after the last note.
    pub fn seconds(&self) -> f64 {
        match &self.content {
            Content::Score(score) => score.seconds,
            Content::Recording(recording) => recording.seconds(),
        }
    }

    /// Starts reading from the beginning. A score is played at `rate`; a recording has its own.
    pub(crate) fn stream(&self, rate: u32, looping: bool) -> Option<Box<dyn Stream>> {
        Some(match &self.content {
            Content::Score(score) => Box::new(Synth::new(score.clone(), rate, looping)),
            Content::Recording(recording) => Box::new(Tape::new(recording, looping)?),
        })
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Sound {}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sound").field(&self.name).finish()
    }
}

/// A sound being read from start to end, or round and round.
pub(crate) trait Stream: Send {
    /// Frames a second.
    fn rate(&self) -> u32;

    /// Overwrites the start of `out` and says how many frames that was: all, until the end.
    fn read(&mut self, out: &mut [Frame]) -> usize;
}
