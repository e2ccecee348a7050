//! Cuts a script file into a tree of lines by their indentation.

use std::sync::Arc;

use crate::{Diagnostic, Loader, Source, limits, narrow};

/// One line, trimmed, and the lines indented under it.
#[derive(Clone, Debug)]
pub(crate) struct Line<'a> {
    /// A slice of the file's text.
    pub text: &'a str,
    pub children: Vec<Line<'a>>,
    /// Blank lines right before it, which matter only in credits.
    pub gap: usize,
}

impl Line<'_> {
    /// The first word, as it is compared with keywords.
    pub fn keyword(&self) -> String {
        let word = self.text.chars().take_while(|&c| crate::is_id_char(c));
        word.map(|c| narrow(c).to_ascii_lowercase()).collect()
    }

    /// Feeds the line and all under it to a hash, whatever their indentation and comments.
    pub fn hash_into(&self, hash: &mut xxhash_rust::xxh3::Xxh3) {
        hash.update(self.text.as_bytes());
        hash.update(b"\n>");
        self.children.iter().for_each(|child| child.hash_into(hash));
        hash.update(b"<");
    }
}

/// A line's indentation, measured with narrow and with wide tabs. Where the two disagree about
/// which of two lines is deeper, the file's meaning would depend on the editor.
#[derive(Clone, Copy, PartialEq)]
struct Indent(usize, usize);

impl Indent {
    fn of(line: &str) -> Self {
        line.chars().take_while(|c| c.is_whitespace()).fold(Self(0, 0), |Self(narrow, wide), c| {
            match c {
                '\t' => Self(narrow + 2, wide + 8),
                '\u{3000}' => Self(narrow + 2, wide + 2),
                _ => Self(narrow + 1, wide + 1),
            }
        })
    }

    fn is_deeper(self, other: Self) -> bool {
        self.0 > other.0 && self.1 > other.1
    }
}

/// The top-level lines of a file. Blank lines and comment lines are dropped.
pub(crate) fn outline<'a>(loader: &Loader, source: &'a Arc<Source>) -> Vec<Line<'a>> {
    let mut open: Vec<(Indent, Vec<Line>)> = Vec::new();
    let mut gap = 0;
    for raw in source.text.lines() {
        let text = raw.trim();
        if text.chars().next().is_none_or(|c| narrow(c) == '#') {
            gap += usize::from(text.is_empty());
            continue;
        }
        let indent = Indent::of(raw);
        if open.last().is_none_or(|&(outer, _)| indent.is_deeper(outer)) {
            if open.len() == limits::NESTING {
                let message =
                    format!("blocks are nested deeper than the limit of {}", limits::NESTING);
                let problem = Diagnostic::error("limit", &source.of(text), message);
                loader.report(problem.help("move the inner part into a shared script"));
                break;
            }
            open.push((indent, Vec::new()));
        }
        while open.len() > 1 && !indent.is_deeper(open[open.len() - 2].0) {
            close(&mut open);
        }
        if let Some((level, lines)) = open.last_mut() {
            if *level != indent {
                let problem = Diagnostic::error(
                    "indentation",
                    &source.of(text),
                    "this line does not line up with the ones above",
                );
                loader.report(problem.help(
                    "indent it exactly like the others in its block; do not mix tabs with spaces",
                ));
            }
            lines.push(Line { text, children: Vec::new(), gap: std::mem::take(&mut gap) });
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    open.pop().map(|(_, lines)| lines).unwrap_or_default()
}

fn close<'a>(open: &mut Vec<(Indent, Vec<Line<'a>>)>) {
    if let Some((_, children)) = open.pop()
        && let Some(parent) = open.last_mut().and_then(|(_, lines)| lines.last_mut())
    {
        parent.children = children;
    }
}
