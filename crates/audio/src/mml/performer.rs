//! Plays each voice through on paper, writing out repeats and phrases and checking the bars.

use std::ops::Range;

use super::instruments::{DRUMS, KIT};
use super::notation::{Command, Key, Step};
use super::{Problems, Sheet, Span, WHOLE};
use crate::limits;
use crate::synth::Note;

/// How much louder `!` makes a note.
const ACCENT: f32 = 1.4;
/// `o0 c` to `o8 b`.
const PITCHES: Range<i32> = 12..120;

/// All the voices, timed in ticks.
#[derive(Default)]
pub(super) struct Performance {
    /// Each note with the ticks for which it is held.
    pub notes: Vec<(Range<u64>, Note)>,
    pub tempos: Vec<(u64, f32)>,
    pub loop_start: Option<(u64, Span)>,
    pub length: u64,
    commands: usize,
    /// A mistake has put the timing in doubt, so comparing voices would only mislead.
    doubtful: bool,
}

pub(super) fn perform(sheet: &Sheet, problems: &mut Problems) -> Performance {
    let mut performance = Performance::default();
    let mut barred = Vec::new();
    for (number, voice) in sheet.voices.iter().enumerate() {
        let mut performer = Performer::new(sheet, number as u8, &mut performance, problems);
        performer.run(&voice.steps, 0);
        let (length, has_bars) = (performer.now, performer.has_bars);
        barred.extend(has_bars.then_some((voice, length)));
        performance.length = performance.length.max(length);
    }
    if performance.doubtful {
        return performance;
    }
    let bars = |ticks: u64| (ticks as f64 / sheet.bar() as f64 * 100.0).round() / 100.0;
    if let Some(&(longest, most)) = barred.iter().rev().max_by_key(|(_, length)| *length) {
        for (voice, length) in barred.iter().filter(|(_, length)| *length < most) {
            let (name, other) = (&voice.name, &longest.name);
            let (length, most) = (bars(*length), bars(most));
            let message = format!("voice `{name}` has {length} bars, but `{other}` has {most}");
            problems.report(voice.span.clone(), message, "fill it up with notes or rests");
        }
    }
    if let Some((_, span)) = performance.loop_start.clone().filter(|l| l.0 == performance.length) {
        problems.report(span, "nothing follows the loop point", "put `$` where the loop begins");
    }
    performance
}

/// What commands set. A phrase's changes end with the phrase.
#[derive(Clone, Copy)]
struct Manner {
    octave: i32,
    length: u64,
    volume: f32,
    gate: f32,
    pan: f32,
    transpose: i32,
    /// `None` is the drum kit.
    instrument: Option<u16>,
}

struct Performer<'a> {
    sheet: &'a Sheet,
    voice: u8,
    performance: &'a mut Performance,
    problems: &'a mut Problems,
    manner: Manner,
    now: u64,
    /// The notes just played, for a tie, a slur or a slide to change.
    last: Range<usize>,
    slurring: bool,
    /// Where the bar began, unless a mistake has put that in doubt.
    bar_start: Option<u64>,
    has_bars: bool,
}

impl<'a> Performer<'a> {
    fn new(
        sheet: &'a Sheet,
        voice: u8,
        performance: &'a mut Performance,
        problems: &'a mut Problems,
    ) -> Self {
        let manner = Manner {
            octave: 4,
            length: WHOLE / 4,
            volume: 12.0 / 15.0,
            gate: 7.0 / 8.0,
            pan: 0.0,
            transpose: 0,
            instrument: Some(0),
        };
        Self {
            sheet,
            voice,
            performance,
            problems,
            manner,
            now: 0,
            last: 0..0,
            slurring: false,
            bar_start: Some(0),
            has_bars: false,
        }
    }

    fn doubt(&mut self) {
        self.bar_start = None;
        self.performance.doubtful = true;
    }

    fn fail(&mut self, step: &Step, message: impl Into<String>, help: impl Into<String>) {
        self.doubt();
        self.problems.report(step.span.clone(), message, help);
    }

    /// Counts work against the limit, and says whether there is room for it.
    fn spend(&mut self, commands: usize, step: &Step) -> bool {
        let before = self.performance.commands;
        self.performance.commands += commands;
        if before <= limits::COMMANDS && self.performance.commands > limits::COMMANDS {
            let message = format!(
                "with its repeats the piece passes the limit of {} notes and commands",
                limits::COMMANDS
            );
            self.fail(step, message, "repeat less: music loops by itself");
        }
        self.performance.commands <= limits::COMMANDS
    }

