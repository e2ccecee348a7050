//! Reads the notes and commands on a line of MML.

use super::cursor::Cursor;
use super::sheet::TEMPOS;
use super::{Problems, Span, WHOLE};
use crate::limits;

const MOST_REPEATS: u32 = 999;
const MOST_DOTS: u32 = 4;

pub(super) struct Step {
    pub command: Command,
    pub span: Span,
}

pub(super) enum Command {
    /// One note, a drum or a chord.
    Play {
        keys: Vec<Key>,
        length: Length,
        accent: bool,
    },
    Rest(Length),
    Tie(Length),
    Slur,
    Slide(Key),
    Octave(i32),
    Shift(i32),
    DefaultLength(Length),
    Volume(f32),
    Gate(f32),
    Pan(f32),
    Transpose(i32),
    Tempo(f32),
    Instrument(String),
    Phrase(String),
    RepeatStart,
    /// Where the last pass of a repeat ends.
    RepeatExit,
    RepeatEnd(u32),
    LoopPoint,
    BarLine,
    /// Something already reported, which may have been meant to take time.
    Mistake,
}

/// A note's name.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub letter: char,
    /// Semitones up; `None` leaves it to the key signature.
    pub accidental: Option<i32>,
    /// Octaves from the voice's own, for this note alone.
    pub shift: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Length {
    /// Ticks before the dots; `None` for the voice's default.
    base: Option<u64>,
    dots: u32,
}

impl Length {
    pub(super) fn ticks(self, default: u64) -> u64 {
        let base = self.base.unwrap_or(default);
        (0..=self.dots).map(|dot| base >> dot).sum()
    }
}

/// Reads the note or command at `start`, taking at least one character.
pub(super) fn step(line: &mut Cursor, start: usize, problems: &mut Problems) -> Option<Step> {
    let mut reader = Reader { line, start, problems };
    let first = reader.line.take_if(|_| true)?;
    let command = reader.command(first).unwrap_or(Command::Mistake);
    Some(Step { command, span: line.since(start) })
}

struct Reader<'a, 'b> {
    line: &'a mut Cursor<'b>,
    start: usize,
    problems: &'a mut Problems,
}

impl Reader<'_, '_> {
    fn command(&mut self, first: char) -> Option<Command> {
        Some(match first {
            'r' => Command::Rest(self.length()?),
            '^' => Command::Tie(self.length()?),
            '&' => Command::Slur,
            '~' => Command::Slide(self.slide()?),
            '>' => Command::Shift(1),
            '<' => Command::Shift(-1),
            'o' => Command::Octave(self.value("o", 0.0, 8.0)? as i32),
            'v' => Command::Volume(self.value("v", 0.0, 15.0)? / 15.0),
            'q' => Command::Gate(self.value("q", 1.0, 8.0)? / 8.0),
            'p' => Command::Pan(self.value("p", -100.0, 100.0)? / 100.0),
            'k' => Command::Transpose(self.value("k", -48.0, 48.0)? as i32),
            't' => Command::Tempo(self.value("t", *TEMPOS.start(), *TEMPOS.end())?),
            'l' => self.default_length()?,
            '@' => Command::Instrument(self.line.name()),
            '{' => self.phrase()?,
            '[' => Command::RepeatStart,
            ':' => Command::RepeatExit,
            ']' => self.repeat_end(),
            '$' => Command::LoopPoint,
            '|' => Command::BarLine,
            '(' => self.chord().and_then(|keys| self.play(keys))?,
            'a'..='z' => {
                let key = self.key(first, 0);
                self.play(vec![key])?
            }
            '0'..='9' => {
                self.line.digits();
                let help = "a length goes straight after its note and any sharp, as in `c+8`";
                return self.fail("this number belongs to nothing", help);
            }
            _ => {
                while self.line.take_if(|value| !value.is_ascii()).is_some() {}
                let help = "notes are `a` to `g` and a rest is `r`; a comment starts with ` #`";
                return self.fail("this is not a note or a command", help);
            }
        })
    }

