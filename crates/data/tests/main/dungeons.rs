//! What is said of a generator's settings.

use crate::load;

const KEYS: &str = "=== data/keys.toml\n[items.iron_key]\nkey = true\n[items.twig]\n";

/// The line and the message of the one error in `maps/crypt.yusha`.
#[track_caller]
fn assert_error(file: &str, line: usize, words: &str) {
    let loaded = load(&format!("{KEYS}=== maps/crypt.yusha\n{file}"));
    let found: Vec<_> =
        loaded.diagnostics.iter().map(|one| (one.spot.path(), one.spot.line())).collect();
    assert_eq!(found, [("maps/crypt.yusha", Some(line))], "{}", loaded.report());
    assert!(loaded.game.is_none() && loaded.report().contains(words), "{}", loaded.report());
}

#[test]
fn a_bad_setting_is_an_error_with_its_line() {
    assert_error("generate cave", 1, "`maze` or `rooms`");
    assert_error("generate maze\n  sise 9,9", 2, "did you mean `size`?");
    assert_error("generate maze\n  size 9999,9", 2, "511");
    assert_error("generate maze\n  floors 0", 2, "200");
    assert_error("generate maze\n  theme cavee", 2, "did you mean `cave`?");
    assert_error("generate maze\n  chests 2", 2, "nothing to hold");
    assert_error("generate maze\n  chests 2\n    twig\n    twigg", 4, "did you mean `twig`?");
    assert_error("generate maze\n  size 9,9\n  chests 20\n    twig", 2, "write `size ");
    assert_error("generate maze\n  floors 2\nfloor 3\n  theme cave", 3, "no floor 3");
    assert_error("generate maze\nsign post at 3,3 \"Hi.\"", 2, "no fixed cells");
}

#[test]
fn a_lock_that_could_strand_the_player_is_refused() {
    assert_error("generate maze\n  beyond village\n  lock twig", 3, "key = true");
    assert_error(
        "generate maze\n  beyond village\n  lock iron_key\n  lock iron_key",
        4,
        "its own key",
    );
    assert_error("generate maze\n  lock iron_key", 2, "nothing for a lock to guard");
}

#[test]
fn a_fixed_room_must_be_square_and_have_a_way_in() {
    let room = |rows: &[&str]| {
        rows.iter().fold("generate rooms\n  room den".to_owned(), |file, row| {
            format!("{file}\n    \"{row}\"")
        })
    };
    assert_error(&room(&["###", "#.#", "###"]), 2, "no way in");
    assert_error(&room(&["###", "#.", "#.#"]), 4, "not 3 cells long");
    assert_error(&room(&["###", "#x#", "#.#"]), 4, "not in the legend");
}

#[test]
fn the_manuals_dungeon_loads() {
    let page = include_str!("../../../../docs/dungeons.md");
    let example =
        page.split("```yusha\n").nth(2).and_then(|rest| rest.split("```").next()).unwrap();
    let loaded = load(&format!("{KEYS}=== maps/crypt.yusha\n{example}"));
    assert_eq!(loaded.report(), "");
    assert!(loaded.game.unwrap().maps.find("crypt_3").is_some());
}
