//! Decoders, a chiptune synth and a mixer for Yusha.

mod error;
mod sound;

pub use error::SoundError;
pub use sound::{EXTENSIONS, FOREIGN_EXTENSIONS, Sound};
