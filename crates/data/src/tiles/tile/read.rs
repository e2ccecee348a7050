//! Reads named tiles: the `[tiles.NAME]` rows, and the PNGs in `art/tiles/` that have no row.

use yusha_gfx::{Color, Rect};

use super::{Fit, Paint, Strip, Tile};
use crate::tiles::autotile::Edges;
use crate::tiles::{art_unit, undeclared_art};
use crate::toml::{Fields, Tables, Value};
use crate::{Art, Cell, Dir, Id, Loader, Spot, Table, limits, narrow};

const FOLDER: &str = "art/tiles";

impl Tile {
    pub(crate) fn declare(tables: &Tables) {
        tables.declare::<Self>("tiles");
        for (id, path) in Self::without_rows(tables) {
            tables.loader().declare::<Self>(&id, &Spot::file(path));
        }
    }

    pub(crate) fn read_all(tables: &Tables, tile_size: i32) -> Table<Self> {
        let mut tiles = tables.read("tiles", |row| Self::read(row, tile_size));
        for (id, path) in Self::without_rows(tables) {
            let (loader, next) = (tables.loader(), Id::<Self>::new(tiles.len()));
            tiles.insert(&id, loader.for_row(next, || Self::from_picture(loader, path, tile_size)));
        }
        tiles
    }

    fn without_rows<'a>(tables: &Tables<'a>) -> Vec<(String, &'a str)> {
        undeclared_art(tables.loader(), FOLDER, tables.rows("tiles").into_iter().map(Value::key))
    }

    fn new(paint: Paint, size: (i32, i32), shape: Vec<Fit>) -> Self {
        Self { paint, size, anchor: (0, size.1 - 1), shape, joins: Vec::new(), joins_border: true }
    }

    fn from_picture(loader: &Loader, path: &str, tile_size: i32) -> Self {
        let Some(art) = loader.art_at(path, &Spot::file(path)) else {
            return Self::new(
                Paint::Color(Color::CLEAR),
                (1, 1),
                standing((1, 1), Cell::default()),
            );
        };
        let (paint, size) = whole_picture(loader, art, tile_size);
        Self::new(paint, size, standing(size, Cell::default()))
    }

    fn read(row: &Fields, tile_size: i32) -> Self {
        let ground = read_ground(row);
        let drawn = read_shape(row.get("shape"), ground);
        let size = drawn.as_ref().map(|(size, _)| *size);
        let size = pair(row.get("size"), 1..=limits::STAMP_SIDE).or(size);
        let (paint, size) = read_paint(row, size, tile_size);
        let (above, decoration) = (row.get("above").flag(), row.get("decoration").flag());
        let drawn = drawn.and_then(|((w, h), shape)| match (w, h) == size {
            true => Some(shape),
            false if is_stock(row) => None,
            false => row.get("shape").reject(
                format!("`shape` is {w}x{h} cells, but the tile is {}x{}", size.0, size.1),
                "write one letter for each cell",
            ),
        });
        let shape = drawn.unwrap_or_else(|| {
            if above.or(decoration).is_none() && !row.get("solid").is_present() {
                return standing(size, ground);
            }
            let above = above.unwrap_or(false);
            let decoration = decoration.unwrap_or(above && !ground.is_solid());
            vec![Fit { above, decoration, ground }; (size.0 * size.1) as usize]
        });
        let anchor = row.get("anchor");
        let inside = pair(anchor, 0..=limits::STAMP_SIDE).and_then(|(x, y)| {
            match x < size.0 && y < size.1 {
                true => Some((x, y)),
                false if is_stock(row) => None,
                false => anchor.reject(
                    format!("`anchor` is outside this tile of {}x{} cells", size.0, size.1),
                    "count columns and rows from 0, at the top left",
                ),
            }
        });
        let tile = Self::new(paint, size, shape);
        Self {
            anchor: inside.unwrap_or(tile.anchor),
            joins: row.get("joins").list().filter_map(Value::id).collect(),
            joins_border: row.get("joins_border").flag().unwrap_or(true),
            ..tile
        }
    }
}

