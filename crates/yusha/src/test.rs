//! `yusha test`: the author's own tests.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;
use yusha_data::map::map_key;
use yusha_data::{Care, GameData, Severity};
use yusha_tools::test::{self, Test};

use crate::failure::{Failure, print_problems};
use crate::{open, print, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder [default: this folder, or the sample]
    game: Option<PathBuf>,
    /// Run only the tests that have these words in their name or their file's
    #[arg(long, value_name = "WORDS")]
    only: Option<String>,
    /// Where the screenshots of failures go [default: test-failures]
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let files = open::files(arguments.game.as_deref())?;
    let loaded = GameData::load_with(files.clone(), Care::Tests);
    print_problems(&loaded.diagnostics);
    let Some(game) = &loaded.game else {
        if arguments.json {
            print::line(
                json!({ "passed": 0, "failed": 0, "tests": [], "error": "the game has errors" }),
            )?;
        }
        return Err(Failure::Problems);
    };
    let mut tests = test::all(&loaded.scenarios, &*files);
    if let Some(words) = &arguments.only {
        let has_words = |text: &str| text.to_lowercase().contains(&words.to_lowercase());
        tests.retain(|test| has_words(test.name()) || has_words(test.spot().path()));
        if tests.is_empty() {
            return Err(Failure::Call(format!("no test has `{words}` in its name")));
        }
    }

    let bar = print::progress(tests.len() as u64, "Testing");
    let run = |test: &Test| {
        let result = test.run(game, &*files);
        bar.inc(1);
        result
    };
    let results: Vec<_> = tests.par_iter().map(run).collect();
    bar.finish_and_clear();

    let failed = results.iter().filter(|result| result.is_err()).count();
    let (passed, mut rows) = (tests.len() - failed, Vec::new());
    for (test, result) in tests.iter().zip(results) {
        let (spot, failure) = (test.spot(), result.err());
        let screenshot = failure.as_ref().and_then(|failure| failure.screenshot.as_ref());
        let save = |image| save(arguments.screenshots.as_deref(), test, image);
        let screenshot = screenshot.map(save).transpose()?;
        let problem = failure.as_ref().and_then(|failure| failure.problem.as_ref());
        if arguments.json {
            rows.push(json!({
                "name": test.name(), "file": spot.path(), "passed": failure.is_none(),
                "line": problem.map_or(&spot, |problem| &problem.spot).line(),
                "message": problem.map(|problem| &problem.message),
                "screenshot": screenshot.as_ref().map(|path| path.to_string_lossy()),
            }));
            continue;
        }
        let mark = if failure.is_none() { "ok    " } else { "FAILED" };
        print::line(format!("{mark}  {}", test.name().replace(char::is_control, " ")))?;
        if let Some(problem) = problem {
            print::line(format!("\n{}", problem.render(print::has_colour(&std::io::stdout()))))?;
            print::line(
                screenshot
                    .map_or(String::new(), |path| format!("screenshot: {}\n", path.display())),
            )?;
        }
    }
    let is_sound = loaded.diagnostics.iter().all(|problem| problem.severity != Severity::Error);
    match (arguments.json, tests.len()) {
        (true, _) => print::line(json!({ "passed": passed, "failed": failed, "tests": rows }))?,
        (false, 0) if !is_sound => {}
        (false, 0) => print::line("This game has no tests. Write some in tests/story.yusha.")?,
        (false, _) => print::line(format!("\n{passed} passed, {failed} failed."))?,
    }
    if failed == 0 && is_sound { Ok(()) } else { Err(Failure::Problems) }
}

/// Writes a screenshot under a name made of the test's file and line.
fn save(folder: Option<&Path>, test: &Test, image: &yusha_gfx::Image) -> Result<PathBuf, Failure> {
    let name = map_key(test.spot().to_string().trim_start_matches("tests/")) + ".png";
    // The usual folder may have come with the game, and is trusted no more than that.
    let (root, name) = match folder {
        Some(folder) => (folder, PathBuf::from(name)),
        None => (Path::new(""), Path::new("test-failures").join(name)),
    };
    write::inside(root, &name, &image.to_png()).map(|()| root.join(name))
}
