//! Triggers, variants, routes and the order in which scripts run.

use yusha_data::{Button, Dir};
use yusha_rules::*;

use crate::rig::Rig;

const ROOM: &str = "S.... ..... .....";
const THERE: &str = "\n=== maps/there.map\nGRID\nS..";

#[test]
fn the_last_variant_that_holds_wins_and_inherits_the_rest() {
    let script = "event cat at 0,1\n  sprite cat\n  on talk\n    > One.\n    add 1 to n\n  when n >= 1\n    facing up\n  when n >= 2\n    on talk\n      > Two.\n      add 1 to n\n  when n >= 3\n    gone";
    let mut rig = Rig::new(ROOM, script);
    assert_eq!(rig.visit("cat").read(), ["One."]);
    assert_eq!(rig.walker("cat").facing, Dir::Up);
    assert_eq!([rig.visit("cat").read(), rig.visit("cat").read()].concat(), ["One.", "Two."]);
    assert_eq!(rig.step(Dir::Down, 1).at(), (0, 1), "it no longer blocks the way");
}

#[test]
fn a_variant_can_follow_the_hero_and_the_bag() {
    let mut rig = Rig::new(
        ROOM,
        "event a at 4,2 if hero.x = 1\nevent b at 4,1 if has herb\nchest box at 2,0 with herb",
    );
    assert_eq!((rig.walker("a").present, rig.walker("b").present), (false, false));
    rig.visit("box");
    assert_eq!((rig.walker("a").present, rig.walker("b").present), (true, true));
}

#[test]
fn a_wide_trigger_fires_on_each_of_its_cells() {
    let mut rig = Rig::new(ROOM, "event line at 1,0 to 1,2\n  on step\n    add 1 to n");
    assert_eq!(rig.step(Dir::Right, 1).step(Dir::Down, 2).step(Dir::Right, 1).number("n"), 3);
}

#[test]
fn a_scripted_walk_sets_off_nothing() {
    let mut rig = Rig::running(
        "move hero right 3",
        "event trap at 2,0\n  on touch\n    set sprung\nevent end at 3,0\n  on step\n    set sprung",
    );
    assert_eq!((rig.run_on().at(), rig.flag("sprung")), ((3, 0), false));
}

#[test]
fn moves_in_a_row_have_no_pause_between_them() {
    let mut rig = Rig::running("move hero right\nmove hero right 2", "");
    for tick in 1..=48 {
        assert_eq!(rig.idle(1).world.field().hero().fine_position(0).0, tick * field::FINE / 16);
    }
}

#[test]
fn a_blocked_walk_waits_then_goes_round_then_passes_through() {
    let walk = |grid: &str, blocker: &str| {
        let mut rig = Rig::new(
            grid,
            &format!("on enter\n  move hero right 4\nevent cow at 2,0\n  sprite cat\n{blocker}"),
        );
        let mut trail = vec![(0, 0)];
        while !rig.has_control() {
            trail.push(rig.idle(1).at());
            assert!(trail.len() < 1000);
        }
        trail.dedup();
        trail
    };
    let straight = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)];
    assert_eq!(
        walk("S.... .....", "  on parallel\n    wait 0.5\n    move me down"),
        straight,
        "it steps aside in time"
    );
    let round = walk("S.... .....", "");
    assert!(!round.contains(&(2, 0)) && round.ends_with(&[(4, 0)]), "{round:?}");
    assert_eq!(walk("S....", ""), straight);
}

#[test]
fn two_who_walk_into_each_other_both_arrive() {
    let lines = "meanwhile move a to 4,1\nmove b to 0,1\nwait for everyone";
    let mut rig = Rig::new(
        "S#### .....",
        &format!(
            "on enter\n  {}\nevent a at 0,1\n  sprite man\nevent b at 4,1\n  sprite man",
            lines.replace('\n', "\n  ")
        ),
    );
    assert!(rig.run_on().has_control());
    assert_eq!((rig.where_is("a"), rig.where_is("b")), ((4, 1), (0, 1)));
}

#[test]
fn a_route_jumps_turns_and_changes_its_look() {
    let mut rig = Rig::running(
        "move cat jump 2,1, face clockwise, fixed, speed fast, backward, sprite boy, opacity 50, right 9",
        "event cat at 0,1\n  sprite cat",
    );
    let sprite = rig.world.game().sprites.find("boy");
    let cat = rig.run_on().walker("cat");
    assert_eq!(
        (cat.facing, cat.look.sprite, cat.look.opacity, cat.look.pace),
        (Dir::Down, sprite, 127, 8)
    );
    assert_eq!(rig.where_is("cat"), (4, 1), "steps into a wall are left out");
}

