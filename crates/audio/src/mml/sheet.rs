//! Reads the lines of an MML file: its settings, instruments, phrases and voices.

use super::cursor::{self, Cursor};
use super::notation::{self, Step};
use super::{Problems, Span, WHOLE, instruments, nearest};
use crate::limits;
use crate::synth::{Instrument, Room};

const HEADINGS: &[&str] =
    &["tempo", "time", "key", "volume", "echo", "instrument", "phrase", "voice"];

pub(super) const TEMPOS: std::ops::RangeInclusive<f32> = 20.0..=600.0;

/// A voice or a phrase.
#[derive(Default)]
pub(super) struct Part {
    pub name: String,
    pub span: Span,
    pub steps: Vec<Step>,
}

pub(super) struct Sheet {
    pub tempo: f32,
    /// Beats in a bar, and the note that is one beat.
    pub time: (u64, u64),
    /// Sharps in the key signature; flats count below zero.
    sharps: i32,
    pub volume: f32,
    pub room: Option<Room>,
    /// A later one hides an earlier one of the same name.
    pub instruments: Vec<(String, Instrument)>,
    pub phrases: Vec<Part>,
    pub voices: Vec<Part>,
    /// The phrase that lines of notes belong to. Otherwise they belong to `voice`.
    phrase: Option<usize>,
    voice: Option<usize>,
}

impl Sheet {
    pub(super) fn read(
        bytes: &[u8],
        instruments: Vec<(String, Instrument)>,
        problems: &mut Problems,
    ) -> Self {
        let mut sheet = Self {
            tempo: 120.0,
            time: (4, 4),
            sharps: 0,
            volume: 100.0,
            room: None,
            instruments,
            phrases: Vec::new(),
            voices: Vec::new(),
            phrase: None,
            voice: None,
        };
        let built_in = sheet.instruments.len();
        for line in cursor::lines(bytes) {
            sheet.line(Cursor::new(&line), problems);
            let defined = sheet.phrases.len().max(sheet.instruments.len() - built_in);
            if defined > limits::DEFINITIONS || sheet.voices.len() > limits::VOICES {
                let message = format!(
                    "this passes the limit of {} voices, {1} phrases or {1} instruments",
                    limits::VOICES,
                    limits::DEFINITIONS
                );
                let span = Cursor::new(&line).word().map_or(0..0, |(_, span)| span);
                problems.report(span, message, "merge some; one voice can play chords: `(c e g)`");
                sheet.voices.clear();
                break;
            }
        }
        sheet
    }

    pub(super) fn bar(&self) -> u64 {
        self.time.0 * WHOLE / self.time.1
    }

    /// What the key signature adds to a note, given by its letter.
    pub(super) fn signature(&self, letter: char) -> i32 {
        let fifths = "fcgdaeb".find(letter).unwrap_or(0) as i32;
        i32::from(fifths < self.sharps) - i32::from(6 - fifths < -self.sharps)
    }

    fn line(&mut self, mut line: Cursor, problems: &mut Problems) {
        let Some(start) = line.start() else { return };
        let whole_line = line.clone();
        let mut heading = String::new();
        heading.extend(std::iter::from_fn(|| line.take_if(|value| value.is_ascii_alphabetic())));
        let span = line.since(start);
        match heading.as_str() {
            "tempo" => self.tempo = line.value("tempo", start, TEMPOS, problems).unwrap_or(120.0),
            "volume" => {
                self.volume = line.value("volume", start, 0.0..=400.0, problems).unwrap_or(100.0);
            }
            "time" => self.time(&mut line, start, problems),
            "key" => self.key(&mut line, start, problems),
            "echo" => self.room = Some(instruments::room(&mut line, problems)),
            "instrument" => {
                let defined = instruments::define(&mut line, span, &self.instruments, problems);
                self.instruments.extend(defined);
            }
            "phrase" | "voice" => return self.part(line, &heading, span, problems),
            _ if is_misspelt_heading(&heading) => {
                return problems.unknown(span, "heading", &heading, HEADINGS.iter().copied());
            }
            _ => return self.notes(whole_line, problems),
        }
        if let Some((word, span)) = line.word() {
            let message = format!("`{word}` does not belong on a `{heading}` line");
            problems.report(span, message, "put each setting, and the notes, on a line of its own");
        }
    }

