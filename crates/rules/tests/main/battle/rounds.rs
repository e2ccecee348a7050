//! Orders, the order of a round, and how battles begin and end.

use yusha_rules::battle::Terms;
use yusha_rules::party::Reason;

use super::*;

const BETWEEN: &str = "rat = { stats = { max_hp = 50, attack = 7, speed = 22 } }";

#[test]
fn heroes_and_enemies_act_by_speed_and_priority_comes_before_it() {
    let skills = "dart = { damage = 1, variance = 0, priority = 100 }";
    Setup { bob: Some(""), skills, enemies: BETWEEN, ..setup() }
        .begin()
        .rolls(&[AT_ANN])
        .check(
            "attack rat, attack rat",
            &["ann attack: rat -10", "rat attack: ann -7", "bob attack: rat -10"],
        )
        .rolls(&[AT_ANN])
        .check(
            "attack rat, dart rat",
            &["bob dart: rat -1", "ann attack: rat -10", "rat attack: ann -7"],
        );
}

#[test]
fn luck_in_the_order_is_one_roll_for_each_fighter() {
    Setup { battle: "order = 'a.speed * random()'", enemies: RAT, ..setup() }
        .begin_on(Terms::SCRIPTED, &[])
        .rolls(&[(Roll::Order, Fate::Least), (Roll::Order, Fate::Most)])
        .check("attack rat", &["rat attack: ann -7", "ann attack: rat -10"]);
}

#[test]
fn a_change_of_speed_reorders_those_who_have_not_acted() {
    let skills = "haste = { effects = [{ buff = 'speed' }] }
                  drag = { target = 'self', effects = [{ debuff = 'speed' }, { debuff = 'speed' }] }";
    let game = Setup { bob: Some(""), skills, enemies: BETWEEN, ..setup() };
    let (haste, rat, bob) =
        ("ann haste: bob speed +1", "rat attack: ann -7", "bob attack: rat -10");
    game.begin().rolls(&[AT_ANN]).check("haste bob, attack rat", &[haste, bob, rat]);
    Setup { battle: "fixed_order = true", ..game }
        .begin()
        .rolls(&[AT_ANN])
        .check("haste bob, attack rat", &[haste, rat, bob]);
    // Ann is now the slowest, and does not act again.
    let drag = "ann drag: ann speed -1, ann speed -2";
    game.begin().rolls(&[AT_ANN]).check("drag, attack rat", &[drag, rat, bob]);
}

#[test]
fn the_likely_order_is_shown_while_orders_are_given() {
    let skills = "dawdle = { priority = -100 }";
    let mut duel = Setup { bob: Some(""), skills, enemies: BETWEEN, ..setup() }.begin();
    let order = |duel: &duel::Duel| {
        duel.battle.turn_order(duel.view()).iter().map(|&id| duel.name(id)).collect::<Vec<_>>()
    };
    assert_eq!(order(&duel), ["ann", "rat", "bob"]);
    assert_eq!(order(duel.check("dawdle", &[])), ["rat", "bob", "ann"]);
}

#[test]
fn an_order_can_be_undone_and_a_round_repeated() {
    let skills = "flame = { mp = 15, damage = 40, variance = 0 }";
    let mut duel = Setup { bob: Some(""), skills, troop: "rat rat", ..setup() }.begin();
    assert_eq!(duel.order("undo"), Err(Reason::NothingToUndo));
    assert_eq!(duel.order("repeat"), Err(Reason::NothingToRepeat));
    duel.check(
        "guard, undo, flame rat_a, attack rat_a",
        &["ann flame: rat_a -40", "bob attack: rat_a -10, rat_a falls"],
    );
    // Ann has no MP for another flame, and Bob's target is gone.
    duel.check("repeat", &["ann attack: rat_b -10", "bob attack: rat_b -10"]);
}

#[test]
fn extra_actions_are_rolled_and_run_back_to_back() {
    let enemies = &RAT.replace("} }", "}, traits.extra_actions = [100, 50] }");
    Setup { enemies, ..setup() }
        .begin_on(Terms::SCRIPTED, &[(Roll::ExtraAction, Fate::No)])
        .rolls(&[(Roll::ExtraAction, Fate::Yes)])
        .check("wait", &["rat attack: ann -7"; 2])
        .rolls(&[(Roll::ExtraAction, Fate::No)])
        .check("wait", &["rat attack: ann -7"; 3]);
}

