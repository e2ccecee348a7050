//! `yusha solve`: searches a game for dead ends, and plays it through.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use yusha_tools::solve::{Options, Progress, Verdict, solve};

use crate::failure::Failure;
use crate::{open, print, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder or pack [default: this folder if it holds a game.toml, else the sample]
    game: Option<PathBuf>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    budget: Duration,
    /// Then play the game through, as a careful player would
    #[arg(long)]
    play: bool,
    /// Decide the dice of the play-through
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write a page with the story's graph, the route and the level curve; this plays the game too
    #[arg(long, value_name = "F", value_parser = write::page())]
    html: Option<PathBuf>,
    /// Write a recording for `yusha play --replay`: with --play of that, else of a dead end
    #[arg(long, value_name = "F", value_parser = write::recording())]
    record: Option<PathBuf>,
    /// Which dead end to record [default: 1]
    #[arg(long, value_name = "N", requires = "record", conflicts_with = "play")]
    dead_end: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let game = open::game_to_report_on(arguments.game.as_deref(), arguments.json)?;
    let bar = print::progress(game.maps.len() as u64, "Exploring maps");
    let show = |progress: Progress| {
        bar.set_position(progress.maps as u64);
        bar.set_message(format!("Exploring maps ({} situations)", progress.situations));
    };
    let play = (arguments.play || arguments.html.is_some()).then_some(arguments.seed);
    let report = solve(&game, &Options { budget: arguments.budget, play }, &show);
    bar.finish_and_clear();
    match arguments.json {
        true => print::line(serde_json::json!(report))?,
        false => print::line(report.to_string().trim_end())?,
    }
    if let Some(path) = &arguments.html {
        write::file(path, report.page(&game).as_bytes())?;
    }
    if let Some(path) = &arguments.record {
        let nth = arguments.dead_end.map_or(1, NonZeroUsize::get);
        match (report.play.as_ref().filter(|_| arguments.play), report.witnesses.get(nth - 1)) {
            (Some(play), _) => write::file(path, &play.recording().to_bytes())?,
            (None, Some(dead_end)) => write::file(path, &dead_end.recording.to_bytes())?,
            (None, None) if nth > 1 => {
                return Err(Failure::Call(format!("there is no dead end {nth}")));
            }
            (None, None) => print::aside(
                "Nothing was recorded, as there is no dead end. Add --play to record a play-through.",
            ),
        }
    }
    // What is unknown has not been shown to be fine, so it must not pass in CI either.
    let is_fine = report.verdict == Verdict::Safe && report.play.is_none_or(|play| play.finished);
    if is_fine { Ok(()) } else { Err(Failure::Problems) }
}
