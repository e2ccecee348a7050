//! What `yusha bench` times. How long it takes is for `cargo xtask bench` to judge.

use crate::rig::Place;

const GAME: &str = "\
=== game.toml
id = 'timed'
title = 'Timed'
start = 'here,0,0'
=== maps/here.map
ground grass
[layer]
...
=== maps/here.yusha
door out at 2,0 to there 0,0
=== maps/there.map
ground grass
[layer]
...
=== maps/there.yusha
on enter
  > The end.
  ending
";

fn timed(place: &Place, arguments: &str) -> Vec<(String, u64)> {
    let printed = place.yusha(&format!("bench --json {arguments}")).fine();
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let results = report["results"].as_array().unwrap().iter();
    results.map(|it| (it["map"].as_str().unwrap().into(), it["frames"].as_u64().unwrap())).collect()
}

#[test]
fn every_map_is_timed_for_the_frames_asked() {
    let expected = [("here".into(), 5), ("there".into(), 5)];
    assert_eq!(timed(&Place::with(GAME), "--frames 5"), expected);
}

#[test]
fn the_menus_are_toured_from_the_title_and_from_the_map() {
    let screens = timed(&Place::with(GAME), "--menus --frames 2");
    for name in ["Title", "Settings", "Menu", "a save, less the disk"] {
        assert!(screens.contains(&(name.into(), 2)), "no {name} in {screens:?}");
    }
}

#[test]
fn a_recording_is_timed_by_what_is_on_the_screen() {
    let place = Place::with(GAME);
    place.yusha("solve --play --record played").fine();
    let screens = timed(&place, "--replay played");
    assert!(screens.contains(&("a change of map".into(), 1)), "{screens:?}");
    for name in ["Message", "the map", "mixing sound"] {
        assert!(screens.iter().any(|(timed, _)| timed == name), "no {name} in {screens:?}");
    }
}
