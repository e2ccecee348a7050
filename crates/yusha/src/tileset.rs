//! `yusha tileset`: a Tiled tileset, with terrain sets, from an autotile sheet or a game's tiles.

use std::path::{Path, PathBuf};

use yusha_data::Id;
use yusha_data::diagnostic::nearest;
use yusha_data::files::{Bundle, Disk, Files};
use yusha_data::tiles::autotile::Edges;
use yusha_data::tiles::{LoneTiles, Tile};
use yusha_data::tileset::{self, Block, Tileset, TilesetError};
use yusha_gfx::Image;

use crate::failure::{Failure, print_problems};
use crate::{open, print, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// An autotile sheet from RPG Maker or WOLF, or a game's folder [default: this game, or the stock tiles]
    #[arg(value_name = "SHEET|GAME")]
    source: Option<PathBuf>,
    /// The tileset to write; its picture goes beside it
    #[arg(short, long, value_name = "TSX")]
    output: PathBuf,
    /// Take only these of the game's tiles, in this order
    #[arg(long = "tile", value_name = "NAME", value_delimiter = ',')]
    tiles: Vec<String>,
    /// The sheet's layout: floor (2x3), wall (2x2), waterfall (2x1) or wolf (1x5)
    #[arg(long, value_parser = edges)]
    edges: Option<Edges>,
    /// The size of the sheet's tiles in pixels
    #[arg(long, value_parser = clap::value_parser!(i32).range(2..=256))]
    tile_size: Option<i32>,
}

fn edges(word: &str) -> Result<Edges, &'static str> {
    let found = Edges::WORDS.iter().find(|(name, _)| *name == word);
    found.map(|&(_, edges)| edges).ok_or("use floor, wall, waterfall or wolf")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (tsx_path, png_path) =
        (arguments.output.with_extension("tsx"), arguments.output.with_extension("png"));
    let picture = png_path.file_name().unwrap_or_default().to_string_lossy();
    check_room(&tsx_path, &png_path)?;
    let Tileset { image, tsx } = match &arguments.source {
        Some(sheet) if !sheet.is_dir() => {
            if png_path
                .canonicalize()
                .is_ok_and(|path| sheet.canonicalize().is_ok_and(|sheet| sheet == path))
            {
                let why = "the tileset's picture would replace the sheet; give -o another name";
                return Err(Failure::Call(why.into()));
            }
            from_sheet(sheet, &arguments, &picture)?
        }
        source => {
            let here = Path::new(open::MANIFEST).is_file().then_some(Path::new("."));
            from_game(source.as_deref().or(here), &arguments.tiles, &picture)?
        }
    };
    // The tileset goes first: a picture with none beside it would be in the way of a second try.
    write::file(&tsx_path, tsx.as_bytes())?;
    write::file(&png_path, &image.to_png())?;
    print::line(format!("Wrote {} and {}.", tsx_path.display(), png_path.display()))
}

/// Only an earlier tileset of ours is replaced. One that Tiled has saved starts another way,
/// and may hold the author's work.
fn check_room(tsx: &Path, png: &Path) -> Result<(), Failure> {
    let is_ours = |text: String| text.starts_with(tileset::OPENING);
    match [tsx, png].into_iter().find(|path| path.is_file()) {
        Some(path) if !std::fs::read_to_string(tsx).is_ok_and(is_ours) => {
            Err(Failure::Call(format!(
                "`{}` is there already, and is not as `yusha tileset` wrote it; give -o another name",
                path.display()
            )))
        }
        _ => Ok(()),
    }
}

impl From<TilesetError> for Failure {
    fn from(error: TilesetError) -> Self {
        Self::Call(error.to_string())
    }
}

fn from_sheet(path: &Path, arguments: &Arguments, picture: &str) -> Result<Tileset, Failure> {
    let name = path.to_string_lossy();
    let bytes = Disk.read(&name).map_err(|error| Failure::Call(format!("`{name}` {error}")))?;
    let sheet =
        Image::decode(&bytes).map_err(|error| Failure::Game(format!("`{name}`: {error}")))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (blocks, size) = tileset::from_sheet(&stem, &sheet, arguments.edges, arguments.tile_size)?;
    Ok(tileset::build(&blocks, size, picture)?)
}

/// Every stock tile, in a tileset whose picture has this file name.
pub fn of_stock(picture: &str) -> Result<Tileset, Failure> {
    from_game(None, &[], picture)
}

fn from_game(game: Option<&Path>, names: &[String], picture: &str) -> Result<Tileset, Failure> {
    let (loaded, diagnostics) = match game {
        Some(folder) => LoneTiles::load(open::with_stock(open::folder(folder)?)),
        None => LoneTiles::load(open::with_stock(Bundle::default())),
    };
    print_problems(&diagnostics);
    let LoneTiles { tiles, tile_size, assets } = loaded.ok_or(Failure::Problems)?;
    let find = |name: &String| {
        tiles.find(name).ok_or_else(|| {
            let hint = nearest(name, tiles.keys()).map(|near| format!("; did you mean `{near}`?"));
            Failure::Call(format!("there is no tile called `{name}`{}", hint.unwrap_or_default()))
        })
    };
    let mut chosen = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    if chosen.is_empty() {
        // Things of one height lie side by side, which wastes the least room.
        chosen = tiles.ids().collect();
        chosen.sort_by_key(|&id| {
            (tiles[id].strip().is_some_and(|strip| strip.edges.is_some()), tiles[id].size().1)
        });
    }
    // A plain colour has no picture, and is left out.
    let pictured = |id: Id<Tile>| Some((id, assets.image(tiles[id].strip()?.art)));
    let chosen: Vec<_> = chosen.into_iter().filter_map(pictured).collect();
    let blocks =
        chosen.iter().flat_map(|(id, image)| Block::from_tile(tiles.key(*id), &tiles[*id], image));
    Ok(tileset::build(&blocks.collect::<Vec<_>>(), tile_size, picture)?)
}