#[test]
fn a_first_strike_costs_the_enemy_a_round_and_an_ambush_the_party() {
    let game = Setup { enemies: RAT, ..setup() };
    game.begin_on(Terms::RANDOM, &[(Roll::FirstStrike, Fate::Yes)])
        .check("attack rat", &["ann attack: rat -10"])
        .check("wait", &["rat attack: ann -7"]);
    let ambush = [(Roll::FirstStrike, Fate::No), (Roll::Ambush, Fate::Yes)];
    game.begin_on(Terms::RANDOM, &ambush).check("", &["rat attack: ann -7"]);
    Setup { ann: "no_ambush = true", ..game }.begin_on(Terms::RANDOM, &ambush[..1]).check("", &[]);
}

#[test]
fn a_failed_escape_costs_the_round_and_makes_the_next_likelier() {
    let mut duel =
        Setup { battle: "escape = '40 + 30 * attempts'", enemies: RAT, ..setup() }.begin();
    duel.rolls(&[(Roll::Escape, Fate::Middle)])
        .check("flee", &["FleeFailed", "rat attack: ann -7"]);
    duel.rolls(&[(Roll::Escape, Fate::Middle)]).check("flee", &["Fled"]);
    assert_eq!(duel.ann().hp(), 93);
    assert_eq!(setup().begin_on(Terms::SCRIPTED, &[]).order("flee"), Err(Reason::CannotFlee));
}

#[test]
fn a_battle_that_nobody_can_win_ends_at_the_round_limit() {
    Setup { battle: "round_limit = 2", ..setup() }
        .begin()
        .check("wait", &[])
        .check("wait", &["Undecided"]);
}

#[test]
fn a_battle_that_may_be_lost_leaves_the_fallen_with_one_hp() {
    let enemies = "rat = { stats = { max_hp = 50, attack = 999 } }";
    let terms = Terms { can_lose: true, ..Terms::SCRIPTED };
    let mut duel = Setup { enemies, ..setup() }.begin_on(terms, &[]);
    duel.check("wait", &["rat attack: ann -999, ann falls", "Lost"]);
    assert_eq!((duel.ann().hp(), duel.ann().is_fallen()), (1, false));
}

const RICH_RAT: &str = "rat = { stats.max_hp = 10, moves = ['wait'], experience = 30, gold = 5, \
                        drops = [{ item = 'potion', chance = 25 }] }";

#[test]
fn a_win_gives_experience_gold_drops_levels_and_a_page_of_the_bestiary() {
    let mut duel = Setup { enemies: RICH_RAT, ..setup() }.begin();
    duel.rolls(&[(Roll::Drop, Fate::Yes)]).check(
        "attack rat",
        &[
            "ann attack: rat -10, rat falls",
            "Won",
            "Experience(30)",
            "Gold(5)",
            "loot potion true",
            "level 3",
        ],
    );
    let rat = duel.game.enemies.find("rat").unwrap();
    assert_eq!(
        (duel.party.gold(), duel.count("potion"), duel.party.defeated(rat)),
        (5, 1, Some(1))
    );
}

#[test]
fn a_practice_battle_leaves_the_party_as_it_was() {
    let game = Setup { party: "items.potion = 1", enemies: RICH_RAT, ..setup() };
    let mut duel = game.begin_on(Terms::PRACTICE, &[]);
    let before = duel.party.clone();
    duel.check("potion ann", &["ann potion: ann unaffected"])
        .check("attack rat", &["ann attack: rat -10, rat falls", "Won"]);
    assert_eq!(duel.party, before);
}

#[test]
fn a_troop_has_at_most_sixteen_enemies() {
    let troop = |count| vec!["rat"; count].join(" ");
    let duel = Setup { troop: &troop(16), ..setup() }.begin();
    assert_eq!(duel.name(duel.battle.enemies().last().unwrap()), "rat_p");
    assert!(Setup { troop: &troop(17), ..setup() }.load().report().contains("limited to 16"));
}
