//! The cases that other engines have got wrong.

use yusha_rules::party::Reason;

use super::*;

const SLAY: &str = "slay = { damage = 999, variance = 0 }";
const FLAME: &str = "flame = { mp = 1, damage = 8, variance = 0 }
                     blaze = { mp = 1, target = 'all_enemies', damage = 8, variance = 0 }";

#[test]
fn an_action_whose_target_has_died_takes_another_of_its_kind() {
    let enemies = &format!("{IDLE_RAT}\n{}", IDLE_RAT.replace("rat", "bat"));
    let game = Setup { bob: Some(""), skills: SLAY, enemies, troop: "bat rat rat", ..setup() };
    let slain = "ann slay: rat_a -999, rat_a falls";
    game.begin().check("slay rat_a, attack rat_a", &[slain, "bob attack: rat_b -10"]);
    Setup { battle: "retarget = 'first'", ..game }
        .begin()
        .check("slay rat_a, attack rat_a", &[slain, "bob attack: bat -10"]);
    Setup { battle: "retarget = 'never'", ..game }
        .begin()
        .check("slay rat_a, attack rat_a", &[slain, "bob fails (no_target)"]);
}

#[test]
fn an_action_with_no_target_left_fizzles_and_costs_nothing() {
    let enemies = "rat = { stats = { max_hp = 50, max_mp = 5 }, moves = ['raise'] }";
    let skills = "raise = { mp = 5, effects = [{ revive = 50 }] }";
    let mut duel = Setup { skills, enemies, ..setup() }.begin();
    duel.check("wait", &["rat fails (no_target)"]);
    assert_eq!(duel.body("rat").mp(), 5);
}

#[test]
fn a_hero_killed_and_revived_in_one_round_does_not_act() {
    let enemies = "rat = { stats = { max_hp = 50, attack = 999, speed = 99 } }";
    let skills = "raise = { target = 'any_ally', effects = [{ revive = 50 }] }";
    Setup { bob: Some(""), skills, enemies, ..setup() }.begin().rolls(&[AT_BOB]).check(
        "raise bob, attack rat",
        &["rat attack: bob -999, bob falls", "ann raise: bob rises with 50"],
    );
}

#[test]
fn when_the_last_hero_and_the_last_enemy_fall_together_the_battle_is_lost() {
    let skills = "burst = { damage = 999, variance = 0, effects = [{ sacrifice = true }] }";
    Setup { skills, ..setup() }
        .begin()
        .check("burst rat", &["ann burst: rat -999, rat falls, ann falls", "Lost"]);
}

#[test]
fn a_spell_on_a_group_comes_back_once_on_the_casters_side() {
    let enemies = &format!(
        "{IDLE_RAT}\nglass = {{ stats = {{ max_hp = 50 }}, moves = ['wait'], traits.reflect = 100 }}"
    );
    let game = Setup { bob: Some(""), skills: FLAME, enemies, troop: "glass rat glass", ..setup() };
    game.begin().check("blaze, wait", &["ann blaze: rat -8, glass_a reflects, ann -8, bob -8"]);
    Setup { battle: "reflect_onto = 'caster'", ..game }.begin().check(
        "blaze, wait",
        &["ann blaze: glass_a reflects, ann -8, rat -8, glass_b reflects, ann -8"],
    );
}

#[test]
fn whether_a_target_reflects_is_decided_as_the_spell_lands() {
    let enemies = "rat = { stats = { max_hp = 50, speed = 25 }, moves = ['shine'] }";
    let skills =
        &format!("{FLAME}\nshine = {{ target = 'self', effects = [{{ inflict = 'mirror' }}] }}");
    let more = "states.mirror = { traits.reflect = 100 }";
    Setup { bob: Some(""), skills, enemies, more, ..setup() }.begin().check(
        "flame rat, flame rat",
        &["ann flame: rat -8", "rat shine: rat +mirror", "bob flame: rat reflects, bob -8"],
    );
}

const MIRROR_RAT: &str = "rat = { stats = { max_hp = 50, attack = 8 }, moves = ['wait'], \
                          traits = { reflect = 100, counter = 100 } }";

#[test]
fn when_both_sides_reflect_or_counter_the_exchange_ends() {
    Setup { ann: "reflect = 100, counter = 100", skills: FLAME, enemies: MIRROR_RAT, ..setup() }
        .begin()
        .check("flame rat", &["ann flame: rat reflects, ann -8"])
        .check("attack rat", &["ann attack: rat counters, ann -8"]);
}

#[test]
fn a_game_may_let_bounces_go_on_and_weaken() {
    let game = Setup { battle: "bounce = 0.5", skills: FLAME, enemies: MIRROR_RAT, ..setup() };
    Setup { ann: "reflect = 50, counter = 50", enemies: &MIRROR_RAT.replace("100", "50"), ..game }
        .begin()
        .rolls(&[(Roll::Reflect, Fate::Yes), (Roll::Reflect, Fate::Yes), (Roll::Reflect, Fate::No)])
        .check("flame rat", &["ann flame: rat reflects, ann reflects, rat -4"])
        .rolls(&[(Roll::Counter, Fate::Yes), (Roll::Counter, Fate::Yes), (Roll::Counter, Fate::No)])
        .check("attack rat", &["ann attack: rat counters, ann counters, rat -5"]);

    // Between two sure mirrors, it lands once less than 1% of it would be left.
    let to_and_fro = "rat reflects, ann reflects, ".repeat(3);
    Setup { ann: "reflect = 100", ..game }
        .begin()
        .check("flame rat", &[&format!("ann flame: {to_and_fro}rat reflects, ann +0")]);
}

