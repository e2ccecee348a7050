//! Loading, through the crate's public door.

mod dungeons;
mod files;
mod layouts;
mod limits;
mod minigames;
mod problems;
mod reference;
mod sprites;
mod text_maps;
mod tiled_maps;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{GameData, Loaded};

/// A small game that every kind of line has something to name in.
const BASE: &str = r#"
=== game.toml
id = "test"
title = "Test"
start = "village"
=== data/things.toml
[heroes.rin]
[heroes.mira]
[items.herb]
[items.letter]
[items.sword]
slot = "weapon"
[skills.fire]
[states.poison]
[enemies.slime]
stats = { max_hp = 5 }
[troops.slimes]
enemies = ["slime", "slime"]
[shops.general]
goods = ["herb"]
[album.lighthouse_lit]
name = "Lit"
=== maps/village.map
[legend]
. = grass
G = grass @gate
[layer]
........
........
........
........
........
........
........
...G....
"#;

/// The base game with the files in `text` laid over it.
fn bundle(text: &str) -> Bundle {
    Bundle::from_text(&format!("{BASE}\n{text}"))
}

fn load_bundle(own: Bundle) -> Loaded {
    GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) })
}

fn load(text: &str) -> Loaded {
    load_bundle(bundle(text))
}

/// Each problem as `file:line code: message (help)`.
fn problems(loaded: &Loaded) -> Vec<String> {
    let line = |problem: &yusha_data::Diagnostic| {
        format!(
            "{} {}: {} ({})",
            problem.spot,
            problem.code,
            problem.message,
            problem.help.as_deref().unwrap_or("")
        )
    };
    loaded.diagnostics.iter().map(line).collect()
}

/// Checks that there is one problem for each of `expected`, and that it holds each `|`-cut part.
#[track_caller]
fn assert_problems(loaded: &Loaded, expected: &[&str]) {
    let found = problems(loaded);
    let fits = |(found, expected): (&String, &&str)| {
        expected.split('|').all(|part| found.contains(part.trim()))
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "expected {expected:#?}\nfound {found:#?}"
    );
}
