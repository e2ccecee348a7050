//! What all the mini-games share: the card, pausing, slowing, skipping, the pointer and the way out.

use yusha_data::Button;
use yusha_rules::minigame::mines::Patch;
use yusha_rules::minigame::{Pace, Phase};
use yusha_rules::{Buttons, Rng, Roll};
use yusha_ui::{Memory, MouseButton, Options, Play};

use super::{KINDS, board};
use crate::player::{LANGUAGES, Player, elder, meadow, talk};

const REPORT: &str =
    "\nif won\n  Rin: Won {minigame.score}\nif lost\n  Rin: Lost\nif skipped\n  Rin: Skipped";

#[test]
fn the_cards_and_the_pause_menu_look_right() {
    let game = meadow("");
    for language in LANGUAGES {
        Player::alone(&game, "mines", language).screenshot("minigame_card_mines");
        let mut player = talk("minigame blocks", language);
        player.wait_for_rows().screenshot("minigame_card_blocks");
        player.press(Button::Confirm).wait(100).press(Button::Cancel).wait(9);
        player.screenshot("minigame_pause");
    }
}

#[test]
fn a_small_screen_and_a_large_one_show_the_whole_board() {
    let small = meadow("screen = { width = 160, height = 144 }");
    let mut player = Player::alone(&small, "reversi", "en");
    player.screenshot("minigame_small_card").press(Button::Confirm).screenshot("minigame_small");
    let wide = meadow("screen = { width = 816, height = 624 }");
    Player::playing(&wide, "jumper").hold(Button::Right, 60).screenshot("minigame_large");
}

#[test]
fn every_one_can_be_skipped_from_its_card_and_from_its_pause_menu() {
    for kind in KINDS {
        let game = elder(&format!("minigame {kind}{REPORT}"));
        for has_begun in [false, true] {
            let mut player = Player::start(&game, "en");
            player.press(Button::Confirm);
            if has_begun {
                player.choose("Start").wait(5).press(Button::Cancel);
            }
            assert!(player.choose("Skip").wait(60).text().ends_with("Skipped"), "{kind}");
        }
    }
}

#[test]
fn the_script_is_told_of_a_win_with_its_score_and_of_giving_up() {
    let file = "=== minigames/bet.toml\nkind = \"janken\"\npattern = \"scissors\"\n";
    let game =
        meadow(&format!("{file}{}", crate::player::elder_file(&format!("minigame bet{REPORT}"))));
    let mut player = Player::start(&game, "en");
    player.press(Button::Confirm).choose("Start").choose("Rock").settle().choose("Rock").settle();
    assert_eq!(player.text(), "You win!\n2 to 0");
    assert!(player.choose("Go on").wait(60).text().ends_with("Won 2"));

    player.read_on().wait(5).press(Button::Confirm).choose("Start").press(Button::Cancel);
    assert!(player.choose("Give up").settle().choose("Go on").wait(60).text().ends_with("Lost"));
}

#[test]
fn a_pause_stops_the_clock_and_a_slower_speed_slows_it() {
    let mut player = Player::playing(&meadow(""), "shooter");
    let frames_in = |player: &mut Player, ticks| {
        let before = board!(player, Shooter).frame;
        board!(player.wait(ticks), Shooter).frame - before
    };
    assert_eq!(frames_in(&mut player, 40), 40);
    assert_eq!(frames_in(player.press(Button::Cancel), 40), 0);
    player.focus_on(2).press(Button::Left).press(Button::Left).press(Button::Cancel);
    assert_eq!(frames_in(&mut player, 40), 20);
}

#[test]
fn the_setting_gives_the_first_speed() {
    let mut player = Player::with_settings(&elder("minigame jumper"), "minigame_speed = 50");
    assert_eq!(player.press(Button::Confirm).wait_for_rows().bout().pace(), Pace::Half);
}

#[test]
fn an_action_game_pauses_when_the_window_loses_focus() {
    let mut player = Player::playing(&meadow(""), "jumper");
    player.play.release_all();
    assert_eq!(player.run(3).text(), "Paused");
}

#[test]
fn a_press_shows_on_the_next_frame_at_any_speed() {
    for (kind, slowings) in KINDS[4..].iter().flat_map(|kind| [(kind, 0), (kind, 3)]) {
        let game = meadow("");
        let [still, moved] = [Buttons::NONE, Button::Left.into()].map(|buttons| {
            let mut player = Player::alone(&game, kind, "en");
            (0..slowings).for_each(|_| _ = player.choose("Speed"));
            player.choose("Start").wait(9).hold(buttons, 1).frame()
        });
        assert!(still != moved, "{kind}, slowed {slowings} times");
    }
}

#[test]
fn the_press_that_starts_a_game_does_not_jump() {
    let mut player = Player::alone(&meadow(""), "jumper", "en");
    assert!(board!(player.hold(Button::Confirm, 10), Jumper).runner.is_grounded);
    assert!(!board!(player.wait(1).hold(Button::Confirm, 1), Jumper).runner.is_grounded);
}

#[test]
fn keys_held_on_the_way_out_do_nothing_on_the_map_until_pressed_afresh() {
    let mut player = talk("minigame shooter", "en");
    let (before, held) = (player.position(), Buttons::from(Button::Left) | Button::Dash);
    player.choose("Start").wait(5).press(Button::Cancel).choose("Give up").settle();
    player.hold(held, 30).hold(held | Button::Confirm, 90);
    assert!(player.play.world().minigame().is_none() && player.play.model().is_none());
    assert_eq!(player.position(), before);
    assert_ne!(player.wait(1).hold(Button::Left, 30).position(), before);
}

