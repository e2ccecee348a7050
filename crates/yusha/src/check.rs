//! `yusha check`: every problem in a game, in one run.

use std::path::PathBuf;

use serde_json::json;
use yusha_data::{Diagnostic, Severity};
use yusha_tools::check;

use crate::failure::Failure;
use crate::{open, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder [default: this folder if it holds a game.toml, else the sample]
    game: Option<PathBuf>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (files, bar) =
        (open::files(arguments.game.as_deref())?, print::progress(check::STEPS as u64, "Checking"));
    let diagnostics = check::run(files, || bar.inc(1));
    bar.finish_and_clear();
    let errors = diagnostics.iter().filter(|problem| problem.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    if arguments.json {
        let diagnostics: Vec<_> = diagnostics.iter().map(as_json).collect();
        print::line(json!({ "errors": errors, "warnings": warnings, "diagnostics": diagnostics }))?;
    } else {
        for problem in &diagnostics {
            print::line(problem.render(print::has_colour(&std::io::stdout())) + "\n")?;
        }
        let counted = |count: usize, what: &str| {
            format!("{count} {what}{}", if count == 1 { "" } else { "s" })
        };
        match diagnostics.is_empty() {
            true => print::line("No problems found.")?,
            false => print::line(format!(
                "{}, {}.",
                counted(errors, "error"),
                counted(warnings, "warning")
            ))?,
        }
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Problems) }
}

fn as_json(problem: &Diagnostic) -> serde_json::Value {
    json!({
        "code": problem.code,
        "severity": problem.severity,
        "file": problem.spot.path(),
        "line": problem.spot.line(),
        "message": problem.message,
        "help": problem.help,
    })
}
