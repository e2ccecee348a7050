//! Where the search cannot follow a game, the rover still shows how far a player can get.

use yusha_tools::solve::Verdict::Unknown;

use super::{Folder, one_map};

const ROOM: &str = "..... ..... .....";

/// A game that goes on to `b` only by a sum that is too large for the search.
fn past_a_sum() -> Folder {
    let sum =
        "set n to 500\n    set n to n * n\n    add n to total\n    if total = n\n      go b 1,1";
    one_map(ROOM, &format!("event sum at 2,0\n  sprite man\n  on talk\n    {sum}\n"))
}

#[test]
fn it_goes_back_for_what_has_changed_and_tries_every_answer() {
    let b = "door on at 4,1 to c 1,1\nevent guard at 2,0\n  sprite man\n  on talk\n    if has key\n      ask\n        \
             \"Fight\"\n          game over\n        \"Wait\"\n        \"Pass\"\n          go d 1,1\n";
    let game = past_a_sum()
        .map("b", ROOM, b)
        .map("c", ROOM, "door back at 0,1 to b 3,1\nchest box at 2,2 with key\n")
        .map("d", ROOM, "event end at 4,1\n  on step\n    ending\n");
    assert!(game.expect(Unknown, &["Reached 4 of 4 maps"]).ending_reached);
}

#[test]
fn it_gets_out_of_a_trap_and_passes_no_door_that_never_opens() {
    let b = "door pit at 1,2 to c 1,1\ndoor hole at 2,2 to d 1,1\ndoor shut at 4,1 to e 1,1 needs key\n";
    let game = past_a_sum().map("b", ROOM, b).map("c", ROOM, "").map("d", ROOM, "").map(
        "e",
        ROOM,
        "event end at 4,1\n  on step\n    ending\n",
    );
    let report = game.expect(Unknown, &["Reached 4 of 5 maps"]);
    assert_eq!((report.maps_missed, report.ending_reached), (vec!["e".to_owned()], false));
}
