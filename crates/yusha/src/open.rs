//! Finds and loads the game that a command is about.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yusha_data::files::{Bundle, Disk, Files, Folder, Layered, Pack, PackError};
use yusha_data::language::normal_code;
use yusha_data::map::{Location, locate};
use yusha_data::minigame::Minigame;
use yusha_data::{Care, GameData, Id, Loaded};
use yusha_rules::Recording;

use crate::failure::{Failure, print_problems};

/// More warnings than this would bury what a command was asked for.
const MOST_WARNINGS: usize = 10;
pub const MANIFEST: &str = "game.toml";

/// A game's own files over the stock set.
pub fn with_stock<F: Files>(own: F) -> Layered<F, Bundle> {
    Layered { own, stock: Bundle::new(yusha_stock::ASSETS) }
}

/// The folder that `GAME` stands for; none for a pack or the sample.
pub fn root(path: Option<&Path>) -> Option<&Path> {
    match path {
        Some(file) if file.is_file() && file.ends_with(MANIFEST) => {
            Some(file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")))
        }
        Some(path) => Some(path).filter(|path| !path.is_file()),
        None => Some(Path::new(".")).filter(|_| Path::new(MANIFEST).exists()),
    }
}

pub fn folder(path: &Path) -> Result<Folder, Failure> {
    Folder::open(path).map_err(|error| Failure::Call(format!("`{}` {error}", path.display())))
}

/// The files of the game at `path`, or else of the one in this folder, or else of the sample.
pub fn files(path: Option<&Path>) -> Result<Arc<dyn Files>, Failure> {
    find(path, false)
}

fn find(path: Option<&Path>, is_played: bool) -> Result<Arc<dyn Files>, Failure> {
    // Notepad adds this, and Windows then hides it.
    let misnamed = path.unwrap_or(Path::new("")).join("game.toml.txt");
    if misnamed.exists() && !misnamed.with_extension("").exists() {
        return Err(Failure::Call(format!("rename `{}` to `{MANIFEST}`", misnamed.display())));
    }
    let Some(root) = root(path) else {
        return path.map_or_else(|| Ok(sample(is_played)), pack);
    };
    // Asked first, so that a wrong path such as the home folder is not listed to its depths.
    if root.exists() && !root.join(MANIFEST).exists() {
        return Err(Failure::Call(format!(
            "`{}` is not a game's folder: it has no {MANIFEST}",
            root.display()
        )));
    }
    Ok(Arc::new(with_stock(folder(root)?)))
}

/// Nobody must take the sample's results for those of their own game. In play, its title says enough.
fn sample(is_played: bool) -> Arc<dyn Files> {
    let files = Arc::new(with_stock(Bundle::new(yusha_stock::SAMPLE)));
    let inside = std::fs::read_dir(".").into_iter().flatten().flatten();
    let inside = inside.map(|entry| PathBuf::from(entry.file_name()));
    let near = ["..", "../.."].map(PathBuf::from).into_iter().chain(inside);
    let help = match &near.filter(|folder| folder.join(MANIFEST).is_file()).collect::<Vec<_>>()[..]
    {
        [] if is_played => return files,
        [] => "`yusha new NAME` makes a game of your own".to_owned(),
        [game] => format!("For your own game, first `cd {}`", game.display()),
        _ => "For your own game, first `cd` to its folder".to_owned(),
    };
    crate::print::aside(format_args!(
        "There is no {MANIFEST} here, so this is the sample. {help}."
    ));
    files
}

fn pack(path: &Path) -> Result<Arc<dyn Files>, Failure> {
    let about = |error: &dyn std::fmt::Display| format!("`{}` {error}", path.display());
    match File::open(path).map_err(PackError::from).and_then(Pack::open) {
        Ok(pack) => Ok(Arc::new(pack.layered())),
        Err(error @ (PackError::NotAPack | PackError::Unreadable(_))) => {
            Err(Failure::Call(about(&error)))
        }
        Err(error) => Err(Failure::Game(about(&error))),
    }
}

/// Loads the game that [`files`] finds.
pub fn load(path: Option<&Path>, care: Care) -> Result<Loaded, Failure> {
    Ok(GameData::load_with(files(path)?, care))
}

/// A game that is fit to run. Its problems are printed as `check` would print them.
pub fn game(path: Option<&Path>) -> Result<Arc<GameData>, Failure> {
    fit(load(path, Care::Headers)?)
}

/// The same, for a command that owes one JSON object even if the game has errors.
pub fn game_to_report_on(path: Option<&Path>, json: bool) -> Result<Arc<GameData>, Failure> {
    let game = game(path);
    if json && matches!(game, Err(Failure::Problems)) {
        crate::print::line(serde_json::json!({ "error": "the game has errors" }))?;
    }
    game
}

/// The same, for a player.
pub fn game_to_play(path: Option<&Path>) -> Result<Arc<GameData>, Failure> {
    fit(GameData::load(find(path, true)?))
}

fn fit(loaded: Loaded) -> Result<Arc<GameData>, Failure> {
    match loaded.diagnostics.len() {
        count if count > MOST_WARNINGS && loaded.game.is_some() => crate::print::aside(
            format_args!("The game has {count} warnings, which `yusha check` lists."),
        ),
        _ => print_problems(&loaded.diagnostics),
    }
    loaded.game.ok_or(Failure::Problems)
}

/// A place that was given on the command line, as `MAP`, `MAP.PLACE` or `MAP,X,Y`.
pub fn location(game: &GameData, written: &str) -> Result<Location, Failure> {
    locate(&game.maps, written)
        .map_err(|(message, help)| Failure::Call(format!("{message}; {help}")))
}

/// The file of the running program.
pub fn this_program() -> Result<PathBuf, Failure> {
    std::env::current_exe()
        .map_err(|error| Failure::Call(format!("yusha cannot find itself: {error}")))
}

/// Reads a file that the user named.
pub fn bytes(path: &Path) -> Result<Arc<[u8]>, Failure> {
    let name = path.to_string_lossy();
    Disk.read(&name).map_err(|error| Failure::Call(format!("`{name}` {error}")))
}

/// A mini-game, or a level of one, that was given on the command line.
pub fn minigame(game: &GameData, id: &str) -> Result<Id<Minigame>, Failure> {
    game.minigames.find(id).ok_or_else(|| {
        let known: Vec<&str> = game.minigames.keys().filter(|key| !key.contains('.')).collect();
        let help = match yusha_data::diagnostic::nearest(id, game.minigames.keys()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("use one of: {}", known.join(", ")),
        };
        Failure::Call(format!("there is no mini-game called `{id}`; {help}"))
    })
}

/// A language that was given on the command line, which the game or the stock set must have.
pub fn language(game: &GameData, given: Option<String>) -> Result<Option<String>, Failure> {
    match given.map(|code| normal_code(&code).unwrap_or(code)) {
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
    let read = Recording::read(game, &bytes(path)?);
    read.map_err(|error| Failure::Call(format!("`{}`: {error}", path.display())))
}
