//! Maps written as text: a legend, and grids of its letters.

mod legend;
mod marks;
mod rows;
mod words;

use std::sync::Arc;

pub(crate) use self::legend::read_legend;
use self::legend::{Entry, Legend};
use self::rows::Rows;
pub(crate) use self::rows::letters;
use self::words::Words;
use super::grid::GridBuilder;
use super::scenery::Content;
use super::{Layer, Layout, Scenery, Tile, fits, report_limit};
use crate::{Diagnostic, Id, Loader, Pos, Source, Spot, Table, Terrain, limits, narrow};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    /// The lines before the first heading.
    Top,
    Legend,
    Layer,
    Regions,
    Marks,
    Unknown,
}

const HEADINGS: [(&str, Heading); 4] = [
    ("legend", Heading::Legend),
    ("layer", Heading::Layer),
    ("regions", Heading::Regions),
    ("marks", Heading::Marks),
];

struct Section<'a> {
    heading: Heading,
    spot: Spot,
    lines: Vec<&'a str>,
}

/// The file being read.
#[derive(Clone, Copy)]
struct File<'a> {
    loader: &'a Loader,
    source: &'a Arc<Source>,
}

impl File<'_> {
    /// Reports a problem at `part`, a slice of the file, and gives `None`.
    fn reject<T>(self, part: &str, message: impl Into<String>, help: &str) -> Option<T> {
        self.loader.report(Diagnostic::error("bad-map", &self.source.of(part), message).help(help));
        None
    }
}

pub(super) fn load(
    loader: &Loader,
    tiles: &Table<Tile>,
    source: &Arc<Source>,
    tile_size: i32,
    (loops_x, loops_y): (bool, bool),
) -> Option<Layout> {
    let file = File { loader, source };
    let sections = split(file);
    let lines = |heading| {
        let sections = sections.iter().filter(move |section| section.heading == heading);
        sections.flat_map(|section| section.lines.iter().copied())
    };
    let (ground, mut layers) = read_top(file, lines(Heading::Top));
    let legend = Legend::read(file, lines(Heading::Legend));
    let (grids, (width, height)) = Rows::read_all(file, &sections)?;
    let frame = Terrain { width, height, loops_x, loops_y, cells: Vec::new() };

    let mut builder = GridBuilder::new(tiles, frame);
    let mut lettered = marks::Lettered::default();
    let mut regions = Vec::new();
    let everywhere = crate::Area { corner: Pos::default(), width, height };
    let mut laid = everywhere
        .cells()
        .try_for_each(|pos| ground.iter().try_for_each(|&tile| builder.lay(tile, pos)));
    for rows in &grids {
        // Stamps go on after the layer's flat tiles, which would otherwise cut into them.
        let mut stamps = Vec::new();
        legend.each_cell(file, rows, |pos, letter, entry: &Entry| {
            for &tile in entry.tiles.iter().filter(|_| rows.heading == Heading::Layer) {
                if tiles[tile].is_stamp() {
                    stamps.push((tile, pos));
                } else if laid.is_ok() {
                    laid = builder.lay(tile, pos);
                }
            }
            if let Some(region) = entry.region {
                regions.push((pos, region));
            }
            if let Some(mark) = &entry.mark {
                lettered.add(mark, pos, letter);
            }
        });
        stamps.sort_by_key(|&(tile, pos)| pos.y + tiles[tile].size.1 - tiles[tile].anchor.1);
        laid = laid.and_then(|()| stamps.iter().try_for_each(|&(tile, at)| builder.lay(tile, at)));
    }
    laid.map_err(|limit| report_limit(loader, &grids[0].spot, limit)).ok()?;

    let (grid, mut terrain) = builder.finish();
    for (pos, region) in regions {
        let index = terrain.index(pos);
        terrain.cells[index].region = region;
    }
    let marks = marks::read(file, lettered, lines(Heading::Marks), everywhere);
    let first_above = layers.partition_point(|layer| !layer.above);
    layers.insert(first_above, Layer::new(Content::Grid(grid)));
    let scenery = Scenery {
        cell_size: (tile_size, tile_size),
        size: (width, height),
        loops: (loops_x, loops_y),
        background: None,
        parallax_origin: None,
        layers,
        margins: [0; 4],
    };
    Some(Layout { terrain, marks, scenery })
}

