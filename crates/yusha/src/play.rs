//! `yusha play`: a game in a window, or in the terminal.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use yusha_data::GameData;
use yusha_player::{PlayerError, SaveFolder, Video};
use yusha_ui::{Options, Play, play_as_text, play_at_terminal};

use crate::failure::Failure;
use crate::{open, print, watch, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder or pack [default: this folder if it holds a game.toml, else the sample]
    pub game: Option<PathBuf>,
    /// Play in the terminal, with numbered choices
    #[arg(long)]
    text: bool,
    /// Decide every roll of the dice [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The language to play in, such as en or ja
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Skip the title screen and start here
    #[arg(long, value_name = "MAP[,X,Y]")]
    at: Option<String>,
    /// Play this mini-game alone, such as reversi or mines.hard
    #[arg(long, value_name = "ID", conflicts_with = "at")]
    minigame: Option<String>,
    /// Write a recording of the play to this file
    #[arg(long, value_name = "F", value_parser = write::recording())]
    record: Option<PathBuf>,
    /// Play a recording, and then go on from its end
    #[arg(long, value_name = "F", conflicts_with_all = ["seed", "at", "minigame"])]
    replay: Option<PathBuf>,
    /// Keep saves in this folder instead of the user's data folder
    #[arg(long, value_name = "D")]
    save_dir: Option<PathBuf>,
    /// How frames reach the window
    #[arg(long, value_enum, default_value_t)]
    video: VideoChoice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum VideoChoice {
    /// OpenGL with vsync where the hardware has it, else software
    #[default]
    Auto,
    Gl,
    Software,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let path = arguments.game.as_deref();
    let folder = open::root(path).map(PathBuf::from);
    start(open::game_to_play(path)?, folder, arguments)
}

/// Plays a game that has been loaded. An exported game begins here, with no `folder` to watch
/// and so with no debug view.
pub fn start(
    game: Arc<GameData>,
    folder: Option<PathBuf>,
    arguments: Arguments,
) -> Result<(), Failure> {
    let options = Options {
        seed: arguments.seed.unwrap_or_else(seed_from_clock),
        language: open::language(&game, arguments.lang)?,
        system_languages: sys_locale::get_locales().collect(),
        at: arguments.at.map(|at| open::location(&game, &at)).transpose()?,
        minigame: arguments.minigame.map(|id| open::minigame(&game, &id)).transpose()?,
        record: arguments.record.is_some(),
        replay: arguments.replay.map(|path| open::recording(&game, &path)).transpose()?,
    };
    let saves = save_folder(&game, arguments.save_dir)?;
    if let Some(path) = &arguments.record {
        // Tried now, so that a wrong path is found before an hour of play rather than after it.
        let opened = std::fs::File::options().append(true).create(true).open(path);
        opened.map_err(|error| {
            Failure::Call(format!("`{}` cannot be written: {error}", path.display()))
        })?;
    }

    let is_free = !options.record && options.replay.is_none();
    let mut play = Play::new(game, Box::new(saves), options);
    if let Some(folder) = folder.filter(|_| is_free) {
        play.debug(watch::reloads(folder));
    }
    let played =
        if arguments.text { in_terminal(&mut play) } else { in_window(&mut play, arguments.video) };
    if let Some((path, recording)) = arguments.record.zip(play.recording()) {
        write::file(&path, &recording.to_bytes())?;
    }
    played?;
    match (play.replay_outcome(), play.world().prompt()) {
        (Some(Err(error)), _) => Err(Failure::Game(error.to_string())),
        (_, yusha_rules::Prompt::Fault(fault)) => Err(Failure::Game(fault.to_string())),
        _ => Ok(()),
    }
}

fn in_window(play: &mut Play, video: VideoChoice) -> Result<(), Failure> {
    let video = match video {
        VideoChoice::Auto => Video::Auto,
        VideoChoice::Gl => Video::Gl,
        VideoChoice::Software => Video::Software,
    };
    match yusha_player::run(play, video) {
        Err(error @ PlayerError::NoDisplay(_)) => {
            print::aside(format_args!("Playing as text, because {error}."));
            in_terminal(play)
        }
        result => result.map_err(|error| Failure::Call(error.to_string())),
    }
}

fn in_terminal(play: &mut Play) -> Result<(), Failure> {
    let (input, output) = (io::stdin().lock(), io::stdout().lock());
    print::written(match input.is_terminal() {
        true => play_at_terminal(play, input, output),
        false => play_as_text(play, input, output),
    })
}

fn seed_from_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as u64)
}

fn save_folder(game: &GameData, given: Option<PathBuf>) -> Result<SaveFolder, Failure> {
    let folder = given.map_or_else(
        || SaveFolder::of_game(&game.settings.id),
        |folder| Ok(SaveFolder::at(folder)),
    );
    folder.map_err(|error| Failure::Call(format!("saves cannot be kept: {error}")))
}
