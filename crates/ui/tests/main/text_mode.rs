//! The game as lines of text.

use crate::player::{elder, meadow, transcript};

#[track_caller]
fn check(script: &str, input: &str, expected: &[&str]) {
    let said = transcript(&elder(script), input);
    let mut rest = said.as_str();
    for part in expected {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in order in:\n{said}")).1;
    }
}

#[test]
fn the_map_is_a_list_and_the_end_of_input_is_the_end() {
    let expected = "\
Windy Meadow, at 10,6, facing south
1. Talk to elder - 1 south
2. Step south
3. Step west
4. Step east
5. Step north
6. Search
7. Wait
8. Menu
> \n";
    assert_eq!(transcript(&elder("> Hello"), ""), expected);
}

#[test]
fn the_hero_walks_to_whoever_is_chosen() {
    check(
        "Elder: Well met.",
        "step north\nstep west\nstep west\n1\n",
        &["at 8,5", "Elder: Well met.\nWindy Meadow"],
    );
}

#[test]
fn choices_give_reasons_and_take_numbers_or_words_however_typed() {
    let script = "> Coming?\nask\n  \"Yes\" if gold > 999\n  \"Later\"\n    > Very well.";
    let refused = "1. Yes (not now: You cannot choose that now.)";
    check(
        script,
        "\u{feff}１\r\n1\r\n  LATER \r\n",
        &["Coming?", refused, "You cannot choose that now.", "Very well."],
    );
    check(
        script,
        "99\n-1\nstep\n\n",
        &["\"99\" is not", "\"-1\" is not", "\"step\" is not", "8. Menu"],
    );
}

#[test]
fn names_and_numbers_are_typed() {
    let script = "ask name of rin\nask number age from 1 to 99\n> {hero} is {age}.";
    check(
        script,
        "1\nアレフ\n100\n１６\n",
        &["Type up to", "from 1 to 99", "\"100\" is not", "アレフ is 16."],
    );
}

#[test]
fn a_script_that_never_lets_go_does_not_hang() {
    check("repeat\n  > Again!", "1\n", &["Again!", "1. Go on\n> "]);
    check("repeat\n  wait 60", "1\n", &["8. Menu", "1. Wait\n> "]);
}

#[test]
fn a_script_that_reads_buttons_is_offered_them() {
    let script = "show text hint \"Press left\" at 8,8\nrepeat\n  wait 0.02\n  if held left\n    break\n> Caught!";
    check(script, "1\npress left\n", &["Press left\n1. ", "Caught!"]);
}

#[test]
fn credits_the_ending_and_the_title_follow_on() {
    check(
        "credits\n  Thank you.\nending",
        "1\nquit\nunread\n",
        &["Thank you.\nThe End", "1. New game"],
    );
    assert!(!transcript(&elder("ending"), "1\nquit\nunread\n").contains("unread"));
}

#[test]
fn the_menu_tells_of_the_party_in_either_language() {
    assert!(transcript(&meadow(""), "menu\n").contains("Rin, level 1, HP 30/30, MP 6/6\n"));
    assert!(transcript(&meadow("language = \"ja\""), "メニュー\n").contains("所持金 120 G"));
}
