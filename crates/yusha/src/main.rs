//! The `yusha` command: a file for each subcommand.

mod failure;
mod open;
mod render;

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
    /// Draw a map into a PNG
    Render(render::Arguments),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Render(arguments) => render::run(arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
