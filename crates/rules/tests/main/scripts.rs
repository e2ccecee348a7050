//! The language: values, flow, questions and faults.

use yusha_data::Button;
use yusha_rules::*;

use crate::rig::Rig;

#[track_caller]
fn says(lines: &str, rest: &str, expected: &[&str]) {
    assert_eq!(Rig::running(lines, rest).read(), expected);
}

#[test]
fn arithmetic_has_stated_results() {
    says(
        "> {2 + 3 * 4} {(2 + 3) * 4} {7 / 2} {-7 / 2} {-7 % 2} {7 / gold} {7 % gold} {10 - 2 - 3}",
        "",
        &["14 20 3 -4 1 0 0 5"],
    );
    says(
        "set big to 2147483647\n> {big + 1} {big * big} {-big - 9} {abs(-big - 9)} {min(3, big)}",
        "",
        &["2147483647 2147483647 -2147483648 2147483647 3"],
    );
}

#[test]
fn conditions() {
    let lines = "set a\ngive 2 herb\nif not b and a or b\n  > 1\nif not a = b\n  > 2\nif has 3 herb\n  > no\nelse if has herb and not mira in party\n  > 3\nelse\n  > no\ntoggle b\nclear a\nif b and not a\n  > 4";
    says(lines, "", &["1", "2", "3", "4"]);
}

#[test]
fn loops_and_labels() {
    says(
        "for n from 1 to 9\n  if n = 2\n    continue\n  if n = 4\n    break\n  repeat n times\n    add n to sum\n> {sum}",
        "",
        &["10"],
    );
    says(
        "label top\nadd 1 to n\nwhile m < n\n  add 2 to m\nif n < 3\n  goto top\n> {n} {m}",
        "",
        &["3 4"],
    );
}

#[test]
fn texts_and_lists() {
    let lines = "set name to \"Sir {hero}\"\nadd name to all\nadd \"{herb}\" to all\nadd \"x\" to all\nlet before = all\nremove \"Herb\" from all\nset all[2] to \"y\"\nset all[9] to \"z\"\n\
                 > {all}|{length(before)}|{position(before, \"x\")}|{all[7]}|{length(name)}\nfor one in all\n  remove entry 1 from all\n  > {one}\nif all = [] and before contains \"Herb\" and name != \"\"\n  > {{done}}";
    says(lines, "text name\ntexts all", &["Sir Rin\ny|3|3||7", "Sir Rin", "y", "{done}"]);
}

#[test]
fn shared_scripts_take_arguments_give_values_and_may_wait() {
    let scripts = "script factorial(n) gives number\n  if n <= 1\n    return 1\n  wait\n  return n * factorial(n - 1)\nscript maybe(on: flag) gives text\n  if on\n    return \"yes\"";
    says(
        "> {factorial(5) + factorial(3)}\nfor n from 1 to 2\n  > [{maybe(n = 1)}]",
        scripts,
        &["126", "[yes]", "[]"],
    );
}

#[test]
fn rolls_cover_their_range_and_can_be_assumed() {
    let mut rig = Rig::running(
        "repeat 600\n  let n = random(1, 3)\n  set seen[n] to seen[n] + 1\n> {seen}",
        "numbers seen\n=== scripts/a.yusha\nevent a\n  on enter\n    set seen to [0, 0, 0]",
    );
    assert!(rig.read()[0].lines().all(|count| (150..250).contains(&count.parse().unwrap())));
    let mut rig = Rig::running("wait\nif chance 1%\n  > Lucky.", "").for_tools();
    assert_eq!(rig.apply(Edit::Assume(Roll::Script, Fate::Least)).read(), ["Lucky."]);
}

#[test]
fn my_flags_and_once_belong_to_their_event() {
    let event = |name, x| {
        format!(
            "event {name} at {x},1\n  sprite cat\n  on talk\n    add 1 to my visits\n    once\n      > First.\n    else\n      > {{my visits}} {{a.visits}}\n"
        )
    };
    let mut rig = Rig::new("S.. ...", &(event("a", 0) + &event("b", 2)));
    let said = ["a", "b", "a", "a", "b"].map(|name| rig.visit(name).read().concat());
    assert_eq!(said, ["First.", "First.", "2 2", "3 3", "2 3"]);
}

