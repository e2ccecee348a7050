//! Decoders, a chiptune synth and a mixer for Yusha.
//!
//! [`Sound::load`] checks a file, a [`Cue`] says what to do with it, and [`Mixer::render`] fills
//! a buffer. Nothing here opens a device, reads a clock or starts a thread, so the same code
//! serves the desktop and the web. Everything is streamed: playing a sound costs its file and
//! a few buffers, however long it is.

mod cue;
mod error;
pub mod limits;
mod mixer;
mod mml;
mod recording;
mod sound;
mod synth;

pub use cue::{Channel, Cue, Style};
pub use error::SoundError;
pub use mixer::Mixer;
pub use sound::{EXTENSIONS, FOREIGN_EXTENSIONS, Sound};

/// The left and right samples of one instant.
pub type Frame = [f32; 2];

/// The factors that place a sound between left (-1) and right (1) by lowering the far side.
fn balance(pan: f32) -> Frame {
    [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)]
}
