//! Finds the autotiles in a picture from RPG Maker or WOLF RPG Editor.

use crate::tiles::autotile::Edges;
use yusha_gfx::{Coverage, Image, Rect};

use super::{Block, TilesetError};

/// How long RPG Maker shows each frame of its water.
const TICKS: u32 = 30;

/// An autotile's layout, and the column and row of the frame at each step of its animation.
type Found = (Edges, Vec<(i32, i32)>);

/// The autotiles in a picture called `name`, and their tile size. Whatever is not given is worked
/// out from the name and the proportions.
pub fn from_sheet<'a>(
    name: &str,
    image: &'a Image,
    edges: Option<Edges>,
    tile_size: Option<i32>,
) -> Result<(Vec<Block<'a>>, i32), TilesetError> {
    let (width, height) = (image.width(), image.height());
    let whole_sheet = || rpg_maker_sheet(name, width, height).filter(|_| edges.is_none());
    let likely = [Edges::Floor, Edges::Wolf, Edges::Wall];
    let layouts = likely.into_iter().filter(|_| edges.is_none()).chain(edges);
    let strips = || layouts.filter_map(|edges| strips(edges, width, height, tile_size)).next();
    let (found, unit) =
        whole_sheet().or_else(strips).ok_or(TilesetError::UnknownLayout(width, height))?;

    let many = found.len() > 1;
    let blocks = found.iter().zip(1..).filter_map(|(found, number)| {
        let name = if many { format!("{name} {number}") } else { name.to_owned() };
        let block = cut(name, image, found, unit);
        (image.coverage_of(block.frames[0]) != Coverage::Empty).then_some(block)
    });
    Ok((blocks.collect(), unit))
}

/// Every autotile of RPG Maker's sheet A1, A2, A3 or A4, drawn or not, in that program's order.
pub fn rpg_maker_autotiles<'a>(
    name: &str,
    sheet: u8,
    image: &'a Image,
    unit: i32,
) -> Vec<Block<'a>> {
    let found = rpg_maker_layout(sheet).map(|(_, found)| found).unwrap_or_default();
    let block = |(found, number)| cut(format!("{name} {number}"), image, found, unit);
    found.iter().zip(1..).map(block).collect()
}

fn cut<'a>(name: String, image: &'a Image, (edges, steps): &Found, unit: i32) -> Block<'a> {
    let (w, h) = edges.block();
    let part = |&(x, y): &(i32, i32)| Rect::new(x * unit, y * unit, w * unit, h * unit);
    Block::autotile(name, image, *edges, &steps.iter().map(part).collect::<Vec<_>>(), TICKS)
}

/// One autotile with its frames side by side or, in a taller picture, a grid of still ones.
fn strips(edges: Edges, width: i32, height: i32, unit: Option<i32>) -> Option<(Vec<Found>, i32)> {
    let (w, h) = edges.block();
    let unit = unit.unwrap_or(if edges == Edges::Waterfall { width / w } else { height / h });
    if unit < 2 || width % (w * unit) != 0 || height % (h * unit) != 0 {
        return None;
    }
    let (across, down) = (width / unit / w, height / unit / h);
    let blocks = (0..across * down).map(|index| (index % across * w, index / across * h));
    let animated = if edges == Edges::Waterfall { across == 1 } else { down == 1 };
    let found = match animated {
        true => vec![(edges, blocks.collect())],
        false => blocks.map(|block| (edges, vec![block])).collect(),
    };
    Some((found, unit))
}

/// A sheet whose name ends in A1, A2, A3 or A4, and which has that sheet's proportions.
fn rpg_maker_sheet(name: &str, width: i32, height: i32) -> Option<(Vec<Found>, i32)> {
    let (rows, found) =
        rpg_maker_layout(name.to_ascii_uppercase().rsplit_once('A')?.1.parse().ok()?)?;
    let unit = width / 16;
    (unit >= 2 && (width, height) == (16 * unit, rows * unit)).then_some((found, unit))
}

/// The rows of tiles in sheet A1, A2, A3 or A4, and its autotiles.
fn rpg_maker_layout(sheet: u8) -> Option<(i32, Vec<Found>)> {
    let row = |edges, y| (0..8).map(move |column| (edges, vec![(2 * column, y)]));
    Some(match sheet {
        1 => (12, waters()),
        2 => (12, [0, 3, 6, 9].into_iter().flat_map(|y| row(Edges::Floor, y)).collect()),
        3 => (8, [0, 2, 4, 6].into_iter().flat_map(|y| row(Edges::Wall, y)).collect()),
        4 => {
            let top_and_side = |y| row(Edges::Floor, y).chain(row(Edges::Wall, y + 3));
            (15, [0, 5, 10].into_iter().flat_map(top_and_side).collect())
        }
        _ => return None,
    })
}

/// A1 is eight areas: three frames of water, then a still block or three frames of a waterfall.
fn waters() -> Vec<Found> {
    let areas = [(0, 0), (0, 3), (8, 0), (8, 3), (0, 6), (0, 9), (8, 6), (8, 9)];
    let pair = |(index, (x, y)): (usize, (i32, i32))| {
        let water = (Edges::Floor, [0, 2, 4, 2].map(|column| (x + column, y)).to_vec());
        match index {
            0 | 1 => [water, (Edges::Floor, vec![(x + 6, y)])],
            _ => [water, (Edges::Waterfall, (0..3).map(|row| (x + 6, y + row)).collect())],
        }
    };
    let mut found: Vec<Found> = areas.into_iter().enumerate().flat_map(pair).collect();
    // The two waters come before the two still blocks.
    found.swap(1, 2);
    found
}