#[test]
fn a_bounce_that_does_not_weaken_is_an_error() {
    for battle in ["bounce = 1", "bounce = 1.5"] {
        let loaded = Setup { battle, ..setup() }.load();
        assert!(loaded.game.is_none() && loaded.report().contains("`bounce` must be below 1"));
    }
}

#[test]
fn at_equal_speed_heroes_go_first_and_then_the_earlier_place() {
    Setup { battle: "order = 5", bob: Some(""), enemies: RAT, troop: "rat rat", ..setup() }
        .begin()
        .rolls(&[AT_ANN, AT_ANN])
        .check(
            "attack rat_b, attack rat_b",
            &[
                "ann attack: rat_b -10",
                "bob attack: rat_b -10",
                "rat_a attack: ann -7",
                "rat_b attack: ann -7",
            ],
        );
}

#[test]
fn a_move_set_for_round_two_fires_in_round_two() {
    let enemies = "rat = { stats = { max_hp = 50, attack = 7 }, moves = ['wait', { skill = 'attack', round = 2 }] }";
    Setup { enemies, ..setup() }
        .begin()
        .check("wait", &[])
        .check("wait", &["rat attack: ann -7"])
        .check("wait", &[]);
}

const KILLER: &str = "rat = { stats = { max_hp = 50, attack = 999 }, moves = ['wait', { skill = 'attack', round = 1 }] }";

#[test]
fn a_revive_that_fails_has_no_side_effects() {
    let skills =
        "raise = { effects = [{ revive = 10, chance = 50 }, { hp = 5 }, { buff = 'attack' }] }";
    Setup { bob: Some(""), skills, enemies: KILLER, ..setup() }
        .begin()
        .rolls(&[AT_BOB])
        .check("wait, wait", &["rat attack: bob -999, bob falls"])
        .rolls(&[(Roll::Effect, Fate::No)])
        .check("raise bob", &["ann raise: bob unaffected"])
        .rolls(&[(Roll::Effect, Fate::Yes)])
        .check("raise bob", &["ann raise: bob rises with 10, bob +5, bob attack +1"]);
}

#[test]
fn a_potion_for_a_fallen_hero_is_refused_and_kept() {
    let mut duel =
        Setup { party: "items.potion = 1", bob: Some(""), enemies: KILLER, ..setup() }.begin();
    duel.rolls(&[AT_BOB]).check("wait, wait", &["rat attack: bob -999, bob falls"]);
    assert_eq!(duel.order("potion bob"), Err(Reason::TargetFallen));
    assert_eq!(duel.count("potion"), 1);
}

#[test]
fn a_dying_move_with_no_target_is_skipped_and_one_on_its_user_runs_once() {
    let skills = &format!(
        "{SLAY}\nbless = {{ heal = 5, variance = 0 }}\n\
         rally = {{ target = 'self', effects = [{{ revive = 10 }}] }}"
    );
    let dying = |skill: &str| IDLE_RAT.replace("moves", &format!("dying_move = '{skill}', moves"));
    let slain = "ann slay: rat -999, rat falls";
    Setup { skills, enemies: &dying("bless"), ..setup() }
        .begin()
        .check("slay rat", &[slain, "Won"]);
    Setup { skills, enemies: &dying("rally"), ..setup() }
        .begin()
        .check("slay rat", &[slain, "rat rally: rat rises with 5"])
        .check("slay rat", &[slain, "Won"]);
}

#[test]
fn a_multi_hit_attack_that_kills_part_way_kills_once() {
    let enemies = "rat = { stats = { max_hp = 15, attack = 3 }, dying_move = 'attack', gold = 4 }";
    let skills = "flurry = { damage = 10, variance = 0, hits = 4 }";
    Setup { skills, enemies, ..setup() }.begin().check(
        "flurry rat",
        &["ann flurry: rat -10, rat -10, rat falls", "rat attack: ann -3", "Won", "Gold(4)"],
    );
}

#[test]
fn an_enemy_skill_that_costs_an_item_leaves_the_bag_alone() {
    let enemies = "rat = { stats = { max_hp = 50 }, moves = ['toss'] }";
    let skills = "toss = { item = 'potion', damage = 5, variance = 0 }";
    let mut duel = Setup { party: "items.potion = 1", skills, enemies, ..setup() }.begin();
    assert_eq!(duel.check("wait", &["rat toss: ann -5"]).count("potion"), 1);
    assert_eq!(
        duel.check("toss rat", &["ann toss: rat -5", "rat toss: ann -5"]).count("potion"),
        0
    );
    assert_eq!(duel.order("toss rat"), Err(Reason::NoneLeft));
}

#[test]
fn a_fighter_with_no_usable_move_falls_back_to_a_default() {
    let enemies = "rat = { stats = { max_hp = 50, attack = 7 }, moves = ['flame'] }";
    let game = Setup { skills: FLAME, enemies, ..setup() };
    game.begin().check("wait", &["rat attack: ann -7"]);
    Setup { battle: "when_stuck = 'wait'", ..game }.begin().check("wait", &["rat idles"]);
    Setup { ann: "sealed_skills = ['attack']", ..setup() }
        .begin()
        .check("auto", &["ann guard: ann +guard", "ann -guard"]);
}

#[test]
fn two_heroes_cannot_both_choose_the_last_potion() {
    let mut duel = Setup { party: "items.potion = 1", bob: Some(""), ..setup() }.begin();
    duel.check("potion ann", &[]);
    assert_eq!(duel.order("potion bob"), Err(Reason::NoneLeft));
    duel.check("undo, wait, potion bob", &["bob potion: bob unaffected"]);
    assert_eq!(duel.count("potion"), 0);
}
