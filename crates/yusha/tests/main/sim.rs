//! `yusha sim`, on fights whose figures are known.

use serde_json::{Value, json};

use crate::rig::Place;

/// Ann has 40 HP, always goes first and always hits for 10.
pub const GAME: &str = r#"
=== game.toml
id = "simulated"
title = "Simulated"
party.heroes = ["ann"]
[battle]
order = "a.hero"
evade = 0
critical = 0
first_strike = 0
ambush = 0
round_limit = 30
=== data/rows.toml
classes.plain = { stats = { max_hp = 40, max_mp = 6, attack = "10 * level" } }
heroes = { ann = { class = "plain" }, bob = { class = "plain", skills = ["flame"] } }
[skills]
attack = { damage = "a.attack", variance = 0 }
flame = { mp = 3, damage = 25, variance = 0 }
doom = { damage = 99, success = 50, kind = "certain" }
[items]
axe = { slot = "weapon", stats.attack = 20 }
potion = { effects = [{ hp = 30 }] }
[enemies]
rat = { stats = { max_hp = 30, attack = 4 }, gold = 2 }
bear = { stats = { max_hp = 140, attack = 12 } }
coin = { stats.max_hp = 20, moves = ["doom"] }
wall = { stats.max_hp = 9, traits.physical_damage = 0 }
[troops]
rat = { enemies = ["rat"] }
bear = { enemies = ["bear"] }
coin = { enemies = ["coin"] }
wall = { enemies = ["wall"] }
=== maps/wood.map
ground grass
[layer]
...
=== maps/wood.yusha
encounters every 10 steps
  rat
  bear if winter
on enter
  set winter
"#;

fn report(place: &Place, arguments: &str) -> Value {
    serde_json::from_str(&place.yusha(&format!("sim --json {arguments}")).fine()).unwrap()
}

fn odds(arguments: &str) -> Value {
    report(&Place::with(GAME), arguments)["results"][0].take()
}

#[track_caller]
fn assert_has(found: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found[key], *value, "{key} in {found:#}");
    }
}

#[test]
fn a_fight_with_no_luck_in_it_has_exactly_its_figures() {
    let rat = odds("--troop rat --battles 10");
    assert_has(
        &rat,
        json!({
            "troop": "rat", "level": 1, "battles": 10, "win_rate": 1.0, "mean_turns": 3.0, "mean_actions": 5.0,
            "mean_party_hp": 32.0, "mean_hp_lost": 8.0, "fall_rate": 0.0, "endless": 0, "least_level": 1,
        }),
    );
    assert_has(
        &rat["skills"][0],
        json!({ "id": "attack", "mean_uses": 3.0, "mean_damage": 30.0, "mean_kills": 1.0 }),
    );

    // Ann falls to the fourth blow, so she needs 35 a blow, which she has at level 4.
    let bear = odds("--troop bear --battles 10");
    assert_has(
        &bear,
        json!({ "win_rate": 0.0, "loss_rate": 1.0, "mean_party_hp": 0.0, "least_level": 4 }),
    );
    assert_has(
        &bear["heroes"][0],
        json!({ "hero": "ann", "fall_rate": 1.0, "mean_damage_taken": 40.0 }),
    );
}

#[test]
fn the_interval_holds_the_true_rate() {
    let coin = odds("--troop coin");
    let [low, high] = [0, 1].map(|end| coin["win_interval"][end].as_f64().unwrap());
    assert!(low < 0.5 && 0.5 < high && (0.043..0.044).contains(&(high - low)), "{coin}");
}

