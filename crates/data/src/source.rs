//! The text of a file, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// One text file, decoded.
#[derive(Debug)]
pub struct Source {
    pub path: Arc<str>,
    pub text: String,
    /// Lines of the file that come before this text, when it is only a part of the file.
    lines_before: usize,
    line_ends: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: &str, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text, lines_before: 0, line_ends: OnceLock::new() })
    }

    /// Text that is written inside another file, from the line of `spot` on.
    pub fn inside(spot: &Spot, text: String) -> Arc<Self> {
        let (path, lines_before) = (spot.source.path.clone(), spot.line().unwrap_or(1) - 1);
        Arc::new(Self { path, text, lines_before, line_ends: OnceLock::new() })
    }

    /// The place that the bytes `span` of this file take.
    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Spot {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        Spot { source: self.clone(), span: Some(start..end) }
    }

    /// The words on a line, counted from 1 in the whole file, if this text has that line.
    pub fn line(self: &Arc<Self>, line: usize) -> Option<Spot> {
        let (nth, ends) = (line.checked_sub(self.lines_before + 1)?, self.line_ends());
        let start = nth.checked_sub(1).map_or(Some(0), |before| Some(ends.get(before)? + 1))?;
        Some(self.of(self.text[start..ends.get(nth).map_or(self.text.len(), |&end| end)].trim()))
    }

    fn line_ends(&self) -> &[usize] {
        self.line_ends.get_or_init(|| self.text.match_indices('\n').map(|(i, _)| i).collect())
    }

    /// The place of `part`, which must be a slice of this file's text.
    pub fn of(self: &Arc<Self>, part: &str) -> Spot {
        let start = (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        self.at(start..start.saturating_add(part.len()))
    }
}

/// A place in a file: a stretch of its text, or the file as a whole.
#[derive(Clone, Debug)]
pub struct Spot {
    pub source: Arc<Source>,
    pub span: Option<Range<usize>>,
}

impl Spot {
    /// A whole file, which need not be text.
    pub fn file(path: &str) -> Self {
        Self { source: Source::new(path, String::new()), span: None }
    }

    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        let (start, source) = (self.span.as_ref()?.start, &self.source);
        let ends = source.line_ends();
        Some(source.lines_before + ends.partition_point(|&end| end < start) + 1)
    }
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line() {
            Some(line) => write!(f, "{}:{line}", self.path()),
            None => f.write_str(self.path()),
        }
    }
}

/// UTF-8, or the UTF-16 that a mark at the start announces, and whether any of it was invalid.
/// `encoding_rs` would bring tables of every encoding into the web runtime.
pub fn decode(bytes: &[u8]) -> (String, bool) {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        (String::from_utf16_lossy(&units), String::from_utf16(&units).is_err())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => (text.to_owned(), false),
            Err(_) => (String::from_utf8_lossy(rest).into_owned(), true),
        },
    }
}

/// The ASCII character that a Japanese keyboard types as `c`, or `c` itself. For syntax only.
pub fn narrow(c: char) -> char {
    match c {
        '\u{3000}' | '\u{a0}' => ' ',
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '“' | '”' => '"',
        '−' => '-',
        _ => c,
    }
}