#[test]
fn a_pushed_rock_stops_at_people_and_lasts() {
    let rock = "event rock at 1,0\n  sprite chest\n  lasting\n  on step\n    move me away from hero (if free)\nevent cat at 3,0\n  sprite cat";
    let mut rig = Rig::new(
        ROOM,
        &format!(
            "{rock}\ndoor out at 0,2 to there{THERE}\n=== maps/there.yusha\ndoor back at 2,0 to here"
        ),
    );
    assert_eq!(rig.step(Dir::Right, 5).where_is("rock"), (2, 0));
    assert_eq!(rig.visit("out").visit("back").where_is("rock"), (2, 0));
}

#[test]
fn habits() {
    let field =
        ["S..........", "...........", "...........", "...........", "..........."].join(" ");
    let mut rig = Rig::new(
        &field,
        "event a at 8,2\n  sprite cat\n  wander within 1\n  rest 0\nevent door at 9,2\n  on step\n    stop",
    );
    let visited: std::collections::BTreeSet<_> =
        (0..6000).map(|_| rig.idle(1).where_is("a")).collect();
    assert_eq!(visited.len(), 8, "the cells within 1, but for the trigger: {visited:?}");
    assert_eq!(
        Rig::new(&field, "event a at 4,0\n  sprite cat\n  approach").idle(300).where_is("a"),
        (1, 0)
    );
    let (x, y) = Rig::new(&field, "event a at 1,0\n  sprite cat\n  flee").idle(150).where_is("a");
    assert!(x + y >= 5);
    let mut rig =
        Rig::new(&field, "event a at 2,2\n  sprite cat\n  speed normal\n  patrol right 2, left 2");
    assert_eq!([0; 6].map(|_| rig.idle(16).where_is("a").0), [3, 4, 3, 2, 3, 4]);
}

#[test]
fn a_patrol_that_walks_into_the_hero_touches_them() {
    let mut rig = Rig::new(
        ROOM,
        "event guard at 3,0\n  sprite guard\n  patrol left 3, right 3\n  on touch\n    Guard: Halt!",
    );
    assert_eq!(rig.idle(200).read(), ["Halt!"]);
}

#[test]
fn parallel_scripts_make_one_pass_a_tick_in_file_order() {
    let pass = |digit: u8| format!("on parallel\n    set order to order % 1000 * 10 + {digit}\n");
    let script = format!(
        "event b\n  {}{}event a\n  {}  \n=== scripts/all.yusha\nevent g\n  {}    add 1 to passes",
        pass(3),
        pass(2),
        pass(4),
        pass(1)
    );
    let mut rig = Rig::new(ROOM, &script);
    assert_eq!((rig.idle(10).number("order"), rig.number("passes")), (1234, 10));
    assert!(rig.has_control());
}

#[test]
fn parallel_scripts_tick_under_a_message_and_wait_their_turn_to_speak() {
    let mut rig = Rig::running(
        "> First.\nwait 1\n> Second.",
        "event a\n  on parallel\n    add 1 to n\nevent b\n  on parallel\n    > Third.\n    vanish",
    );
    assert_eq!(rig.idle(5).number("n"), 5);
    assert_eq!(rig.read(), ["First.", "Second."]);
    assert_eq!(rig.idle(1).read(), ["Third."]);
    assert!(rig.idle(5).has_control());
}

#[test]
fn what_survives_a_transfer() {
    let script = "on parallel\n  add 1 to local\nevent out at 1,0\n  on step\n    go there\n    > Main goes on.";
    let rest = "\n=== maps/there.yusha\non enter\n  > Enter comes first.\n=== scripts/a.yusha\nevent g\n  on parallel\n    wait 100 ticks\n    add 1 to global";
    let mut rig = Rig::new(ROOM, &format!("{script}{THERE}{rest}"));
    assert_eq!(rig.visit("out").read(), ["Enter comes first.", "Main goes on."]);
    let (local, ticks) = (rig.number("local"), rig.world.ticks() as usize);
    assert_eq!((rig.idle(101 - ticks).number("local"), rig.number("global")), (local, 1));
}

#[test]
fn a_parallel_script_that_leaves_its_map_goes_on_as_the_main_one() {
    let mut rig =
        Rig::new(ROOM, &format!("on parallel\n  go there\n  wait 1\n  > Still here.{THERE}"));
    assert_eq!(rig.idle(1).read(), ["Still here."]);
    assert!(rig.has_control() && rig.map() == "there");
}

#[test]
fn a_change_of_variant_ends_a_parallel_script_but_not_the_main_one() {
    let event = |trigger| {
        format!(
            "event a\n  on {trigger}\n    set done\n    > Said.\n    wait 1\n    set finished\n  when done\n"
        )
    };
    for (trigger, finishes) in [("auto", true), ("parallel", false)] {
        let mut rig = Rig::new(ROOM, &event(trigger));
        assert_eq!(rig.idle(1).read(), ["Said."]);
        assert_eq!(rig.idle(100).flag("finished"), finishes);
    }
}

