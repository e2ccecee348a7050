//! A game's tiles, or one map file, loaded whatever state the rest of the game is in.

use std::sync::Arc;

use super::{Layout, Tile};
use crate::files::Files;
use crate::toml::{Tables, Value};
use crate::{Assets, Diagnostic, Loader, Severity, Spot, Table};

/// A game's tiles and their pictures.
pub struct LoneTiles {
    pub tiles: Table<Tile>,
    pub tile_size: i32,
    pub assets: Assets,
}

/// One layout, and the tiles that it may use.
pub struct LoneMap {
    pub layout: Layout,
    pub tiles: Table<Tile>,
    pub assets: Assets,
}

impl LoneTiles {
    pub fn load(files: impl Files + 'static) -> (Option<Self>, Vec<Diagnostic>) {
        let (loader, tiles, tile_size) = read_tiles(files);
        let (assets, diagnostics) = finish(loader);
        (assets.map(|assets| Self { tiles, tile_size, assets }), diagnostics)
    }
}

impl LoneMap {
    /// Reads the layout at `path`, with the tiles that `files` define.
    pub fn load(files: impl Files + 'static, path: &str) -> (Option<Self>, Vec<Diagnostic>) {
        let (loader, tiles, tile_size) = read_tiles(files);
        let layout = Layout::load(&loader, &tiles, path, tile_size, (false, false));
        if layout.is_none() && !loader.has_errors() {
            let help = "give a text grid (.map) or a Tiled map (.tmx, .tmj, .json)";
            let problem = Diagnostic::error("bad-map", &Spot::file(path), "this file is not a map");
            loader.report(problem.help(help));
        }
        let (assets, diagnostics) = finish(loader);
        (layout.zip(assets).map(|(layout, assets)| Self { layout, tiles, assets }), diagnostics)
    }
}

fn read_tiles(files: impl Files + 'static) -> (Loader, Table<Tile>, i32) {
    let loader = Loader::new(Arc::new(files));
    let (tile_size, table_files) = (tile_size(&loader), Tables::parse_files(&loader));
    let tables = Tables::new(&loader, &table_files);
    Tile::declare(&tables);
    let tiles = Tile::read_all(&tables, tile_size);
    tables.ignore_other_kinds();
    (loader, tiles, tile_size)
}

/// The pictures, unless anything has an error, and every problem.
fn finish(loader: Loader) -> (Option<Assets>, Vec<Diagnostic>) {
    loader.examine_art(|_| false);
    let (assets, diagnostics) = loader.finish();
    let sound = diagnostics.iter().all(|problem| problem.severity != Severity::Error);
    (sound.then_some(assets), diagnostics)
}

fn tile_size(loader: &Loader) -> i32 {
    let in_game = loader.files.list().iter().any(|path| path == "game.toml");
    let stated = in_game.then(|| {
        let source = loader.own_text("game.toml")?;
        let manifest = crate::toml::parse(loader, &source);
        let screen = Value::root(loader, &manifest).entries().find(|v| v.key() == "screen")?;
        screen.entries().find(|value| value.key() == "tile")?.whole(8..=64)
    });
    stated.flatten().unwrap_or(16)
}
