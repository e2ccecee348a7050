//! Finds and loads the game that a command is about.

use std::path::Path;
use std::sync::Arc;

use yusha_data::files::{Bundle, Disk, Files, Folder, Layered};
use yusha_data::map::{Location, locate};
use yusha_data::{Care, GameData, Loaded};
use yusha_rules::Recording;

use crate::failure::{Failure, print_problems};

const MANIFEST: &str = "game.toml";

/// A game's own files over the stock set.
pub fn with_stock<F: Files>(own: F) -> Layered<F, Bundle> {
    Layered { own, stock: Bundle::new(yusha_stock::ASSETS) }
}

pub fn folder(path: &Path) -> Result<Folder, Failure> {
    Folder::open(path).map_err(|error| Failure::Call(format!("`{}` {error}", path.display())))
}

/// Loads the game at `path`, or else the one in this folder, or else the sample.
pub fn load(path: Option<&Path>, care: Care) -> Result<Loaded, Failure> {
    let root = match path {
        Some(file) if file.is_file() && file.ends_with(MANIFEST) => {
            file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
        }
        Some(path) => path,
        None if Path::new(MANIFEST).exists() => Path::new("."),
        None => return Ok(GameData::load_with(with_stock(Bundle::new(yusha_stock::SAMPLE)), care)),
    };
    // Asked first, so that a wrong path such as the home folder is not listed to its depths.
    if root.exists() && !root.join(MANIFEST).exists() {
        return Err(Failure::Call(format!(
            "`{}` is not a game's folder: it has no {MANIFEST}",
            root.display()
        )));
    }
    Ok(GameData::load_with(with_stock(folder(root)?), care))
}

/// A game that is fit to run. Its problems are printed as `check` would print them.
pub fn game(path: Option<&Path>) -> Result<Arc<GameData>, Failure> {
    let loaded = load(path, Care::Headers)?;
    print_problems(&loaded.diagnostics);
    loaded.game.ok_or(Failure::Problems)
}

/// A place that was given on the command line, as `MAP`, `MAP.PLACE` or `MAP,X,Y`.
pub fn location(game: &GameData, written: &str) -> Result<Location, Failure> {
    locate(&game.maps, written)
        .map_err(|(message, help)| Failure::Call(format!("{message}; {help}")))
}

/// Writes a file that the user asked for.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, bytes)
        .map_err(|error| Failure::Call(format!("`{}` cannot be written: {error}", path.display())))
}

/// A language that was given on the command line, which the game or the stock set must have.
pub fn language(game: &GameData, given: Option<String>) -> Result<Option<String>, Failure> {
    match given {
        Some(code) if !game.words.languages().any(|known| known == code) => {
            let known: Vec<&str> = game.words.languages().collect();
            Err(Failure::Call(format!(
                "there is no language `{code}`; use one of: {}",
                known.join(", ")
            )))
        }
        given => Ok(given),
    }
}

/// A recording of `game`.
pub fn recording(game: &GameData, path: &Path) -> Result<Recording, Failure> {
    let name = path.to_string_lossy();
    let bytes = Disk.read(&name).map_err(|error| Failure::Call(format!("`{name}` {error}")))?;
    Recording::read(game, &bytes).map_err(|error| Failure::Call(format!("`{name}`: {error}")))
}