#[test]
fn an_automatic_script_that_never_waits_does_not_freeze_the_hero() {
    let mut rig = Rig::new(ROOM, "on auto\n  add 1 to n");
    assert_eq!((rig.hold(Button::Right, 16).at(), rig.number("n")), ((1, 0), 2));
}

#[test]
fn chained_automatic_scripts_leave_no_moment_of_control() {
    let mut rig = Rig::new(
        ROOM,
        "event b\n  when first and not second\n    on auto\n      > Two.\n      set second\nevent a\n  when not first\n    on auto\n      > One.\n      set first",
    );
    assert_eq!(rig.read(), ["One.", "Two."]);
    assert_eq!(rig.world.ticks(), 0);
}

#[test]
fn the_timer_stands_still_in_a_battle_and_its_script_is_never_skipped() {
    let lines =
        "start timer 1 then boom\nwait 0.5\nbattle slimes\n> {timer} left.\nwait 2\ngo there";
    let mut rig = Rig::running(lines, &format!("script boom\n  > Boom.{THERE}"));
    assert_eq!(rig.fight().world.timer(), Some(30));
    assert_eq!(rig.read(), ["1 left.", "Boom."]);
}

#[test]
fn a_timer_that_runs_out_during_a_scene_can_still_be_stopped_by_it() {
    let lines = "start timer 1 then boom\nwait 2\nstop timer\n> Saved.";
    assert_eq!(Rig::running(lines, "script boom\n  > Boom.").read(), ["Saved."]);
}

#[test]
fn a_map_that_is_left_on_entering_runs_no_more_of_its_scripts() {
    let guard = format!("event guard at 1,1\n  on enter\n    > Halt!{THERE}");
    assert_eq!(Rig::running("go there\n> Gone.", &guard).read(), ["Gone."]);
}

#[test]
fn a_lost_battle_ends_the_script_unless_it_may_be_lost() {
    let mut rig = Rig::running("battle dragon\n> After.", "");
    assert!(matches!(rig.fight().world.prompt(), Prompt::GameOver { can_retry: false }));
    let mut rig = Rig::running(
        "battle dragon (can lose)\nif lost and not won\n  > Lost, with {hero.hp} HP.",
        "",
    );
    assert_eq!(rig.fight().read(), ["Lost, with 1 HP."]);
}

#[test]
fn a_troops_scripts_run_at_their_moments() {
    let troop = "troop dragon\n  on start\n    > Start.\n    inflict guard on enemies\n  on round\n    > Round {round}.\n    heal party\n  when round = 1\n    wait 1\n    > Once.\n    end battle";
    let mut rig = Rig::running("battle dragon\nif fled\n  > Over.", troop);
    assert_eq!(rig.read(), ["Start.", "Round 1.", "Once.", "Over."]);
}

#[test]
fn forbidding_and_menu_scripts() {
    let manifest =
        "=== game.toml\nmenu = [\"items\", { name = \"Log\", script = \"log\", if = \"has_log\" }]";
    let mut rig = Rig::new(
        ROOM,
        &format!(
            "forbid saving\nscript log\n  > Log.\n  forbid menu\nevent a at 1,0\n  on step\n    set has_log\n{manifest}"
        ),
    );
    let run = Command::Run(rig.world.game().scripts.find("log").unwrap());
    // Items, and the settings that every menu has.
    assert_eq!((rig.world.menu().count(), rig.world.check(&run)), (2, Err(Refusal::NotNow)));
    assert!(!rig.world.allows(yusha_data::field::Privilege::Saving));
    assert_eq!(rig.visit("a").apply(run).read(), ["Log."]);
    assert!(!rig.world.can_open_menu());
}

#[test]
fn music_follows_the_map_and_is_not_restarted() {
    let mut rig = Rig::new(
        ROOM,
        &format!(
            "music village\ndoor out at 1,0 to there{THERE}\n=== maps/there.yusha\nmusic village\nambience rain"
        ),
    );
    rig.visit("out");
    let changes = |kind: fn(&&Event) -> bool| rig.events.iter().filter(kind).count();
    assert_eq!(
        (
            changes(|event| matches!(event, Event::Music { .. })),
            changes(|event| matches!(event, Event::Ambience { .. }))
        ),
        (1, 1)
    );
}

#[test]
fn pictures_move_over_time_and_scripts_wait_for_them() {
    let mut rig = Rig::running(
        "show picture title at 10,0\nmove picture title to 70,0 opacity 0 over 1\nmeanwhile fade out\nhide picture title",
        "",
    );
    let pose = rig.idle(30).world.stage().overlays[0].pose.clone();
    assert_eq!((pose.position.at(30), pose.opacity.at(30)), ([40, 0], [128]));
    assert!(rig.idle(30).has_control() && rig.world.stage().overlays.is_empty());
    assert_eq!(rig.world.stage().light.fade.at(90), [0, 0, 0, 255]);
}
