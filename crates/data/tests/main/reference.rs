//! The script reference and the scripting guide say only what compiles.

use std::path::Path;

use yusha_data::Severity;
use yusha_data::script::reference::{self, Home};

use crate::load;

/// What the examples name.
const CAST: &str = "
texts quests
event elder at 6,1
  sprite elder
boat skiff
script cave_in
  game over
script reward(words: text, coins)
  show picture lighthouse_dark as view
  show text score words_shown
  show gauge strain 1 of 2
script double(n) gives number
  return n * 2
";

fn indented(text: &str, by: usize) -> String {
    text.lines().map(|line| format!("{}{line}\n", " ".repeat(by))).collect()
}

#[track_caller]
fn assert_compiles(example: &str, home: Home) {
    let placed = match home {
        _ if example.starts_with("script ") => example.to_owned(),
        Home::File => example.to_owned(),
        Home::Event => format!("event example at 7,7\n{}", indented(example, 2)),
        Home::Script => format!("event example at 7,7\n  on talk\n{}", indented(example, 4)),
    };
    // A generated map has no layout, so it cannot be the village.
    let file = if example.starts_with("generate ") { "=== maps/crypt.yusha\n" } else { "" };
    let loaded = load(&format!(
        "=== maps/village.yusha\n{}\n{file}{placed}",
        CAST.replace("words_shown", "\"{words}\"")
    ));
    let is_sound = loaded.diagnostics.iter().all(|problem| problem.severity == Severity::Warning);
    assert!(is_sound, "{example}\n\n{}", loaded.report());
}

#[test]
fn every_example_compiles_and_uses_its_command() {
    for entry in reference::entries() {
        assert!(
            entry.example.contains(entry.name),
            "the example of `{}` does not use it",
            entry.name
        );
        assert_compiles(entry.example, entry.home);
    }
}

#[test]
fn the_guides_examples_compile() {
    let guide = include_str!("../../../../docs/scripts.md");
    let examples: Vec<&str> =
        guide.split("```yusha\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let top_level = ["event ", "script ", "name ", "text ", "texts ", "speaker ", "troop "];
        assert_compiles(
            example,
            if top_level.iter().any(|word| example.starts_with(word)) {
                Home::File
            } else {
                Home::Script
            },
        );
    }
}

#[test]
fn the_reference_page_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/script-reference.md");
    if std::env::var_os("YUSHA_BLESS").is_some() {
        std::fs::write(&path, reference::markdown()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == reference::markdown(),
        "run the test with YUSHA_BLESS=1"
    );
}