    fn run(&mut self, mut steps: &[Step], depth: usize) {
        while let Some((step, rest)) = steps.split_first() {
            steps = rest;
            if !self.spend(1, step) {
                return self.doubt();
            }
            match &step.command {
                Command::RepeatStart | Command::Phrase(_) if depth == limits::NESTING => {
                    let message = format!("repeats and phrases nest deeper than {depth}");
                    self.fail(step, message, "see that no phrase plays itself");
                    // Going on would find the same fault by many more paths.
                    self.performance.commands = limits::COMMANDS + 1;
                }
                Command::RepeatStart => steps = self.repeat(step, rest, depth),
                Command::Phrase(name) => self.phrase(step, name, depth),
                _ => self.obey(step),
            }
        }
    }

    /// Plays the repeat that `open` starts, and gives the steps after it.
    fn repeat<'s>(&mut self, open: &Step, steps: &'s [Step], depth: usize) -> &'s [Step] {
        let (mut inner, mut exit) = (0, None);
        for (index, step) in steps.iter().enumerate() {
            match step.command {
                Command::RepeatStart => inner += 1,
                Command::RepeatExit if inner == 0 => exit = exit.or(Some(index)),
                Command::RepeatEnd(_) if inner > 0 => inner -= 1,
                Command::RepeatEnd(count) => {
                    let always = &steps[..exit.unwrap_or(index)];
                    let but_last = &steps[exit.map_or(index, |exit| exit + 1)..index];
                    // Skipped steps were searched too, and that must not be free.
                    self.spend(but_last.len() + count as usize, open);
                    let octave = self.manner.octave;
                    for pass in 1..=count {
                        self.manner.octave = octave;
                        self.run(always, depth + 1);
                        self.run(if pass < count { but_last } else { &[] }, depth + 1);
                    }
                    return &steps[index + 1..];
                }
                _ => {}
            }
        }
        self.fail(open, "the `[` is not closed", "end the repeat with `]` and a count: `[c d]4`");
        self.spend(steps.len(), open);
        steps
    }

    fn phrase(&mut self, step: &Step, name: &str, depth: usize) {
        let phrases = &self.sheet.phrases;
        let Some(phrase) = phrases.iter().find(|phrase| phrase.name == name) else {
            let known = phrases.iter().map(|phrase| phrase.name.as_str());
            self.problems.unknown(step.span.clone(), "phrase", name, known);
            return self.doubt();
        };
        let manner = self.manner;
        self.run(&phrase.steps, depth + 1);
        self.manner = manner;
    }

    fn obey(&mut self, step: &Step) {
        let manner = &mut self.manner;
        match step.command {
            Command::Play { ref keys, length, accent } => {
                let ticks = length.ticks(manner.length);
                self.play(step, keys, ticks, accent);
            }
            Command::Rest(length) => {
                self.now += length.ticks(manner.length);
                (self.last, self.slurring) = (0..0, false);
            }
            Command::Tie(length) => {
                self.now += length.ticks(manner.length);
                let gate = manner.gate;
                self.hold_last(gate);
            }
            Command::Slur => {
                self.hold_last(1.0);
                self.slurring = self.last.len() == 1;
            }
            Command::Slide(key) => self.slide(step, key),
            Command::Octave(octave) => manner.octave = octave,
            Command::Shift(by) => manner.octave += by,
            Command::DefaultLength(length) => manner.length = length.ticks(0),
            Command::Volume(volume) => manner.volume = volume,
            Command::Gate(gate) => manner.gate = gate,
            Command::Pan(pan) => manner.pan = pan,
            Command::Transpose(semitones) => manner.transpose = semitones,
            Command::Tempo(tempo) => self.performance.tempos.push((self.now, tempo)),
            Command::Instrument(ref name) => self.take_up(step, name),
            Command::LoopPoint => self.mark_loop(step),
            Command::BarLine => self.check_bar(step),
            Command::RepeatExit | Command::RepeatEnd(_) => {
                self.fail(step, "this has no `[` of its own", "write a repeat as `[c d : e]2`");
            }
            Command::Mistake | Command::RepeatStart | Command::Phrase(_) => self.doubt(),
        }
    }

    fn instrument(&self, name: &str) -> Option<u16> {
        self.sheet.instruments.iter().rposition(|(known, _)| known == name).map(|i| i as u16)
    }

    fn take_up(&mut self, step: &Step, name: &str) {
        match self.instrument(name) {
            None if name != KIT => {
                let known = self.sheet.instruments.iter().map(|(name, _)| name.as_str());
                self.problems.unknown(step.span.clone(), "instrument", name, known.chain([KIT]));
            }
            found => self.manner.instrument = found,
        }
    }

    fn play(&mut self, step: &Step, keys: &[Key], ticks: u64, accent: bool) {
        let first = self.performance.notes.len();
        let slurred = std::mem::take(&mut self.slurring) && keys.len() == 1;
        let stress = if accent { ACCENT } else { 1.0 };
        self.spend(keys.len() - 1, step);
        for &key in keys {
            let Some((instrument, pitch)) = self.sound_of(step, key) else { continue };
            let note = Note {
                start: 0.0,
                held: 0.0,
                pitch,
                end_pitch: pitch,
                volume: self.manner.volume.powi(2) * stress * self.sheet.volume / 100.0,
                pan: self.manner.pan,
                instrument,
                voice: self.voice,
                slurred,
            };
            self.performance.notes.push((self.now..self.now, note));
        }
        self.now += ticks;
        self.last = first..self.performance.notes.len();
        self.hold_last(self.manner.gate);
    }

    /// Holds the last notes for a share of the time from their start until now.
    fn hold_last(&mut self, share: f32) {
        for (ticks, _) in &mut self.performance.notes[self.last.clone()] {
            let written = (self.now - ticks.start) as f64;
            // The gap after a long note stays as short as that after a half note.
            let gap = written.min(WHOLE as f64 / 2.0) * f64::from(1.0 - share);
            ticks.end = self.now - gap as u64;
        }
    }

    fn slide(&mut self, step: &Step, key: Key) {
        if self.last.len() != 1 {
            return self.fail(step, "`~` must follow a single note", "write a slide as `c4~g`");
        }
        if let Some((_, pitch)) = self.sound_of(step, key) {
            self.performance.notes[self.last.start].1.end_pitch = pitch;
        }
    }

    /// The instrument and the pitch that a letter stands for.
    fn sound_of(&mut self, step: &Step, key: Key) -> Option<(u16, u8)> {
        let letter = key.letter;
        let drum = DRUMS.iter().find(|drum| drum.0 == letter);
        let Some(instrument) = self.manner.instrument else {
            if drum.is_none() {
                let drums: Vec<_> = DRUMS.iter().map(|d| format!("`{}` {}", d.0, d.1)).collect();
                let help = format!("the drums are {}", drums.join(", "));
                self.fail(step, format!("`{letter}` is not a drum"), help);
            }
            return drum.and_then(|&(_, name, pitch)| Some((self.instrument(name)?, pitch)));
        };
        let Some(semitone) = "c d ef g a b".find(letter) else {
            let help = match drum {
                Some(_) => "notes are `a` to `g`; for drums, write `@drums` first",
                None => "notes are `a` to `g`, and a rest is `r`",
            };
            self.fail(step, format!("`{letter}` is not a note"), help);
            return None;
        };
        let accidental = key.accidental.unwrap_or_else(|| self.sheet.signature(letter));
        let octave = self.manner.octave + key.shift;
        let pitch = 12 * (octave + 1) + semitone as i32 + accidental + self.manner.transpose;
        if !PITCHES.contains(&pitch) {
            let message =
                format!("the note is in octave {}, outside 0 to 8", pitch.div_euclid(12) - 1);
            self.fail(step, message, "look for a `>` or `<` too many; `o4` sets the octave");
            // Starting afresh spares every later note the same message.
            self.manner.octave = 4;
            return None;
        }
        Some((instrument, pitch as u8))
    }

    fn mark_loop(&mut self, step: &Step) {
        let first = self.performance.loop_start.get_or_insert((self.now, step.span.clone())).0;
        if first != self.now && !self.performance.doubtful {
            let message = "this loop point is not at the same moment as the first";
            self.fail(step, message, "one `$`, outside any repeat, serves all the voices");
        }
    }

    fn check_bar(&mut self, step: &Step) {
        self.has_bars = true;
        let length = self.bar_start.map_or(0, |start| self.now - start);
        if !length.is_multiple_of(self.sheet.bar()) {
            let (beats, beat) = self.sheet.time;
            let found = (length as f64 * beat as f64 / WHOLE as f64 * 1000.0).round() / 1000.0;
            let message =
                format!("this bar has {found} beats, but {beats}/{beat} time has {beats}");
            self.fail(step, message, "check the lengths before this `|`, or the `time` line");
        }
        self.bar_start = Some(self.now);
    }
}
