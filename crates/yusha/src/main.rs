//! The `yusha` command: a file for each subcommand.

mod bench;
mod check;
mod failure;
mod open;
mod play;
mod print;
mod render;
mod tileset;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    /// Find every problem in a game
    Check(check::Arguments),
    /// Draw a map into a PNG
    Render(render::Arguments),
    /// Time the frames of each map
    Bench(bench::Arguments),
    /// Make a Tiled tileset, with terrain sets, from autotiles
    Tileset(tileset::Arguments),
}

fn main() -> ExitCode {
    let Cli { command, play } = Cli::parse();
    let result = match command.unwrap_or(Command::Play(play)) {
        Command::Play(arguments) => play::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Tileset(arguments) => tileset::run(arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
