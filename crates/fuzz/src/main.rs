//! Feeds Yusha damaged files and random presses, and reports what breaks: `cargo abuse --help`.
//!
//! A case is a function of its target and its number, so any fault can be had again. A worker
//! process tries case after case, and a supervisor outlives whatever becomes of it.

mod case;
mod json;
mod player;
mod seeds;
mod supervisor;
mod targets;
mod text;
mod worker;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use targets::Target;

/// Feeds Yusha damaged files and random presses, and reports what breaks
#[derive(Parser)]
struct Arguments {
    /// What to try [default: each in turn]
    targets: Vec<Target>,
    /// How long to try each
    #[arg(long, default_value_t = 600, conflicts_with = "cases")]
    seconds: u64,
    /// Try so many cases of each instead
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// The number of the first case
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u64,
    /// Try that case alone, and leave its files in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// A game's folder for `buttons`, which may be given many times [default: the sample]
    #[arg(long = "game", value_name = "DIR")]
    games: Vec<PathBuf>,
    /// The presses in one case of `buttons`
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    presses: usize,
    #[arg(long, hide = true)]
    worker: bool,
}

fn main() -> std::io::Result<ExitCode> {
    let arguments = Arguments::parse();
    let targets = match &arguments.targets[..] {
        [] => Target::value_variants(),
        chosen => chosen,
    };
    let mut is_sound = true;
    for &target in targets {
        is_sound &= match arguments.worker || arguments.keep.is_some() {
            true => worker::work(target, &arguments)?,
            false => supervisor::supervise(target, &arguments)?,
        };
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
