//! The hero under the player's hand.

use yusha_data::{Button, Dir, Pos};
use yusha_rules::field::{FINE, FOLLOWERS};
use yusha_rules::*;

use crate::rig::Rig;

const HALL: &str = "S.......... ........... ...........";

fn fine_x(rig: &Rig) -> i32 {
    rig.world.field().hero().fine_position(0).0
}

fn bumps(rig: &Rig) -> usize {
    rig.events.iter().filter(|event| matches!(event, Event::Bump)).count()
}

#[test]
fn a_held_key_moves_the_same_distance_on_every_tick() {
    for (buttons, speed) in [
        (Buttons::from(Button::Right), FINE / 16),
        (Buttons::from(Button::Right) | Button::Dash, FINE / 8),
    ] {
        let mut rig = Rig::new(HALL, "");
        for tick in 1..=64 {
            assert_eq!(fine_x(rig.hold(buttons, 1)), tick * speed);
        }
    }
}

#[test]
fn a_tap_is_exactly_one_step() {
    for ticks in [1, 5, 16] {
        assert_eq!(Rig::new(HALL, "").hold(Button::Right, ticks).idle(40).at(), (1, 0));
    }
    // The second tap comes and goes in the middle of the first step.
    assert_eq!(
        Rig::new(HALL, "").hold(Button::Right, 2).idle(2).hold(Button::Down, 2).idle(40).at(),
        (1, 1)
    );
}

#[test]
fn the_key_pressed_last_wins() {
    let mut rig = Rig::new(HALL, "");
    assert_eq!(
        rig.hold(Button::Right, 4).hold(Buttons::from(Button::Right) | Button::Down, 40).at(),
        (1, 2)
    );
}

#[test]
fn the_walk_cycle_is_step_stand_other_step_stand_and_settles() {
    let mut rig = Rig::new(HALL, "");
    let quarter =
        |rig: &Rig| rig.world.field().hero().cycle(rig.world.ticks()).map(|phase| phase / 64);
    let mut quarters: Vec<_> = (0..48).map(|_| quarter(rig.hold(Button::Right, 1))).collect();
    quarters.push(quarter(rig.idle(1)));
    quarters.dedup();
    assert_eq!(quarters, [Some(0), Some(1), Some(2), Some(3), Some(0), Some(1), None]);
}

#[test]
fn walls_and_edges_stop_the_hero_with_one_bump() {
    let mut rig = Rig::new("S.#", "");
    assert_eq!(rig.hold(Button::Right, 60).at(), (1, 0));
    assert_eq!(bumps(&rig), 1);
    assert_eq!(rig.hold(Button::Up, 30).hold(Button::Down, 30).hold(Button::Left, 60).at(), (0, 0));
}

#[test]
fn a_closed_side_stops_both_ways() {
    let mut rig = Rig::new("S|. ...", "");
    assert_eq!(rig.step(Dir::Right, 3).at(), (1, 0));
    assert_eq!(
        rig.step(Dir::Down, 1).step(Dir::Right, 1).step(Dir::Up, 1).step(Dir::Left, 1).at(),
        (2, 0)
    );
}

#[test]
fn a_ledge_is_jumped_one_way_at_walking_speed() {
    let mut rig = Rig::new("S v .", "");
    for tick in 1..=32 {
        assert_eq!(
            rig.hold(Button::Down, 1).world.field().hero().fine_position(0).1,
            tick * FINE / 16
        );
        assert_eq!(rig.world.field().hero().lift(0) > 0, tick < 32);
    }
    assert_eq!(rig.idle(1).step(Dir::Up, 2).at(), (0, 2));
    assert_eq!(Rig::new("S v .", "event cat at 0,2\n  sprite cat").step(Dir::Down, 1).at(), (0, 0));
}

#[test]
fn diagonals_are_an_option_and_cut_no_corners() {
    let both = Buttons::from(Button::Right) | Button::Down;
    let diagonal = |grid| Rig::new(grid, "=== game.toml\n[field]\ndiagonal = true");
    assert_eq!(diagonal("S.. ... ...").hold(both, 32).at(), (2, 2));
    assert_eq!(diagonal("S# #.").hold(both, 32).at(), (0, 0));
    assert_eq!(diagonal("S# ..").hold(both, 16).at(), (0, 1), "it slides along the wall");
    assert_ne!(Rig::new("S.. ... ...", "").hold(both, 16).at(), (1, 1));
    assert_eq!(
        Rig::new("S. ..", "").world.check(&Command::Step(Dir::DownRight)),
        Err(Refusal::NotNow)
    );
}

#[test]
fn people_talk_across_a_counter_and_turn_back_afterwards() {
    let mut rig = Rig::new("Sc.", "event clerk at 2,0\n  sprite man\n  on talk\n    Clerk: Hello.");
    rig.tap(Button::Right).tap(Button::Confirm);
    assert_eq!(rig.walker("clerk").facing, Dir::Left);
    assert_eq!(rig.read(), ["Hello."]);
    assert_eq!(rig.walker("clerk").facing, Dir::Down);
}

