//! Measures a release build through the commands that users run, beside the targets.

mod commands;
mod frames;
mod games;
mod page;
mod program;
mod shipping;
mod window;

use std::path::PathBuf;

use self::program::Yusha;
use crate::Result;

type Part = fn(&Yusha) -> Result;

const PARTS: [(&str, Part); 7] = [
    ("battles", commands::battles),
    ("frames", frames::maps),
    ("screens", frames::screens),
    ("commands", commands::on_our_games),
    ("imports", commands::on_imports),
    ("window", window::measure),
    ("shipping", shipping::measure),
];

/// What a figure should be.
#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

fn row(what: &str, figure: f64, unit: &str, target: Target) {
    let (is_met, target) = match target {
        Target::AtMost(most) => (figure <= most, format!("at most {most}")),
        Target::AtLeast(least) => (figure >= least, format!("at least {least}")),
        Target::None => (true, String::new()),
    };
    let decimals = [100.0, 10.0].iter().filter(|&&round| figure < round).count();
    let verdict = if is_met { "" } else { "MISSED" };
    let line = format!("{what:<58} {figure:>9.decimals$} {unit:<4} {target:<16} {verdict}");
    println!("{}", line.trim_end());
}

/// The middle of several tries, since other work on the machine slows some of them.
fn median(tries: usize, mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut figures = (0..tries).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    figures.sort_by(f64::total_cmp);
    Ok(figures[tries / 2])
}

/// Each argument is a part to measure or the folder of an RPG Maker project.
pub fn run(arguments: impl Iterator<Item = String>) -> Result {
    let (chosen, projects): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| PARTS.iter().any(|(name, _)| name == argument));
    if let Some(unknown) = projects.iter().find(|path| !PathBuf::from(path).is_dir()) {
        let parts = PARTS.map(|(name, _)| name).join(", ");
        return Err(format!("`{unknown}` is neither a folder nor one of: {parts}").into());
    }
    let projects = projects.iter().map(std::path::absolute).collect::<std::io::Result<_>>()?;
    let yusha = Yusha::new(crate::release_program()?, projects)?;
    let mut is_whole = true;
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            println!("\n== {name}");
            if let Err(error) = part(&yusha) {
                is_whole = false;
                println!("not measured: {error}");
            }
        }
    }
    if is_whole { Ok(()) } else { Err("some figures were not measured".into()) }
}
