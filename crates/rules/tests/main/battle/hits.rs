//! What one action does: missing, criticals, variance, elements, targets and states.

use yusha_data::party::Gauge;
use yusha_rules::battle::Terms;
use yusha_rules::party::Reason;

use super::*;

#[test]
fn a_blow_may_miss_be_evaded_or_be_critical() {
    let enemies = &IDLE_RAT.replace("moves", "traits.evade = 10, moves");
    let lands = [(Roll::Hit, Fate::Yes), (Roll::Evade, Fate::No)];
    Setup { ann: "hit = -10, critical = 10", enemies, ..setup() }
        .begin()
        .rolls(&[(Roll::Hit, Fate::No)])
        .check("attack rat", &["ann attack: rat missed"])
        .rolls(&[(Roll::Hit, Fate::Yes), (Roll::Evade, Fate::Yes)])
        .check("attack rat", &["ann attack: rat evaded"])
        .rolls(&lands)
        .rolls(&[(Roll::Critical, Fate::No)])
        .check("attack rat", &["ann attack: rat -10"])
        .rolls(&lands)
        .rolls(&[(Roll::Critical, Fate::Yes)])
        .check("attack rat", &["ann attack: rat -20!"]);
}

#[test]
fn variance_is_two_rolls_about_the_formula() {
    let [least, most] = [Fate::Least, Fate::Most].map(|fate| (Roll::Variance, fate));
    Setup { skills: "swing = { damage = 10, variance = 20 }", ..setup() }
        .begin()
        .rolls(&[least, least])
        .check("swing rat", &["ann swing: rat -8"])
        .rolls(&[least, most])
        .check("swing rat", &["ann swing: rat -10"])
        .rolls(&[most, most])
        .check("swing rat", &["ann swing: rat -12"]);
}

#[test]
fn guarding_comes_first_halves_damage_and_lasts_the_round() {
    let enemies = "rat = { stats = { max_hp = 50, attack = 20, speed = 99 } }";
    Setup { enemies, ..setup() }
        .begin()
        .check("guard", &["ann guard: ann +guard", "rat attack: ann -10", "ann -guard"])
        .check("wait", &["rat attack: ann -20"]);
}

#[test]
fn elements_scale_damage_and_a_negative_rate_heals() {
    let enemies = &IDLE_RAT.replace("moves", "traits.elements = { fire = 200, ice = -50 }, moves");
    let skills = "chill = { mp = 1, element = 'ice', damage = 10, variance = 0 }";
    Setup { ann: "attack_elements = ['ice', 'fire']", skills, enemies, ..setup() }
        .begin()
        .check("attack rat", &["ann attack: rat -20"])
        .check("chill rat", &["ann chill: rat +5"]);
}

#[test]
fn a_drain_gives_no_more_than_the_target_had() {
    let enemies = "rat = { stats = { max_hp = 12, attack = 40, speed = 99 } }";
    Setup { skills: "bite = { drain = 30, variance = 0 }", enemies, ..setup() }.begin().check(
        "bite rat",
        &["rat attack: ann -40", "ann bite: rat -12, rat falls, ann +12", "Won"],
    );
}

#[test]
fn an_effect_on_the_user_happens_once() {
    let skills = "ram = { target = 'all_enemies', damage = 5, variance = 0, effects = [{ hp = -3, on = 'self' }] }";
    Setup { skills, troop: "rat rat", ..setup() }
        .begin()
        .check("ram", &["ann ram: rat_a -5, rat_b -5, ann -3"]);
}

#[test]
fn a_hero_covers_only_an_ally_who_is_badly_hurt() {
    let enemies = "rat = { stats = { max_hp = 50, attack = 80 } }";
    Setup { bob: Some("cover = true"), enemies, ..setup() }
        .begin()
        .rolls(&[AT_ANN])
        .check("wait, wait", &["rat attack: ann -80"])
        .rolls(&[AT_ANN])
        .check("wait, wait", &["rat attack: bob covers, bob -80"]);
}