#[test]
fn the_press_that_closes_a_message_does_not_open_it_again() {
    let mut rig = Rig::new("S .", "event cat at 0,1\n  sprite cat\n  on talk\n    Cat: Mew.");
    rig.hold(Button::Confirm, 1).idle(3).apply(Command::Next).hold(Button::Confirm, 5);
    assert!(rig.has_control());
}

#[test]
fn a_damage_floor_hurts_and_a_bridge_opens_water() {
    let mut rig =
        Rig::new("S!~.", "event plank at 2,0\n  bridge\non parallel\n  set hp to hero.hp");
    let before = rig.idle(1).number("hp");
    assert_eq!(rig.step(Dir::Right, 3).at(), (3, 0));
    assert_eq!(rig.number("hp"), before - 5);
}

#[test]
fn a_door_leads_to_another_map_and_a_locked_one_wants_its_key() {
    let other = "=== maps/there.map\nGRID\n.S.";
    let mut rig = Rig::new(
        "S..",
        &format!(
            "door out at 2,0 to there facing up needs letter\nchest box at 0,0 with letter\n  not solid\n  below\n{other}"
        ),
    );
    assert_eq!(rig.visit("out").read(), ["Locked"]);
    rig.visit("box").read();
    rig.visit("out");
    assert_eq!((rig.map(), rig.at(), rig.world.field().hero().facing), ("there", (1, 0), Dir::Up));
}

#[test]
fn a_chest_gives_once_and_stays_shut_while_the_bag_is_full() {
    let mut rig = Rig::new("S.. ...", "chest a at 2,0 with 3 herb\nchest b at 2,1 with 3 herb");
    assert!(rig.visit("a").read()[0].starts_with("Found"));
    assert_eq!(rig.visit("a").read(), ["Empty"]);
    assert!(rig.visit("b").read()[0].starts_with("NoRoom"));
    assert_eq!(
        (rig.count("herb"), rig.flag("here.a.opened"), rig.flag("here.b.opened")),
        (3, true, false)
    );
}

const PAIR: &str = "=== game.toml\n[party]\nheroes = [\"rin\", \"mira\"]";

#[test]
fn followers_walk_in_the_heros_steps_and_gather() {
    let mut rig = Rig::new(HALL, &format!("event bell at 3,2\n  on step\n    gather\n{PAIR}"));
    rig.step(Dir::Right, 3).step(Dir::Down, 1);
    assert_eq!(rig.world.figure(1).unwrap().walker.pos, Pos::new(3, 0));
    assert!(rig.world.figure(2).is_none());
    assert!(rig.step(Dir::Down, 1).has_control() && rig.world.figure(1).is_none());
}

#[test]
fn a_boat_is_boarded_at_the_seam_and_followers_take_the_short_way() {
    let mut rig = Rig::new("~~..S.", &format!("loops across\nboat skiff at 0,0\n{PAIR}"));
    rig.step(Dir::Right, 2);
    assert_eq!((rig.at(), rig.world.story().riding.is_some()), ((0, 0), true));
    assert!(rig.world.figure(1).is_none());
    assert_eq!((rig.step(Dir::Left, 1).at(), rig.world.story().riding), ((5, 0), None));
    rig.apply(Command::Step(Dir::Left));
    let mut last = rig.world.field().walkers()[FOLLOWERS.start].fine_position(0).0;
    for _ in 0..16 {
        let now = rig.idle(1).world.field().walkers()[FOLLOWERS.start].fine_position(0).0;
        assert_eq!(now - std::mem::replace(&mut last, now), -FINE / 16);
    }
    assert_eq!(last, 5 * FINE);
}

#[test]
fn a_boat_stays_where_it_was_left() {
    let script = "boat skiff at 1,0\ndoor out at 5,0 to there\n=== maps/there.map\nGRID\nS.\n=== maps/there.yusha\ndoor back at 1,0 to here 4,0";
    let mut rig = Rig::new("S~~~..", script);
    assert_eq!(rig.world.check(&Command::WalkTo(rig.goal("out"))), Err(Refusal::NoWay));
    rig.apply(Command::WalkTo(Goal::Vehicle(yusha_data::Id::new(0))))
        .run_on()
        .visit("out")
        .visit("back");
    assert!(rig.step(Dir::Left, 1).world.story().riding.is_some());
    assert_eq!(rig.at(), (3, 0));
}

