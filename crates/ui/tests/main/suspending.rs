//! Saves that the engine makes: suspending at any moment, and autosave.

use std::sync::Arc;

use yusha_data::{Button, GameData};
use yusha_ui::{Memory, Options, Play, Storage, play_as_text, play_at_terminal};

use crate::player::Player;
use crate::realm::{REALM, Realm, assert_lines};

/// The realm, with a cellar one step south of the start.
fn with_cellar(manifest: &str, cellar: &str) -> Arc<GameData> {
    let files = format!(
        "=== maps/cellar.map\n[legend]\n. = grass\n[layer]\n...\n=== maps/cellar.yusha\n{cellar}\n"
    );
    let opening = "";
    Realm { manifest, opening, files: &files, events: "door down at 10,7 to cellar", ..REALM }
        .game()
}

fn new_game(game: &Arc<GameData>, storage: &Memory) -> Player {
    let mut player = Player::at_title(game, &game.settings.language, storage.clone());
    player.pick(0).wait(10);
    player
}

/// The list that Continue opens.
fn continuing(game: &Arc<GameData>, storage: &Memory) -> Player {
    let mut player = Player::at_title(game, &game.settings.language, storage.clone());
    player.pick(1).wait_for_rows();
    player
}

fn in_text(game: &Arc<GameData>, storage: &Memory, input: &str) -> String {
    let mut play = Play::new(game.clone(), Box::new(storage.clone()), Options::default());
    let mut output = Vec::new();
    play_as_text(&mut play, input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn closing_the_window_in_any_scene_goes_on_from_that_very_state() {
    let scenes = [
        "> Hello.\n> Again.",
        "wait 5",
        "shop general",
        "battle slimes",
        "minigame mines",
        "minigame blocks",
    ];
    for scene in scenes {
        let opening = format!("give herb\n{scene}");
        let game =
            Realm { opening: &opening, manifest: "field.forbid = [\"saving\"]", ..REALM }.game();
        let mut player = new_game(&game, &Memory::default());
        player
            .wait(200)
            .press(Button::Down)
            .press(Button::Confirm)
            .wait(30)
            .play
            .suspend()
            .unwrap();
        let mut later = continuing(&game, &player.storage);
        assert_eq!(later.labels(), ["Suspended"]);
        later.hold(Button::Confirm, 1);
        assert!(!later.play.world().can_open_menu(), "{scene}");
        assert_eq!(later.play.world().hash(), player.play.world().hash(), "{scene}");
    }
}

#[test]
fn a_battle_is_suspended_by_its_key_and_shown_again_as_it_stood() {
    let opening = "inflict poison on mira\nbattle wolves";
    let game = Realm { opening, ..REALM }.game();
    let mut player = new_game(&game, &Memory::default());
    player.choose("Attack").pick(0).wait_for_rows().key("KeyP");
    assert_eq!(player.focused().unwrap(), "No");
    player.wait(8).screenshot("suspend").choose("Yes");
    assert_eq!(player.focused().unwrap(), "Continue");
    player.press(Button::Confirm).choose("Suspended").wait_for_rows().screenshot("resumed_battle");
    assert!(player.text().contains("Bram"), "{}", player.text());
}

#[test]
fn text_mode_suspends_on_a_word_and_goes_on_in_the_battle() {
    let (game, storage) = (Realm { opening: "battle wolves", ..REALM }.game(), Memory::default());
    let said = in_text(&game, &storage, "new game\nauto\nSuspend\n");
    assert_lines(&said, &["The game is suspended. Choose Continue to go on."]);
    let said = in_text(&game, &storage, "continue\nsuspended\nauto\n");
    assert!(said.contains("Round 2") && !said.contains("Round 1"), "{said}");
}

#[test]
fn a_terminal_keeps_the_place_but_a_pipe_does_not() {
    let (game, storage) = (REALM.game(), Memory::default());
    in_text(&game, &storage, "new game\nstep east\n");
    assert_eq!(storage.read("suspended.save").unwrap(), None);
    let mut play = Play::new(game.clone(), Box::new(storage.clone()), Options::default());
    play_at_terminal(&mut play, &b"new game\nstep east\n"[..], Vec::new()).unwrap();
    assert_lines(
        &in_text(&game, &storage, "continue\n1\n"),
        &["Windy Meadow, at 11,6, facing east"],
    );
}

#[test]
fn a_suspension_outlives_a_crash_but_not_giving_up_or_defeat() {
    let events = "event pit at 10,7\n  on step\n    game over";
    let (game, storage) = (Realm { events, ..REALM }.game(), Memory::default());
    let has_saves =
        || Player::at_title(&game, "en", storage.clone()).focused().unwrap() == "Continue";
    let suspend = || {
        new_game(&game, &storage)
            .press(Button::Cancel)
            .choose("Quit")
            .choose("Suspend the game first");
    };
    suspend();
    continuing(&game, &storage).pick(0).wait(10);
    assert!(has_saves());
    continuing(&game, &storage).pick(0).wait(10).press(Button::Cancel).choose("Quit").choose("Yes");
    assert!(!has_saves());
    suspend();
    let mut player = continuing(&game, &storage);
    assert_eq!(
        player.pick(0).wait(10).press(Button::Down).wait_for_rows().labels(),
        ["Back to the title"]
    );
    assert!(!has_saves());
}

#[test]
fn suspending_a_second_game_keeps_the_first() {
    let (game, storage) = (REALM.game(), Memory::default());
    new_game(&game, &storage).press(Button::Right).wait(20).play.suspend().unwrap();
    let mut second = new_game(&game, &storage);
    second.play.suspend().unwrap();
    second.play.suspend().unwrap();
    assert_eq!(continuing(&game, &storage).choose("Suspended earlier").position().x, 11);
}

#[test]
fn a_tab_that_was_left_open_neither_overwrites_nor_gives_up_a_later_tabs_game() {
    for gives_up in [false, true] {
        let (game, storage) = (REALM.game(), Memory::default());
        let mut stale = new_game(&game, &storage);
        stale.play.suspend().unwrap();
        continuing(&game, &storage)
            .pick(0)
            .wait(10)
            .press(Button::Right)
            .wait(20)
            .play
            .suspend()
            .unwrap();
        let slot = if gives_up {
            stale.press(Button::Cancel).choose("Quit").choose("Yes");
            "Suspended"
        } else {
            stale.play.suspend().unwrap();
            "Suspended earlier"
        };
        assert_eq!(continuing(&game, &storage).choose(slot).position().x, 11);
    }
}

#[test]
fn the_title_screen_and_an_authors_trial_are_not_suspended() {
    let game = REALM.game();
    for mut player in [Player::at_title(&game, "en", Memory::default()), REALM.start()] {
        player.play.suspend().unwrap();
        assert_eq!(player.storage.read("suspended.save").unwrap(), None);
    }
}

#[test]
fn autosave_follows_the_hero_and_leaves_manual_saves_alone() {
    let (game, storage) = (with_cellar("", ""), Memory::default());
    let mut player = new_game(&game, &storage);
    assert_eq!(storage.read("autosave.save").unwrap(), None);
    player
        .press(Button::Cancel)
        .choose("Save")
        .pick(0)
        .press(Button::Confirm)
        .press(Button::Cancel);
    let manual = storage.read("slot1.save").unwrap();
    player.press(Button::Down).wait(80);
    assert_eq!(storage.read("slot1.save").unwrap(), manual);
    let mut later = continuing(&game, &storage);
    assert_eq!(
        (later.labels(), later.focused().unwrap()),
        (vec!["Autosave".into(), "Slot 1".into()], "Autosave".into())
    );
    assert_eq!(later.model().rows[0].value, "cellar");
    later.screenshot("autosave");
    assert_eq!(later.press(Button::Confirm).position(), player.position());
    assert_eq!(player.press(Button::Cancel).choose("Save").labels()[0], "Slot 1");
}

#[test]
fn autosave_comes_every_few_minutes_and_in_text_mode() {
    let storage = Memory::default();
    new_game(&REALM.game(), &storage).wait(3 * 60 * 60);
    assert!(storage.read("autosave.save").unwrap().is_some());
    let (game, storage) = (with_cellar("", ""), Memory::default());
    in_text(&game, &storage, "new game\nstep south\n");
    assert!(
        in_text(&game, &storage, "continue\n")
            .contains("1. Autosave: cellar - Rin Lv 5, Bram Lv 6")
    );
}

#[test]
fn autosave_obeys_the_game() {
    for game in [with_cellar("field.autosave = false", ""), with_cellar("", "forbid saving")] {
        let storage = Memory::default();
        let mut player = new_game(&game, &storage);
        assert_eq!(player.press(Button::Down).wait(80).position().y, 0);
        assert_eq!(storage.read("autosave.save").unwrap(), None);
    }
}

#[test]
fn the_list_shows_pictures_places_parties_and_times() {
    let cases = [
        ("", "en", "saves"),
        ("", "ja", "saves"),
        ("screen = { width = 160, height = 144 }", "en", "saves_small"),
    ];
    for (manifest, language, name) in cases {
        let events = "chest box at 12,5 with herb\nevent elder at 8,5\n  sprite elder";
        let (game, mut storage) =
            (Realm { language, manifest, events, ..REALM }.game(), Memory::default());
        let mut player = new_game(&game, &storage);
        let save = player
            .play
            .world()
            .menu()
            .position(|entry| *entry == yusha_data::MenuEntry::Save)
            .unwrap();
        player
            .press(Button::Cancel)
            .pick(save)
            .pick(0)
            .press(Button::Confirm)
            .play
            .suspend()
            .unwrap();
        storage.write("slot2.backup", &storage.read("slot1.save").unwrap().unwrap()).unwrap();
        storage.write("slot2.save", b"yusha-sa").unwrap();
        continuing(&game, &storage).screenshot(name);
    }
}
