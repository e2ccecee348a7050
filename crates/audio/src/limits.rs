//! How large a sound may be. Each limit is far above real use.

/// Bytes in an Ogg, MP3 or WAV file.
pub const FILE_BYTES: usize = 128 << 20;
/// Bytes in an MML file.
pub const MML_BYTES: usize = 1 << 20;
/// The length of any sound.
pub const MINUTES: u32 = 60;
/// Samples a second in a recording.
pub const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 4_000..=192_000;
/// Voices in an MML file.
pub const VOICES: usize = 16;
/// Instruments, and likewise phrases, that an MML file defines.
pub const DEFINITIONS: usize = 256;
/// Notes in an MML chord.
pub const CHORD_NOTES: usize = 8;
/// Notes and commands in an MML file once repeats and phrases are written out.
pub const COMMANDS: usize = 200_000;
/// Repeats and phrases inside one another.
pub const NESTING: usize = 16;
/// Sounds of one channel that are heard at once. One more fades the oldest out.
pub const SOUNDS_AT_ONCE: usize = 16;
