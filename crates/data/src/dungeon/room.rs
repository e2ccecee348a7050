//! A fixed room as its author drew it: rows in quotes, and a legend.

use std::sync::Arc;

use super::{Extra, FLOOR, Overhead, Room, WALL};
use crate::script::compile::{Token, Words};
use crate::script::outline::Line;
use crate::tiles::{Tile, letters, read_legend};
use crate::{Area, Diagnostic, Dir, Loader, Mark, Pos, Source, Spot, Table, limits, narrow};

/// A room before it is part of a floor.
pub(super) struct Drawing {
    pub name: String,
    pub spot: Spot,
    /// At `0,0`.
    pub area: Area,
    pub marks: Vec<Mark>,
    /// Row by row; `None` is a wall.
    cells: Vec<Option<Extra>>,
    /// Tells a save that the room has been redrawn.
    pub hash: u32,
}

fn reject<T>(loader: &Loader, spot: &Spot, message: impl Into<String>, help: &str) -> Option<T> {
    loader.report(Diagnostic::error("bad-dungeon", spot, message).help(help));
    None
}

impl Drawing {
    pub fn read(
        loader: &Loader,
        source: &Arc<Source>,
        name: String,
        spot: Spot,
        lines: &[Line],
    ) -> Option<Self> {
        // Without quotes, a row that starts with a wall would be a comment.
        let (rows, legend): (Vec<_>, Vec<_>) = lines
            .iter()
            .map(|line| line.text)
            .partition(|text| text.starts_with(|c| matches!(narrow(c), '"' | '「')));
        let legend = read_legend(loader, source, legend.into_iter());
        let unquoted = |text| match Words::new(loader, source, text).peek() {
            Some(&Token::Quoted(row)) => Some(row),
            _ => None,
        };
        let rows: Vec<&str> = rows.into_iter().map(unquoted).collect::<Option<_>>()?;
        let width = rows.first().map_or(0, |row| letters(row).count());
        if let Some(row) = rows.iter().find(|row| letters(row).count() != width) {
            let message = format!("this row is not {width} cells long, as the first one is");
            return reject(loader, &source.of(row), message, "fill short rows with `#`");
        }
        if [width, rows.len()].iter().any(|side| !(3..=limits::FLOOR_SIDE as usize).contains(side))
        {
            let message = format!("a room is from 3 to {} cells a side", limits::FLOOR_SIDE);
            return reject(
                loader,
                &spot,
                message,
                "draw each row under this line in quotes: \"#...#\"",
            );
        }
        let area = Area { corner: Pos::default(), width: width as i32, height: rows.len() as i32 };
        let (mut cells, mut marks) = (Vec::new(), Vec::<Mark>::new());
        for (pos, (letter, written)) in area.cells().zip(rows.iter().flat_map(|row| letters(row))) {
            let spot = source.of(written);
            cells.push(match (legend.get(&letter), letter) {
                (Some(entry), _) => {
                    if let Some(mark) = &entry.mark {
                        if marks.iter().any(|other| other.name == mark.name) {
                            let message = format!("the mark `{}` is on two cells", mark.name);
                            return reject(
                                loader,
                                &spot,
                                message,
                                "give each cell a letter of its own",
                            );
                        }
                        let (name, facing) = (mark.name.to_owned(), mark.facing);
                        marks.push(Mark {
                            name,
                            area: Area::cell(pos),
                            facing,
                            script: None,
                            spot,
                        });
                    }
                    Some(Extra { tiles: entry.tiles.clone(), region: entry.region.unwrap_or(0) })
                }
                (None, '#') => None,
                (None, '.' | ' ' | '・') => Some(Extra::default()),
                (None, _) => {
                    let help =
                        format!("add a line such as `{written} = rug` or `{written} = @altar`");
                    return reject(
                        loader,
                        &spot,
                        format!("`{written}` is not in the legend"),
                        &help,
                    );
                }
            });
        }
        let drawn: String = rows
            .iter()
            .flat_map(|row| letters(row).map(|(letter, _)| letter).chain(['/']))
            .collect();
        let hash = xxhash_rust::xxh3::xxh3_64(drawn.as_bytes()) as u32;
        Some(Self { name, spot, area, marks, cells, hash })
    }

    /// The room on a floor whose letters so far are `extras`.
    pub fn build(
        &self,
        loader: &Loader,
        tiles: &Table<Tile>,
        overhead: &Overhead,
        extras: &mut Vec<Extra>,
    ) -> Option<Room> {
        let reject = |message: String, help| reject(loader, &self.spot, message, help);
        let mut cells = Vec::new();
        for (pos, cell) in self.area.cells().zip(&self.cells) {
            let Some(extra) = cell.as_ref().filter(|extra| **extra != Extra::default()) else {
                cells.push(if cell.is_some() { FLOOR } else { WALL });
                continue;
            };
            // Outside the room, it could block a corridor.
            let spills =
                |&&tile: &&_| tiles[tile].cells_at(pos).cells().any(|at| !self.area.contains(at));
            if let Some(&tile) = extra.tiles.iter().find(spills) {
                return reject(
                    format!("the tile `{}` at {pos} reaches out of the room", tiles.key(tile)),
                    "move it further in",
                );
            }
            if !extras.contains(extra) {
                extras.push(extra.clone());
            }
            if extras.len() > limits::ROOM_LETTERS {
                return reject(
                    format!("a floor's rooms are limited to {} letters", limits::ROOM_LETTERS),
                    "use fewer kinds of tile",
                );
            }
            cells.push(2 + extras.iter().position(|other| other == extra)? as u8);
        }
        let terrain = overhead.lay(tiles, 1, (self.area.width, 1), &cells, extras).terrain;
        let mut entrances = Vec::new();
        for pos in self.area.cells().filter(|&pos| !terrain.cell(pos).is_solid()) {
            let mut ways_out =
                Dir::STRAIGHT.into_iter().filter(|&dir| !self.area.contains(pos.step(dir)));
            entrances.extend(ways_out.next().map(|dir| (pos, dir)));
            if ways_out.next().is_some() {
                return reject(
                    format!("the corner {pos} of this room is open"),
                    "make it a wall, `#`",
                );
            }
        }
        if entrances.is_empty() {
            return reject(
                "this room has no way in".to_owned(),
                "leave a gap, `.`, in its outer wall",
            );
        }
        Some(Room { cells, entrances })
    }
}
