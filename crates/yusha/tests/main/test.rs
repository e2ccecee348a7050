//! `yusha test`, on the games that ship with Yusha and on small ones that are wrong on purpose.

use serde_json::Value;
use yusha_gfx::Image;

use crate::rig::Place;

const GAME: &str = r#"
=== game.toml
id = "tested"
title = "Tested"
start = "yard.start"
=== data/rows.toml
items = { herb = { price = 4, effects = [{ hp = 9 }] }, pass = { key = true } }
enemies = { rat = { stats.max_hp = 5, experience = 4 }, ogre = { stats = { max_hp = 999, attack = 99 } } }
troops = { rat = { enemies = ["rat"] }, ogre = { enemies = ["ogre"] } }
shops = { stall = { goods = ["herb"] } }
=== maps/yard.map
ground grass
[legend]
S = @start
[layer]
S.....
......
......
=== maps/yard.yusha
event guard at 3,0
  sprite guard
  on talk
    Guard: Business or pleasure?
    ask
      "Business"
        give pass
        add 1 to visits
      "Bribe" if gold >= 9
      "Trouble"
        battle ogre
event merchant at 0,2
  sprite merchant
  on talk
    shop stall
event gate at 5,2
  on step
    if not has pass
      move hero left
      stop
    go wood 0,0
=== maps/wood.map
ground grass
[layer]
............
=== maps/wood.yusha
encounters every 3 steps
  rat
event sage at 11,0
  sprite elder
  on talk
    ask number guess from 1 to 9
    Sage: {guess}, you say?
"#;

fn with_tests(tests: &str) -> Place {
    Place::with(&format!("{GAME}=== tests/all.yusha\n{tests}"))
}

/// Runs one test, whose steps are apart by `; `, and gives its row of `--json`.
fn run(steps: &str) -> Value {
    let ended = with_tests(&format!("test \"One\"\n  {}\n", steps.replace("; ", "\n  ")))
        .yusha("test --json");
    let mut report: Value =
        serde_json::from_str(&ended.out).unwrap_or_else(|_| panic!("{ended:?}"));
    assert_eq!(ended.code, report["failed"].as_i64().map(|failed| failed as i32), "{ended:?}");
    assert_eq!(ended.errors, "");
    report["tests"][0].take()
}

#[test]
fn the_sample_and_the_examples_pass_their_own_tests() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let place = Place::with("");
    for game in [None, Some("quest-log"), Some("fishing")] {
        let mut yusha = std::process::Command::new(env!("CARGO_BIN_EXE_yusha"));
        yusha.args(["test", "--json"]).args(game.map(|game| format!("{examples}/{game}")));
        let output = yusha.current_dir(place.path("")).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.success() && report["passed"].as_u64() >= Some(4), "{report:#}");
    }
}

#[test]
fn steps_walk_through_doors_fight_on_the_way_shop_and_answer() {
    for steps in [
        "talk to guard; expect offered \"trouble\"; expect not offered \"Bribe\"; choose \"business\"; talk to sage; \
         enter 7; expect said \"7, you say\"; expect in wood and defeated(rat) > 0",
        "give 10 gold; talk to merchant; buy 2 herb; sell herb; go to 4,1; expect gold = 4 and hero.x = 4",
        "start at wood 3,0; repeat until hero.level = 3;   hunt; expect party.victories = 7",
        "level 5; set visits to 2; talk to guard; choose \"Trouble\"; expect a battle with ogre; use guard; lose; \
         expect game over; expect visits = 2 and hero.level = 5",
        "expect party beats rat at least 100%; expect level 2 beats ogre at most 0% (attack)",
    ] {
        let row = run(steps);
        assert_eq!(row["passed"], true, "{row}");
    }
}

#[test]
fn a_step_that_cannot_be_done_fails_and_says_why() {
    for (steps, message) in [
        ("expect visits = 1", "expected `visits = 1`, but it is 0"),
        ("expect gold = 0 and hero.level > 3", "in its last part, it is 1"),
        ("talk to guard; expect said \"Halt\"", "what was said is \"Business or pleasure?\""),
        (
            "talk to guard; choose \"Bribe\"",
            "asks for one of \"Business\", \"Bribe\" (greyed), \"Trouble\"",
        ),
        ("talk to guard; go to wood", "the hero is not free to move"),
        ("talk to guard; choose \"Trouble\"; fight", "the party lost to `ogre`"),
        ("talk to guard; choose \"Trouble\"; flee", "there is no escape"),
        ("talk to sage", "no open way leads there, on `wood`"),
        ("talk to merchant; buy herb", "not enough gold"),
        ("give herb; use herb", "it would have no effect"),
        ("hunt", "no battle came"),
        ("repeat until visits = 1;   search", "after 1000 turns, it is 0"),
        ("expect the ending", "nothing is going on"),
        ("expect level 1 beats ogre 70 to 90%", "at level 1 the party wins 0.0% of 2000 battles"),
    ] {
        let row = run(steps);
        let line = steps.split("; ").filter(|step| !step.starts_with(' ')).count() + 1;
        assert!(row["message"].as_str().is_some_and(|it| it.contains(message)), "{steps}: {row}");
        assert_eq!(row["line"], line, "{steps}");
    }
}

#[test]
fn a_failure_shows_the_step_what_was_expected_and_the_screen() {
    let place = with_tests(
        "test \"Quiet\"\n  expect visits = 1\ntest \"Asked\"\n  talk to guard\n  expect has pass\n",
    );
    let ended = place.yusha("test");
    for part in
        ["FAILED  Asked", "tests/all.yusha:5", "5 |   expect has pass", "0 passed, 2 failed"]
    {
        assert!(ended.out.contains(part), "{}", ended.out);
    }
    let [quiet, asked] = [1, 3].map(|line| {
        Image::decode(&place.read(&format!("test-failures/all_yusha_{line}.png"))).unwrap()
    });
    assert!(quiet.width() == 320 && quiet != asked);
    assert!(place.yusha("test --only quiet").out.contains("0 passed, 1 failed"));
    place.yusha("test --only loud").fails(2, "no test has `loud`");
}

#[test]
fn a_mistake_in_one_test_stops_neither_the_others_nor_the_game() {
    let place = with_tests(
        "test \"Good\"\n  expect gold = 0\ntest \"Bad\"\n  tlak to guard\n  talk to gaurd\n  expect vists = 1\n  search\n  seed 3\n",
    );
    let ended = place.yusha("test");
    assert!(ended.out.contains("1 passed, 1 failed"), "{ended:?}");
    for fix in [
        "did you mean `talk`?",
        "did you mean `guard`?",
        "did you mean `visits`?",
        "move it to the top",
    ] {
        assert!(ended.errors.contains(fix), "{}", ended.errors);
    }
    place.typing("play --text --save-dir saves", "").fine();
}

#[test]
fn a_recording_passes_until_the_game_plays_differently() {
    let place = with_tests("");
    place.typing("play --text --save-dir saves --record tests/walk.json", "1\n1\n1\n1\n").fine();
    place.write("tests/more.yusha", "test \"Added later\"\n  expect gold = 0\n");
    assert!(place.yusha("test").fine().contains("2 passed, 0 failed"));

    place.write("game.toml", [&place.read("game.toml")[..], b"\nparty.gold = 5"].concat());
    place.write("tests/torn.json", "{");
    let ended = place.yusha("test --only json");
    assert!(
        ended.out.contains("the game has been edited") && ended.out.contains("it is damaged"),
        "{ended:?}"
    );
    assert!(place.path("test-failures/walk_json.png").exists());
}
