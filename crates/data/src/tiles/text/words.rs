//! The words of one line of a text map that is not a row of cells.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::File;
use crate::tiles::Tile;
use crate::{Dir, Id, narrow, plain_id};

/// What is left of a line. A `#` starts a comment.
pub(super) struct Words<'a> {
    pub file: File<'a>,
    line: &'a str,
    rest: &'a str,
}

fn is_sign(c: char) -> bool {
    matches!(narrow(c), '=' | '+' | ',' | '@' | '#' | '、')
}

impl<'a> Words<'a> {
    pub fn new(file: File<'a>, line: &'a str) -> Self {
        Self { file, line: line.trim(), rest: line.trim() }
    }

    /// The next word or sign.
    pub fn peek(&self) -> Option<&'a str> {
        let first = self.rest.chars().next().filter(|&c| narrow(c) != '#')?;
        let end = self.rest.find(|c: char| c.is_whitespace() || is_sign(c));
        Some(&self.rest[..end.unwrap_or(self.rest.len()).max(first.len_utf8())])
    }

    fn next(&mut self) -> Option<&'a str> {
        let word = self.peek()?;
        self.rest = self.rest[word.len()..].trim_start();
        Some(word)
    }

    /// Passes over `wanted`, if it comes next.
    pub fn take(&mut self, wanted: &str) -> bool {
        self.peek().is_some_and(|word| plain_id(word) == wanted) && self.next().is_some()
    }

    /// The next word, which must be there.
    pub fn word(&mut self, what: &str, help: &str) -> Option<&'a str> {
        self.next().or_else(|| self.file.reject(self.line, format!("{what} is missing"), help))
    }

    /// Checks that nothing is left.
    pub fn end(&mut self, help: &str) -> Option<()> {
        match self.next() {
            Some(word) => self.file.reject(word, format!("`{word}` is not expected here"), help),
            None => Some(()),
        }
    }

    /// The next of a list of tiles such as `water + bridge`: `Some(None)` if it is unknown.
    pub fn tile(&mut self) -> Option<Option<Id<Tile>>> {
        let _ = self.take("+") || self.take(",");
        let name = self.next()?;
        Some(self.file.loader.find(name, &self.file.source.of(name)))
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
        help: &str,
    ) -> Option<T> {
        let word = self.word("a number", help)?;
        plain_id(word).parse().ok().filter(|number| range.contains(number)).or_else(|| {
            let message =
                format!("`{word}` is not a number from {} to {}", range.start(), range.end());
            self.file.reject(word, message, help)
        })
    }

    /// Two numbers, written `x,y`.
    pub fn pair<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        range: RangeInclusive<T>,
        help: &str,
    ) -> Option<(T, T)> {
        let x = self.number(range.clone(), help)?;
        let _ = self.take(",") || self.take("、");
        Some((x, self.number(range, help)?))
    }

    /// The direction in `facing up`, if that comes next.
    pub fn facing(&mut self) -> Option<Dir> {
        const HELP: &str = "use down, left, right or up";
        let word = self.take("facing").then(|| self.word("a direction", HELP))??;
        let found = Dir::WORDS.iter().find(|(name, _)| *name == plain_id(word));
        let refuse = || self.file.reject(word, format!("`{word}` is not a direction"), HELP);
        found.map(|&(_, dir)| dir).or_else(refuse)
    }
}
