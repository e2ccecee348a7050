//! What cannot be known is said to be unknown, with the reason, and no more than that.

use std::time::Duration;

use yusha_tools::solve::Verdict::{Safe, Unknown};
use yusha_tools::solve::{Gap, Options, solve};

use super::one_map;

const ROOM: &str = "..... ..... .....";

fn guarded(condition: &str) -> String {
    format!("event altar at 4,2\n  on step\n    if {condition}\n      ending\n")
}

#[test]
fn a_game_with_no_ending_is_still_explored() {
    let game = one_map(ROOM, "door out at 4,0 to b 0,0\n").map("b", ROOM, "").map("c", ROOM, "");
    let report = game.expect(Unknown, &["has no ending", "Not reached: c"]);
    assert_eq!((report.gap, report.maps_reached), (Some(Gap::NoEnding), 2));
}

#[test]
fn a_condition_that_is_not_followed_decides_nothing() {
    one_map(ROOM, &guarded("party.level >= 10"))
        .expect(Unknown, &["maps/a.yusha:3: this depends on how strong", "and an ending"]);
    one_map(ROOM, &guarded("unconverted \"f()\""))
        .expect(Unknown, &["maps/a.yusha:3: this condition could not be converted"]);
}

#[test]
fn a_guess_off_the_way_spoils_no_proof() {
    let trainer = "event trainer at 2,0\n  on step\n    if party.level >= 10\n      set trained\n";
    one_map(ROOM, &format!("{trainer}{}", guarded("trained or not trained"))).expect(Safe, &[]);
    one_map(ROOM, &format!("{trainer}{}", guarded("not trained")))
        .expect(Unknown, &["maps/a.yusha:3"]);
}

#[test]
fn a_counter_without_bounds_is_not_claimed_to_be_safe() {
    let dial = |name, at, by| {
        format!("event {name} at {at},0\n  sprite man\n  on talk\n    add {by} to dial\n")
    };
    one_map(ROOM, &(dial("more", 2, 1) + &dial("less", 4, -1) + &guarded("dial = 3")))
        .expect(Unknown, &["goes on growing"]);
}

#[test]
fn a_parallel_script_that_never_rests() {
    let clock = "event clock\n  on parallel\n    toggle lit\n";
    one_map(ROOM, &format!("{clock}{}", guarded("lit")))
        .expect(Unknown, &["keeps changing the story"]);
}

#[test]
fn with_no_time_nothing_is_claimed() {
    let game = one_map(ROOM, &guarded("true")).load();
    let report = solve(&game, &Options { budget: Duration::ZERO, ..Options::default() }, &|_| {});
    assert_eq!((report.verdict, report.gap), (Unknown, Some(Gap::OutOfTime)));
}
