//! What a map looks like and what its ground is, from a text grid or a Tiled map.

pub mod autotile;
mod grid;
mod lone;
mod piled;
mod scenery;
mod sheet;
mod text;
mod tile;
mod tiled;

pub use lone::{LoneMap, LoneTiles};
pub use scenery::{Layer, Look, NEVER, Piece, Scenery, Viewing, cells_touching, copies};
pub use sheet::Sheet;
pub(crate) use sheet::{art_unit, undeclared_art};
pub(crate) use text::{letters, read_legend};
pub(crate) use tile::pair;
pub use tile::{Fit, Strip, Tile};
pub(crate) use tiled::Tileset;

use crate::files::has_extension;
use crate::{Diagnostic, Loader, Mark, Spot, Table, Terrain, limits};

/// The extensions of the files that [`Layout::load`] reads.
pub const EXTENSIONS: &[&str] = &["map", "tmx", "tmj", "json"];

/// A map without its events.
pub struct Layout {
    pub terrain: Terrain,
    pub marks: Vec<Mark>,
    pub scenery: Scenery,
}

impl Layout {
    /// Reads a text grid or a Tiled map. A `.json` file that is some other kind of Tiled file
    /// gives `None` and no error.
    pub fn load(
        loader: &Loader,
        tiles: &Table<Tile>,
        path: &str,
        tile_size: i32,
        loops: (bool, bool),
    ) -> Option<Self> {
        let source = loader.own_text(path)?;
        match has_extension(path, &["map"]) {
            true => text::load(loader, tiles, &source, tile_size, loops),
            false => tiled::load(loader, &source, loops),
        }
    }
}

/// Whether a map of this many cells may be loaded. If not, it is reported.
fn fits(loader: &Loader, spot: &Spot, width: i64, height: i64) -> bool {
    let fits = width.max(height) <= limits::MAP_SIDE && width * height <= limits::MAP_CELLS;
    if !fits {
        let message = format!(
            "this map is {width}x{height} cells, past the limit of {} a side and {} in all",
            limits::MAP_SIDE,
            limits::MAP_CELLS
        );
        report_limit(loader, spot, message);
    }
    fits
}

fn report_limit(loader: &Loader, spot: &Spot, message: String) {
    loader.report(Diagnostic::error("limit", spot, message).help("split it into several maps"));
}
