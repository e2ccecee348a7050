//! What each letter of a text map stands for.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::{Rows, letters};
use super::words::Words;
use super::{File, Heading};
use crate::tiles::Tile;
use crate::{Dir, Id, Pos, limits, narrow};

const HELP: &str = "for example: `T = tree`, `B = water + bridge` or `S = floor @start facing up`";

#[derive(Default)]
pub(crate) struct Entry<'a> {
    /// From the bottom up.
    pub tiles: Vec<Id<Tile>>,
    pub region: Option<u8>,
    pub mark: Option<MarkName<'a>>,
}

pub(crate) struct MarkName<'a> {
    pub name: &'a str,
    pub facing: Option<Dir>,
}

/// Each letter's place in the file, and its meaning.
pub(super) struct Legend<'a>(BTreeMap<char, (&'a str, Entry<'a>)>);

/// What each letter stands for, by the lines of a legend in some other kind of file.
pub(crate) fn read_legend<'a>(
    loader: &'a crate::Loader,
    source: &'a std::sync::Arc<crate::Source>,
    lines: impl Iterator<Item = &'a str>,
) -> BTreeMap<char, Entry<'a>> {
    let Legend(entries) = Legend::read(File { loader, source }, lines);
    entries.into_iter().map(|(letter, (_, entry))| (letter, entry)).collect()
}

impl<'a> Legend<'a> {
    pub fn read(file: File<'a>, lines: impl Iterator<Item = &'a str>) -> Self {
        let mut entries: BTreeMap<char, (&str, Entry)> = BTreeMap::new();
        for line in lines.map(str::trim) {
            let Some((letter, written)) = letters(line).next() else { continue };
            let rest = line[written.len()..].trim_start().strip_prefix(|c| narrow(c) == '=');
            match (rest, entries.get(&letter)) {
                // `# = wall` is an entry, but any other line that starts so is a comment.
                (Some(rest), _) if letter == '#' && rest.starts_with('=') => {}
                (None, _) if letter == '#' => {}
                (None, _) => {
                    file.reject::<()>(line, "a legend's line is one letter, `=`, then tiles", HELP);
                }
                (Some(_), Some((first, _))) => {
                    let (first, second) = (file.source.of(first), file.source.of(written));
                    file.loader.report_twice(written, &second, &first);
                }
                (Some(rest), None) => {
                    entries.insert(letter, (written, Entry::read(Words::new(file, rest))));
                }
            }
        }
        Self(entries)
    }

    /// Gives the place, the letter as written and the meaning of each cell that is not blank.
    pub fn each_cell(
        &self,
        file: File,
        rows: &Rows<'a>,
        mut visit: impl FnMut(Pos, &'a str, &Entry<'a>),
    ) {
        let regions = rows.heading == Heading::Regions;
        let mut unknown = BTreeSet::new();
        for (y, row) in (0..).zip(&rows.rows) {
            for (x, (letter, written)) in (0..).zip(letters(row)) {
                let digit = letter.to_digit(10).filter(|_| regions);
                match (digit, self.0.get(&letter)) {
                    (Some(digit), _) => {
                        let entry = Entry { region: Some(digit as u8), ..Entry::default() };
                        visit(Pos::new(x, y), written, &entry);
                    }
                    (None, Some((_, entry))) => visit(Pos::new(x, y), written, entry),
                    (None, None) if " .・".contains(letter) || !unknown.insert(letter) => {}
                    (None, None) if letter == '\t' => {
                        file.reject::<()>(
                            written,
                            "a tab cannot be a cell",
                            "write `.` for a blank",
                        );
                    }
                    (None, None) => {
                        let help = format!("add a line `{written} = TILE` under `[legend]`");
                        file.reject::<()>(
                            written,
                            format!("`{written}` is not in the legend"),
                            &help,
                        );
                    }
                }
            }
        }
    }
}

impl<'a> Entry<'a> {
    fn read(mut words: Words<'a>) -> Self {
        let mut entry = Self::default();
        while let Some(word) = words.peek() {
            if words.take("@") {
                let name = words.word("the mark's name", HELP);
                entry.mark = name.map(|name| MarkName { name, facing: words.facing() });
            } else if words.take("region") {
                entry.region = words.number(0..=255, "for example: `r = grass region 1`");
            } else if entry.tiles.len() > limits::PILE_HEIGHT.into() {
                let message = format!("a cell is limited to {} tiles", limits::PILE_HEIGHT);
                return words.file.reject(word, message, HELP).unwrap_or_default();
            } else {
                entry.tiles.extend(words.tile().flatten());
            }
        }
        entry
    }
}
