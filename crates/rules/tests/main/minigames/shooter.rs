//! The shooter. The ship starts at 160,196.

use yusha_data::Button;
use yusha_rules::Buttons;
use yusha_rules::minigame::shooter::ShooterEvent;
use yusha_rules::minigame::{MinigameEvent, PIXEL, Stride, Verdict};

use super::{board, with};
use crate::rig::Rig;

/// A shooter with these timeline entries. `more` may go on with `[paths]`, which has `stay`.
fn shooter(timeline: &str, more: &str) -> Rig {
    let settings =
        format!("lives = 1\nplanet = 3\ntimeline = [{timeline}]\n[paths]\nstay = {{}}\n{more}");
    Rig::started(&with("shooter", &settings), 0)
}

fn pixel(stride: Stride) -> (i32, i32) {
    ((stride.to.0 + PIXEL / 2) / PIXEL, (stride.to.1 + PIXEL / 2) / PIXEL)
}

fn enemies(rig: &Rig) -> Vec<(i32, i32)> {
    board!(rig, Shooter).enemies.iter().map(|enemy| pixel(enemy.stride)).collect()
}

#[test]
fn entries_may_share_a_frame_and_come_in_any_order() {
    let entry =
        |frame, x| format!("{{ frame = {frame}, kind = 'drone', path = 'stay', at = [{x}, 9] }},");
    let mut rig =
        shooter(&[entry(5, 1), entry(0, 2), entry(5, 3), entry(2, 4), entry(5, 1)].concat(), "");
    let across =
        |rig: &mut Rig| enemies(rig.idle(1)).into_iter().map(|(x, _)| x).collect::<Vec<_>>();
    let frames = [(); 6].map(|()| across(&mut rig));
    assert_eq!(frames, [&[2][..], &[2], &[2, 4], &[2, 4], &[2, 4], &[2, 4, 1, 3, 1]]);
}

#[test]
fn no_enemy_of_a_crowded_frame_is_dropped() {
    let entry =
        "{ frame = 3, kind = 'drone', path = 'stay', at = [10, 9], count = 200, step = [1, 0] },";
    assert_eq!(enemies(shooter(&entry.repeat(10), "").idle(4)).len(), 2000);
}

#[test]
fn a_formation_follows_the_legs_of_its_path_and_may_be_mirrored() {
    let timeline =
        "{ frame = 0, kind = 'drone', path = 'hook', at = [50, 0], count = 2, every = 30 },
        { frame = 0, kind = 'drone', path = 'hook', at = [250, 0], mirror = true }";
    let hook = "hook = [{ move = [20, 40], frames = 30 }, { circle = [10, 10], every = 120, frames = 30 }, { drift = [0, 60] }]";
    let mut rig = shooter(timeline, hook);
    assert_eq!(enemies(rig.idle(31)), [(70, 40), (230, 40), (50, 0)]);
    assert_eq!(enemies(rig.idle(30)), [(80, 50), (220, 50), (70, 40)]);
    assert_eq!(enemies(rig.idle(30)), [(80, 80), (220, 80), (80, 50)]);
}

#[test]
fn a_shot_of_any_speed_hits_the_nearest_of_the_thinnest_targets() {
    let timeline =
        "{ frame = 0, kind = 'wire', path = 'stay', at = [160, 31], count = 2, step = [0, 70] }";
    for speed in [400, 1234, 9000, 60_000] {
        let more =
            format!("[kinds.wire]\nsize = [1, 1]\n[patterns.single]\nspeed = {speed}\nradius = 0");
        let mut rig = shooter(timeline, &more);
        assert_eq!(enemies(rig.hold(Button::Confirm, 1).idle(40)), [(160, 31)], "{speed}");
    }
}

#[test]
fn a_fast_bullet_or_a_fast_enemy_hits_the_ship_only_if_its_way_lies_through_it() {
    for (x, verdict) in [(160, Some(Verdict::Lost)), (180, None)] {
        let sniper = format!("{{ frame = 0, kind = 'sniper', path = 'stay', at = [{x}, 9] }}");
        let more = "[kinds.sniper]\nguns = 'rail'\n[patterns.rail]\nspeed = 60000\ndelay = 1";
        assert_eq!(shooter(&sniper, more).play(Buttons::NONE, 5).verdict(), verdict);
        let ram = format!("{{ frame = 0, kind = 'drone', path = 'ram', at = [{x}, 9] }}");
        let more = "ram = { move = [0, 220], frames = 1 }";
        assert_eq!(shooter(&ram, more).play(Buttons::NONE, 5).verdict(), verdict);
    }
}

