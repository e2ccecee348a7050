//! One map file, loaded without the rest of its game.

use std::sync::Arc;

use super::{Layout, Tile};
use crate::files::Files;
use crate::toml::{Tables, Value};
use crate::{Assets, Diagnostic, Loader, Severity, Spot, Table};

/// A game's tiles and pictures, whatever state the rest of it is in, and one of its layouts.
pub struct LoneMap {
    pub layout: Layout,
    pub tiles: Table<Tile>,
    pub assets: Assets,
}

impl LoneMap {
    /// Reads the layout at `path`, with the tiles that `files` define.
    pub fn load(files: impl Files + 'static, path: &str) -> (Option<Self>, Vec<Diagnostic>) {
        let loader = Loader::new(Arc::new(files));
        let tile_size = tile_size(&loader);
        let table_files = Tables::parse_files(&loader);
        let tables = Tables::new(&loader, &table_files);
        Tile::declare(&tables);
        let tiles = Tile::read_all(&tables, tile_size);
        tables.ignore_other_kinds();

        let layout = Layout::load(&loader, &tiles, path, tile_size, (false, false));
        if layout.is_none() && !loader.has_errors() {
            let problem = Diagnostic::error("bad-map", &Spot::file(path), "this file is not a map");
            loader
                .report(problem.help("give a text grid (.map) or a Tiled map (.tmx, .tmj, .json)"));
        }
        loader.examine_art(|_| false);
        let (assets, diagnostics) = loader.finish();
        let sound = diagnostics.iter().all(|problem| problem.severity != Severity::Error);
        (layout.filter(|_| sound).map(|layout| Self { layout, tiles, assets }), diagnostics)
    }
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
