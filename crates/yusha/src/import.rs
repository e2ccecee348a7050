//! `yusha import`: an RPG Maker MV or MZ project in, a game folder out.

use std::path::PathBuf;

use serde_json::json;
use yusha_import::{ImportError, LICENCE, REPORT_FILE, Report, Topic};

use crate::failure::Failure;
use crate::print;

/// The notes of one kind that are printed. The report's file has them all.
const SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of an RPG Maker MV or MZ project, which is only read
    project: PathBuf,
    /// The game's folder, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let report = yusha_import::import(&arguments.project, &arguments.output);
    let report = report.map_err(|error| match error {
        ImportError::Encrypted(_) | ImportError::Broken(..) => Failure::Game(error.to_string()),
        _ => Failure::Call(error.to_string()),
    })?;
    if arguments.json {
        return print::line(as_json(&report));
    }
    for (topic, heading, _) in Topic::ALL {
        let count = report.notes_on(topic).count();
        if count == 0 {
            continue;
        }
        print::line(format!("{heading} ({count}):"))?;
        for note in report.notes_on(topic).take(SHOWN) {
            print::line(format!("  warning: {}: {}", note.place, note.message))?;
        }
        print::line(match count.saturating_sub(SHOWN) {
            0 => String::new(),
            more => format!("  ... and {more} more\n"),
        })?;
    }
    if !report.plugins.is_empty() {
        print::line(format!(
            "Plugins that were enabled, and are not run: {}\n",
            report.plugins.join(", ")
        ))?;
    }
    let folder = arguments.output.display();
    print::line(format!(
        "Imported {} maps from RPG Maker {} into {folder}. {}\n{LICENCE}\n\n\
         The whole report is {}; it says how to mark an ending.\nNext: yusha check {folder}",
        report.maps.len(),
        report.maker,
        report.commands(),
        arguments.output.join(REPORT_FILE).display(),
    ))
}

fn as_json(report: &Report) -> serde_json::Value {
    let warnings = report.notes.iter().map(|note| {
        json!({ "code": note.topic.code(), "place": note.place, "message": note.message, "times": note.times })
    });
    json!({
        "commands_total": report.commands_total,
        "commands_converted": report.commands_converted,
        "commands_foreign": report.commands_foreign,
        "ids": { "maps": report.maps, "troops": report.troops },
        "plugins": report.plugins,
        "endings": report.endings,
        "warnings": warnings.collect::<Vec<_>>(),
        "licence": LICENCE,
    })
}
