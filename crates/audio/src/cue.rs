//! What a game asks of the mixer.

use crate::Sound;

/// The four kinds of sound, each with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Channel {
    /// One looping piece at a time.
    Music,
    /// One looping background, such as rain, heard together with the music.
    Ambience,
    /// One short piece at a time. The music waits for it.
    Jingle,
    /// Any number of short sounds.
    Effect,
}

impl Channel {
    /// Every channel.
    pub const ALL: [Self; 4] = [Self::Music, Self::Ambience, Self::Jingle, Self::Effect];

    pub(crate) fn loops(self) -> bool {
        matches!(self, Self::Music | Self::Ambience)
    }
}

/// How a sound is played. Values out of range count as the nearest in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Percent of the file's own level, from 0 to 200.
    pub volume: u16,
    /// Percent of the file's own speed, from 25 to 400. 200 is an octave up.
    pub pitch: u16,
    /// From -100 (left) to 100 (right).
    pub pan: i16,
}

impl Default for Style {
    fn default() -> Self {
        Self { volume: 100, pitch: 100, pan: 0 }
    }
}

/// An order to the [`Mixer`](crate::Mixer). A fade of 0 ms is as quick as it can be without a click.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// Starts a sound, fading it in while whatever it replaces fades out. Music or ambience that
    /// is already playing carries on, and only takes the new style.
    Play { channel: Channel, sound: Sound, style: Style, fade_ms: u32 },
    /// Fades out everything on a channel. Interrupted music stays kept.
    Stop { channel: Channel, fade_ms: u32 },
    /// Starts music, as for a battle, and keeps the place in the music that was playing.
    Interrupt { sound: Sound, style: Style },
    /// Ends the interruption. The kept music carries on from its place, after any jingle.
    Resume { fade_ms: u32 },
    /// Sets the player's volume for a channel, from 0 to 100.
    Volume { channel: Channel, percent: u8 },
}

impl Cue {
    /// Plays a sound as it is, at once.
    pub fn play(channel: Channel, sound: Sound) -> Self {
        Self::Play { channel, sound, style: Style::default(), fade_ms: 0 }
    }
}