#[test]
fn targets_are_one_a_group_all_or_some_at_random() {
    let skills = "sweep = { target = 'enemy_group', damage = 1, variance = 0 }
                  quake = { target = 'all_enemies', damage = 2, variance = 0 }
                  hail = { target = 'random_enemies', picks = 3, damage = 3, variance = 0 }";
    let enemies = &format!("{IDLE_RAT}\n{}", IDLE_RAT.replace("rat", "bat"));
    Setup { skills, enemies, troop: "rat bat rat", ..setup() }
        .begin()
        .check("sweep rat_b", &["ann sweep: rat_a -1, rat_b -1"])
        .check("quake", &["ann quake: rat_a -2, bat -2, rat_b -2"])
        .rolls(&[Fate::Most, Fate::Middle, Fate::Most].map(|fate| (Roll::Target, fate)))
        .check("hail", &["ann hail: rat_b -3, bat -3, rat_b -3"]);
}

#[test]
fn enemies_pick_the_front_of_the_line_more_often_if_the_game_says_so() {
    let game = Setup { bob: Some(""), enemies: RAT, ..setup() };
    let middle = [(Roll::Target, Fate::Middle)];
    game.begin().rolls(&middle).check("wait, wait", &["rat attack: bob -7"]);
    Setup { battle: "place_weights = [2, 1]", ..game }
        .begin()
        .rolls(&middle)
        .check("wait, wait", &["rat attack: ann -7"]);
}

#[test]
fn poison_bites_each_round_spares_the_last_hp_and_lingers() {
    let skills = "taint = { target = 'self', effects = [{ inflict = 'poison' }, { hp = -85 }] }
                  slay = { damage = 999, variance = 0 }";
    let mut duel = Setup { skills, ..setup() }.begin();
    duel.check("taint", &["ann taint: ann +poison, ann -85", "ann -10"])
        .check("wait", &["ann -4"])
        .check("slay rat", &["ann slay: rat -999, rat falls", "Won"]);
    assert_eq!((duel.ann().hp(), duel.ann().states().count()), (1, 1));

    Setup { party: "poison_kills = true", skills, ..setup() }
        .begin()
        .check("taint", &["ann taint: ann +poison, ann -85", "ann -10"])
        .check("wait", &["ann -10", "ann falls", "Lost"]);
}

const LULL: &str = "lull = { mp = 1, effects = [{ inflict = 'sleep' }] }";

#[test]
fn sleep_costs_turns_until_it_runs_out_or_a_blow_ends_it() {
    let game = Setup { skills: LULL, enemies: RAT, ..setup() };
    game.begin()
        .check("lull rat", &["ann lull: rat +sleep", "rat idles"])
        .check("wait", &["rat idles"])
        .check("wait", &["rat idles", "rat -sleep"])
        .check("wait", &["rat attack: ann -7"]);
    game.begin()
        .check("lull rat", &["ann lull: rat +sleep", "rat idles"])
        .rolls(&[(Roll::Wake, Fate::Yes)])
        .check("attack rat", &["rat idles", "ann attack: rat -10, rat -sleep"])
        .check("wait", &["rat attack: ann -7"]);
}

#[test]
fn a_state_can_be_resisted_or_be_impossible() {
    let rat = |traits: &str| IDLE_RAT.replace("moves", &format!("traits.{traits}, moves"));
    Setup { skills: LULL, enemies: &rat("states.sleep = 30"), ..setup() }
        .begin()
        .rolls(&[(Roll::Effect, Fate::Middle)])
        .check("lull rat", &["ann lull: rat unaffected"]);
    Setup { skills: LULL, enemies: &rat("immune = ['sleep']"), ..setup() }
        .begin()
        .check("lull rat", &["ann lull: rat unaffected"]);
}

#[test]
fn a_weapon_can_carry_a_state() {
    Setup { ann: "attack_states.poison = 30", ..setup() }
        .begin()
        .rolls(&[(Roll::Effect, Fate::Yes)])
        .check("attack rat", &["ann attack: rat -10, rat +poison", "rat -5"]);
}

#[test]
fn the_confused_attack_either_side_and_take_no_orders() {
    let skills = "muddle = { target = 'ally', effects = [{ inflict = 'confusion' }] }";
    let more = "states.confusion = { restriction = 'attacks_anyone' }";
    Setup { bob: Some(""), skills, more, ..setup() }
        .begin()
        .check("muddle bob, attack rat", &["ann muddle: bob +confusion"])
        .rolls(&[(Roll::Side, Fate::No), AT_ANN])
        .check("wait", &["bob attack: ann -10"])
        .rolls(&[(Roll::Side, Fate::Yes)])
        .check("wait", &["bob attack: rat -10"]);
}