#[test]
fn a_party_that_is_lost_at_sea_finds_its_vehicle_by_the_shore_that_it_wakes_on() {
    for (craft, berth) in [("ship", (2, 1)), ("airship", (1, 1))] {
        let script = format!(
            "{craft} gull at 5,0\ndoor port at 0,1 to port\non enter\n  if visited\n    stop\n  set visited\n  \
             join rin\n  go port\n  go here 7,0\n  board gull\n  battle dragon\n\
             === maps/port.map\nGRID\nS.\n=== maps/port.yusha\ntown at 0,0\ndoor out at 1,0 to here 1,1\n\
             === game.toml\nbattle.defeat = \"church\""
        );
        let mut rig = Rig::new("S.~~~~~. ..~~~~~.", &script);
        rig.run_on().fight().read();
        assert_eq!((rig.map(), rig.world.story().riding), ("port", None));
        let gull = yusha_data::Id::new(0);
        rig.visit("out").apply(Command::WalkTo(Goal::Vehicle(gull))).run_on();
        assert_eq!((rig.at(), rig.world.story().riding), (berth, Some(gull)), "{craft}");
    }
}

#[test]
fn an_airship_flies_over_everything_and_lands_on_open_ground() {
    let mut rig =
        Rig::new("S#~..", "airship kite at 0,0\nevent trap at 3,0\n  on step\n    set sprung");
    rig.apply(Command::Search).step(Dir::Right, 2).apply(Command::Search);
    assert!(rig.world.figure(0).unwrap().flying, "it cannot land on water");
    rig.step(Dir::Right, 2).apply(Command::Search);
    assert_eq!((rig.at(), rig.world.story().riding, rig.flag("sprung")), ((4, 0), None, false));
}

#[test]
fn walking_to_a_goal_goes_round_doors_and_catches_a_wanderer() {
    let script = "door pit at 2,0 to there\nevent cat at 6,1\n  sprite cat\n  wander\n  rest 0\n  on talk\n    Cat: Mew.\n=== maps/there.map\nGRID\nS";
    for seed in 0..20 {
        let mut rig = Rig::of(
            crate::rig::game(&crate::rig::files("S........ ......... ##.......", script)),
            seed,
        );
        assert_eq!(rig.visit("cat").read(), ["Mew."]);
    }
}

#[test]
fn the_options_list_what_can_be_seen_and_keep_secrets() {
    let script = "event cat at 2,0\n  sprite cat\n  on talk\n    stop\nevent secret at 1,0\n  on talk\n    stop\nchest far at 4,0 with herb";
    let rig = Rig::new("S..#.", script);
    let goals: Vec<_> = rig
        .world
        .options()
        .into_iter()
        .filter(|offer| matches!(offer.command, Command::WalkTo(_)))
        .map(|offer| (offer.command, offer.refusal))
        .collect();
    assert_eq!(
        goals,
        [
            (Command::WalkTo(rig.goal("cat")), None),
            (Command::WalkTo(rig.goal("far")), Some(Refusal::NoWay))
        ]
    );
    assert_eq!(rig.world.describe(rig.goal("cat")), Some((Meeting::Talk, Pos::new(2, 0))));
}

/// The steps between battles, over many of them, walking round a looping strip.
fn gaps(grid: &str, table: &str) -> Vec<u32> {
    let mut rig = Rig::new(grid, &format!("loops across\n{table}")).for_tools();
    let (mut gaps, mut steps) = (Vec::new(), 0);
    for _ in 0..4000 {
        steps += 1;
        if rig.step(Dir::Right, 1).in_battle() {
            rig.apply(Edit::Decide(battle::Outcome::Won)).run_on();
            gaps.push(std::mem::take(&mut steps));
        }
    }
    gaps
}

#[test]
fn encounters_keep_their_mean_and_their_least() {
    let table = "encounters every 20 steps at least 8\n  slimes";
    let mean = |gaps: &[u32]| gaps.iter().sum::<u32>() as f64 / gaps.len() as f64;
    let open = gaps("S...", table);
    assert!((18.5..21.5).contains(&mean(&open)), "{}", mean(&open));
    assert!(open.iter().all(|&gap| gap >= 8) && open.iter().any(|&gap| gap < 12));
    let bushes = gaps("\"\"\"\"", table);
    assert!(mean(&bushes) < 13.0 && bushes.iter().all(|&gap| gap >= 8));
    assert_eq!(gaps("1111", &format!("{table}\nencounters in region 1")), [0u32; 0]);
    assert_eq!(gaps("S...", &format!("{table} if never")), [0u32; 0]);
    assert_eq!(gaps("S...", &format!("{table}\nforbid encounters")), [0u32; 0]);
}

#[test]
fn an_enemy_on_the_map_hunts_the_hero_and_is_gone_once_beaten() {
    let mut rig = Rig::new("S....", "enemy blob at 4,0 with slimes");
    while !rig.in_battle() {
        assert!(rig.idle(1).world.ticks() < 300);
    }
    assert!(rig.fight().has_control() && !rig.walker("blob").present);
}
