//! The jumper.

use yusha_data::Button;
use yusha_rules::minigame::jumper::{JumperEvent, TUMBLE};
use yusha_rules::minigame::{MinigameEvent, PIXEL, Verdict};
use yusha_rules::{Buttons, Rng, Roll};

use super::{board, with};
use crate::rig::Rig;

/// `rows` are apart by spaces.
fn course(rows: &str, settings: &str) -> Rig {
    Rig::started(
        &with("jumper", &format!("{settings}\ncourse = '''\n{}'''", rows.replace(' ', "\n"))),
        0,
    )
}

fn feet(rig: &Rig) -> (i32, i32) {
    let (x, y) = board!(rig, Jumper).runner.stride.to;
    (x / PIXEL, y.div_euclid(PIXEL))
}

fn count(rig: &Rig, event: JumperEvent) -> usize {
    rig.told().filter(|it| **it == MinigameEvent::Jumper(event)).count()
}

/// The greatest height in 60 ticks, for each of which `presses` says whether jump is down.
fn height(rig: &mut Rig, presses: impl Fn(usize) -> bool) -> i32 {
    let ground = feet(rig).1;
    let step = |tick| {
        feet(rig.hold(if presses(tick) { Button::Confirm.into() } else { Buttons::NONE }, 1)).1
    };
    ground - (0..60).map(step).min().unwrap()
}

#[test]
fn a_held_jump_reaches_its_height_and_a_tap_less_and_gravity_brings_both_down() {
    for jump in [32, 56, 128] {
        let mut rig = course("S.G ###", &format!("jump = {jump}"));
        assert!((jump..=jump + 2).contains(&height(&mut rig, |_| true)));
        assert!((4..jump / 2).contains(&height(rig.idle(1), |tick| tick == 0)));
        assert_eq!((feet(&rig), count(&rig, JumperEvent::Jumped)), ((8, 16), 2));
    }
}

#[test]
fn there_is_no_second_jump_before_landing() {
    for again in 2..36 {
        let mut rig = course("S.G ###", "");
        assert!(height(&mut rig, |tick| tick != again - 1) <= 58, "pressed again on tick {again}");
    }
    let (mut rig, mut rng) = (course("........ ..==.... S.....#G ##.#####", ""), Rng::new(1, 0));
    for _ in 0..3000 {
        rig.play(Buttons::from_bits(rng.draw(Roll::Script) as u16), 2);
    }
    let mut is_aloft = false;
    for event in rig.told() {
        let jumps = *event == MinigameEvent::Jumper(JumperEvent::Jumped);
        assert!(!(jumps && is_aloft));
        is_aloft = jumps;
    }
    assert!(count(&rig, JumperEvent::Jumped) > 20);
}

#[test]
fn a_jump_counts_just_after_an_edge_and_not_later() {
    for (late, jumps) in [(3, 1), (8, 0)] {
        let mut rig = course("S......G #......# ........ ........", "");
        while board!(rig.hold(Button::Right, 1), Jumper).runner.is_grounded {}
        assert_eq!(count(rig.idle(late).hold(Button::Confirm, 1), JumperEvent::Jumped), jumps);
    }
}

#[test]
fn walls_and_ceilings_stop_the_hero_and_planks_let_them_up() {
    let mut rig = course("X=X. ..X. S.XG ####", "speed = 300");
    assert_eq!(feet(rig.hold(Button::Left, 20)), (5, 48));
    assert_eq!(height(&mut rig, |_| true), 12);
    assert_eq!(feet(rig.hold(Button::Right, 30)), (27, 48));
    assert_eq!(feet(rig.hold(Button::Confirm, 60)), (27, 0));
}

#[test]
fn a_miss_costs_a_life_and_goes_back_to_the_checkpoint_with_the_coins() {
    for rows in ["SoC.^..G ########", "SoC....G ####~~##", "SoC....G ####..##"] {
        let mut rig = course(rows, "lives = 2");
        while board!(rig.hold(Button::Right, 1), Jumper).tumble == 0 {}
        let game = board!(rig.idle(TUMBLE as usize), Jumper);
        assert_eq!((game.lives, game.coins.len()), (Some(1), 1), "{rows}");
        assert_eq!(feet(&rig), (40, 16));
        assert_eq!(rig.play(Button::Right, 300).verdict(), Some(Verdict::Lost));
    }
}

#[test]
fn an_enemy_hurts_from_the_side_and_is_beaten_from_above() {
    let mut rig = course("S..W...G ########", "lives = 1");
    assert_eq!(rig.play(Button::Right, 200).verdict(), Some(Verdict::Lost));
    let mut rig = course("S.X. #.X. #.X. #WXG ####", "lives = 1");
    assert_eq!(board!(rig.hold(Button::Right, 60), Jumper).beaten.len(), 1);
    assert_eq!((board!(rig, Jumper).lives, rig.world.minigame().unwrap().score()), (Some(1), 200));
}

#[test]
fn a_lift_carries_and_a_spring_throws() {
    let mut rig = course("S..........G #---------##", "");
    while board!(rig.hold(Button::Right, 1), Jumper).frame < 22 {}
    let (x, y) = feet(rig.idle(10));
    assert_eq!(feet(rig.idle(60)), (x + 40, y));
    let mut rig = course("SJ.G ####", "");
    let launched = 16 - feet(rig.hold(Button::Right, 6)).1;
    assert!(launched + height(&mut rig, |_| false) > 100);
}

#[test]
fn the_goal_cannot_be_leapt_and_the_clock_can_run_out() {
    let mut rig = course("S.G... ######", "seconds = 9");
    assert_eq!(
        rig.play(Buttons::from(Button::Right) | Button::Confirm, 30).verdict(),
        Some(Verdict::Won)
    );
    assert_eq!(rig.world.minigame().unwrap().score(), 90);
    let mut rig = course("S.G ###", "seconds = 1");
    assert_eq!(rig.idle(59).verdict(), None);
    assert_eq!(rig.idle(1).verdict(), Some(Verdict::Lost));
}

#[test]
fn a_goal_is_not_reached_from_a_plank_above_it() {
    assert_eq!(course("S... ==== .... ..G. ####", "").hold(Button::Right, 40).verdict(), None);
}
