//! Saves made while a script runs, loaded after the game has been updated.

use yusha_rules::battle::{Act, BattleCommand, FighterId, Order};
use yusha_rules::*;

use crate::rig::Rig;
use crate::updates::{ROOM, reload};

const ELDER: &str = "event elder at 2,0\n  sprite elder\n  on talk\n    once\n      give herb\n      > Take this.\n      give letter\n      > And this.\n";

#[test]
fn an_edited_cut_scene_neither_repeats_nor_loses_its_gifts() {
    let mut rig = Rig::new(ROOM, ELDER);
    rig.visit("elder");
    for (script, rewinds) in [
        (ELDER.replace("And this", "And that"), false),
        (ELDER.replace("once\n", "once\n      > Ahem.\n"), true),
    ] {
        let (mut rig, losses) = reload(&rig, ROOM, &script);
        assert_eq!(losses.contains(&Loss::Rewound), rewinds);
        rig.read();
        rig.visit("elder").read();
        assert_eq!((rig.count("herb"), rig.count("letter")), (1, 1));
    }
}

#[test]
fn a_parallel_script_goes_on_and_one_edited_before_any_gift_starts_again() {
    let script = "on parallel\n  add 1 to starts\n  wait 1\n  add 1 to ends";
    let mut rig = Rig::new(ROOM, script);
    rig.idle(30);
    let (mut same, _) = reload(&rig, ROOM, script);
    assert_eq!((same.idle(31).number("starts"), same.number("ends")), (1, 1));
    let (mut edited, _) = reload(&rig, ROOM, &script.replace("wait 1", "wait 2\n  sound bump"));
    assert_eq!((edited.idle(31).number("starts"), edited.number("ends")), (2, 0));
}

#[test]
fn an_edited_parallel_script_neither_repeats_nor_loses_its_gifts() {
    let script = "on parallel if not done\n  give herb\n  wait 1\n  give letter\n  set done";
    let mut rig = Rig::new(ROOM, script);
    assert_eq!(rig.idle(30).count("herb"), 1);
    for edit in [
        script.replace("wait 1", "wait 2"),
        script.replace("  give herb", "  sound bump\n  give herb"),
    ] {
        let (mut edited, _) = reload(&rig, ROOM, &edit);
        assert_eq!((edited.idle(200).count("herb"), edited.count("letter")), (1, 1));
    }
}

#[test]
fn an_edited_parallel_script_does_not_go_on_in_a_branch_that_it_never_took() {
    let script = "on parallel\n  if has letter\n    take letter\n    set delivered\n  wait 5";
    let mut rig = Rig::new(ROOM, script);
    rig.idle(30);
    for edit in [script.replace("wait 5", "wait 4"), script.replace("wait 5", "sound bump")] {
        assert!(!reload(&rig, ROOM, &edit).0.idle(400).flag("delivered"));
    }
}

#[test]
fn an_edited_parallel_script_keeps_the_count_of_its_loop() {
    let script = "on parallel if not done\n  repeat 3 times\n    give herb\n    wait 1\n  set done";
    let mut rig = Rig::new(ROOM, script);
    assert_eq!(rig.idle(90).count("herb"), 2);
    for edit in
        [script.replace("wait 1", "wait 2"), script.replace("wait 1", "wait 1\n    sound bump")]
    {
        assert_eq!(reload(&rig, ROOM, &edit).0.idle(600).count("herb"), 3);
    }
}

#[test]
fn a_parallel_script_goes_on_when_the_flag_of_its_variant_is_renamed() {
    let script = "on enter\n  set met\nevent clerk\n  when met\n    on parallel\n      give herb\n      wait 3\n      clear met\n";
    let mut rig = Rig::new(ROOM, script);
    rig.idle(30);
    let edit = script.replace(" met", " seen") + "=== game.toml\nrenamed.variables.met = \"seen\"";
    assert_eq!(reload(&rig, ROOM, &edit).0.idle(400).count("herb"), 1);
}

#[test]
fn an_answer_stays_chosen_when_the_answers_change_places() {
    let answer =
        |words: &str| format!("      \"{words}\"\n        > Sure?\n        > You said {words}.\n");
    let script = |one, other| {
        format!(
            "event elder at 2,0\n  sprite elder\n  on talk\n    ask\n{}{}",
            answer(one),
            answer(other)
        )
    };
    let mut rig = Rig::new(ROOM, &script("yes", "no"));
    rig.visit("elder").apply(Command::Choose(1));
    for (edit, said) in
        [(script("no", "yes"), "You said no."), (script("yes", "nay"), "You said nay.")]
    {
        let (mut rig, losses) = reload(&rig, ROOM, &edit);
        assert_eq!((rig.read().pop().unwrap(), losses), (said.to_owned(), vec![]));
    }
}

/// A boss who is fought with a bomb, and then `rest` of his scene.
fn boss(rest: &str, tables: &str) -> String {
    format!(
        "event boss at 2,0\n  sprite elder\n  on talk\n    join rin\n    give bomb\n    battle ogre\n    give letter\n    {rest}\n\
         === data/z.toml\n[items.bomb]\ndamage = 500\n[enemies.ogre]\nstats = {{ max_hp = 400 }}\n\
         [troops.ogre]\nenemies = [\"ogre\"]\n{tables}"
    )
}

fn beat_boss(script: &str) -> Rig {
    let mut rig = Rig::new(ROOM, script);
    let act = Act::Item(rig.world.game().items.find("bomb").unwrap());
    rig.visit("boss").run_on();
    let target = Some(FighterId(1));
    rig.apply(Command::Battle(BattleCommand::Order(Order { act, target }))).run_on();
    assert_eq!(rig.count("letter"), 1);
    rig
}

#[test]
fn a_scene_goes_on_when_things_are_added_before_those_that_it_used() {
    let rig = beat_boss(&boss("> Well done.", ""));
    let added = "=== data/a.toml\n[items.apple]\n[skills.aim]\n[heroes.abe]";
    let edit = format!("sign new at 4,2 \"New\"\n{}", boss("> Well done.", added));
    let (mut rig, losses) = reload(&rig, ROOM, &edit);
    assert_eq!((rig.read(), rig.count("letter"), losses), (vec!["Well done.".into()], 1, vec![]));
}

#[test]
fn a_save_that_was_offered_after_a_fight_keeps_the_victory_when_the_balance_changes() {
    let script = boss("open save\n    give herb\n    set my beaten", "");
    let (rig, harder) = (beat_boss(&script), script.replace("400", "4000"));
    let (mut later, losses) = reload(&rig, ROOM, &harder);
    assert_eq!((later.count("letter"), later.count("herb"), losses), (1, 0, vec![]));
    later.apply(Command::Next);
    assert!(later.count("herb") == 1 && later.flag("here.boss.beaten") && later.has_control());

    let (earlier, losses) =
        reload(&rig, ROOM, &harder.replace("battle ogre", "give herb\n    battle ogre"));
    assert_eq!((earlier.count("letter"), losses), (0, vec![Loss::Rewound]));
}
