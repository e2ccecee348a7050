//! `yusha bench`: how long a frame of each map, or of a mini-game, takes.

use std::path::PathBuf;

use yusha_tools::bench;

use crate::failure::Failure;
use crate::{open, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder [default: this folder, or the sample]
    game: Option<PathBuf>,
    /// Time only this map
    #[arg(long, value_name = "ID")]
    map: Option<String>,
    /// Time this mini-game, and no map
    #[arg(long, value_name = "ID", conflicts_with = "map")]
    minigame: Option<String>,
    /// Frames to play on each map
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    frames: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let game = open::game(arguments.game.as_deref())?;
    let maps = arguments.map.as_deref().map_or_else(|| game.maps.keys().collect(), |map| vec![map]);
    let places =
        maps.iter().map(|map| open::location(&game, map)).collect::<Result<Vec<_>, _>>()?;
    let minigame = arguments.minigame.map(|id| open::minigame(&game, &id)).transpose()?;
    let places = places.into_iter().filter(|_| minigame.is_none());
    let mut results = places
        .map(|at| bench::run(&game, at, arguments.frames))
        .chain(minigame.map(|id| bench::minigame(&game, id, arguments.frames)));
    if arguments.json {
        return print::line(serde_json::json!({ "results": results.collect::<Vec<_>>() }));
    }
    print::line("  frames    mean µs     p99 µs  map")?;
    results.try_for_each(|bench::Timing { map, frames, mean_us, p99_us, generate_us, bullets }| {
        let generated = generate_us.map(|time| format!(" (generated in {time:.0} µs)"));
        let note =
            generated.or(bullets.map(|it| format!(" ({it} bullets or more)"))).unwrap_or_default();
        print::line(format!("{frames:>8} {mean_us:>10.1} {p99_us:>10.1}  {map}{note}"))
    })
}
