//! The pages of the field menu, played in text mode and with buttons.

use yusha_data::Button::{Cancel, Confirm, Down, Left, Right};
use yusha_rules::party::Reason;
use yusha_ui::Memory;

use crate::player::{LANGUAGES, Player};
use crate::realm::{REALM, Realm, assert_lines};

#[test]
fn the_bag_has_pockets_and_says_who_can_wear_its_gear() {
    let lines = ["Items: Supplies", "2. Herb: ×2 - Restores 30 HP.", "7. Show Key items"];
    assert_lines(&REALM.last_said("menu, items"), &lines);
    let claymore = "1. Claymore: ×1 - Rin (Attack +11, Defense -3, Speed -2), Bram (Attack +15, Speed -2) \
                    - It takes both hands. Attack +15, Speed -2";
    assert_lines(&REALM.last_said("menu, items, show gear"), &[claymore]);
}

#[test]
fn an_item_is_used_until_it_runs_out_and_the_gap_closes() {
    let said = REALM.last_said("menu, items, herb, use, rin");
    let bram = "2. Bram - level 6, HP 150/150, MP 12/12 (not now: It would have no effect.)";
    assert_lines(&said, &["Rin recovers 30 HP.", "Herb ×1", bram]);
    let said = REALM.last_said("menu, items, herb, use, rin, mira");
    assert_lines(&said, &["Mira recovers 30 HP.", "2. Gull Feather: ×1"]);
    assert_lines(
        &REALM.last_said("menu, items, antidote, use, mira"),
        &["Mira is free of Poison."],
    );
}

#[test]
fn the_cursor_opens_on_the_hero_who_needs_the_item() {
    assert_eq!(REALM.menu(0).choose("Antidote").choose("Use").focused().unwrap(), "Mira");
}

#[test]
fn sorting_follows_the_order_of_the_game() {
    let said = REALM.last_said("menu, items, sort");
    assert_lines(&said, &["The bag is in order.", "2. Antidote: ×12", "4. Bomb: ×1"]);
}

#[test]
fn discarding_asks_how_many_and_then_opens_on_no() {
    let said = REALM.last_said("menu, items, antidote, discard, 5, yes");
    assert_lines(&said, &["Threw away Antidote ×5.", "4. Antidote: ×7"]);
    let mut player = REALM.menu(0);
    player.choose("Bomb").choose("Discard");
    assert_eq!(
        (player.text(), player.focused().unwrap()),
        ("Throw away Bomb?".into(), "No".into())
    );
    assert_eq!(player.press(Confirm).focused().unwrap(), "No", "it has not been seen yet");
    assert_eq!(player.wait(20).press(Confirm).labels()[0], "Bomb");
}

#[test]
fn a_key_item_cannot_be_discarded() {
    let said = REALM.last_said("menu, items, show key, letter");
    assert_lines(&said, &["2. Discard (not now: That is too important to part with.)"]);
}

#[test]
fn skills_tell_their_cost_and_reach_and_heal_one_or_all() {
    let flame = "3. Flame: 4 MP - One enemy, In battle (not now: That cannot be done here.)";
    assert_lines(&REALM.last_said("menu, skills, mira"), &["Skills: Mira", flame]);
    let said = REALM.last_said("menu, skills, mira, high tide");
    let mira = "Mira, level 4, HP 22/52, MP 26/34, Poison";
    assert_lines(&said, &["Rin recovers 10 HP. Mira recovers 10 HP.", mira]);
    assert_lines(&REALM.last_said("menu, skills, mira, mend, rin"), &["Rin recovers 25 HP."]);
    assert_lines(&REALM.last_said("menu, skills, bram"), &["No skills yet."]);
}

#[test]
fn gear_is_previewed_and_then_worn() {
    let said = REALM.last_said("menu, equipment, rin, weapon");
    assert_lines(&said, &["3. Take off - Attack 29→25 - Puts Old Sword in the bag."]);
    let said = REALM.last_said("menu, equipment, rin, weapon, claymore");
    assert_lines(&said, &["Rin: Attack 29→40, Defense 21→18, Speed 13→11", "2. Shield: nothing"]);
    let said = REALM.last_said("menu, items, show gear, knife, equip, mira");
    assert_lines(&said, &["Mira: Attack 6→9, Luck 11→12"]);
}

#[test]
fn all_gear_goes_on_or_comes_off_at_once() {
    let said = REALM.last_said("menu, equipment, bram, best gear");
    assert_lines(&said, &["Bram: Attack 28→43, Speed 14→12"]);
    assert!(said.contains("(not now: The bag holds nothing better.)"), "{said}");
    let said = REALM.last_said("menu, equipment, rin, remove all");
    assert_lines(&said, &["Rin: Attack 29→25, Defense 21→16"]);
}

#[test]
fn status_tells_everything_and_turns_to_the_next_hero() {
    let lines = [
        "Status: Mira",
        "Mira, level 4, HP 12/52, MP 34/34, Poison, Mage",
        "Exp 72, Next 80",
        "Max HP 52, Max MP 34, Attack 6, Defense 7, Magic 21, Spirit 14, Speed 12, Luck 11",
        "Body: Tunic",
        "State: Poison / Weak to Ice / Resists Fire",
    ];
    assert_lines(&REALM.last_said("menu, status, rin, show mira"), &lines);
}

#[test]
fn a_lone_hero_is_not_asked_for_and_has_no_order() {
    let alone = Realm { heroes: 1, ..REALM };
    assert_eq!(alone.menu(2).model().title, "Equipment");
    let order = "5. Order (not now: There is nobody to trade places with.)";
    assert_lines(&alone.last_said("menu"), &[order]);
}

