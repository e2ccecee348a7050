//! Each kind of mistake is found, and its mended twin is safe.

use yusha_tools::solve::Verdict::{DeadEnds, Impossible, Safe};

use super::{Folder, one_map};

const ROOM: &str = "..... ..... .....";
const GOAL: &str = "event goal at 4,2\n  on step\n    ending\n";

/// An altar that ends the game while a condition holds.
fn altar(condition: &str) -> String {
    format!("event altar at 4,2\n  sprite man\n  on talk\n    if {condition}\n      ending\n")
}

/// Someone at 2,0 who does these lines when talked to.
fn person(lines: &str) -> String {
    let lines: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    format!("event person at 2,0\n  sprite man\n  on talk\n{lines}")
}

fn story(lines: &str, condition: &str) -> Folder {
    one_map(ROOM, &(person(lines) + &altar(condition)))
}

#[test]
fn a_key_spent_on_the_wrong_door() {
    let doors = format!(
        "chest box at 1,0 with key\ngate closet at 0,2 needs key\ngate hall at 3,2 needs key\n{GOAL}"
    );
    let rows = "..#.. ...## .#...";
    let report = one_map(rows, &doors)
        .expect(DeadEnds, &["Open `closet`: lose `key`  (maps/a.yusha:2)  <- no way back"]);
    let steps: Vec<&str> = report.witnesses[0].steps.iter().map(|step| &*step.text).collect();
    assert_eq!(
        steps,
        ["Start a new game on `a`", "Open `box`: gain `key`", "Open `closet`: lose `key`"]
    );
    one_map(rows, &doors.replace("with key", "with 2 key")).expect(Safe, &[]);
}

#[test]
fn a_needed_item_that_can_be_sold_or_thrown_away() {
    let events = format!("chest box at 0,2 with gem\n{}{}", person("shop store"), altar("has gem"));
    one_map(ROOM, &events).expect(DeadEnds, &["Sell `gem`", "Throw away or use up `gem`"]);
    one_map(ROOM, &events.replace("gem", "key")).expect(Safe, &[]);
}

#[test]
fn a_ledge_that_drops_the_hero_behind_someone_who_never_moves() {
    let (rows, guard) = ("..... v#.#. ...#.", "event guard at 1,2\n  sprite man\n");
    one_map(rows, &format!("{guard}{GOAL}")).expect(DeadEnds, &["Jump over the ledge at 0,1"]);
    one_map(rows, &format!("{guard}  wander\n{GOAL}")).expect(Safe, &["Wanderers move aside"]);
}

#[test]
fn a_one_way_door_that_can_be_taken_too_early() {
    let game = |door: &str| {
        let first = format!("chest box at 0,2 with key\ndoor out at 4,0 to b 0,0{door}\n");
        one_map(ROOM, &first).map("b", ROOM, &altar("has key"))
    };
    game("").expect(DeadEnds, &["Go to `b`", "The hero is on `b`"]);
    game(" needs key").expect(Safe, &["Reached 2 of 2 maps"]);
}

#[test]
fn choices_that_shut_each_other_out() {
    let choice = "ask\n  \"Sword\"\n    set sword\n  \"Shield\"\n    set shield";
    let once: String = choice.lines().map(|line| format!("\n  {line}")).collect();
    story(&format!("once{once}"), "sword").expect(DeadEnds, &["Choose \"Shield\""]);
    story(&format!("once{once}"), "sword and shield").expect(Impossible, &["`sword` and `shield`"]);
    story(choice, "sword and shield").expect(Safe, &[]);
}

#[test]
fn battles_that_are_lost_or_fled() {
    let duel = |options: &str| {
        story(&format!("once\n  battle rat {options}\n  if won\n    set champion"), "champion")
    };
    duel("(can lose)").expect(DeadEnds, &["Lose to `rat`"]);
    duel("(can flee)").expect(DeadEnds, &["Flee from `rat`"]);
    duel("").expect(Safe, &["Battles can be won"]);
    duel("").settings("[battle]\ndefeat = \"church\"").expect(DeadEnds, &["Lose to `rat`"]);
}

#[test]
fn a_mini_game_that_is_lost_or_skipped() {
    let game = "minigame janken\n  if won\n    set champion";
    story(&format!("once\n  {game}"), "champion").expect(DeadEnds, &["Skip the mini-game"]);
    story(&format!("once\n  {}", game.replace("won", "not lost")), "champion")
        .expect(DeadEnds, &["Lose the mini-game"]);
    story(&format!("if not champion\n  {game}"), "champion").expect(Safe, &[]);
}

#[test]
fn a_roll_that_is_made_only_once() {
    story("once\n  if chance 99%\n    give key", "has key")
        .expect(DeadEnds, &["The roll comes out as"]);
    story("if chance 1%\n  give key", "has key").expect(Safe, &[]);
}

