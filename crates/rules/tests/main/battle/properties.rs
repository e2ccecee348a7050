//! Random games, fought with random orders.

use std::collections::BTreeSet;

use yusha_data::Id;
use yusha_data::party::{Gauge, Stat};
use yusha_rules::battle::*;
use yusha_rules::party::{Change, Party};
use yusha_rules::{Event, Rng};

use super::*;

const TARGETS: &str = "self enemy enemy_group all_enemies random_enemies ally all_allies any_ally whole_party everyone nobody";
const FORMULAS: &str = "damage = 25|damage = 'a.hp / b.mp'|damage = 9999|heal = 20|drain = 15|mp_drain = 5|mp_heal = 5|priority = 50";
const EFFECTS: &str = "revive = 30|inflict = 'poison'|inflict = 'sleep'|inflict = 'fallen'|inflict = 'odd'|cure = 'sleep'|\
    buff = 'speed'|debuff = 'speed'|buff = 'max_hp'|debuff = 'max_hp'|hp_percent = -60|tp = 70|flee = true|call = 'e0'|\
    transform = 'e1'|sacrifice = true|hp = -9, on = 'self'|inflict = 'odd', on = 'self'";
const TRAITS: &str = "reflect = 100|counter = 100|reflect = 50, counter = 50|cover = true|extra_actions = [100, 50]|\
    immune = ['fallen']|hp_regen = 30|extra_hits = 2|auto_battle = true|stats.max_hp = 10|physical_damage = -100|hit = -50";
const RULES: &str =
    "bounce = 0.9|fixed_order = true|retarget = 'never'|reflect_onto = 'caster'|order = 'random()'";
const RESTRICTIONS: &str = "cannot_act attacks_enemies attacks_anyone attacks_allies";
const ROUND_LIMIT: u16 = 12;

fn pick<'a>(rng: &mut Rng, list: &'a str, apart: char) -> &'a str {
    let all: Vec<_> = list.split(apart).collect();
    all[rng.below(Roll::Script, all.len() as u32) as usize]
}

fn random_duel(rng: &mut Rng) -> duel::Duel {
    let (mut skills, mut enemies) = (String::new(), String::new());
    for nth in 0..6 {
        let [one, other] = [(); 2].map(|()| pick(rng, EFFECTS, '|'));
        skills += &format!(
            "s{nth} = {{ use = 'battle', mp = {}, hits = {}, target = '{}', {}, effects = [{{ {one} }}, {{ {other}, chance = 50 }}] }}\n",
            nth % 2,
            1 + nth / 4,
            pick(rng, TARGETS, ' '),
            pick(rng, FORMULAS, '|'),
        );
    }
    for nth in 0..3 {
        let [a, b, last] = [(); 3].map(|()| rng.below(Roll::Script, 6));
        enemies += &format!(
            "e{nth} = {{ stats = {{ max_hp = 40, max_mp = 5, attack = 25, speed = 25 }}, moves = ['attack', 's{a}', 's{b}'], \
             dying_move = 's{last}', traits = {{ {} }} }}\n",
            pick(rng, TRAITS, '|'),
        );
    }
    let (restriction, traits) = (pick(rng, RESTRICTIONS, ' '), pick(rng, TRAITS, '|'));
    Setup {
        battle: &format!("round_limit = {ROUND_LIMIT}\n{}", pick(rng, RULES, '|')),
        party: "items.potion = 2",
        ann: pick(rng, TRAITS, '|'),
        bob: Some(pick(rng, TRAITS, '|')),
        skills: &skills,
        enemies: &enemies,
        troop: pick(rng, "e0|e0 e1|e1 e2 e2|e0 e1 e2 e0 e1 e2 e0 e1 e2 e0 e1 e2 e0 e1 e2", '|'),
        more: &format!("states.odd = {{ rounds = [1, 3], restriction = '{restriction}', traits = {{ {traits} }} }}"),
    }
    .begin()
}

