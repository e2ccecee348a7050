//! `yusha solve`, as it is run.

use serde_json::{Value, json};

use crate::rig::Place;

/// The key fits the closet as well as the hall.
pub const GAME: &str = r#"=== game.toml
id = "keys"
title = "Keys"
start = "house,0,0"
=== data/items.toml
[items.key]
name = "Key"
key = true
=== maps/house.map
ground grass
[legend]
# = rock
[layer]
..#..
...##
.#...
=== maps/house.yusha
chest box at 1,0 with key
gate closet at 0,2 needs key
gate hall at 3,2 needs key
event goal at 4,2
  on step
    ending
"#;

#[test]
fn a_dead_end_fails_the_command_and_can_be_watched() {
    let place = Place::with(GAME);
    let ended = place.yusha("solve --json --record stuck.rec");
    let report: Value = serde_json::from_str(&ended.out).unwrap();
    let figures =
        ["verdict", "dead_ends", "maps_reached", "maps_total"].map(|key| report[key].clone());
    assert_eq!(
        (ended.code, figures),
        (Some(1), [json!("dead-ends"), json!(1), json!(1), json!(1)])
    );
    let fatal = &report["witnesses"][0]["steps"]
        [report["witnesses"][0]["fatal"].as_u64().unwrap() as usize];
    assert_eq!((&fatal["file"], &fatal["line"]), (&json!("maps/house.yusha"), &json!(2)));
    place.yusha("render --replay stuck.rec -o stuck.png").fine();
    let text = place.yusha("play --text --replay stuck.rec --save-dir saves").fine();
    assert!(text.contains("Menu") && !text.contains("New game"), "{text}");
    place.yusha("solve --record other.rec --dead-end 2").fails(2, "there is no dead end 2");
    place.yusha("solve --budget soon").fails(2, "give a number of seconds");
}

#[test]
fn the_sample_is_played_through_and_the_recording_plays_in_the_interface() {
    let place = Place::with("");
    let report: Value = serde_json::from_str(
        &place.yusha("solve --play --json --budget 600 --record all.rec").fine(),
    )
    .unwrap();
    assert_eq!((&report["verdict"], &report["finished"]), (&json!("safe"), &json!(true)));
    let battles: u64 = report["areas"]
        .as_array()
        .unwrap()
        .iter()
        .map(|area| area["battles"].as_u64().unwrap())
        .sum();
    assert!(
        battles > 0
            && report["battles"] == battles
            && report["play_minutes"].as_f64().unwrap() > 5.0,
        "{report}"
    );
    place.yusha("render --replay all.rec -o end.png").fine();
}