#[test]
fn the_party_can_be_read_and_changed() {
    let lines = "join mira\nchange mira name to \"Moss\"\nraise mira 2 levels\nhurt mira 9999 hp\ninflict poison on member(2)\n\
                 if party has poison and not hero has poison\n  > {party.size} {member(2)} {mira.level} {mira.hp} {member(9).level}\nleave rin\ngive 5 gold\ntake 9 gold\n> {hero} {gold}";
    says(lines, "", &["2 Moss 3 1 0", "Moss 0"]);
}

#[test]
fn a_scripts_gift_is_never_lost_to_a_full_bag() {
    assert_eq!(Rig::running("give 4 herb\ngive 4 herb", "").count("herb"), 8);
}

#[test]
fn a_hero_speaks_under_their_current_name() {
    let rig = Rig::running("change mira name to \"Moss\"\nMira (top): Hello.", "");
    let Prompt::Asking(Asking { message: Some(message), .. }) = rig.world.prompt() else {
        panic!()
    };
    assert_eq!(message.speaker.as_ref().unwrap().plain(rig.world.game()), "Moss");
}

#[track_caller]
fn safe_answer(lines: &str) -> Option<usize> {
    Rig::running(lines, "").choice().safe
}

#[test]
fn a_choice_opens_on_the_answer_that_changes_nothing() {
    assert_eq!(safe_answer("ask\n  \"No\"\n    > Fine.\n  \"Yes\"\n    take 5 gold"), Some(0));
    assert_eq!(
        safe_answer("ask\n  \"No\"\n    stop\n  \"Yes\"\ntake 5 gold"),
        Some(0),
        "the cost comes after the choice"
    );
    assert_eq!(
        safe_answer("ask\n  \"No\"\n  \"Yes\"\n    take 5 gold\nset asked"),
        Some(0),
        "what both do commits to nothing"
    );
    assert_eq!(safe_answer("ask\n  \"Sword\"\n    give herb\n  \"Shield\"\n    give letter"), None);
    assert_eq!(safe_answer("ask\n  \"A\" (safe)\n    set a\n  \"B\""), Some(0));
    assert_eq!(
        safe_answer("ask\n  \"Hidden\" if gold > 0 (hidden)\n  \"Pay\"\n    take 1 gold\n  \"Go\""),
        Some(1)
    );
}

#[test]
fn cancel_takes_its_own_branch_or_the_safe_answer() {
    let cancelled = |rest: &str| {
        Rig::running(&format!("ask\n  \"Yes\"\n    set a\n  \"No\"\n    > No.{rest}"), "")
            .apply(Command::Cancel)
            .read()
    };
    assert_eq!(
        [cancelled(""), cancelled("\n  cancel\n    > Cancelled.")].concat(),
        ["No.", "Cancelled."]
    );
    let rig = Rig::running("ask\n  \"A\"\n    set a\n  \"B\"\n    set b", "");
    assert_eq!(rig.world.check(&Command::Cancel), Err(Refusal::MustChoose));
}

#[test]
fn a_closed_answer_is_refused_and_a_choice_with_none_open_is_passed() {
    let mut rig = Rig::running("> Well?\nask\n  \"Pay\" if gold > 0\n  \"Go\"\n    > Gone.", "");
    assert_eq!(rig.read(), ["Well?"]);
    let before = rig.world.hash();
    assert_eq!(rig.world.apply(&Command::Choose(0), &mut Vec::new()), Err(Refusal::Closed));
    assert_eq!(rig.world.hash(), before);
    assert_eq!(rig.apply(Command::Choose(1)).read(), ["Gone."]);
    says("> Well?\nask\n  \"Pay\" if gold > 0\n    > Paid.\n> After.", "", &["Well?", "After."]);
}

#[test]
fn names_numbers_and_items_can_be_entered() {
    let lines = "give herb\nask name of hero up to 4\nask number n from 1 to 9\nask number n from 1 to 9\nask item\n  letter\n    > Letter.\n  else\n    > {hero} {n}";
    let mut rig = Rig::running(lines, "");
    let refusal = |rig: &Rig, command| rig.world.check(&command).err();
    assert_eq!(refusal(&rig, Command::EnterText("ゆうしゃさま".into())), Some(Refusal::TooLong));
    assert_eq!(refusal(&rig, Command::EnterText(" ".into())), Some(Refusal::NoName));
    rig.apply(Command::EnterText("ゆうしゃ".into()));
    assert_eq!(refusal(&rig, Command::EnterNumber(10)), Some(Refusal::OutOfRange));
    let herb = rig.world.game().items.find("herb").unwrap();
    assert_eq!(
        rig.apply(Command::EnterNumber(7))
            .apply(Command::Cancel)
            .apply(Command::PickItem(herb))
            .read(),
        ["ゆうしゃ 7"]
    );
}

