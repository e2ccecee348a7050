//! The title screen, the field menu and how buttons work in lists.

use yusha_audio::Cue;
use yusha_data::{Button, Pos};
use yusha_ui::Memory;

use crate::player::{Player, meadow};

fn in_menu(files: &str) -> Player {
    let mut player = Player::start(&meadow(files), "en");
    player.press(Button::Cancel);
    player
}

fn sounds(player: &mut Player) -> Vec<String> {
    let name =
        |cue| if let Cue::Play { sound, .. } = cue { Some(sound.name().to_owned()) } else { None };
    player.play.take_cues().into_iter().filter_map(name).collect()
}

#[test]
fn the_title_refuses_continue_without_a_save_and_can_quit() {
    let mut player = Player::at_title(&meadow(""), "en", Memory::default());
    assert_eq!(sounds(&mut player), ["audio/music/title.mml"]);
    player.choose("Continue");
    assert_eq!(sounds(&mut player), ["audio/sounds/cursor.mml", "audio/sounds/refuse.mml"]);
    assert_eq!(player.play.take_narration(), ["There is no saved game."]);
    assert!(player.choose("Quit").play.has_quit());
}

#[test]
fn a_held_arrow_repeats_after_a_delay_and_stops_at_the_end() {
    let mut player = in_menu("");
    assert_eq!(player.hold(Button::Down, 15).focused().unwrap(), "Skills");
    assert_eq!(player.hold(Button::Down, 200).focused().unwrap(), "Quit");
    assert_eq!(player.wait(1).press(Button::Down).focused().unwrap(), "Items");
}

#[test]
fn a_held_cancel_closes_the_menu_once() {
    let mut player = in_menu("");
    for _ in 0..100 {
        assert!(player.hold(Button::Cancel, 1).play.model().is_none());
    }
}

#[test]
fn the_menu_opens_when_the_step_ends_and_stops_the_map() {
    let mut player = Player::start(&meadow(""), "en");
    let down = yusha_rules::Buttons::from(Button::Down);
    player.hold(down, 4).hold(down | Button::Cancel, 1).hold(down, 60);
    assert_eq!(player.focused().unwrap(), "Items");
    let ticks = player.play.world().ticks();
    assert_eq!(player.wait(30).play.world().ticks(), ticks);
    assert_eq!(player.play.world().field().hero().pos, Pos::new(10, 7));
}

#[test]
fn the_entries_come_from_the_game_and_can_run_scripts() {
    let mut player = in_menu(
        "menu = [\"save\", { name = \"Camp\", script = \"camp\" }]\nfield = { forbid = [\"saving\"] }\n\
         === scripts/camp.yusha\nscript camp\n  > The fire crackles.",
    );
    assert_eq!(player.labels(), ["Save", "Camp", "Settings"]);
    assert_eq!(player.model().rows[0].refusal.as_deref(), Some("You cannot save here."));
    assert_eq!(player.choose("Camp").wait(2).text(), "The fire crackles.");
}

#[test]
fn quitting_asks_first_and_opens_on_no() {
    let mut player = in_menu("");
    assert_eq!(player.choose("Quit").focused().unwrap(), "No");
    assert_eq!(player.choose("Yes").text(), "The Salt Road");
}

#[test]
fn a_pointer_finds_the_row_under_it_at_any_scale() {
    for (screen, scale) in [("", 1), ("screen = { width = 640, height = 480 }", 2)] {
        let player = in_menu(screen);
        assert_eq!(player.play.row_at(30 * scale, 30 * scale), Some(1));
        assert_eq!(player.play.row_at(200 * scale, 30 * scale), None);
    }
}
