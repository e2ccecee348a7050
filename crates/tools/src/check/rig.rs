//! A small game in which nothing is wrong, for the findings' tests to spoil.

use std::sync::Arc;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Diagnostic, Severity};
use yusha_gfx::Image;

const MANIFEST: &str = "=== game.toml\nid = \"test\"\ntitle = \"Test\"\nstart = \"here\"\n";
const LEGEND: &str =
    "[legend]\n. = grass\n# = stone_wall\n~ = water\nc = counter\nS = grass @start\n[layer]";

/// The layout of a map, whose rows are apart by spaces.
pub fn map(name: &str, rows: &str) -> String {
    format!("\n=== maps/{name}.map\n{LEGEND}\n{}\n", rows.replace(' ', "\n"))
}

/// Every problem of a game whose `maps/here.yusha` starts with `files`. A `game.toml` among them
/// need not give the id, the title and the start.
pub fn problems(files: &str, pictures: &[(&str, Image)]) -> Vec<Diagnostic> {
    let (here, files) =
        (map("here", "S.... ..... ....."), files.replace("=== game.toml\n", MANIFEST));
    let own = Bundle::from_text(&format!("{MANIFEST}{here}=== maps/here.yusha\n{files}"));
    let own = pictures.iter().fold(own, |own, (path, image)| own.with(path, &*image.to_png()));
    super::run(Arc::new(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) }), || ())
}

/// Checks the findings with one code. Each of `expected` is a place, a space, and words from the
/// message or the fix.
#[track_caller]
pub fn assert_with(code: &str, files: &str, pictures: &[(&str, Image)], expected: &[&str]) {
    let all = problems(files, pictures);
    let shown: Vec<_> = all.iter().map(|problem| problem.render(false)).collect();
    assert!(
        all.iter().all(|problem| problem.severity == Severity::Warning),
        "{}",
        shown.join("\n")
    );
    let found: Vec<_> = all.iter().filter(|problem| problem.code == code).collect();
    let fits = |(found, expected): (&&Diagnostic, &&str)| {
        let (place, words) = expected.split_once(' ').unwrap_or((expected, ""));
        let help = found.help.as_ref().expect("every finding has a fix");
        found.spot.to_string().ends_with(place)
            && format!("{} {help}", found.message).contains(words)
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{files}\n{}",
        shown.join("\n")
    );
}

#[track_caller]
pub fn assert_finds(code: &str, files: &str, expected: &[&str]) {
    assert_with(code, files, &[], expected);
}

/// An event whose script for a trigger is `lines`, the first of which is line 3.
pub fn event(trigger: &str, lines: &str) -> String {
    let lines: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    format!("event one at 2,1\n  on {trigger}\n{lines}")
}
