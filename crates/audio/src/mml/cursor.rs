//! Reads a line of MML a character at a time, remembering where in the file each one is.

use std::ops::RangeInclusive;

use super::{Problems, Span};

/// Characters of a name that count. Longer ones are cut, which bounds the search for slips.
const NAME_LENGTH: usize = 64;

/// A character in lower case and half width, with its bytes in the file.
pub(super) struct Letter {
    value: char,
    span: Span,
}

/// Splits a file into lines without comments. Bytes that are not UTF-8, such as a comment in
/// Shift JIS, become replacement characters.
pub(super) fn lines(bytes: &[u8]) -> Vec<Vec<Letter>> {
    let (mut lines, mut line) = (Vec::new(), Vec::<Letter>::new());
    let (mut at, mut in_comment) = (0, false);
    for chunk in bytes.utf8_chunks() {
        let valid = chunk.valid().chars().map(|value| (value, value.len_utf8()));
        let invalid = (char::REPLACEMENT_CHARACTER, chunk.invalid().len());
        for (value, size) in valid.chain((invalid.1 > 0).then_some(invalid)) {
            let (value, before) = (plain(value), line.last().map(|letter| letter.value));
            match value {
                '\n' | '\r' => {
                    lines.extend((!line.is_empty()).then(|| std::mem::take(&mut line)));
                    in_comment = false;
                }
                _ if in_comment => {}
                '#' if !matches!(before, Some('a'..='g' | '#')) => in_comment = true,
                '/' if before == Some('/') => in_comment = line.pop().is_some(),
                _ => line.push(Letter { value, span: at..at + size }),
            }
            at += size;
        }
    }
    lines.push(line);
    lines
}

fn plain(value: char) -> char {
    match value {
        '\u{feff}' => ' ',
        '♯' => '+',
        '♭' | '−' => '-',
        '♮' => '=',
        '〜' => '~',
        '！'..='～' => char::from((u32::from(value) - 0xfee0) as u8).to_ascii_lowercase(),
        _ => value.to_ascii_lowercase(),
    }
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    rest: &'a [Letter],
    /// The end of the last character taken.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(line: &'a [Letter]) -> Self {
        Self { rest: line, end: 0 }
    }

    pub(super) fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let letter = self.rest.first().filter(|letter| wanted(letter.value))?;
        self.rest = &self.rest[1..];
        self.end = letter.span.end;
        Some(letter.value)
    }

    pub(super) fn eat(&mut self, wanted: char) -> bool {
        self.take_if(|value| value == wanted).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let mut taken = std::iter::from_fn(|| self.take_if(&wanted)).fuse();
        let text = taken.by_ref().take(NAME_LENGTH).collect();
        taken.for_each(drop);
        text
    }

    /// Skips spaces and gives the place of what follows, or `None` at the end of the line.
    pub(super) fn start(&mut self) -> Option<usize> {
        self.rest = &self.rest[self.rest.iter().take_while(|l| l.value.is_whitespace()).count()..];
        self.rest.first().map(|letter| letter.span.start)
    }

    /// From `start` to the end of the last character taken.
    pub(super) fn since(&self, start: usize) -> Span {
        start..self.end
    }

    /// The name that starts here, which may be empty.
    pub(super) fn name(&mut self) -> String {
        self.take_while(|value| value.is_alphanumeric() || matches!(value, '_' | '-'))
    }

    /// The next run of anything but spaces.
    pub(super) fn word(&mut self) -> Option<(String, Span)> {
        let start = self.start()?;
        Some((self.take_while(|value| !value.is_whitespace()), self.since(start)))
    }

    /// The whole number that starts here. One too large to hold becomes the largest.
    pub(super) fn digits(&mut self) -> Option<u32> {
        let digits = self.take_while(|value| value.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    /// The value of the setting or command `name`, which began at `start`.
    pub(super) fn value(
        &mut self,
        name: &str,
        start: usize,
        range: RangeInclusive<f32>,
        problems: &mut Problems,
    ) -> Option<f32> {
        self.start();
        let negative = self.take_if(|value| matches!(value, '-' | '+')) == Some('-');
        let size = self.take_while(|value| value.is_ascii_digit() || value == '.').parse::<f32>();
        let number = size.ok().map(|size| if negative { -size } else { size });
        if !number.is_some_and(|number| range.contains(&number)) {
            let message = match number {
                Some(_) => format!("`{name}` is out of range"),
                None => format!("`{name}` needs a number after it"),
            };
            let help = format!("give a number from {} to {}", range.start(), range.end());
            problems.report(self.since(start), message, help);
            return None;
        }
        number
    }
}