/// A picture as one still tile, and its size in cells.
fn whole_picture(loader: &Loader, art: Id<Art>, tile_size: i32) -> (Paint, (i32, i32)) {
    let unit = art_unit(loader, art).unwrap_or(tile_size);
    let (width, height) = loader.art_size(art);
    let cells = |pixels: i32| ((pixels + unit - 1) / unit).clamp(1, limits::STAMP_SIDE);
    let size = (cells(width), cells(height));
    let first = Rect::new(0, height - size.1 * unit, size.0 * unit, size.1 * unit);
    let drawn = Rect::new(0, -first.y, width, height);
    let (weights, edges) = (vec![1], None);
    let strip =
        Strip { art, unit, edges, ticks: 1, first, drawn, weights, frames: 1, bounces: false };
    (Paint::Strip(strip), size)
}

fn is_stock(row: &Fields) -> bool {
    row.loader().files.is_stock(&row.spot().source.path)
}

/// The shape of a tile that states none: a stamp stands on its bottom row, and people go behind
/// the rest.
fn standing((width, height): (i32, i32), ground: Cell) -> Vec<Fit> {
    if (width, height) == (1, 1) {
        return vec![Fit { above: false, decoration: false, ground }];
    }
    let letters = (0..width * height).map(|i| if i / width == height - 1 { '#' } else { '^' });
    letters.filter_map(|letter| Fit::from_letter(letter, ground)).collect()
}

fn read_ground(row: &Fields) -> Cell {
    let flag = |key| row.get(key).flag().unwrap_or(false);
    let sides = &Dir::WORDS[..4];
    let (counter, boat, ship) = (flag("counter"), flag("boat"), flag("ship"));
    let closed = row.get("closed").list().filter_map(|side| side.word(sides));
    let closed = closed.fold(0, |bits, side| bits | 1 << side as u8);
    let solid = row.get("solid").flag().unwrap_or(counter || boat || ship);
    Cell {
        closed: if solid { Cell::SOLID } else { closed },
        ledge: row.get("ledge").word(sides),
        counter,
        bush: flag("bush"),
        ladder: flag("ladder"),
        boat,
        ship,
        no_landing: flag("no_landing"),
        region: row.get("region").whole(0..=255).unwrap_or(0),
        tag: row.get("tag").whole(0..=255).unwrap_or(0),
        damage: row.get("damage").whole(0..=u16::MAX).unwrap_or(0),
    }
}

fn read_shape(value: Value, ground: Cell) -> Option<((i32, i32), Vec<Fit>)> {
    let text = value.list().map(Value::text).collect::<Option<Vec<_>>>()?;
    let rows: Vec<&str> = text.iter().flat_map(|part| part.split_whitespace()).collect();
    let width = rows.first()?.chars().count();
    if rows.iter().any(|row| row.chars().count() != width) {
        return value.reject("the rows of `shape` differ in length", "fill short rows with `.`");
    }
    if width.max(rows.len()) > limits::STAMP_SIDE as usize {
        let message = format!("a stamp is limited to {} cells a side", limits::STAMP_SIDE);
        return value.reject(message, "cut it into several stamps");
    }
    let fits = rows.iter().flat_map(|row| row.chars()).map(|letter| {
        Fit::from_letter(narrow(letter), ground).or_else(|| {
            value.reject(
                format!("`{letter}` means nothing in a `shape`"),
                "use # solid, ^ above people, % both, o open, = counter, . as the ground beneath",
            )
        })
    });
    Some(((width as i32, rows.len() as i32), fits.collect::<Option<_>>()?))
}

