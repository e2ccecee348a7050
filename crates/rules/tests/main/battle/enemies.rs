//! How enemies choose their moves, and the moves that only they make.

use yusha_rules::battle::Terms;

use super::*;

const SKILLS: &str = "bite = { damage = 1, variance = 0 }
                      claw = { damage = 2, variance = 0 }
                      cry = { effects = [{ call = 'rat' }] }
                      run = { effects = [{ flee = true }] }
                      swell = { effects = [{ transform = 'king' }] }
                      taint = { kind = 'certain', effects = [{ inflict = 'poison' }] }";

fn rat(moves: &str) -> String {
    format!(
        "rat = {{ stats.max_hp = 40, gold = 3, moves = [{moves}] }}\n\
         king = {{ stats = {{ max_hp = 99, attack = 20 }} }}"
    )
}

fn against(enemies: &str) -> Setup<'_> {
    Setup { skills: SKILLS, enemies, ..setup() }
}

#[test]
fn moves_are_drawn_by_weight() {
    let nth = |nth| [(Roll::Move, Fate::Nth(nth))];
    against(&rat("{ skill = 'bite', weight = 3 }, 'claw'"))
        .begin_on(Terms::SCRIPTED, &nth(2))
        .rolls(&nth(3))
        .check("wait", &["rat bite: ann -1"])
        .rolls(&nth(0))
        .check("wait", &["rat claw: ann -2"]);
}

#[test]
fn a_weight_window_drops_moves_far_below_the_best() {
    let enemies = &rat("{ skill = 'bite', weight = 2 }, { skill = 'claw', weight = 5 }");
    Setup { battle: "weight_window = 3", ..against(enemies) }
        .begin()
        .check("wait", &["rat claw: ann -2"]);
}

#[test]
fn a_move_can_depend_on_the_round() {
    let enemies = &rat("'wait', { skill = 'bite', round = 2, every = 3 }");
    let mut duel = against(enemies).begin();
    for round in 1..=8 {
        duel.check("wait", if round % 3 == 2 { &["rat bite: ann -1"] } else { &[] });
    }
}

#[test]
fn a_move_can_depend_on_hp_and_be_made_once() {
    against(&rat("'wait', { skill = 'bite', hp_below = 50, always = true, once = true }"))
        .begin()
        .check("attack rat", &["ann attack: rat -10"])
        .check("attack rat", &["ann attack: rat -10"])
        .check("wait", &["rat bite: ann -1"])
        .check("wait", &[]);
}

#[test]
fn a_move_can_depend_on_a_state_or_a_formula() {
    against(&rat("{ skill = 'wait', no_state = 'poison' }, { skill = 'bite', state = 'poison' }"))
        .begin()
        .check("taint rat", &["ann taint: rat +poison", "rat -4"])
        .check("wait", &["rat bite: ann -1", "rat -4"]);
    against(&rat("'wait', { skill = 'claw', when = 'a.hp == 30', always = true }"))
        .begin()
        .check("attack rat", &["ann attack: rat -10"])
        .check("wait", &["rat claw: ann -2"]);
}

#[test]
fn an_enemy_can_go_for_the_weakest() {
    let enemies = &rat("{ skill = 'bite', round = 1 }, { skill = 'claw', aim = 'weakest' }");
    Setup { bob: Some(""), ..against(enemies) }
        .begin()
        .rolls(&[AT_BOB])
        .check("wait, wait", &["rat bite: bob -1"])
        .check("wait, wait", &["rat claw: bob -2"]);
}

#[test]
fn help_comes_with_the_next_letter_until_the_troop_is_full() {
    let enemies = &rat("'wait', { skill = 'cry', round = 1 }");
    against(enemies).begin().check("wait", &["rat_a cry: rat_b comes"]);

    let cries: Vec<_> = ('a'..='p').map(|letter| format!("rat_{letter} cry: NobodyCame")).collect();
    Setup { troop: &["rat"; 16].join(" "), ..against(enemies) }
        .begin()
        .check("wait", &cries.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn an_enemy_that_flees_leaves_no_reward() {
    against(&rat("'run'")).begin().check("wait", &["rat run: rat leaves", "Won"]);
}

#[test]
fn an_enemy_that_transforms_keeps_its_wounds() {
    let enemies = rat("'swell'");
    let mut duel = against(&enemies).begin();
    duel.check("attack rat", &["ann attack: king -10", "king swell: becomes king"])
        .check("wait", &["king attack: ann -20"]);
    assert_eq!(duel.body("king").hp(), 30);
}