#[test]
fn a_pattern_fires_rings_fans_and_aimed_bursts() {
    let bullets = |pattern: &str, ticks| {
        let more = format!(
            "[kinds.gun]\nguns = 'it'\n[patterns]\nit = {{ speed = 60, delay = 0, {pattern} }}"
        );
        let mut rig = shooter("{ frame = 0, kind = 'gun', path = 'stay', at = [70, 76] }", &more);
        board!(rig.idle(ticks), Shooter)
            .bullets
            .iter()
            .map(|it| pixel(it.stride))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        bullets("count = 4, ring = true, angle = 45", 20),
        [(90, 76), (70, 96), (50, 76), (70, 56)]
    );
    assert_eq!(bullets("count = 2, gap = 10", 20), [(75, 96), (65, 96)]);
    assert_eq!(bullets("aim = true, every = 5, burst = 2, rest = 99", 50), [(100, 116), (97, 112)]);
    assert_eq!(bullets("every = 10, spin = 90", 20), [(70, 96), (60, 76)]);
    assert_eq!(bullets("path = 'slant'", 60), [(80, 176)]);
}

#[test]
fn enemies_that_get_past_wear_the_planet_down_and_those_that_fly_off_do_not() {
    let by =
        |path| format!("{{ frame = 0, kind = 'drone', path = '{path}', at = [30, 9], count = 3 }}");
    let mut rig = shooter(&by("fall"), "");
    assert_eq!(rig.play(Buttons::NONE, 600).verdict(), Some(Verdict::Lost));
    let strikes =
        rig.told().filter(|it| matches!(it, MinigameEvent::Shooter(ShooterEvent::PlanetStruck(_))));
    assert_eq!(strikes.count(), 3);
    assert_eq!(shooter(&by("cross"), "").play(Buttons::NONE, 600).verdict(), Some(Verdict::Won));
}

#[test]
fn a_boss_rages_at_half_its_hp_and_must_not_get_away() {
    let boss = "[kinds.boss]\nframes = 2\nboss = true\nhp = 6\npoints = 70\nrage = 'ring'\n[patterns.ring]\nevery = 1\nspeed = 1\ndelay = 0";
    let by = |path| format!("{{ frame = 0, kind = 'boss', path = '{path}', at = [160, 60] }}");
    let mut rig = shooter(&by("stay"), boss);
    while let Some((hp @ 4.., _)) = board!(rig.hold(Button::Confirm, 1), Shooter).boss_hp() {
        assert!(board!(rig, Shooter).bullets.is_empty(), "{hp}");
    }
    assert!(!board!(rig.idle(1), Shooter).bullets.is_empty());
    assert_eq!(rig.play(Button::Confirm, 100).verdict(), Some(Verdict::Won));
    assert_eq!(rig.world.minigame().unwrap().score(), 70 + 1000 + 3000);
    assert_eq!(shooter(&by("cross"), boss).play(Buttons::NONE, 600).verdict(), Some(Verdict::Lost));
}

#[test]
fn a_lost_ship_comes_back_sheltered_and_a_gift_makes_it_stronger() {
    let settings = "lives = 2\ntimeline = [{ frame = 0, kind = 'drone', path = 'stay', at = [160, 196] }]\n[paths]\nstay = {}";
    let mut rig = Rig::started(&with("shooter", settings), 0);
    assert_eq!(board!(rig.idle(190), Shooter).lives, 1);
    assert_eq!(rig.play(Buttons::NONE, 20).verdict(), Some(Verdict::Lost));

    let timeline = "{ frame = 0, kind = 'pod', path = 'stay', at = [160, 150] }, { frame = 999, kind = 'drone', path = 'fall' }";
    let mut rig = shooter(timeline, "");
    assert_eq!(
        board!(rig.hold(Button::Confirm, 20).idle(90).hold(Button::Confirm, 1), Shooter)
            .shots
            .len(),
        2
    );
}

#[test]
fn fierceness_is_the_part_of_the_volleys_that_are_fired() {
    let fired = [100, 30, 0].map(|percent| {
        let settings = format!(
            "fierceness = {percent}\ntimeline = [{{ frame = 0, kind = 'gun', path = 'fall', at = [9, 9] }}]
            [kinds.gun]\nguns = 'it'\n[patterns.it]\nevery = 1\ndelay = 0\nspeed = 0"
        );
        board!(Rig::started(&with("shooter", &settings), 0).idle(100), Shooter).bullets.len()
    });
    assert_eq!(fired, [100, 30, 0]);
}
