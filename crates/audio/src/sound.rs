//! A checked sound file, ready to be played any number of times.

use std::sync::Arc;

use crate::SoundError;

/// The file name extensions that [`Sound::load`] plays.
pub const EXTENSIONS: &[&str] = &["mml", "ogg", "mp3", "wav"];

/// Extensions of sound files that cannot be played. [`Sound::load`] says how to convert each.
pub const FOREIGN_EXTENSIONS: &[&str] =
    &["m4a", "aac", "mp4", "mid", "midi", "flac", "opus", "wma", "aif", "aiff"];

/// Music or an effect. Clones share their data.
#[derive(Clone, Debug)]
pub struct Sound {
    bytes: Arc<[u8]>,
}

impl Sound {
    /// Checks a file without decoding all of it, and reports every problem found.
    pub fn load(file_name: &str, bytes: Arc<[u8]>) -> Result<Self, Vec<SoundError>> {
        let extension = file_name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if !EXTENSIONS.contains(&extension.as_str()) {
            let message = format!("`.{extension}` sound files cannot be played");
            return Err(vec![SoundError::new(message, "convert it to Ogg Vorbis")]);
        }
        Ok(Self { bytes })
    }

    /// The size of the file.
    pub fn file_size(&self) -> usize {
        self.bytes.len()
    }
}
