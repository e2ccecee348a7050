//! What this program does once an export has put a game inside it: play that, and nothing else.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use clap::parser::ValueSource;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};
use yusha_data::GameData;
use yusha_data::files::{Files, Pack, PackError};
use yusha_tools::export::{CREDITS, desktop};

use crate::failure::Failure;
use crate::{console, open, play, print};

/// The options of `yusha play` that a player has. The others are the author's.
const FOR_PLAYERS: &[&str] =
    &["credits", "lang", "record", "replay", "save_dir", "seed", "text", "video"];

#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    play: play::Arguments,
    /// Print the credits and licences
    #[arg(long)]
    credits: bool,
}

/// `None` in a program that has no game inside.
pub fn run() -> Option<Result<(), Failure>> {
    let program = open::this_program().ok()?;
    let result = match File::open(&program).map_err(PackError::from).and_then(Pack::open) {
        Ok(pack) if pack.read(open::MANIFEST).is_ok() => play(pack),
        // A release carries its runtimes in the same way.
        Ok(_) => return None,
        Err(PackError::NotAPack | PackError::Unreadable(_)) if !desktop::is_exported() => {
            return None;
        }
        Err(PackError::NotAPack) => Err(damaged(program, &PackError::CutOff)),
        Err(error) => Err(damaged(program, &error)),
    };
    if result.is_err() {
        console::open();
    }
    Some(result)
}

fn damaged(program: PathBuf, error: &PackError) -> Failure {
    Failure::Game(format!("`{}` {error}", program.display()))
}

fn play(pack: Pack) -> Result<(), Failure> {
    if std::env::args_os().len() > 1 {
        console::open();
    }
    let files = Arc::new(pack.layered());
    let loaded = GameData::load(files.clone());
    // Its warnings were for the author.
    let game = loaded.game.clone().ok_or_else(|| Failure::Game(loaded.report()))?;
    let settings = &game.settings;
    let is_authors = |option: &Arg| !FOR_PLAYERS.contains(&option.get_id().as_str());
    let command = Cli::command().display_name(&settings.title).version(&settings.version);
    let mut command = command.about(&settings.title).mut_args(|option| {
        let hidden = is_authors(&option);
        option.hide(hidden)
    });
    let matches = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        Err(answer) => return print::usage(&answer),
    };
    let is_given = |option: &&Arg| {
        matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    if let Some(option) =
        command.get_arguments().filter(|option| option.is_hide_set()).find(is_given)
    {
        return Err(Failure::Call(format!(
            "an exported game does not take `{option}`; see --help"
        )));
    }
    let arguments = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if arguments.credits {
        let credits = files.stock.read(CREDITS).unwrap_or_default();
        return print::line(
            String::from_utf8_lossy(&credits).trim_start_matches('\u{feff}').trim_end(),
        );
    }
    play::start(game, None, arguments.play)
}
