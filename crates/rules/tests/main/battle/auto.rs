//! Auto-battle, and the careful player that tools imitate.

use super::*;

const SKILLS: &str = "flame = { mp = 2, element = 'fire', damage = 12, variance = 0 }
                      mend = { mp = 2, heal = 40, variance = 0 }";

fn biter(attack: i32) -> String {
    format!(
        "rat = {{ stats = {{ max_hp = 50, attack = {attack} }}, moves = ['wait', {{ skill = 'attack', round = 1 }}] }}"
    )
}

#[test]
fn auto_battle_uses_what_hurts_most_and_not_what_would_come_back() {
    let rat = |traits: &str| IDLE_RAT.replace("moves", &format!("traits = {{ {traits} }}, moves"));
    for (traits, expected) in [
        ("elements.fire = 200", "ann flame: rat -24"),
        ("elements.fire = 50", "ann attack: rat -10"),
        ("elements.fire = 200, reflect = 100", "ann attack: rat -10"),
    ] {
        Setup { skills: SKILLS, enemies: &rat(traits), ..setup() }
            .begin()
            .check("auto", &[expected]);
    }
}

#[test]
fn auto_battle_does_not_waste_two_blows_on_an_enemy_that_one_will_fell() {
    let enemies = &IDLE_RAT.replace("50", "10");
    Setup { bob: Some(""), enemies, troop: "rat rat", ..setup() }.begin().check(
        "auto",
        &["ann attack: rat_a -10, rat_a falls", "bob attack: rat_b -10, rat_b falls", "Won"],
    );
}

#[test]
fn auto_battle_heals_in_an_emergency_and_never_uses_items() {
    let (enemies, bitten) = (&biter(75), ["rat attack: ann -75"]);
    let game = Setup { party: "items.potion = 1", enemies, ..setup() };
    Setup { skills: SKILLS, ..game }
        .begin()
        .check("wait", &bitten)
        .check("auto", &["ann mend: ann +40"]);
    game.begin().check("wait", &bitten).check("auto", &["ann attack: rat -10"]);
    game.begin().check("wait", &bitten).check("careful", &["ann potion: ann +30"]);
}

#[test]
fn a_careful_player_revives() {
    let more = "items.feather = { effects = [{ revive = 50 }] }";
    Setup { party: "items.feather = 1", bob: Some(""), enemies: &biter(999), more, ..setup() }
        .begin()
        .rolls(&[AT_BOB])
        .check("wait, wait", &["rat attack: bob -999, bob falls"])
        .check("careful", &["ann feather: bob rises with 50"]);
}

#[test]
fn no_tactic_looks_at_the_rolls_to_come() {
    let skills = "gamble = { mp = 1, damage = 12, variance = 0, success = 50 }";
    for tactic in ["auto", "careful"] {
        // Knowing that the gamble would come off, a cheat would take it; here it is left unused.
        let mut duel = Setup { skills, ..setup() }.begin();
        duel.rolls(&[(Roll::Hit, Fate::Yes)]).order(tactic).unwrap();
        duel.check("gamble rat", &["ann attack: rat -10", "ann gamble: rat -12"]);
    }
}

#[test]
fn in_a_long_fight_a_careful_player_restores_mp() {
    let skills = "flame = { mp = 6, damage = 40, variance = 0 }";
    let (enemies, more) =
        (&IDLE_RAT.replace("50", "999"), "items.ether = { effects = [{ mp = 9 }] }");
    let mut duel = Setup { party: "items.ether = 1", skills, enemies, more, ..setup() }.begin();
    for _ in 0..3 {
        duel.check("careful", &["ann flame: rat -40"]);
    }
    duel.check("careful", &["ann ether: ann +9 Mp"]);
}