#[test]
fn a_drop_that_is_left_to_chance() {
    story("once\n  battle ghost", "has gem").expect(DeadEnds, &["Beat `ghost`"]);
    one_map(
        ROOM,
        &format!(
            "encounters every 10 steps\n  ghost\n{}",
            altar("has gem and defeated(ghost) >= 3")
        ),
    )
    .expect(Safe, &[]);
}

#[test]
fn gold_that_is_spent_where_none_can_be_earned() {
    let events =
        format!("chest box at 0,2 with 45 gold\n{}{}", person("inn 10"), altar("gold >= 40"));
    one_map(ROOM, &events).expect(DeadEnds, &["Stay at the inn: lose 10 gold"]);
    one_map(ROOM, &format!("encounters every 10 steps\n  rat\n{events}")).expect(Safe, &[]);
    one_map(ROOM, &format!("enemy lurker at 2,2 with rat\ndoor out at 4,0 to b 0,0\n{events}"))
        .map("b", "..", "door back at 1,0 to a 0,0\n")
        .expect(Safe, &[]);
}

#[test]
fn earning_just_enough_for_a_one_way_crossing() {
    let ferry =
        person("ask\n  \"Cross\" if gold >= 100\n    take 100 gold\n    go b 0,0\n  \"Stay\"");
    let game = one_map(ROOM, &format!("encounters every 10 steps\n  rat\n{ferry}")).map(
        "b",
        ROOM,
        &altar("gold >= 5"),
    );
    game.expect(DeadEnds, &["Win random battles on `a`: gain 100 gold", "Choose \"Cross\""]);
}

#[test]
fn loot_that_can_be_sold_counts_as_gold() {
    let events =
        format!("chest box at 0,2 with gem\n{}{}", person("shop jeweller"), altar("gold >= 20"));
    one_map(ROOM, &events).expect(DeadEnds, &["Throw away or use up `gem`"]);
    one_map(ROOM, &events.replace(">= 20", ">= 21")).expect(Impossible, &[]);
}

#[test]
fn a_timer_that_shuts_the_way() {
    let game = |then: &str| {
        story("if not running\n  set running\n  start timer 30 then late", "running and not shut")
            .file("scripts/late.yusha", &format!("script late\n  {then}\n"))
    };
    game("set shut").expect(DeadEnds, &["Let the timer run out"]);
    game("clear running")
        .file("scripts/other.yusha", "script other\n  set shut\n")
        .expect(Safe, &["A timer may run out"]);
    game("game over").file("scripts/other.yusha", "script other\n  set shut\n").expect(Safe, &[]);
}

#[test]
fn a_game_over_is_a_dead_end_only_if_it_cannot_be_avoided() {
    one_map(ROOM, &(person("game over") + GOAL)).expect(Safe, &[]);
    let pit = "event pit at 1,2\n  on step\n    game over\n";
    one_map("..... v#.#. ...#.", &format!("{pit}{GOAL}")).expect(DeadEnds, &["ledge"]);
}

#[test]
fn parallel_scripts_count_only_if_they_change_the_story() {
    let sky = "event sky\n  on parallel\n    add 1 to frames\n    wait 0.1\n    flash\n";
    let bell = "event bell\n  on parallel\n    if asked\n      set rung\n";
    let events = format!("{sky}{bell}{}{}", person("set asked"), altar("rung"));
    one_map(ROOM, &events).expect(Safe, &[]);
    let tide = "event tide\n  on parallel\n    wait 60\n    set flooded\n";
    one_map(ROOM, &format!("{tide}{}", altar("not flooded")))
        .expect(DeadEnds, &["Wait for the parallel script of `tide`"]);
}

#[test]
fn a_script_that_never_lets_go() {
    let nag = "event nag if asked\n  on auto\n    > Well?\n";
    one_map(ROOM, &format!("{nag}{}{GOAL}", person("set asked")))
        .expect(DeadEnds, &["never gives control back"]);
    one_map(ROOM, &format!("{nag}    clear asked\n{}{GOAL}", person("set asked")))
        .expect(Safe, &[]);
    one_map(ROOM, &(person("while not asked\n  add 1 to tries") + GOAL))
        .expect(DeadEnds, &["A script stops the game: maps/a.yusha"]);
}