/// The tile's look, and its size in cells: the `stated` one, or else what its picture shows.
fn read_paint(row: &Fields, stated: Option<(i32, i32)>, tile_size: i32) -> (Paint, (i32, i32)) {
    let loader = row.loader();
    let (image, color, variants) = (row.get("image"), row.get("color"), row.get("variants"));
    let at = pair(row.get("at"), 0..=4096);
    let edges = row.get("edges").word(&Edges::WORDS);
    let pixels = row.get("pixels").whole(2..=256);
    let frames = row.get("frames").whole(1..=256);
    let ticks = row.get("ticks").whole(1..=3600).unwrap_or(20);
    let bounces = row.get("bounce").flag().unwrap_or(false);
    let mut weights: Vec<u32> = match variants.is_list() {
        true => variants.list().take(256).filter_map(|weight| weight.whole(1..=10_000)).collect(),
        false => vec![1; variants.whole(1..=256).unwrap_or(1)],
    };
    weights.resize(weights.len().max(1), 1);

    let plain = |color| (Paint::Color(color), stated.unwrap_or((1, 1)));
    if let Some(text) = color.text() {
        let help = "write it as \"#rrggbb\" or \"#rrggbbaa\"";
        let parsed = Color::parse(text).or_else(|| color.reject("this is not a colour", help));
        return plain(parsed.unwrap_or_default());
    }
    let art = match image.is_present() {
        true => image.art(FOLDER),
        false => loader.art(FOLDER, row.key(), row.spot()),
    };
    let Some(art) = art else { return plain(Color::CLEAR) };

    let unit = pixels.or_else(|| art_unit(loader, art)).unwrap_or(tile_size);
    let (width, height) = loader.art_size(art);
    let (columns, rows, count) = (width / unit, height / unit, weights.len() as i32);
    let block = edges.map(Edges::block).or(stated).unwrap_or_else(|| match at {
        Some(_) => (1, 1),
        None => {
            let cells = |count: i32| count.clamp(1, limits::STAMP_SIDE);
            (cells(columns / count / frames.unwrap_or(1)), cells(rows))
        }
    });
    // An autotile in a picture of its own has as many frames as the picture holds.
    let frames = frames.unwrap_or(match (edges, at) {
        (Some(Edges::Waterfall), None) => (rows / count).max(1),
        (Some(_), None) => (columns / count / block.0).max(1),
        _ => 1,
    });
    let (x, y) = at.unwrap_or((0, 0));
    let first = Rect::new(x * unit, y * unit, block.0 * unit, block.1 * unit);
    let drawn = Rect { x: 0, y: 0, ..first };
    let strip =
        Strip { art, unit, edges, ticks, first, drawn, weights, frames: frames as u32, bounces };
    let last = strip.block(count as u32 - 1, frames as u32 - 1);
    let (right, bottom) = (last.right(), last.bottom());
    if right > width || bottom > height || at.is_none() && (right, bottom) != (width, height) {
        // A game's own `grass.png` need not be laid out as the stock one is.
        if is_stock(row) && !image.is_present() {
            return whole_picture(loader, art, tile_size);
        }
        let message = format!(
            "the picture is {width}x{height} px, but tile `{}` takes {right}x{bottom}",
            row.key()
        );
        let help = format!(
            "a cell is {unit} px: resize the picture, state its own cell size with `pixels`, \
             or pick a part with `at`"
        );
        loader.report(crate::Diagnostic::error("bad-sheet", row.spot(), message).help(help));
    }
    (Paint::Strip(strip), if edges.is_some() { (1, 1) } else { block })
}

/// Two whole numbers, written `[x, y]`.
pub(crate) fn pair(value: Value, range: std::ops::RangeInclusive<i32>) -> Option<(i32, i32)> {
    match value.list().collect::<Vec<_>>()[..] {
        [] if !value.is_present() => None,
        [x, y] => x.whole(range.clone()).zip(y.whole(range)),
        _ => value.reject(
            format!("`{}` must be two numbers, across and down", value.key()),
            format!("for example: {} = [2, 3]", value.key()),
        ),
    }
}
