//! Orthogonal maps from the Tiled editor, saved as TMX or as JSON.

mod builder;
mod element;
mod encoding;
mod ground;
mod json;
mod layers;
mod objects;
mod placed;
mod shape;
mod tile;
mod tileset;
mod xml;

use std::sync::Arc;

use yusha_gfx::Rect;

use self::builder::Builder;
use self::element::{Element, reject};
use self::layers::{Chunk, Leaf};
pub(super) use self::placed::{Cells, Objects};
use self::shape::Point;
pub(crate) use self::tileset::Tileset;
use self::tileset::Tilesets;
use super::scenery::Content;
use super::{Layout, Scenery, fits, report_limit};
use crate::files::has_extension;
use crate::{Area, Loader, Pos, Source, limits};

/// Tiled keeps an infinite map in squares of this many cells, whatever size it saves them in.
const CHUNK: i32 = 16;

pub(super) fn load(loader: &Loader, source: &Arc<Source>, loops: (bool, bool)) -> Option<Layout> {
    let mut map = Element::parse(loader, source)?;
    if map.name != "map" {
        let other_json = has_extension(&source.path, &["json"]);
        let help = "save a map from Tiled under this name, or rename the file";
        return (!other_json)
            .then(|| reject(loader, &map.spot, "this is not a Tiled map", help))?;
    }
    if let Some(kind) = map.attribute("orientation").filter(|kind| kind.value != "orthogonal") {
        let message = format!("this map is {}, and only orthogonal maps can be used", kind.value);
        return reject(
            loader,
            &kind.spot,
            message,
            "in Tiled's Map Properties, set Orientation to Orthogonal",
        );
    }
    let tilesets = Tilesets::take_from(loader, &mut map);
    let cell_side = |key| map.need(loader, key, 1..=limits::CELL_PIXELS);
    let cell_size = cell_side("tilewidth").zip(cell_side("tileheight"))?;
    let leaves = Leaf::all(loader, &map);
    let (area, chunks) = read_chunks(loader, &map, &leaves)?;

    let order = map.get("renderorder").unwrap_or_default();
    let reversed = (order.starts_with("left"), order.ends_with("up"));
    let mut builder = Builder::new(loader, tilesets, cell_size, area, loops, reversed);
    let origin = builder.origin();
    let layers = leaves.iter().zip(chunks).filter_map(|(leaf, chunks)| {
        let layer = match leaf.element.name.as_str() {
            "layer" => leaf.layer(Content::Cells(builder.tile_layer(leaf, &chunks)?), (0.0, 0.0)),
            "objectgroup" => leaf.layer(Content::Objects(builder.object_layer(leaf)), origin),
            _ => leaf.layer(builder.image_layer(leaf)?, origin),
        };
        leaf.visible.then_some(layer)
    });
    let margin = |along: fn(Point) -> f64| {
        leaves.iter().map(|leaf| along(leaf.offset).ceil() as i32).fold(0, i32::max)
    };
    let parallax_origin = |key, origin| (map.pixels(loader, key).unwrap_or(0.0) - origin) as f32;
    let scenery = Scenery {
        cell_size,
        size: (area.width, area.height),
        loops,
        background: map.color(loader, "backgroundcolor"),
        parallax_origin: Some((
            parallax_origin("parallaxoriginx", origin.0),
            parallax_origin("parallaxoriginy", origin.1),
        )),
        layers: layers.collect(),
        margins: [margin(|at| -at.0), margin(|at| -at.1), margin(|at| at.0), margin(|at| at.1)],
    };
    builder.finish(scenery, &map.spot)
}

/// The cells that the map spans, and the tiles of each layer.
fn read_chunks<'a>(
    loader: &Loader,
    map: &Element,
    leaves: &[Leaf<'a>],
) -> Option<(Area, Vec<Vec<Chunk<'a>>>)> {
    let infinite = map.flag("infinite").unwrap_or(false);
    let side = |key| {
        if infinite {
            Some(map.number(loader, key, 0..=i32::MAX).unwrap_or(0))
        } else {
            map.need(loader, key, 1..=i32::MAX)
        }
    };
    let (width, height) = side("width").zip(side("height"))?;
    let tile_layers = leaves.iter().filter(|leaf| leaf.element.name == "layer").count();
    let allowed = |area: Area| {
        let within = || {
            let within = leaves.len() <= limits::MAP_LAYERS
                && tile_layers as i64 * i64::from(area.width * area.height)
                    <= limits::LAYER_CELLS as i64;
            if !within {
                let message = format!(
                    "this map passes the limit of {} layers, or of {} cells in them all",
                    limits::MAP_LAYERS,
                    limits::LAYER_CELLS
                );
                report_limit(loader, &map.spot, message);
            }
            within
        };
        (fits(loader, &map.spot, area.width.into(), area.height.into()) && within()).then_some(area)
    };
    let stated = Area { corner: Pos::default(), width, height };
    let stated = if infinite { None } else { Some(allowed(stated)?) };
    let mut left = limits::LAYER_CELLS;
    let chunks: Vec<_> =
        leaves.iter().map(|leaf| leaf.chunks(loader, (width, height), &mut left)).collect();
    let painted = || {
        let cells = chunks.iter().flatten().flat_map(Chunk::tiles);
        let squares = cells.map(|(pos, _)| Rect::new(pos.x & -CHUNK, pos.y & -CHUNK, CHUNK, CHUNK));
        let Rect { x, y, w, h } = squares.reduce(union).unwrap_or(Rect::new(0, 0, 1, 1));
        allowed(Area { corner: Pos::new(x, y), width: w, height: h })
    };
    Some((stated.or_else(painted)?, chunks))
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(x, y, a.right().max(b.right()) - x, a.bottom().max(b.bottom()) - y)
}