#[test]
fn a_boat_that_is_left_on_the_far_shore() {
    let (rows, boat) = ("..~~.. ..~~.. ..~~..", "boat punt at 2,0\n");
    let shrine = |lines: &str| format!("event shrine at 5,0\n  on step\n    {lines}\n");
    let goal = "event goal at 5,2\n  on step\n    ending\n";
    one_map(rows, &format!("{boat}{goal}{}", shrine("go a 0,0")))
        .expect(DeadEnds, &["Board", "Leave", "Walk into `shrine`"]);
    one_map(rows, &format!("{boat}{goal}{}", shrine("go a 4,0"))).expect(Safe, &[]);
    one_map(rows, goal).expect(Impossible, &["Walls, water or ledges cut `goal` off"]);
    one_map(rows, &format!("airship kite at 0,2\n{goal}")).expect(Safe, &[]);
}

#[test]
fn a_boulder_that_is_pushed_into_the_way() {
    let boulder = "event boulder at 2,1\n  sprite man\n  on talk\n    if hero faces right\n      move me right\n    if hero faces down\n      move me down\n";
    one_map("...## ..... ##.#.", &format!("{boulder}{GOAL}"))
        .expect(DeadEnds, &["Talk to `boulder`"]);
}

#[test]
fn a_code_a_password_and_an_item_can_be_entered() {
    story("ask number code from 0 to 999999", "code = 31415").expect(Safe, &[]);
    story("ask text word", "word = \"friend\"")
        .file("scripts/word.yusha", "text word\n")
        .expect(Safe, &[]);
    story("give key\nask item\n  key\n    set shown", "shown").expect(Safe, &[]);
}

#[test]
fn a_hero_who_is_left_at_the_tavern() {
    let heroes = "[heroes.ann]\nname = \"Ann\"\nstays = true\n[heroes.bo]\nname = \"Bo\"\n";
    let game = |door: &str| {
        one_map(ROOM, &format!("{}door out at 4,0 to b 0,0{door}\n", person("tavern")))
            .map("b", ROOM, &altar("bo in party"))
            .file("data/heroes.toml", heroes)
            .settings("[party]\nheroes = [\"ann\", \"bo\"]")
    };
    game("").expect(DeadEnds, &["Leave Bo at the tavern"]);
    game(" if bo in party").expect(Safe, &[]);
}

#[test]
fn an_item_that_returns_to_town_from_beyond_the_way_back() {
    let wing =
        "[items.wing]\nname = \"Wing\"\ntarget = \"nobody\"\neffects = [{ return = true }]\n";
    let game = one_map(
        ROOM,
        &format!("town at 0,0\nchest box at 0,2 with wing\n{}", person("once\n  go b 0,0")),
    )
    .map("b", ROOM, GOAL)
    .file("data/wing.toml", wing);
    game.expect(DeadEnds, &["Use Wing"]);
}

#[test]
fn what_blocks_the_way_is_followed_back_to_its_cause() {
    let first = "gate hall at 3,2 needs key\n".to_owned() + GOAL;
    let game = one_map("..#.. ...## .#...", &first).map("b", ROOM, "chest box at 1,1 with key\n");
    let causes = [
        "This ending is never reached  (maps/a.yusha:4)",
        "barred by `hall`",
        "`key` would be given here",
        "No door or script leads to `b`",
    ];
    let report = game.expect(Impossible, &causes);
    assert_eq!((report.maps_reached, report.maps_total), (1, 2));
}

#[test]
fn counters_that_only_rise_are_followed_as_far_as_they_matter() {
    story("add 1 to wishes", "wishes >= 50").expect(Safe, &[]);
    story("add 1 to wishes", "wishes = 3").expect(DeadEnds, &["`wishes` is 4"]);
    story("add 2 to wishes", "wishes = 3").expect(Impossible, &[]);
}

#[test]
fn a_script_that_watches_where_the_hero_stands() {
    let lair = |cell: &str| {
        format!("event lair\n  on parallel\n    if armed and {cell}\n      set woken\n")
    };
    let game = |cell| {
        one_map(
            ROOM,
            &format!("{}{}{}", lair(cell), person("set armed"), altar("armed and not woken")),
        )
    };
    game("hero.x = 0 and hero.y = 2").expect(DeadEnds, &["`woken` is set"]);
    game("hero.x = 3").expect(Impossible, &[]);
    game("hero.x = 9").expect(Safe, &[]);
}

#[test]
fn an_item_that_works_in_only_one_place() {
    let spade = "[items.spade]\nname = \"Spade\"\nkey = true\ntarget = \"nobody\"\neffects = [{ run = \"dig\" }]\n";
    let game = |x: u32| {
        story("give spade", "dug").file("data/spade.toml", &spade.replace("target", "use = \"field\"\ntarget"))
            .file("scripts/dig.yusha", &format!("script dig\n  if hero.x = {x} and hero.y = 1 and hero faces left\n    set dug\n"))
    };
    game(3).expect(Safe, &[]);
    game(9).expect(Impossible, &[]);
}
