//! Tilesets. Each of RPG Maker's nine sheets becomes a Tiled tileset of its own; in those of A1 to
//! A4, every shape of each autotile that the game uses is drawn out and given to a terrain set.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use yusha_data::tiles::autotile::{Edges, Joined};
use yusha_data::tileset::{Block, Footing, Plan, plain_tsx, rpg_maker_autotiles};
use yusha_data::{Cell, Dir};
use yusha_gfx::{Color, Image, Rect};

use super::Redrawing;
use crate::Topic;
use crate::assets::{Recipe, StandIn};
use crate::job::Job;
use crate::json::Json;
use crate::project::Table;

pub const TILES: usize = 8192;
pub const STAR: i32 = 0x10;
/// Each sheet's name, and the ids of its tiles.
const SHEETS: [(&str, i32, i32); 9] = [
    ("A1", 2048, 2816),
    ("A2", 2816, 4352),
    ("A3", 4352, 5888),
    ("A4", 5888, 8192),
    ("A5", 1536, 1664),
    ("B", 0, 256),
    ("C", 256, 512),
    ("D", 512, 768),
    ("E", 768, 1024),
];
/// The ids that each autotile has.
const SHAPES: i32 = 48;
/// HP that a damage floor takes.
const FLOOR_DAMAGE: u16 = 10;

/// What a map needs of its tileset.
pub struct Tileset<'a> {
    pub flags: &'a Value,
    /// The files in `art/tilesets/`, each with the number of its first tile.
    pub files: Vec<(u32, String)>,
    /// Tiled's number for each of RPG Maker's tiles, or 0 if it is not drawn.
    pub numbers: Vec<u32>,
    /// The number after the last.
    pub end: u32,
}

/// The autotiles of one sheet that the game uses.
#[derive(Clone)]
pub struct Autotiles {
    name: String,
    slot: i32,
    kinds: BTreeSet<i32>,
    pub size: i32,
}

impl Autotiles {
    pub fn blocks<'i>(&self, sheet: &'i Image) -> Vec<Block<'i>> {
        let all = (0..).zip(rpg_maker_autotiles(&self.name, self.slot as u8 + 1, sheet, self.size));
        all.filter(|(kind, _)| self.kinds.contains(kind))
            .map(|(_, block)| block.with_sample())
            .collect()
    }

    /// The id of the first shape of each.
    fn first_tiles(&self) -> impl Iterator<Item = i32> {
        self.kinds.iter().map(|kind| SHEETS[self.slot as usize].1 + kind * SHAPES)
    }
}

/// The neighbours that one of RPG Maker's shapes joins. `None` is a floor's sample.
fn joined(edges: Edges, shape: i32) -> Option<Joined> {
    const LEFT: i32 = 1;
    const TOP: i32 = 2;
    const RIGHT: i32 = 4;
    const BOTTOM: i32 = 8;
    // For floors: the first shape with these sides open, and the corners that its low bits notch.
    const FLOORS: [(i32, i32, &[Dir]); 16] = {
        use Dir::*;
        [
            (0, 0, &[UpLeft, UpRight, DownRight, DownLeft]),
            (16, LEFT, &[UpRight, DownRight]),
            (20, TOP, &[DownRight, DownLeft]),
            (24, RIGHT, &[DownLeft, UpLeft]),
            (28, BOTTOM, &[UpLeft, UpRight]),
            (32, LEFT | RIGHT, &[]),
            (33, TOP | BOTTOM, &[]),
            (34, LEFT | TOP, &[DownRight]),
            (36, TOP | RIGHT, &[DownLeft]),
            (38, RIGHT | BOTTOM, &[UpLeft]),
            (40, BOTTOM | LEFT, &[UpRight]),
            (42, 15 - BOTTOM, &[]),
            (43, 15 - RIGHT, &[]),
            (44, 15 - TOP, &[]),
            (45, 15 - LEFT, &[]),
            (46, 15, &[]),
        ]
    };
    let (first, open, corners) = match edges {
        Edges::Floor if shape == SHAPES - 1 => return None,
        Edges::Floor => *FLOORS.iter().rfind(|(first, ..)| *first <= shape)?,
        Edges::Waterfall => (0, (shape & 1) * LEFT + (shape >> 1 & 1) * RIGHT, &[][..]),
        _ => (0, shape & 15, &[][..]),
    };
    let sides = [(Dir::Left, LEFT), (Dir::Up, TOP), (Dir::Right, RIGHT), (Dir::Down, BOTTOM)];
    let joins = |side: Dir| sides.iter().any(|&(dir, bit)| dir == side && open & bit == 0);
    let is_notched = |corner| {
        corners
            .iter()
            .position(|&dir| dir == corner)
            .is_some_and(|bit| (shape - first) >> bit & 1 == 1)
    };
    Some(Joined::from_fn(|dir| match dir.parts() {
        Some((side, end)) => edges == Edges::Floor && joins(side) && joins(end) && !is_notched(dir),
        None => joins(dir),
    }))
}

