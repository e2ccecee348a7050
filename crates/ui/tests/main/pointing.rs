//! The mouse and touch.

use yusha_data::{Button, Pos};
use yusha_ui::{Memory, MouseButton, Options, TouchPhase};

use crate::player::{Player, elder, load, meadow, talk};

const FERRY: &str = "> Coming?\nask\n  \"Yes\"\n    take 40 gold\n  \"Not yet\"";
const CORNER: (i32, i32) = (310, 5);

/// The meadow fills the screen exactly, so a cell's place on it never changes.
fn cell(x: i32, y: i32) -> (i32, i32) {
    (x * 16 + 8, y * 16 + 8)
}

fn tap(player: &mut Player, (x, y): (i32, i32)) -> &mut Player {
    player.play.touch(7, TouchPhase::Began, x, y);
    player.play.touch(7, TouchPhase::Moved, x + 1, y + 1);
    player.play.touch(7, TouchPhase::Ended, x + 1, y + 1);
    player.run(2)
}

fn gold(player: &Player) -> i32 {
    player.play.world().party().gold()
}

#[test]
fn a_click_walks_round_people_and_talks_to_them() {
    let mut player = Player::start(&elder("> Hello."), "en");
    assert_eq!(player.click(cell(10, 9)).wait(100).position(), Pos::new(10, 9));
    assert_eq!(player.click(cell(10, 7)).wait(100).text(), "Hello.");
    assert!(player.click(cell(1, 1)).play.model().is_none());
    assert_eq!(player.wait(30).position(), Pos::new(10, 8));
}

#[test]
fn a_click_on_something_solid_walks_up_to_it() {
    let game = meadow("=== maps/here.yusha\nevent rock at 14,6\n  sprite boy");
    assert_eq!(Player::start(&game, "en").click(cell(14, 6)).wait(100).position(), Pos::new(13, 6));
}

#[test]
fn a_click_on_any_part_of_a_wide_thing_uses_it_but_a_wide_floor_is_walked_on() {
    let pool = format!(
        "=== game.toml\nid = 'pool'\ntitle = 'Pool'\nstart = 'here'\n\
         === maps/here.map\nground grass\n[legend]\n~ = water\nS = grass @start\n[layer]\n{}\
         === maps/here.yusha\nevent pool at 1,0 to 19,14\n  on talk\n    > Cold.",
        format!("S{}\n", "~".repeat(19)) + &format!(".{}\n", "~".repeat(19)).repeat(14)
    );
    assert_eq!(Player::start(&load(&pool), "en").click(cell(14, 6)).wait(200).text(), "Cold.");
    let trap = pool.replace("1,0 to 19,14\n  on talk", "0,6 to 19,6\n  on step");
    assert!(Player::start(&load(&trap), "en").click(cell(14, 6)).wait(200).play.model().is_none());
    let lawn = "=== maps/here.yusha\nevent lawn at 13,5 to 15,7\n  on talk\n    > Soft.";
    assert_eq!(
        Player::start(&meadow(lawn), "en").click(cell(14, 6)).wait(200).position(),
        Pos::new(14, 6)
    );
}

#[test]
fn the_mouse_points_chooses_and_goes_back_at_any_scale() {
    for screen in ["", "screen = { width = 640, height = 480 }"] {
        let mut player = Player::start(&meadow(screen), "en");
        player.play.mouse_pressed(MouseButton::Secondary);
        let (x, y) = player.run(2).place_of("Settings");
        player.play.mouse_moved(x, y);
        assert_eq!(player.run(1).focused().unwrap(), "Settings");
        assert_eq!(player.click((x, y)).text(), "Settings");
        player.play.mouse_pressed(MouseButton::Secondary);
        assert_eq!(player.run(2).model().title, "Menu");
    }
}

#[test]
fn the_wheel_and_a_drag_scroll_a_long_list_and_choose_nothing() {
    let mut player = Player::at_title(&meadow(""), "en", Memory::default());
    let (x, y) = player.choose("Settings").place_of("Language");
    (0..4).for_each(|_| player.play.wheel(0.5));
    assert_eq!(player.run(2).play.row_at(x, y), Some(2));
    player.play.touch(1, TouchPhase::Began, 100, 60);
    player.play.touch(1, TouchPhase::Moved, 100, 75);
    player.play.touch(1, TouchPhase::Ended, 100, 75);
    assert_eq!((player.run(4).play.row_at(x, y), player.text()), (Some(1), "Settings".into()));
}

#[test]
fn touch_alone_opens_and_closes_the_menu() {
    let mut player = Player::start(&meadow(""), "en");
    tap(&mut player, cell(12, 6)).wait(10).screenshot("touch_map").wait(30);
    assert_eq!(tap(&mut player, CORNER).model().title, "Menu");
    assert!(tap(&mut player, CORNER).play.model().is_none());
    player.play.touch(1, TouchPhase::Began, 50, 50);
    tap(&mut player, (90, 90)).play.touch(1, TouchPhase::Ended, 50, 50);
    assert_eq!(player.run(4).focused().unwrap(), "Items");
}

#[test]
fn clicking_through_text_buys_nothing_even_where_yes_comes_up() {
    let yes = talk(FERRY, "en").wait_for_rows().place_of("Yes");
    for rest in [0, 30] {
        let mut player = Player::start(&elder(FERRY), "en");
        player.play.mouse_moved(yes.0, yes.1);
        player.run(1).press(Button::Confirm);
        (0..8).for_each(|_| _ = player.click(yes).wait(rest));
        assert_eq!(gold(&player), 120);
        assert_eq!(gold(player.wait(20).click((yes.0 + 1, yes.1))), 80);
    }
}

#[test]
fn a_finger_moves_to_an_answer_first_and_then_takes_it() {
    let mut player = talk(FERRY, "en");
    let yes = player.wait_for_rows().place_of("Yes");
    assert_eq!(tap(&mut player, yes).focused().unwrap(), "Yes");
    assert_eq!(gold(tap(&mut player, yes)), 80);
}

#[test]
fn a_number_and_a_name_can_be_entered_by_touch() {
    let mut player =
        talk("ask number bet from 0 to 99\ntake bet gold\nask name of rin\n> {hero}", "en");
    for place in [(165, 108), (154, 120), (154, 108)] {
        tap(player.wait(20), place);
    }
    assert_eq!(gold(tap(player.screenshot("touch_number"), (280, 8))), 120 - 11);
    for key in ["!", "!", "Done"] {
        let place = player.wait(20).place_of(key);
        tap(&mut player, place);
    }
    assert_eq!(player.text(), "Rin!");
}

#[test]
fn a_recording_holds_clicks_settings_and_fast_forward() {
    let game = elder("> One\n> Two\ngive herb");
    let options = Options { at: Some(game.start), record: true, ..Options::default() };
    let mut player =
        Player::with(&game, Player::with_settings(&game, "always_dash = on").storage, options);
    player.click(cell(4, 4)).wait(80).click(cell(10, 7)).play.key_down("Tab", "");
    let (hash, recording) = (player.run(60).play.world().hash(), player.play.recording());
    assert_eq!(player.play.world().party().count(game.items.find("herb").unwrap()), 1);

    let ticks = recording.as_ref().unwrap().buttons.count() as usize;
    let mut viewer =
        Player::with(&game, Memory::default(), Options { replay: recording, ..Options::default() });
    assert_eq!(viewer.wait(ticks).play.world().hash(), hash);
    assert_eq!(viewer.wait(1).play.replay_outcome(), Some(&Ok(())));
}
