//! The named places of a text map: letters in its grids, and lines under `[marks]`.

use std::collections::{BTreeMap, BTreeSet};

use super::File;
use super::legend::MarkName;
use super::words::Words;
use crate::loader::bad_id;
use crate::{Area, Dir, Mark, Pos, is_id, limits, plain_id};

const HELP: &str = "for example: `well = 3,4` or `gate = 10,0 to 12,0 facing down`";

/// The cells that letters have marked, by the name as the legend writes it.
#[derive(Default)]
pub(super) struct Lettered<'a>(BTreeMap<&'a str, Cells<'a>>);

struct Cells<'a> {
    cells: BTreeSet<Pos>,
    facing: Option<Dir>,
    first_letter: &'a str,
    last_letter: &'a str,
}

impl<'a> Lettered<'a> {
    pub fn add(&mut self, mark: &MarkName<'a>, pos: Pos, letter: &'a str) {
        let marked = self.0.entry(mark.name).or_insert_with(|| Cells {
            cells: BTreeSet::new(),
            facing: mark.facing,
            first_letter: letter,
            last_letter: letter,
        });
        marked.cells.insert(pos);
        marked.last_letter = letter;
    }
}

pub(super) fn read<'a>(
    file: File<'a>,
    lettered: Lettered<'a>,
    lines: impl Iterator<Item = &'a str>,
    map: Area,
) -> Vec<Mark> {
    let by_letter = lettered.0.into_iter().map(|(name, marked)| {
        let area = around(marked.cells.iter().copied());
        if (area.width * area.height) as usize != marked.cells.len() {
            let help = "give each place a letter and a name of its own";
            let message = format!("the cells of mark `{name}` are not one rectangle");
            file.reject::<()>(marked.last_letter, message, help);
        }
        let spot = file.source.of(marked.first_letter);
        Mark { name: plain_id(name), area, facing: marked.facing, script: None, spot }
    });
    let by_line = lines.filter_map(|line| read_line(Words::new(file, line), map));

    let mut marks: Vec<Mark> = Vec::new();
    let mut index: BTreeMap<String, usize> = BTreeMap::new();
    for mark in by_letter.chain(by_line) {
        if !is_id(&mark.name) {
            file.loader.report(bad_id(&mark.name, &mark.spot));
        } else if let Some(&first) = index.get(&mark.name) {
            file.loader.report_twice(&mark.name, &mark.spot, &marks[first].spot);
        } else {
            index.insert(mark.name.clone(), marks.len());
            marks.push(mark);
        }
    }
    marks
}

fn read_line(mut words: Words, map: Area) -> Option<Mark> {
    words.take("@");
    words.peek()?;
    let name = words.word("a name", HELP)?;
    words.take("=");
    let cell = |words: &mut Words| {
        words.pair(0..=limits::MAP_SIDE as i32, HELP).map(|(x, y)| Pos::new(x, y))
    };
    let from = cell(&mut words)?;
    let to = if words.take("to") { cell(&mut words)? } else { from };
    let facing = words.facing();
    words.end(HELP)?;
    if let Some(outside) = [from, to].into_iter().find(|&pos| !map.contains(pos)) {
        let last = Pos::new(map.width - 1, map.height - 1);
        let help = format!("its cells run from 0,0 to {last}");
        return words.file.reject(name, format!("{outside} is off the map"), &help);
    }
    let (area, spot) = (around([from, to].into_iter()), words.file.source.of(name));
    Some(Mark { name: plain_id(name), area, facing, script: None, spot })
}

/// The smallest rectangle that holds some cells.
fn around(cells: impl Iterator<Item = Pos> + Clone) -> Area {
    let span = |axis: fn(Pos) -> i32| {
        let values = cells.clone().map(axis);
        let least = values.clone().min().unwrap_or(0);
        (least, values.max().unwrap_or(0) - least + 1)
    };
    let ((x, width), (y, height)) = (span(|pos| pos.x), span(|pos| pos.y));
    Area { corner: Pos::new(x, y), width, height }
}
