//! The `yusha` command: a file for each subcommand.

mod bench;
mod check;
mod failure;
mod open;
mod print;
mod render;
mod tileset;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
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
    let result = match Cli::parse().command {
        Command::Check(arguments) => check::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Tileset(arguments) => tileset::run(arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