/// What a tile's flags come to. In a game with no vehicles, only water mentions them.
fn footing(flags: i32, has_vehicles: bool) -> Footing {
    let (has, above) = (|bit: i32| flags & bit != 0, flags & STAR != 0);
    let closed = if above { 0 } else { flags as u8 & Cell::SOLID };
    let sailed = !above && (has_vehicles || closed == Cell::SOLID);
    let ground = Cell {
        closed,
        ladder: has(0x20),
        bush: has(0x40),
        counter: has(0x80) && !above,
        damage: if has(0x100) { FLOOR_DAMAGE } else { 0 },
        boat: sailed && !has(0x200),
        ship: sailed && !has(0x400),
        no_landing: sailed && has(0x800) && closed != Cell::SOLID,
        tag: (flags >> 12).clamp(0, 255) as u8,
        ..Cell::default()
    };
    Footing { ground, above, opens: false, decides: !above }
}

/// The column and row of a tile in A5 or B to E, which are read as two halves.
pub fn cell_of(tile: i32) -> (i32, i32) {
    (tile % 256 / 128 * 8 + tile % 8, tile % 128 / 8)
}

/// The name in `art/tilesets/` of a sheet that has no autotiles.
pub fn plain_sheet(job: &mut Job, tileset: &Value, slot: i32) -> String {
    let (name, (_, first, end), size) =
        (tileset["tilesetNames"].at(slot).text(), SHEETS[slot as usize], job.project.tile_size());
    let whole = ((end - first) / 16 * size, 16 * size);
    job.art("tilesets", &format!("{}/{name}", whole.0), name, |job| {
        match job.source("tilesets", name) {
            Some(source) if source.size == whole => Recipe::Copy(source),
            Some(source) => Recipe::Cut(source, Rect::new(0, 0, whole.0, whole.1), 0),
            None => {
                let place =
                    |tile| Rect::new(cell_of(tile).0 * size, cell_of(tile).1 * size, size, size);
                let parts = (first..end).map(|tile| (place(tile), tileset["flags"].at(tile).int()));
                Recipe::StandIn(StandIn::Ground(whole, parts.collect()))
            }
        }
    })
}

/// Writes the tilesets that some maps use, by their numbers.
pub fn write_all<'a>(job: &mut Job<'a>, drawings: &[Redrawing]) -> BTreeMap<i32, Tileset<'a>> {
    let mut used: BTreeMap<i32, Vec<bool>> = BTreeMap::new();
    for drawing in drawings {
        let (map, used) = (
            &job.project.maps[&drawing.map],
            used.entry(drawing.tileset).or_insert(vec![false; TILES]),
        );
        for &tile in map.data.iter().take((map.width * map.height * 4) as usize) {
            if let Some(used) = used.get_mut(usize::from(tile)) {
                *used = true;
            }
        }
        job.place = crate::project::Map::place(drawing.map);
        job.id(Table::Tilesets, drawing.tileset);
    }
    // Tilesets that share a sheet share the picture that is drawn from it.
    let mut autotiles: BTreeMap<(i32, &str), BTreeSet<i32>> = BTreeMap::new();
    for (&number, used) in &used {
        for (slot, (_, first, end)) in (0..4).zip(SHEETS) {
            let name = job.project.row(Table::Tilesets, number)["tilesetNames"].at(slot).text();
            let kinds = (first..end)
                .filter(|&tile| used[tile as usize])
                .map(|tile| (tile - first) / SHAPES);
            autotiles.entry((slot, name)).or_default().extend(kinds);
        }
    }
    used.into_keys().map(|number| (number, write(job, number, &autotiles))).collect()
}

