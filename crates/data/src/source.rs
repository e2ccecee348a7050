//! The text of a file, and places in it.

use std::ops::Range;
use std::sync::Arc;

/// One text file, decoded.
#[derive(Debug)]
pub struct Source {
    pub path: Arc<str>,
    pub text: String,
}

impl Source {
    pub fn new(path: &str, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text })
    }

    /// The place that the bytes `span` of this file take.
    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Spot {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        Spot { source: self.clone(), span: Some(start..end) }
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
        let before = &self.source.text.as_bytes()[..self.span.as_ref()?.start];
        Some(before.iter().filter(|&&byte| byte == b'\n').count() + 1)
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