/// Checks the bounds of every gauge, and that the events so far tell each fighter's HP.
fn check_gauges(battle: &Battle, events: &mut Vec<Event>, told: &mut [i32; FIGHTERS]) {
    for event in events.drain(..) {
        let Event::Battle(event) = event else { continue };
        match event {
            BattleEvent::Entered { fighter, vitals, .. }
            | BattleEvent::Transformed { fighter, vitals, .. }
            | BattleEvent::Changed { fighter, change: Change::Maximums(vitals) } => {
                told[fighter.index()] = vitals.hp;
            }
            BattleEvent::Changed { fighter, change } => match change {
                Change::Gauge { gauge: Gauge::Hp, now, .. } | Change::Revived { hp: now } => {
                    told[fighter.index()] = now;
                }
                Change::Fell => told[fighter.index()] = 0,
                _ => {}
            },
            _ => {}
        }
    }
    for fighter in battle.heroes() | battle.enemies() {
        let body = battle.fighter(fighter).body();
        for gauge in [Gauge::Hp, Gauge::Mp, Gauge::Tp] {
            assert!((0..=body.maximum(gauge)).contains(&body.gauge(gauge)), "{body:?}");
        }
        assert_eq!(body.hp(), told[fighter.index()]);
        assert_eq!(battle.standing().contains(fighter), !body.is_fallen());
        assert!(if body.is_fallen() {
            body.hp() == 0
        } else {
            body.hp() > 0 || body.sheet().immortal
        });
    }
}

fn give_any_order(battle: &mut Battle, cx: &mut Context, rng: &mut Rng) {
    let mut offers = battle.options(cx.view());
    assert!(offers.iter().any(|offer| offer.reason.is_none()));
    let careful = BattleCommand::Auto(Tactic::Careful);
    offers.extend([0; 3].map(|_| yusha_rules::party::Offer { command: careful, reason: None }));
    let offer = &offers[rng.below(Roll::Script, offers.len() as u32) as usize];
    let before = (battle.clone(), cx.party.clone(), cx.rng.clone());
    assert_eq!(battle.apply(cx, offer.command).err(), offer.reason);
    assert!(offer.reason.is_none() || before == (battle.clone(), cx.party.clone(), cx.rng.clone()));
}

#[test]
fn every_battle_ends_and_gauges_stay_in_bounds() {
    let mut outcomes = BTreeSet::new();
    for seed in 0..80 {
        let mut rng = Rng::new(seed, 1);
        let game = random_duel(&mut rng).game;
        for nth in 0..5 {
            let (mut party, mut dice, mut events) =
                (Party::new(&game), Rng::new(seed, 2 + nth), Vec::new());
            let cx = &mut Context {
                game: &game,
                party: &mut party,
                facts: &(),
                rng: &mut dice,
                events: &mut events,
            };
            let (mut battle, mut told) =
                (Battle::begin(cx, Id::new(0), Terms::RANDOM), [0; FIGHTERS]);
            let outcome = (0..20_000).find_map(|_| {
                check_gauges(&battle, cx.events, &mut told);
                match battle.step(cx) {
                    Step::Orders => give_any_order(&mut battle, cx, &mut rng),
                    Step::Over(outcome) => return Some(outcome),
                    _ => {}
                }
                None
            });
            assert!(battle.round() <= ROUND_LIMIT);
            outcomes.insert(format!(
                "{:?}",
                outcome.unwrap_or_else(|| panic!("game {seed} has no end"))
            ));

            // Nothing that only lasts for a battle is left in a hero.
            let fresh = Party::new(&game);
            for (id, member) in party.marching() {
                let stats = |body: &yusha_rules::party::Body| {
                    game.stats.ids().map(|stat: Id<Stat>| body.stat(stat)).collect::<Vec<_>>()
                };
                assert_eq!(stats(member.body()), stats(fresh.member(id).body()), "game {seed}");
                assert!(member.body().hp() <= member.body().maximum(Gauge::Hp));
            }
        }
    }
    assert_eq!(Vec::from_iter(outcomes), ["Fled", "Lost", "Undecided", "Won"]);
}