#[test]
fn two_heroes_trade_places_and_cancel_first_puts_one_down() {
    let said = Realm { heroes: 5, ..REALM }.last_said("menu, order, rin, odo");
    assert_lines(&said, &["The first 4 fight.", "5. Rin - level 5, HP 60/130, MP 10/10"]);
    let mut player = REALM.menu(4);
    assert_eq!(player.pick(0).press(Cancel).text(), "Order\nWho should move?");
    assert_eq!(player.press(Cancel).model().title, "Menu");
}

#[test]
fn the_bestiary_hides_what_has_not_been_met() {
    let said = REALM.last_said("menu, bestiary");
    assert_lines(&said, &["Met 0 of 3", "1. ??? (not now: You have not met this monster yet.)"]);
    let mut player = REALM.after_a_battle();
    let mut text = yusha_ui::TextMode::new(&mut player.play);
    text.begin();
    let said = ["menu", "bestiary", "slime"].map(|line| text.answer(line)).concat();
    assert_lines(&said, &["Met 1 of 3", "Exp 2, Gold 4 G", "Weak to Fire", "Drops Herb"]);
}

#[test]
fn the_album_is_filtered_by_group_and_leafed_through() {
    let realm = Realm { opening: "unlock lighthouse_dark\nunlock title", ..REALM };
    let said = realm.last_said("menu, album, show story");
    let locked = "2. ??? (not now: You have not found this picture yet.)";
    assert_lines(&said, &["Album: Story", "Found 1 of 2", locked]);
    let mut player = realm.menu(6);
    assert_eq!(player.pick(0).press(Right).text(), "The cape");
    assert_eq!(player.press(Right).model().title, "The dark tower");
}

#[test]
fn the_album_is_kept_for_the_title_screen_and_for_a_new_game() {
    let storage = Realm { opening: "unlock title", ..REALM }.start().storage;
    let game = REALM.game();
    assert!(!Player::at_title(&game, "en", Memory::default()).labels().contains(&"Album".into()));
    let mut player = Player::at_title(&game, "en", storage);
    assert_eq!(player.choose("Album").labels(), ["???", "???", "The cape"]);
    player.press(Cancel).choose("New game").wait(10).press(Cancel);
    assert_eq!(player.choose("Album").labels(), ["???", "???", "The cape"]);
}

#[test]
fn every_refusal_is_worded_in_every_language() {
    let game = REALM.game();
    for (language, reason) in LANGUAGES.iter().flat_map(|l| Reason::ALL.iter().map(move |r| (l, r)))
    {
        let key = format!("refusal.{}", reason.key());
        assert!(game.words.written_in(language).unwrap().get(&key).is_some(), "{language}: {key}");
    }
}

#[test]
fn random_buttons_never_break_a_screen_and_cancel_always_leads_out() {
    let screens = ["{ width = 160, height = 144 }", "{ width = 320, height = 240 }"];
    let mut seed = 7_u32;
    for (heroes, screen) in [1, 8].into_iter().flat_map(|n| screens.map(|screen| (n, screen))) {
        let manifest = format!(
            "screen = {screen}\nmenu = [\"items\", \"skills\", \"equipment\", \"status\", \"order\", \"bestiary\", \"album\"]"
        );
        let opening = "hurt party 20 hp\nunlock title\nshop general\ntavern\nchurch\nopen menu";
        let mut player =
            Realm { heroes, manifest: &manifest, opening, language: "ja", ..REALM }.start();
        for press in 0..900 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let buttons = [Confirm, Confirm, Confirm, Down, Down, Right, Left, Cancel];
            player.press(buttons[(seed >> 29) as usize]);
            if press % 6 == 0 {
                player.frame();
            }
        }
        let is_out = (0..30).any(|_| player.wait(20).press(Cancel).play.model().is_none());
        assert!(is_out, "stuck on {:?}", player.model());
    }
}

#[test]
fn a_step_that_hurts_is_seen_and_told() {
    let files =
        "=== data/venom.toml\n[states.venom]\nlingers = true\ntraits = { hp_regen = -10 }\n";
    let realm = Realm { files, opening: "inflict venom on rin", ..REALM };
    assert_lines(&realm.last_said(&["step east"; 8].join(", ")), &["Rin loses 13 HP."]);
    let mut player = realm.start();
    let calm = player.frame().color_at(0, 239);
    while player.play.take_narration().is_empty() {
        player.hold(Right, 1);
    }
    assert!(player.wait(1).frame().color_at(0, 239).r > calm.r + 10);
}

#[test]
fn a_spell_of_return_asks_for_the_town_and_closes_the_menu() {
    let files = "=== maps/port.map\n[legend]\n. = grass\n[layer]\n...\n\
                 === maps/port.yusha\nname \"Port\"\ntown at 0,0\n";
    let realm = Realm { files, events: "town at 3,3\ndoor out at 10,7 to port", ..REALM };
    let mut player = realm.start();
    player.press(Down).wait(80).press(Cancel).choose("Skills").choose("Mira").choose("Homeward");
    assert_eq!(player.wait_for_rows().labels(), ["Port", "Windy Meadow"]);
    player.choose("Windy Meadow").wait(30);
    assert_eq!((player.position(), player.play.model()), (yusha_data::Pos::new(3, 3), None));
}

#[test]
fn every_page_opens_and_closes_with_nobody_in_the_party() {
    let realm = Realm { heroes: 1, opening: "leave rin", ..REALM };
    for entry in 0..7 {
        let mut player = realm.menu(entry);
        player.press(Confirm).wait(8).frame();
        assert!((0..4).any(|_| player.press(Cancel).play.model().is_none()), "entry {entry}");
    }
    assert_lines(&realm.last_said("menu"), &["4. Status (not now: There is nobody in the party.)"]);
}
