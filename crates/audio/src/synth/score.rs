//! A piece as the synth reads it: notes at times in seconds.

use super::Instrument;

pub(crate) struct Score {
    /// In order of their start.
    pub notes: Vec<Note>,
    pub instruments: Vec<Instrument>,
    pub room: Option<Room>,
    /// The written length, closing rests included.
    pub seconds: f64,
    pub loop_start: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub start: f64,
    /// Seconds until the note is let go.
    pub held: f32,
    /// In semitones, where 60 is middle C.
    pub pitch: u8,
    /// The pitch that it has slid to when it is let go.
    pub end_pitch: u8,
    pub volume: f32,
    /// From -1 to 1.
    pub pan: f32,
    pub instrument: u16,
    pub voice: u8,
    /// It carries on the voice's last note instead of being struck anew.
    pub slurred: bool,
}

/// The echo of a whole piece.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub delay_ms: f32,
    /// Percent of an echo that comes round again.
    pub feedback: f32,
    /// The first echo, in percent of the sound itself.
    pub level: f32,
}

impl Default for Room {
    fn default() -> Self {
        Self { delay_ms: 180.0, feedback: 35.0, level: 30.0 }
    }
}
