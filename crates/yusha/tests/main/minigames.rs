//! `--minigame`, and the arcade among the examples.

use yusha_gfx::Image;

use crate::rig::Place;

const ARCADE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/arcade");

/// A place that holds a copy of the arcade.
fn arcade() -> Place {
    let (place, files) =
        (Place::with(""), yusha_data::files::Folder::open(ARCADE.as_ref()).unwrap());
    for path in yusha_data::files::Files::list(&files) {
        place.write(&path, std::fs::read(format!("{ARCADE}/{path}")).unwrap());
    }
    place
}

#[test]
fn each_host_of_the_arcade_starts_a_mini_game_that_can_be_skipped() {
    let place = arcade();
    assert!(place.yusha("check --json").fine().contains("\"warnings\":0"));
    let hosts = ["gambler", "painter", "miner", "scholar", "mason", "acrobat", "pilot\nyours"];
    let input = format!("new game\n{}", hosts.map(|host| format!("{host}\nskip\n")).concat());
    let said = place.typing("--text", &input).fine();
    assert_eq!(said.matches(". Skip").count(), 7, "{said}");
    assert!(said.contains("So you noticed.") && said.contains("Another day"), "{said}");
}

#[test]
fn one_is_played_alone_recorded_and_replayed() {
    let place = arcade();
    let input = "start\npaper\npaper\nscissors\nquit\n";
    let said = place.typing("play --minigame bet --text --record win", input).fine();
    assert!(said.starts_with("The Gambler's Bet") && said.contains("You win!\n3 to 0"), "{said}");
    place.yusha("render --replay win -o end.png").fine();
    place.yusha("play --minigame revrsi --text").fails(2, "did you mean `reversi`");
}

#[test]
fn render_shows_the_frame_and_the_language_that_were_asked_for() {
    let place = arcade();
    let picture = |arguments: &str| {
        place.yusha(&format!("render --minigame {arguments} -o it.png")).fine();
        Image::decode(&place.read("it.png")).unwrap()
    };
    assert!(picture("raid --frame 100") != picture("raid --frame 101"));
    assert!(picture("reversi") != picture("reversi --lang ja"));
}

#[test]
fn the_storm_has_2000_bullets_on_every_frame_that_is_timed() {
    let printed = arcade().yusha("bench --minigame storm --frames 20 --json").fine();
    let timing: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert!(timing["results"][0]["bullets"].as_u64().unwrap() >= 2000, "{printed}");
}
