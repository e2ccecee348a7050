//! `yusha bench`: how long a frame of each map, a mini-game or each screen takes.

use std::path::PathBuf;

use yusha_tools::bench;

use crate::failure::Failure;
use crate::{open, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder [default: this folder, or the sample]
    game: Option<PathBuf>,
    /// Time only this map
    #[arg(long, value_name = "ID", group = "what")]
    map: Option<String>,
    /// Time this mini-game
    #[arg(long, value_name = "ID", group = "what")]
    minigame: Option<String>,
    /// Time each screen that the title and the menu lead to, and saving
    #[arg(long, group = "what")]
    menus: bool,
    /// Time a recording screen by screen, with its changes of map and its sound
    #[arg(long, value_name = "FILE", group = "what")]
    replay: Option<PathBuf>,
    /// Frames to play on each map or menu
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    frames: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let game = open::game_to_report_on(arguments.game.as_deref(), arguments.json)?;
    let (game, frames) = (&game, arguments.frames);
    let mut results: Box<dyn Iterator<Item = bench::Timing>> = if let Some(id) = &arguments.minigame
    {
        Box::new([bench::minigame(game, open::minigame(game, id)?, frames)].into_iter())
    } else if let Some(file) = &arguments.replay {
        let timings = bench::replay(game, open::recording(game, file)?);
        Box::new(timings.map_err(|error| Failure::Game(error.to_string()))?.into_iter())
    } else if arguments.menus {
        Box::new(bench::menus(game, frames).into_iter())
    } else {
        let maps =
            arguments.map.as_deref().map_or_else(|| game.maps.keys().collect(), |map| vec![map]);
        let places: Vec<_> =
            maps.iter().map(|map| open::location(game, map)).collect::<Result<_, _>>()?;
        Box::new(places.into_iter().map(move |at| bench::run(game, at, frames)))
    };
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