fn write<'a>(
    job: &mut Job<'a>,
    number: i32,
    kinds: &BTreeMap<(i32, &str), BTreeSet<i32>>,
) -> Tileset<'a> {
    let (json, size) = (job.project.row(Table::Tilesets, number), job.project.tile_size());
    let mut set =
        Tileset { flags: &json["flags"], files: Vec::new(), numbers: vec![0; TILES], end: 1 };
    let Some(id) = job.names.id(Table::Tilesets, number) else { return set };
    job.enter(Table::Tilesets, number);
    job.report.count("Tilesets");
    if set.flags.list().len() < TILES {
        job.note(
            Topic::Untidy,
            format!("has {} flags instead of {TILES}; the rest count as 0", set.flags.list().len()),
        );
    }
    let has_vehicles = job.needs.vehicles.contains(&true);
    let footing = |tile: i32| footing(json["flags"].at(tile).int(), has_vehicles);
    for (slot, (letter, first, end)) in (0..).zip(SHEETS) {
        let name = json["tilesetNames"].at(slot).text();
        let (tsx, count, places) = match kinds.get(&(slot, name)) {
            _ if name.is_empty() => continue,
            Some(kinds) if kinds.is_empty() => continue,
            Some(kinds) => {
                let autotiles = Autotiles { name: name.into(), slot, kinds: kinds.clone(), size };
                let Some(written) = terrains(job, json, autotiles, &footing) else { continue };
                written
            }
            None => {
                let (image, across) = (plain_sheet(job, json, slot) + ".png", (end - first) / 16);
                let places: Vec<_> = (first..end)
                    .map(|tile| (tile, cell_of(tile).1 * across + cell_of(tile).0))
                    .collect();
                let mut footings = vec![Footing::default(); places.len()];
                places.iter().for_each(|&(tile, at)| footings[at as usize] = footing(tile));
                (plain_tsx(&footings, across, size, &image), end - first, places)
            }
        };
        for (tile, at) in places.into_iter().filter(|&(tile, _)| tile > 0) {
            set.numbers[tile as usize] = set.end + at as u32;
        }
        let file = format!("{id}__{letter}.tsx");
        job.files.insert(format!("art/tilesets/{file}"), tsx);
        set.files.push((set.end, file));
        set.end += count as u32;
    }
    set
}

type Corners = Vec<(i32, i32)>;

/// The file of a sheet of autotiles, its count of tiles, and the place in it of each tile id.
fn terrains(
    job: &mut Job,
    json: &Value,
    autotiles: Autotiles,
    footing: &dyn Fn(i32) -> Footing,
) -> Option<(String, i32, Corners)> {
    // Laying out needs no pixels, so the sheet is not decoded until the picture is drawn.
    let unread = Image::filled(1, 1, Color::CLEAR);
    let (mut blocks, name, size) = (autotiles.blocks(&unread), &autotiles.name, autotiles.size);
    let image = job.art("tilesets", &format!("{}/{name}", autotiles.slot), name, |job| {
        let flags = autotiles.first_tiles().map(|tile| json["flags"].at(tile + SHAPES - 2).int());
        let parts = blocks
            .iter()
            .zip(flags)
            .flat_map(|(block, flags)| block.frames().iter().map(move |&part| (part, flags)));
        let stand_in = StandIn::Ground((16 * size, 15 * size), parts.collect());
        Recipe::Autotiles(job.source("tilesets", name).ok_or(stand_in), autotiles.clone())
    });
    for (block, first) in blocks.iter_mut().zip(autotiles.first_tiles()) {
        let edges = block.edges()?;
        block.set_footing(|shape| {
            footing(first + (0..SHAPES).find(|&at| joined(edges, at) == shape).unwrap_or(0))
        });
    }
    let (plan, mut places) = (Plan::new(&blocks, size).ok()?, Vec::new());
    for (index, (block, first)) in blocks.iter().zip(autotiles.first_tiles()).enumerate() {
        for shape in 0..SHAPES {
            let wanted = joined(block.edges()?, shape);
            places.extend(
                plan.shapes(index)
                    .find(|&(joined, _)| joined == wanted)
                    .map(|(_, at)| (first + shape, at)),
            );
        }
    }
    Some((plan.tsx(&format!("{image}.png")), plan.tile_count(), places))
}
