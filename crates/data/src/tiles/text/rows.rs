//! The rows of a text map's grids, and the size that they agree on.

use std::collections::BTreeMap;

use super::{File, Heading, Section, fits, report_limit};
use crate::composed::marked;
use crate::{Diagnostic, Spot, limits, narrow};

/// One `[layer]` or `[regions]` grid.
pub(super) struct Rows<'a> {
    pub heading: Heading,
    pub spot: Spot,
    pub rows: Vec<&'a str>,
}

/// Each cell of a row, as it is compared and as it is written. An accent or an emoji's style
/// selector belongs to the letter before it, and full-width ASCII is plain ASCII.
pub(crate) fn letters(row: &str) -> impl Iterator<Item = (char, &str)> {
    let mut rest = row;
    std::iter::from_fn(move || {
        let mut chars = rest.chars();
        let first = chars.next()?;
        let (mut letter, mut length) = (narrow(first), first.len_utf8());
        for mark in chars {
            let Some(joined) = marked(letter, mark) else { break };
            (letter, length) = (joined, length + mark.len_utf8());
        }
        let written;
        (written, rest) = rest.split_at(length);
        Some((letter, written))
    })
}

impl<'a> Rows<'a> {
    /// Every grid of the file, and the map's width and height.
    pub fn read_all(file: File, sections: &[Section<'a>]) -> Option<(Vec<Self>, (i32, i32))> {
        let grids =
            sections.iter().filter(|s| matches!(s.heading, Heading::Layer | Heading::Regions));
        let mut grids: Vec<Self> = grids.map(Self::new).collect();
        let indent = |row: &&str| row.chars().take_while(|c| c.is_whitespace()).count();
        let indent = grids.iter().flat_map(|grid| &grid.rows).map(indent).min().unwrap_or(0);
        for row in grids.iter_mut().flat_map(|grid| &mut grid.rows) {
            *row = &row[row.chars().take(indent).map(char::len_utf8).sum()..];
        }

        let first = grids.iter().find(|grid| grid.heading == Heading::Layer);
        let Some(first) = first.filter(|grid| !grid.rows.is_empty()) else {
            if sections.iter().all(|section| section.heading != Heading::Unknown) {
                let spot = first.map_or(&sections[0].spot, |grid| &grid.spot);
                let problem = Diagnostic::error("bad-map", spot, "this map has no cells");
                file.loader.report(problem.help("write rows of letters under a line `[layer]`"));
            }
            return None;
        };
        if grids.len() > limits::MAP_LAYERS {
            let message = format!("this map passes the limit of {} layers", limits::MAP_LAYERS);
            report_limit(file.loader, &first.spot, message);
            return None;
        }
        let (width, height) = (first.width(), first.rows.len());
        if !fits(file.loader, &first.spot, width as i64, height as i64) {
            return None;
        }
        grids.iter_mut().for_each(|grid| grid.check_size(file, width, height));
        Some((grids, (width as i32, height as i32)))
    }

    fn new(section: &Section<'a>) -> Self {
        let rows = section.lines.iter().map(|line| line.trim_end()).filter(|row| !row.is_empty());
        Self { heading: section.heading, spot: section.spot.clone(), rows: rows.collect() }
    }

    /// Editors drop the spaces that end a line, so where spaces are blanks, rows may be short.
    fn has_spaces(&self) -> bool {
        self.rows.iter().any(|row| row.contains(char::is_whitespace))
    }

    /// The length of most rows, so that it is the odd one that is reported.
    fn width(&self) -> usize {
        let mut counts = BTreeMap::new();
        for row in &self.rows {
            *counts.entry(letters(row).count()).or_insert(0) += 1;
        }
        let ragged = self.has_spaces();
        let commonest = counts.into_iter().max_by_key(|&(_, count)| if ragged { 0 } else { count });
        commonest.map_or(0, |(width, _)| width)
    }

    /// Reports rows of the wrong length or number, and drops what lies off the map.
    fn check_size(&mut self, file: File, width: usize, height: usize) {
        if self.rows.len() != height {
            let message =
                format!("this grid has {} rows, but the map has {height}", self.rows.len());
            let help = "give every grid the same size; write a blank row as dots";
            file.loader.report(Diagnostic::error("bad-map", &self.spot, message).help(help));
            self.rows.truncate(height);
        }
        let ragged = self.has_spaces();
        for row in &mut self.rows {
            let length = letters(row).count();
            if length > width || length < width && !ragged {
                let message = format!("this row has {length} cells, but the map is {width} wide");
                file.reject::<()>(row, message, "add or remove letters; `.` is a blank");
                *row = &row[..letters(row).take(width).map(|(_, written)| written.len()).sum()];
            }
        }
    }
}
