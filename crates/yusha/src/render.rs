//! `yusha render`: a picture of a map.

use std::path::{Path, PathBuf};

use yusha_data::files::{Bundle, Disk, Files, has_extension};
use yusha_data::tiles::LoneMap;
use yusha_gfx::Image;
use yusha_tools::render;

use crate::failure::{Failure, print_problems};
use crate::open;

#[derive(clap::Args)]
pub struct Arguments {
    /// A map file (.map, .tmx, .tmj or .json)
    #[arg(value_name = "MAP_FILE")]
    source: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// Leave out people and Tiled's object layers
    #[arg(long)]
    no_objects: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let image = map_file(&arguments.source, !arguments.no_objects)?;
    open::write(&arguments.output, &image.to_png())
}

fn map_file(path: &Path, objects: bool) -> Result<Image, Failure> {
    let name = path.to_string_lossy();
    let bytes = Disk.read(&name).map_err(|error| Failure::Call(format!("`{name}` {error}")))?;
    let (map, diagnostics) = if !has_extension(&name, &["map"]) {
        LoneMap::load(Disk, &name)
    } else if let Some((root, inside)) = game_around(path) {
        LoneMap::load(open::with_stock(open::folder(&root)?), &inside)
    } else {
        LoneMap::load(open::with_stock(Bundle::default().with(&name, &*bytes)), &name)
    };
    print_problems(&diagnostics);
    let LoneMap { layout, tiles, assets } = map.ok_or(Failure::Problems)?;
    render::scenery(&layout.scenery, &tiles, &assets, objects)
        .map_err(|error| Failure::Game(error.to_string()))
}

/// The folder of the game whose tiles a text grid uses, and the grid's path inside it.
fn game_around(map: &Path) -> Option<(PathBuf, String)> {
    let map = map.canonicalize().ok()?;
    let root = map.ancestors().find(|folder| folder.join("game.toml").is_file())?;
    let inside = Bundle::default().resolve("", &map.strip_prefix(root).ok()?.to_string_lossy());
    Some((root.to_owned(), inside.ok()?))
}