#[test]
fn a_script_reads_buttons_but_not_the_press_that_started_it() {
    let mut rig = Rig::new(
        "S .",
        "event a at 0,1\n  on talk\n    while not pressed confirm\n      add 1 to n\n      wait\n    wait for button\n    set done",
    );
    assert!(matches!(rig.hold(Button::Confirm, 10).world.prompt(), Prompt::Buttons));
    assert_eq!((rig.idle(1).hold(Button::Confirm, 5).number("n"), rig.flag("done")), (11, false));
    assert!(rig.hold(Button::Cancel, 1).flag("done"));
}

#[test]
fn a_runaway_script_stops_with_its_file_and_line() {
    let fault = |lines: &str, rest: &str| {
        let mut rig = Rig::running(lines, rest);
        let fault = rig.run_on().fault().clone();
        assert!(rig.world.save(0).is_none() && rig.world.options().is_empty());
        (fault.cause, fault.line)
    };
    assert!(matches!(fault("set a\nrepeat\n  toggle a", ""), (Cause::Endless, 3 | 4)));
    assert_eq!(fault("call deeper", "script deeper\n  call deeper\n  set a"), (Cause::TooDeep, 4));
    assert_eq!(fault("repeat\n  add 1 to all", "numbers all"), (Cause::ListTooLong, 3));
    assert_eq!(fault("repeat\n  set s to \"{s}{s}x\"", "text s"), (Cause::TextTooLong, 3));
    assert_eq!(fault("go gold + 9,0", ""), (Cause::OffMap(yusha_data::Pos::new(9, 0)), 2));
    assert_eq!(
        fault(
            "go there (instant)",
            "=== maps/there.map\nGRID\nS\n=== maps/there.yusha\non enter\n  go here (instant)"
        )
        .0,
        Cause::Endless
    );
    assert_eq!(
        Rig::running("goto a\nlabel a\ngoto a", "").fault().to_string().split(": ").next(),
        Some("maps/here.yusha:4")
    );
}

#[test]
fn running_on_returns_even_if_the_script_never_ends() {
    let mut rig = Rig::running("repeat\n  wait", "");
    assert!(matches!(rig.run_on().world.prompt(), Prompt::Busy));
}

#[test]
fn a_mark_has_coordinates_and_an_event_named_after_a_map_goes_there() {
    let script = "place plate at 2,1\nevent vault at 1,0\n  on talk\n    > {plate.x},{plate.y}\n    go vault\n\
                  === maps/vault.map\nground grass\n[layer]\n...";
    let mut rig = Rig::new("S.. ...", script);
    assert_eq!(rig.visit("vault").read(), ["2,1"]);
    assert_eq!(rig.run_on().map(), "vault");
}

#[test]
fn a_door_that_is_named_after_a_map_does_not_hide_the_map() {
    let script = "door vault at 2,1 to vault\ndoor hatch at 1,0 to vault\nplace attic at 1,1\n\
                  event in at 4,1\n  on talk\n    go vault\n\
                  event near at 4,0\n  on talk\n    go attic\n    > {hero.x}\n    go here.vault\n\
                  === maps/vault.map\nground grass\n[layer]\n...\n\
                  === maps/attic.map\nground grass\n[layer]\n...";
    let rig = Rig::new("..S.. .....", script);
    assert_eq!(rig.clone().visit("hatch").map(), "vault");
    assert_eq!(rig.clone().visit("in").map(), "vault");
    let mut rig = rig;
    assert_eq!(rig.visit("near").read(), ["1"]);
    assert_eq!((rig.map(), rig.at()), ("here", (2, 1)));
}

#[test]
fn a_unit_may_touch_its_number() {
    says("wait 2s\nwait 0.5秒\ngive 50gold\n> {ticks / 30} {gold}", "", &["5 50"]);
}

#[test]
fn a_hidden_item_is_offered_only_by_a_script_that_names_it() {
    let items = "=== data/more.toml\n[items]\ntally.hidden = true\nsecret.hidden = true";
    let rig =
        Rig::running("give herb\ngive tally\ngive secret\nask item\n  secret\n    > Oh.", items);
    let key = |offer: Offer| match offer.command {
        Command::PickItem(item) => Some(rig.world.game().items.key(item)),
        _ => None,
    };
    let mut offered: Vec<_> = rig.world.options().into_iter().filter_map(key).collect();
    offered.sort_unstable();
    assert_eq!(offered, ["herb", "secret"]);
}