#[test]
fn the_mouse_digs_and_flags_on_any_screen() {
    for manifest in
        ["", "screen = { width = 200, height = 160 }", "screen = { width = 816, height = 624 }"]
    {
        let mut player = Player::playing(&meadow(manifest), "mines");
        let (x, y) = player.place_of("b1");
        player.play.mouse_moved(x, y);
        player.play.mouse_pressed(MouseButton::Secondary);
        let tool = player.run(4).place_of("Dig");
        let (c1, e5) = (player.place_of("c1"), player.place_of("e5"));
        player.click(tool).click(c1);
        assert_eq!(
            board!(player, Mines).cells[..4],
            [Patch::Closed, Patch::Flagged, Patch::Flagged, Patch::Closed]
        );
        assert_eq!(board!(player.click(tool).click(e5), Mines).cells[40], Patch::Open(0));
    }
}

#[test]
fn a_click_places_a_disc_and_slides_a_whole_row() {
    let game = meadow("");
    let mut player = Player::playing(&game, "reversi");
    let place = player.place_of("f5");
    assert_eq!(board!(player.click(place), Reversi).last, Some(37));
    let mut player = Player::playing(&game, "slide");
    let place = player.place_of(&(board!(player, Slide).tiles[12] + 1).to_string());
    assert_eq!((board!(player.click(place), Slide).gap, player.bout().score()), (12, 3));
}

#[test]
fn the_card_changes_the_level_and_its_words_follow() {
    let mut player = Player::alone(&meadow(""), "mines", "en");
    assert!(player.text().contains("10 mines"));
    assert!(player.choose("Level").text().contains("30 mines"));
    assert!(player.press(Button::Right).text().contains("99 mines"));
    assert_eq!(player.choose("Start").labels().len(), 30 * 16 + 1);
    assert!(player.press(Button::Cancel).choose("How to play").text().contains("99 mines"));
}

#[test]
fn mashing_breaks_nothing_and_its_commands_alone_replay() {
    let screens = ["", "screen = { width = 160, height = 144 }\ntheme = { font = 16 }"];
    for (seed, (kind, screen)) in
        (0..).zip(screens.iter().flat_map(|it| KINDS.map(|kind| (kind, it))))
    {
        let (game, mut rng) = (meadow(screen), Rng::new(seed, 0));
        let mut player = Player::playing(&game, kind);
        for press in 0..200 {
            let buttons =
                Buttons::from_bits(rng.draw(Roll::Script) as u16 & rng.draw(Roll::Script) as u16);
            let pauses = press % 70 == 69;
            player.hold(if pauses { buttons } else { buttons.without(Button::Cancel.into()) }, 3);
            if press % 25 == 0 {
                player.wait(20).frame();
            }
        }
        assert_ne!(player.play.recording().unwrap().chapters[0].commands.count(), 1, "{kind}");
        let mut recording = player.play.recording().unwrap();
        recording.buttons = Default::default();
        let options = Options { replay: Some(recording), ..Options::default() };
        let mut again = Play::new(game, Box::new(Memory::default()), options);
        while again.is_replaying() {
            again.tick(Buttons::NONE);
        }
        assert_eq!(again.replay_outcome(), Some(&Ok(())), "{kind}");
    }
}

#[test]
fn one_played_alone_can_be_played_again() {
    let mut player = Player::playing(&meadow(""), "blocks");
    while player.is_playing() {
        player.press(Button::Up);
    }
    player.settle().wait(20).screenshot("minigame_lost");
    assert_eq!(player.choose("Play again").wait(1).bout().phase, Phase::Card);
    assert_eq!(player.bout().score(), 0);
    assert!(player.choose("Quit").play.has_quit());
}

#[test]
fn an_action_game_that_was_suspended_comes_back_paused_and_text_mode_can_skip_it() {
    let (game, storage) = (elder(&format!("minigame shooter{REPORT}")), Memory::default());
    let mut player = Player::at_title(&game, "en", storage.clone());
    player.pick(0).wait(10).press(Button::Confirm).choose("Start").hold(Button::Confirm, 200);
    player.play.suspend().unwrap();
    let mut later = Player::at_title(&game, "en", storage);
    assert_eq!(later.pick(1).pick(0).wait(60).text(), "Paused");
    assert_eq!(later.play.world().hash(), player.play.world().hash());
    let mut text = yusha_ui::TextMode::new(&mut later.play);
    assert!(text.begin().contains("Resume (not now"));
    assert!(text.answer("skip").contains("Skipped"));
}

#[test]
fn a_larger_board_may_follow_a_smaller_one_at_once() {
    for kind in ["mines", "slide"] {
        let game = elder(&format!("minigame {kind}.easy\nminigame {kind}.hard"));
        let mut player = Player::start(&game, "en");
        player.press(Button::Confirm).choose("Skip").choose("Start").wait(5).frame();
        assert_eq!(game.minigames.key(player.bout().level), format!("{kind}.hard"));
    }
}

#[test]
fn text_mode_plays_a_level_that_is_larger_than_the_first() {
    for (kind, last_cell) in [("mines", "\n16 "), ("slide", "24")] {
        let mut player = Player::alone(&meadow(""), kind, "en");
        let mut text = yusha_ui::TextMode::new(&mut player.play);
        text.begin();
        text.answer("level");
        if kind == "mines" {
            text.answer("level");
        }
        let board = text.answer("start");
        assert!(board.contains(last_cell), "{board}");
    }
}
