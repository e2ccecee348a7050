//! The mini-games in text mode.

use crate::player::{elder_file, meadow, transcript};

/// What is printed from the start of a mini-game with these settings.
fn play(settings: &str, input: &str) -> String {
    let script = "minigame it\nif won\n  Rin: Won {minigame.score}\nif skipped\n  Rin: Skipped";
    let game = meadow(&format!("=== minigames/it.toml\n{settings}\n{}", elder_file(script)));
    transcript(&game, &format!("talk\n{input}\n"))
}

#[track_caller]
fn assert_says(said: &str, parts: &[&str]) {
    parts.iter().fold(said, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place in:\n{said}")).1
    });
}

#[test]
fn janken_is_played_by_naming_hands() {
    let said = play("kind = \"janken\"\npattern = \"rock\"", "start\nrock\npaper\n2\n1");
    assert_says(&said, &["Rock against Rock.\nA tie!", "You 1, Rival 0", "You win!", "Won 2"]);
}

#[test]
fn the_slide_lists_the_tiles_that_can_move() {
    let said = play("kind = \"slide\"\ncolumns = 2\nshuffle = 1", "start\n2\n1\n1\n1\n1");
    assert_says(&said, &["   a b\n 1 1", "Moves 0, In place 2/3", "1. Slide", "3. Pause"]);
    assert_says(&said, &["Solved!", "Won "]);
}

#[test]
fn mines_are_dug_and_flagged_by_name() {
    let settings = "kind = \"mines\"\ncolumns = 2\nrows = 2\nmines = 3";
    let said = play(settings, "start\nf b1\nb1\nz9\n\nresume\nＡ２\n1");
    let flagged = "   a b\n 1 # F\n 2 # #";
    assert_says(&said, &[flagged, "has a flag", "\"z9\" is not", "Paused", " 2 3 F", "Won 1"]);
}

#[test]
fn reversi_lists_the_legal_moves_and_tells_of_passes() {
    let board = format!("xo......\n{}xo......", "........\n".repeat(6));
    let said = play(&format!("kind = \"reversi\"\nboard = '''\n{board}'''"), "start\nc1\nc8\n1");
    assert_says(&said, &["1. c1 - turns 1\n2. c8", "Light must pass.", " 8 X X X", "Won 6"]);
    assert_says(&play("kind = \"reversi\"", "start\nd3"), &["Dark plays d3", "Light plays", "1. "]);
}

#[test]
fn action_games_offer_the_skip() {
    for kind in &super::KINDS[4..] {
        let said = play(&format!("kind = \"{kind}\""), "1\n2");
        assert_says(&said, &["1. Start (not now: This game needs a window", "2. Skip", "Skipped"]);
    }
}