    fn fail<T>(&mut self, message: impl Into<String>, help: &str) -> Option<T> {
        self.problems.report(self.line.since(self.start), message, help);
        None
    }

    fn value(&mut self, name: &str, least: f32, most: f32) -> Option<f32> {
        self.line.value(name, self.start, least..=most, self.problems)
    }

    fn play(&mut self, keys: Vec<Key>) -> Option<Command> {
        let (length, accent) = (self.length(), self.line.eat('!'));
        Some(Command::Play { keys, length: length?, accent })
    }

    fn key(&mut self, letter: char, shift: i32) -> Key {
        let mut accidental = None;
        while let Some(sign) = self.line.take_if(|value| "+#-=".contains(value)) {
            let change = i32::from(matches!(sign, '+' | '#')) - i32::from(sign == '-');
            *accidental.get_or_insert(0) += change;
        }
        Key { letter, accidental, shift }
    }

    /// Reads a note's name after any `<` and `>`, which add to `shift`.
    fn shifted_key(&mut self, shift: &mut i32) -> Option<Key> {
        while let Some(sign) = self.line.take_if(|v| v.is_whitespace() || "<>".contains(v)) {
            *shift += i32::from(sign == '>') - i32::from(sign == '<');
        }
        let letter = self.line.take_if(|value| value.is_ascii_lowercase())?;
        Some(self.key(letter, *shift))
    }

    fn chord(&mut self) -> Option<Vec<Key>> {
        let mut shift = 0;
        let keys: Vec<Key> = std::iter::from_fn(|| self.shifted_key(&mut shift)).collect();
        if !self.line.eat(')') || keys.is_empty() {
            while self.line.take_if(|value| !")|".contains(value)).is_some() {}
            if self.line.eat(')') {
                self.length();
            }
            let help = "write its notes in brackets and its length after them: `(g > c e)2`";
            return self.fail("this is not a chord", help);
        }
        if keys.len() > limits::CHORD_NOTES {
            self.length();
            let message = format!("the chord passes the limit of {} notes", limits::CHORD_NOTES);
            return self.fail(message, "share them between two voices");
        }
        Some(keys)
    }

    fn slide(&mut self) -> Option<Key> {
        match (self.shifted_key(&mut 0), self.line.digits()) {
            (Some(key), None) => Some(key),
            _ => self.fail(
                "`~` needs the note to slide to, without a length",
                "the length goes on the first note, as in `c4~g`",
            ),
        }
    }

    fn length(&mut self) -> Option<Length> {
        let part = self.line.digits().map(u64::from);
        let dots = std::iter::from_fn(|| self.line.take_if(|value| value == '.')).count() as u32;
        if part.is_some_and(|part| part > 256 || !WHOLE.is_multiple_of(part)) {
            let help = "use 1, 2, 4, 8, 16, 32, 64, 128 or 256, or 3, 6, 12, 24 for triplets; \
                        join lengths with `^`";
            return self.fail("there is no such length", help);
        }
        if dots > MOST_DOTS {
            return self.fail("the length has too many dots", "join lengths with `^`: `c2^8`");
        }
        Some(Length { base: part.map(|part| WHOLE / part), dots })
    }

    fn default_length(&mut self) -> Option<Command> {
        match self.length()? {
            Length { base: None, .. } => {
                self.fail("`l` needs a length after it", "write `l8`; the loop point is `$`")
            }
            length => Some(Command::DefaultLength(length)),
        }
    }

    fn phrase(&mut self) -> Option<Command> {
        self.line.start();
        let name = self.line.name();
        self.line.start();
        if self.line.eat('}') {
            return Some(Command::Phrase(name));
        }
        self.fail("the `{` is not closed", "write a phrase's name in braces, as in `{chorus}`")
    }

    fn repeat_end(&mut self) -> Command {
        let count = self.line.digits().unwrap_or(2);
        if !(1..=MOST_REPEATS).contains(&count) {
            let message = format!("a repeat is played from 1 to {MOST_REPEATS} times");
            self.fail::<()>(message, "music loops by itself, from `$` or else from the start");
            return Command::RepeatEnd(1);
        }
        Command::RepeatEnd(count)
    }
}