    fn time(&mut self, line: &mut Cursor, start: usize, problems: &mut Problems) {
        line.start();
        match (line.digits(), line.eat('/'), line.digits()) {
            (Some(beats @ 1..=64), true, Some(beat @ (1 | 2 | 4 | 8 | 16))) => {
                self.time = (beats.into(), beat.into());
            }
            _ => {
                let help = "write one such as `time 3/4` or `time 6/8`";
                problems.report(line.since(start), "this is not a time signature", help);
            }
        }
    }

    fn key(&mut self, line: &mut Cursor, start: usize, problems: &mut Problems) {
        let (tonic, mode) = (line.word().unwrap_or_default().0, line.word().unwrap_or_default().0);
        let mut letters = tonic.chars();
        let fifths = letters.next().and_then(|letter| "fcgdaeb".find(letter));
        let shift = match letters.as_str() {
            "" => Some(0),
            "+" | "#" => Some(7),
            "-" | "b" => Some(-7),
            _ => None,
        };
        let mode = match mode.as_str() {
            "" | "major" => Some(-1),
            "minor" => Some(-4),
            _ => None,
        };
        match (fifths, shift, mode) {
            (Some(f), Some(s), Some(m)) if (f as i32 + s + m).abs() <= 7 => {
                self.sharps = f as i32 + s + m;
            }
            _ => {
                let help = "write one such as `key g major`, `key b- major` or `key f+ minor`";
                problems.report(line.since(start), "this is not a key", help);
            }
        }
    }

    /// Starts a voice or a phrase. Naming a voice again carries it on.
    fn part(&mut self, mut line: Cursor, heading: &str, span: Span, problems: &mut Problems) {
        line.start();
        let name = line.name();
        let span = line.since(span.start);
        if name.is_empty() {
            let help = format!("write one after it, as in `{heading} melody`");
            problems.report(span.clone(), format!("the {heading} has no name"), help);
        }
        let parts = if heading == "voice" { &mut self.voices } else { &mut self.phrases };
        let known = parts.iter().position(|part| part.name == name);
        let index = known.unwrap_or(parts.len());
        if known.is_none() {
            parts.push(Part { name, span, steps: Vec::new() });
        } else if heading == "phrase" {
            problems.report(span, format!("there are two phrases called `{name}`"), "rename one");
        }
        match heading {
            "voice" => (self.phrase, self.voice) = (None, Some(index)),
            _ => self.phrase = Some(index),
        }
        self.notes(line, problems);
    }

    fn notes(&mut self, mut line: Cursor, problems: &mut Problems) {
        while let Some(start) = line.start().filter(|_| self.voices.len() <= limits::VOICES) {
            // Other dialects end a voice this way, and leave voices unnamed.
            if line.eat(';') || line.eat(',') {
                (self.phrase, self.voice) = (None, None);
            } else if let Some(step) = notation::step(&mut line, start, problems) {
                let part = match self.phrase {
                    Some(phrase) => &mut self.phrases[phrase],
                    None => self.voice(&step.span),
                };
                part.steps.push(step);
            }
        }
    }

    fn voice(&mut self, span: &Span) -> &mut Part {
        let index = *self.voice.get_or_insert(self.voices.len());
        if index == self.voices.len() {
            let name = (index + 1).to_string();
            self.voices.push(Part { name, span: span.clone(), steps: Vec::new() });
        }
        &mut self.voices[index]
    }
}

/// One message about `tmepo` serves better than one for each of its letters.
fn is_misspelt_heading(word: &str) -> bool {
    let could_be_notes = word.chars().all(|letter| "abcdefgr".contains(letter));
    word.len() >= 3 && !could_be_notes && nearest(word, HEADINGS).is_some()
}