#[test]
fn silence_stops_a_spell_that_was_already_ordered_and_its_mp_is_kept() {
    let enemies = "rat = { stats = { max_hp = 50, speed = 99 }, moves = ['hush'] }";
    let skills = "hush = { effects = [{ inflict = 'silence' }] }
                  flame = { type = 'magic', mp = 4, damage = 8 }";
    let more = "skill_types.magic = {}\nstates.silence = { traits.sealed_types = ['magic'] }";
    let mut duel = Setup { skills, enemies, more, ..setup() }.begin();
    duel.check("flame rat", &["rat hush: ann +silence", "ann fails (sealed)"]);
    assert_eq!((duel.order("flame rat"), duel.body("ann").mp()), (Err(Reason::Sealed), 20));
}

#[test]
fn buffs_stack_to_a_limit_run_out_and_never_leak_into_the_hero() {
    let skills = "focus = { target = 'self', effects = [{ buff = 'attack', rounds = 2 }] }";
    let mut duel = Setup { skills, ..setup() }.begin();
    duel.check("focus", &["ann focus: ann attack +1"])
        .check("focus", &["ann focus: ann attack +2"])
        .check("focus", &["ann focus: ann unaffected"])
        .check("attack rat", &["ann attack: rat -15"])
        .check("attack rat", &["ann attack: rat -15", "ann attack as usual"])
        .check("attack rat", &["ann attack: rat -10"])
        .check("focus", &["ann focus: ann attack +1"])
        .check("attack rat", &["ann attack: rat -13, rat falls", "Won"]);
    assert_eq!(duel.ann().stat(duel.game.stats.find("attack").unwrap()), 10);
}

#[test]
fn tp_is_charged_by_hitting_and_being_hit_and_pays_for_skills() {
    let skills = "jab = { damage = 1, variance = 0, tp_gain = 10 }\nfinish = { tp = 20, damage = 30, variance = 0 }";
    let mut duel =
        Setup { battle: "damage_tp = 'damage * 2'", skills, enemies: RAT, ..setup() }.begin();
    assert_eq!(duel.order("finish rat"), Err(Reason::NoTp));
    duel.check("jab rat", &["ann jab: rat -1", "rat attack: ann -7"]);
    assert_eq!(duel.body("ann").gauge(Gauge::Tp), 24);
    duel.check("finish rat", &["ann finish: rat -30", "rat attack: ann -7"]);
    assert_eq!(duel.body("ann").gauge(Gauge::Tp), 18);
}

#[test]
fn a_formula_that_is_no_number_counts_as_nothing_and_a_huge_one_is_capped() {
    let skills = "void = { damage = 'b.mp / b.mp', variance = 0 }\nnova = { damage = 'a.attack ^ 999', variance = 0 }";
    Setup { skills, ..setup() }
        .begin()
        .check("void rat", &["ann void: rat +0"])
        .check("nova rat", &["ann nova: rat -999999999, rat falls", "Won"]);
}

#[test]
fn formulas_are_checked_when_the_game_loads() {
    let wrong = [
        ("a.atack * 2", "did you mean `attack`?"),
        ("attack * 2", "write `a.attack` for the user"),
        ("a.attack *", "the formula ends too soon"),
        ("max(1)", "wrong number of values"),
        ("a.hp > 1 ? 2 : 3", "write `if(condition, then, otherwise)`"),
        ("b.has(posion)", "did you mean `poison`?"),
    ];
    for (formula, message) in wrong {
        let loaded =
            Setup { skills: &format!("odd = {{ damage = '{formula}' }}"), ..setup() }.load();
        assert!(loaded.game.is_none() && loaded.report().contains(message), "{}", loaded.report());
    }
}

#[test]
fn tp_counts_in_practice_wherever_it_could_change_an_outcome() {
    let jab = "jab = { damage = 1, variance = 0, tp_gain = 10 }";
    let script = "=== scripts/tp.yusha\nscript glance\n  > {hero.tp}";
    let uses = [
        ("", "", 0),
        ("art = { tp = 5 }", "", 10),
        ("art = { heal = 'a.tp' }", "", 10),
        ("", script, 10),
    ];
    for (skill, more, tp) in uses {
        let game = Setup { skills: &format!("{jab}\n{skill}"), more, ..setup() };
        for (terms, tp) in [(Terms::PRACTICE, tp), (Terms::SCRIPTED, 10)] {
            let mut duel = game.begin_on(terms, &[]);
            assert_eq!(
                duel.check("jab rat", &["ann jab: rat -1"]).body("ann").gauge(Gauge::Tp),
                tp
            );
        }
    }
}
