//! The `yusha` command: a file for each subcommand.

// Those macros panic on a closed pipe or a full disk, and the functions of `print` do not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod check;
mod completions;
mod console;
mod export;
mod exported;
mod failure;
mod import;
mod new;
mod open;
mod play;
mod print;
mod render;
mod runtime;
mod sim;
mod solve;
mod stock;
mod test;
mod tileset;
mod translate;
mod watch;
mod write;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game (the default)
    Play(play::Arguments),
    /// Make a small game to start from
    New(new::Arguments),
    /// List the stock art and sounds, draw them on a sheet, or copy one to change it
    Stock(stock::Arguments),
    /// Find every problem in a game
    Check(check::Arguments),
    /// Play the game's own tests, from its tests/ folder
    Test(test::Arguments),
    /// Fight many battles, and show the odds
    Sim(sim::Arguments),
    /// Search the story for dead ends
    Solve(solve::Arguments),
    /// Draw a map into a PNG
    Render(render::Arguments),
    /// Time the frames of each map
    Bench(bench::Arguments),
    /// Turn an RPG Maker MV or MZ project into a game folder
    Import(import::Arguments),
    /// Write or update the PO file that translates a game
    Translate(translate::Arguments),
    /// Make a Tiled tileset, with terrain sets, from autotiles
    Tileset(tileset::Arguments),
    /// Make a program, a web page or a pack to hand to players
    Export(export::Arguments),
    /// Build the runtime that `export --web` needs, if yusha was built from source
    InstallWeb,
    /// Build the small player for `export --desktop`, if yusha was built from source
    InstallPlayer,
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    let result = exported::run().unwrap_or_else(run);
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), failure::Failure> {
    // Nothing past this is linked into the player that exports are built on.
    if !cfg!(feature = "tools") {
        return Err(failure::Failure::Call("this player has no game inside".into()));
    }
    let Cli { command, play } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(answer) => return print::usage(&answer),
    };
    if let Some(typed) = play.game.as_ref().filter(|game| !game.exists())
        && let commands = Cli::command()
        && let names = commands.get_subcommands().map(clap::Command::get_name)
        && let Some(near) = yusha_data::diagnostic::nearest(&typed.to_string_lossy(), names)
    {
        let typed = typed.display();
        return Err(failure::Failure::Call(format!(
            "`{typed}` does not exist; did you mean `yusha {near}`?"
        )));
    }
    match command.unwrap_or(Command::Play(play)) {
        Command::Play(arguments) => play::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Stock(arguments) => stock::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Test(arguments) => test::run(arguments),
        Command::Sim(arguments) => sim::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Translate(arguments) => translate::run(arguments),
        Command::Tileset(arguments) => tileset::run(arguments),
        Command::Import(arguments) => import::run(arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::InstallWeb => runtime::WEB.install(),
        Command::InstallPlayer => runtime::PLAYER.install(),
        Command::Completions(arguments) => completions::run(arguments),
    }
}
