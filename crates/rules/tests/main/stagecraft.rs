//! The commands that larger games lean on: numbered events, looping routes, layers and stand-ins.

use yusha_rules::field::HERO;
use yusha_rules::party::{MemberId, PartyCommand};
use yusha_rules::{Command, Edit, Fate, Roll};

use crate::rig::Rig;

/// The hero is facing an event whose talk script is `lines`.
fn talker(lines: &str, rest: &str) -> Rig {
    let lines: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    let script = format!("event elder at 1,0\n  sprite elder\n  on talk\n{lines}{rest}");
    let mut rig = Rig::new("S... ....", &script).for_tools();
    rig.run_on();
    rig
}

#[test]
fn an_unconverted_condition_is_false_unless_assumed() {
    let mut rig = talker(
        "unconverted \"a()\"\n  b(): c\nif unconverted \"d\"\n  add 1 to yes\nelse\n  add 1 to no",
        "",
    );
    rig.visit("elder").visit("elder");
    assert_eq!((rig.number("yes"), rig.number("no")), (0, 2));
    rig.apply(Edit::Assume(Roll::Unconverted, Fate::Yes)).visit("elder").visit("elder");
    assert_eq!((rig.number("yes"), rig.number("no")), (1, 3));
}

#[test]
fn a_shared_script_finds_an_event_by_its_number() {
    let rest = "event cat at 3,1\n  number 7\n  sprite cat\nscript shoo\n  move event(7) left\n  \
                set column to event(7).x\n  set found to event_at(2, 1) * 100 + map.width";
    let mut rig = talker("call shoo", rest);
    rig.visit("elder");
    assert_eq!((rig.where_is("cat"), rig.number("column"), rig.number("found")), ((2, 1), 2, 704));
}

#[test]
fn a_looping_route_holds_nobody_and_outlasts_being_hidden() {
    let rest = "event cat at 3,1\n  sprite cat";
    let mut rig = talker("move cat left, right (looping)\nhide cat\nwait for everyone", rest);
    rig.visit("elder");
    assert!(rig.has_control() && rig.walker("cat").look.hidden);
    let columns: Vec<i32> = (0..6).map(|_| rig.idle(16).where_is("cat").0).collect();
    assert!(columns.windows(2).all(|pair| pair[0] != pair[1]), "{columns:?}");
}

#[test]
fn a_picture_on_a_higher_layer_stays_in_front() {
    let mut rig =
        talker("show picture title as front layer 2\nshow picture title as back layer 1", "");
    rig.visit("elder");
    let (game, stage) = (rig.world.game(), rig.world.stage());
    let names: Vec<_> = stage.overlays.iter().map(|one| game.overlays.key(one.name)).collect();
    assert_eq!(names, ["back", "front"]);
}

#[test]
fn replacements_and_descriptions_are_saved() {
    let mut rig = talker(
        "replace sprite hero with cat\nreplace jingle victory with inn\n\
         change rin description to \"Small\"",
        "",
    );
    rig.visit("elder");
    let game = rig.world.game().clone();
    let (rig, _) = rig.reload_in(game.clone());
    assert_eq!(game.sprites.key(rig.world.figure(HERO).unwrap().sprite), "cat");
    let jingle = |name| game.assets.find_audio("audio/jingles", name).unwrap();
    assert_eq!(rig.world.stage().sounds[&jingle("victory")], jingle("inn"));
    assert_eq!(rig.world.party().member(MemberId(0)).description(&game), "Small");
}

#[test]
fn heroes_are_reset_stripped_and_kept_in_order() {
    let rest = "=== data/gear.toml\n[items.club]\nslot = \"weapon\"";
    let mut rig = talker(
        "raise mira 4 level\nreset mira\njoin mira\ngive club\nequip mira club\n\
         unequip mira slot weapon\nset seen to mira.level * 10 + mira.place\nforbid order",
        rest,
    );
    rig.visit("elder");
    assert_eq!((rig.number("seen"), rig.count("club")), (12, 1));
    let swap = Command::Party(PartyCommand::Swap(MemberId(0), MemberId(1)));
    assert!(rig.world.apply(&swap, &mut Vec::new()).is_err());
}

#[test]
fn troop_scripts_run_as_often_as_they_say() {
    let rest = "troop slimes\n  on orders (once)\n    add 1 to first\n  when in battle (each round)\n    \
                add 1 to rounds\n    set last to round\n  when in battle (always)\n    add 1 to moments";
    let mut rig = talker("battle slimes\nset record to party.battles + party.victories", rest);
    rig.visit("elder").fight().run_on();
    // The start of the battle is round 0.
    assert_eq!((rig.number("first"), rig.number("rounds")), (1, rig.number("last") + 1));
    assert!(rig.number("moments") > rig.number("rounds"));
    assert_eq!(rig.number("record"), 2);
}

#[test]
fn a_map_is_redrawn_as_another_of_its_size() {
    let maps = "=== maps/ruin.map\nGRID\n....\n####\n=== maps/hut.map\nGRID\n.";
    let mut rig = talker("redraw as ruin\nredraw as hut", maps);
    rig.visit("elder");
    let (mut rig, _) = rig.reload_in(rig.world.game().clone());
    assert_eq!(rig.step(yusha_data::Dir::Down, 1).at(), (0, 0));
    assert_eq!(rig.map(), "here");
}