fn split(file: File<'_>) -> Vec<Section<'_>> {
    let top = Section { heading: Heading::Top, spot: file.source.at(0..0), lines: Vec::new() };
    let mut sections = vec![top];
    for line in file.source.text.lines() {
        match (heading(file, line.trim()), sections.last_mut()) {
            (None, Some(section)) => section.lines.push(line),
            (heading, _) => sections.push(Section {
                heading: heading.unwrap_or(Heading::Unknown),
                spot: file.source.of(line.trim()),
                lines: Vec::new(),
            }),
        }
    }
    sections
}

/// The section that a line such as `[layer roofs]` opens. The second word is only for people.
fn heading(file: File, line: &str) -> Option<Heading> {
    let inside = line.strip_prefix(|c| narrow(c) == '[')?.strip_suffix(|c| narrow(c) == ']')?;
    let word = crate::plain_id(inside.split_whitespace().next()?).to_lowercase();
    if let Some(&(_, heading)) = HEADINGS.iter().find(|(name, _)| *name == word) {
        return Some(heading);
    }
    // Anything else between brackets may be a row of a grid, unless it is nearly a heading.
    let near = crate::diagnostic::nearest(&word, HEADINGS.map(|(name, _)| name))?;
    let help = format!("did you mean `[{near}]`?");
    file.reject(line, format!("there is no section `{line}`"), &help).or(Some(Heading::Unknown))
}

/// The tiles under every cell, and the pictures behind and in front of the map.
fn read_top<'a>(
    file: File<'a>,
    lines: impl Iterator<Item = &'a str>,
) -> (Vec<Id<Tile>>, Vec<Layer>) {
    const HELP: &str = "a map starts with `ground`, `backdrop` or `overlay` lines, then `[legend]`";
    let (mut ground, mut layers) = (Vec::new(), Vec::new());
    for mut words in lines.map(|line| Words::new(file, line)) {
        let Some(first) = words.peek() else { continue };
        let behind = words.take("backdrop");
        if behind || words.take("overlay") {
            words.take("=");
            if layers.len() < limits::MAP_LAYERS {
                layers.extend(read_picture(&mut words, !behind));
            }
        } else if words.take("ground") {
            words.take("=");
            ground = std::iter::from_fn(|| words.tile()).flatten().collect();
        } else {
            file.reject::<()>(first, format!("`{first}` cannot start a line here"), HELP);
        }
    }
    layers.sort_by_key(|layer| layer.above);
    (ground, layers)
}

/// The rest of a line such as `backdrop clouds follow 0.5 drift 4,0 opacity 60`.
fn read_picture(words: &mut Words, above: bool) -> Option<Layer> {
    const HELP: &str = "for example: backdrop clouds follow 0.5 drift 4,0 opacity 60";
    let File { loader, source } = words.file;
    let name = words.word("the name of a picture", HELP)?;
    let art = loader.art("art/pictures", name, &source.of(name))?;
    let size = loader.art_size(art);
    let picture = Content::Picture { sheet: art.into(), size, repeats: (true, true) };
    let mut layer = Layer { above, parallax: (0.0, 0.0), ..Layer::new(picture) };
    loop {
        if words.take("follow") {
            let share = words.number(0.0..=8.0, HELP)?;
            layer.parallax = (share, share);
        } else if words.take("drift") {
            layer.drift = words.pair(-2000.0..=2000.0, HELP)?;
        } else if words.take("opacity") {
            layer.opacity = (words.number(0..=100, HELP)? * 255 / 100) as u8;
        } else {
            return words.end(HELP).map(|()| layer);
        }
    }
}