#[test]
fn heroes_levels_gear_and_items_can_be_set() {
    assert_has(&odds("--troop rat --battles 5 --gear axe"), json!({ "mean_turns": 1.0 }));
    assert_has(
        &odds("--troop rat --battles 5 --heroes ann,bob --gear bob=axe"),
        json!({ "mean_actions": 2.0 }),
    );
    let sweep = report(&Place::with(GAME), "--troop rat --battles 5 --level 1..2,5");
    let rows = sweep["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["level"], row["mean_turns"]]));
    assert_eq!(Value::from_iter(rows), json!([[1, 3.0], [2, 2.0], [5, 1.0]]));

    let supplied = "--troop bear --battles 5 --level 3 --items potion=2";
    assert_has(&odds(supplied), json!({ "win_rate": 0.0, "mean_items_used": {} }));
    let careful = odds(&format!("{supplied} --policy careful"));
    assert_has(&careful, json!({ "win_rate": 1.0, "mean_items_used": { "potion": 2.0 } }));
}

#[test]
fn a_skill_is_weighed_by_fighting_without_it() {
    let bob = odds("--troop coin --battles 400 --heroes bob");
    assert_has(&bob, json!({ "win_rate": 1.0, "mean_mp_spent": 3.0 }));
    let change = bob["skills"][0]["without"]["win_rate"].as_f64().unwrap();
    assert!((-0.6..-0.4).contains(&change), "{bob}");
    assert_has(
        &odds("--troop coin --battles 5 --heroes bob --policy attack"),
        json!({ "mean_mp_spent": 0.0 }),
    );
}

#[test]
fn battles_that_never_end_are_counted_and_named() {
    assert_has(
        &odds("--troop wall --battles 5"),
        json!({ "endless": 5, "win_rate": 0.0, "least_level": null }),
    );
    let table = Place::with(GAME).yusha("sim --battles 5").fine();
    assert!(table.contains("wall at level 1: 5 of 5 battles never end"), "{table}");
    assert_eq!(
        table.lines().filter(|line| line.ends_with("never") || line.contains("  level ")).count(),
        5
    );
}

#[test]
fn an_area_is_fought_until_the_party_must_rest() {
    // Each rat costs 8 of Ann's 40 HP, so she is below half after the third.
    let place = Place::with(GAME);
    let wood = report(&place, "--area wood --outings 20");
    assert_has(
        &wood["areas"][0],
        json!({ "map": "wood", "mean_battles": 3.0, "wipe_rate": 0.0, "mean_gold": 6.0 }),
    );
    assert_has(&wood["results"][0], json!({ "troop": "rat", "battles": 60 }));
    let careful = report(&place, "--area wood --outings 5 --items potion --policy careful");
    assert_has(&careful["areas"][0], json!({ "mean_battles": 5.0 }));
    let winter = report(&place, "--area wood --outings 50 --flags winter");
    assert!(winter["areas"][0]["wipe_rate"].as_f64() > Some(0.6), "{winter}");
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    let place = Place::with("");
    for what in ["--troop meadow_3,meadow_4 --battles 510", "--area cave --level 2 --outings 45"] {
        let run =
            |more: &str| place.yusha(&format!("sim --json --policy careful {what} {more}")).fine();
        let alone = run("--threads 1");
        assert_eq!(alone, run("--threads 5"));
        assert_ne!(alone, run("--seed 1").replace("\"seed\":1", "\"seed\":0"));
    }
}

#[test]
fn each_battle_starts_afresh_even_if_its_script_changes_the_story() {
    let script = "troop rat\n  on start\n    > Eek.\n    if seen\n      end battle\n    set seen\n";
    let place = Place::with(&format!("{GAME}{script}"));
    assert_has(
        &report(&place, "--troop rat --battles 5")["results"][0],
        json!({ "win_rate": 1.0 }),
    );
}

#[test]
fn a_troop_whose_script_never_ends_is_reported_and_the_rest_are_fought() {
    let place =
        Place::with(&format!("{GAME}troop coin\n  on start\n    while true\n      wait 1\n"));
    let ended = place.yusha("sim --battles 5 --troop rat,coin");
    assert!(ended.out.contains("rat"));
    ended.fails(1, "troop `coin`: its script never ends");
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    let place = Place::with(GAME);
    for (arguments, message) in [
        ("--troop baer", "did you mean `bear`?"),
        ("--level 0", "a level from 1 to 999"),
        ("--level 200", "nobody in the party can pass level 99"),
        ("--battles 0", "--battles"),
        ("--heroes ann,ann", "`ann` is in the party twice"),
        ("--gear potion", "`potion` is not gear"),
        ("--gear bob=axe", "`bob` is not in the party"),
        ("--items potion=100", "room for 99"),
        ("--area wood --troop rat", "cannot be used with"),
        ("--battles 1 --html no/such/folder.html", "cannot be written"),
    ] {
        place.yusha(&format!("sim {arguments}")).fails(2, message);
    }
}

/// RPG Maker MV 1.6.1 takes 5.13 rounds and 29.9 actions under `attack`, and leaves 1,431 HP.
#[test]
fn the_reference_fight_agrees_with_rpg_maker() {
    let run = |policy: &str, battles: &str| {
        let mut yusha = std::process::Command::new(env!("CARGO_BIN_EXE_yusha"));
        yusha.args([
            "sim",
            "../../examples/reference-fight",
            "--json",
            "--battles",
            battles,
            "--policy",
            policy,
        ]);
        serde_json::from_slice::<Value>(&yusha.output().unwrap().stdout).unwrap()["results"][0]
            .take()
    };
    let attack = run("attack", "20000");
    for (key, measured) in [
        ("win_rate", 1.0),
        ("mean_turns", 5.1334),
        ("mean_actions", 29.8641),
        ("mean_party_hp", 1430.8),
    ] {
        let ratio = attack[key].as_f64().unwrap() / measured;
        assert!((0.99..1.01).contains(&ratio), "{key} is {}", attack[key]);
    }
    let auto = run("auto", "500");
    assert!(auto["win_rate"] == 1.0 && auto["mean_turns"].as_f64() <= Some(3.3), "{auto}");
}

#[test]
fn heroes_who_gain_levels_on_an_outing_have_no_more_than_their_maximum() {
    let cave = report(&Place::with(""), "--area cave --level 3 --policy careful --outings 20");
    for troop in cave["results"].as_array().unwrap() {
        assert!(
            troop["mean_party_hp"].as_f64()
                <= troop["party_max_hp"].as_f64().map(|most| most + 0.5),
            "{troop}"
        );
    }
}

#[test]
fn a_game_with_errors_still_gives_one_json_object() {
    let place = Place::with("=== game.toml\nid = 3");
    for command in ["sim", "solve", "bench", "translate --lang fr"] {
        let ended = place.yusha(&format!("{command} --json"));
        let answer: Value = serde_json::from_str(&ended.out).unwrap();
        assert_eq!((ended.code, answer), (Some(1), json!({ "error": "the game has errors" })));
    }
}
