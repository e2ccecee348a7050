//! Reads `instrument` and `echo` lines, and holds the built-in instruments.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::cursor::Cursor;
use super::{Problems, Sheet, Span};
use crate::synth::{Instrument, Room, Wave};

/// The instrument that turns letters into drums.
pub(super) const KIT: &str = "drums";

/// Each drum's letter, instrument and pitch.
pub(super) const DRUMS: &[(char, &str, u8)] = &[
    ('b', "kick", 33),
    ('s', "snare", 55),
    ('h', "hat", 108),
    ('x', "open-hat", 108),
    ('c', "cymbal", 108),
    ('m', "tom", 50),
    ('f', "tom", 43),
    ('w', "block", 81),
];

/// A setting's name, the values that it takes and where it is kept.
type Setting<T> = (&'static str, RangeInclusive<f32>, fn(&mut T) -> &mut f32);

const MILLISECONDS: RangeInclusive<f32> = 0.0..=10_000.0;
const PERCENT: RangeInclusive<f32> = 0.0..=100.0;
const HERTZ: RangeInclusive<f32> = 0.0..=20_000.0;

const INSTRUMENT: &[Setting<Instrument>] = &[
    ("width", 1.0..=99.0, |i| &mut i.width),
    ("attack", MILLISECONDS, |i| &mut i.attack),
    ("decay", MILLISECONDS, |i| &mut i.decay),
    ("sustain", PERCENT, |i| &mut i.sustain),
    ("release", MILLISECONDS, |i| &mut i.release),
    ("vibrato", 0.0..=1200.0, |i| &mut i.vibrato),
    ("vibrato-rate", 0.0..=100.0, |i| &mut i.vibrato_rate),
    ("vibrato-delay", MILLISECONDS, |i| &mut i.vibrato_delay),
    ("sweep", -72.0..=72.0, |i| &mut i.sweep),
    ("sweep-time", MILLISECONDS, |i| &mut i.sweep_time),
    ("fm", 0.0..=20.0, |i| &mut i.fm),
    ("fm-ratio", 0.1..=20.0, |i| &mut i.fm_ratio),
    ("fm-time", MILLISECONDS, |i| &mut i.fm_time),
    ("lowpass", HERTZ, |i| &mut i.lowpass),
    ("bite", HERTZ, |i| &mut i.bite),
    ("bite-time", MILLISECONDS, |i| &mut i.bite_time),
    ("follow", PERCENT, |i| &mut i.follow),
    ("resonance", PERCENT, |i| &mut i.resonance),
    ("highpass", HERTZ, |i| &mut i.highpass),
    ("chorus", PERCENT, |i| &mut i.chorus),
    ("breath", 0.0..=400.0, |i| &mut i.breath),
    ("wet", PERCENT, |i| &mut i.wet),
    ("gain", 0.0..=400.0, |i| &mut i.gain),
];

const ROOM: &[Setting<Room>] = &[
    ("delay", 10.0..=1000.0, |r| &mut r.delay_ms),
    ("feedback", 0.0..=90.0, |r| &mut r.feedback),
    ("level", PERCENT, |r| &mut r.level),
];

static BUILT_IN: LazyLock<Vec<(String, Instrument)>> = LazyLock::new(|| {
    let waves = [
        ("square", Wave::Pulse),
        ("sine", Wave::Sine),
        ("triangle", Wave::Triangle),
        ("saw", Wave::Saw),
        ("noise", Wave::Noise),
    ];
    let waves = waves.map(|(name, wave)| (name.to_owned(), Instrument::plain(wave)));
    let mut problems = Problems::default();
    let sheet = Sheet::read(include_bytes!("instruments.mml"), waves.into(), &mut problems);
    debug_assert_eq!(problems.0, []);
    sheet.instruments
});

/// The instruments that every file has. A voice starts with the first.
pub(super) fn built_in() -> Vec<(String, Instrument)> {
    BUILT_IN.clone()
}

/// Reads `NAME BASE setting value ...`.
pub(super) fn define(
    line: &mut Cursor,
    heading: Span,
    known: &[(String, Instrument)],
    problems: &mut Problems,
) -> Option<(String, Instrument)> {
    let (Some((name, _)), Some((base, span))) = (line.word(), line.word()) else {
        let message = "an instrument needs a name, and an instrument to start from";
        problems.report(heading, message, "write one such as `instrument lead saw release 200`");
        return None;
    };
    let found = known.iter().rfind(|(name, _)| *name == base);
    if found.is_none() {
        problems.unknown(span, "instrument", &base, known.iter().map(|(name, _)| name.as_str()));
    }
    let base = found.map_or(Instrument::plain(Wave::Pulse), |&(_, base)| base);
    Some((name, adjust(base, INSTRUMENT, line, problems)))
}

/// Reads the settings after `echo`.
pub(super) fn room(line: &mut Cursor, problems: &mut Problems) -> Room {
    adjust(Room::default(), ROOM, line, problems)
}

fn adjust<T>(mut target: T, table: &[Setting<T>], line: &mut Cursor, problems: &mut Problems) -> T {
    while let Some((word, span)) = line.word() {
        if let Some((name, range, field)) = table.iter().find(|setting| setting.0 == word) {
            if let Some(value) = line.value(name, span.start, range.clone(), problems) {
                *field(&mut target) = value;
            }
        } else {
            problems.unknown(span, "setting", &word, table.iter().map(|setting| setting.0));
            if line.clone().word().is_some_and(|(value, _)| value.parse::<f32>().is_ok()) {
                line.word();
            }
        }
    }
    target
}
