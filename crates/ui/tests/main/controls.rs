//! Keys and pads, and rebinding them.

use yusha_data::{Button, Pos};
use yusha_ui::Memory;

use crate::player::{Player, meadow};

const PAD_A: u16 = 1;
const PAD_B: u16 = 1 << 1;
const PAD_RIGHT: u16 = 1 << 15;

fn at_controls(storage: &Memory) -> Player {
    let mut player = Player::at_title(&meadow(""), "en", storage.clone());
    player.choose("Settings").choose("Controls");
    player
}

fn pad(player: &mut Player, buttons: u16) -> &mut Player {
    player.play.set_pads(buttons, (0.0, 0.0));
    player.play.set_pads(0, (0.0, 0.0));
    player.run(2)
}

#[test]
fn arrows_wasd_the_pad_and_the_stick_all_walk() {
    let mut player = Player::start(&meadow(""), "en");
    player.key("ArrowRight").run(20).key("KeyD").run(20);
    pad(&mut player, PAD_RIGHT).run(20);
    player.play.set_pads(0, (0.9, 0.1));
    assert_eq!(player.run(10).position(), Pos::new(14, 6));
}

#[test]
fn losing_focus_and_unplugging_a_pad_stop_the_hero() {
    let mut player = Player::start(&meadow(""), "en");
    player.play.key_down("KeyD", "d");
    player.run(5).play.release_all();
    assert_eq!(player.run(60).position(), Pos::new(11, 6));
    player.play.set_pads(PAD_RIGHT, (1.0, 0.0));
    player.run(5).play.set_pads(0, (0.0, 0.0));
    assert_eq!(player.run(60).position(), Pos::new(12, 6));
}

#[test]
fn one_shift_coming_up_ends_a_dash_that_both_began() {
    let walked = |downs: &[&str], ups: &[&str]| {
        let mut player = Player::start(&meadow(""), "en");
        downs.iter().for_each(|code| _ = player.play.key_down(code, ""));
        ups.iter().for_each(|code| player.play.key_up(code));
        player.run(4).play.key_down("ArrowRight", "");
        player.run(30).position()
    };
    let shifts = ["ShiftLeft", "ShiftRight"];
    assert_ne!(walked(&shifts, &[]), walked(&[], &[]));
    for last in shifts {
        assert_eq!(walked(&shifts, &[last]), walked(&[], &[]));
    }
}

#[test]
fn keys_go_by_place_first_and_then_by_label() {
    let mut player = Player::at_title(&meadow(""), "en", Memory::default());
    assert!(!player.play.key_down("KeyY", "y"));
    player.play.key_down("KeyW", "z");
    assert_eq!(player.run(2).focused().unwrap(), "Quit", "AZERTY");
    player.play.key_down("KeyY", "z");
    assert!(player.run(2).play.has_quit(), "QWERTZ");
}

#[test]
fn a_new_key_works_at_once_and_next_time() {
    let storage = Memory::default();
    let mut player = at_controls(&storage);
    player.choose("Cancel").choose("Add a key or button").key("KeyJ");
    assert_eq!(player.text(), "Controls");
    player.choose("Cancel").choose("Remove X");
    assert_eq!(player.key("KeyX").text(), "Controls");
    assert_eq!(player.key("KeyJ").text(), "Settings");
    let mut player = at_controls(&storage);
    assert_eq!(player.model().rows[5].value, "Esc Bksp J");
    player.choose("Restore all").choose("Yes");
    assert_eq!(player.model().rows[5].value, "X Esc Bksp");
}

#[test]
fn taking_another_roles_only_button_swaps_the_two() {
    let mut player = at_controls(&Memory::default());
    pad(player.choose("Cancel").choose("Add a key or button"), PAD_A);
    assert_eq!(pad(&mut player, PAD_A).text(), "Settings");
    assert_eq!(pad(&mut player, PAD_B).text(), "Controls");
}

#[test]
fn the_last_control_and_the_lifelines_cannot_be_removed() {
    let mut player = at_controls(&Memory::default());
    assert!(player.choose("Confirm").choose("Remove pad A").text().contains("only one"));
    player.press(Button::Confirm);
    assert!(player.choose("Confirm").choose("Remove Enter").text().contains("locked out"));
}

#[test]
fn waiting_for_a_key_gives_up_by_itself() {
    let mut player = at_controls(&Memory::default());
    assert_eq!(player.choose("Up").choose("Add a key or button").wait(300).text(), "Controls");
}

#[test]
fn a_file_that_would_lock_the_player_out_is_not_obeyed() {
    for file in [
        "cancel =",
        "confirm = KeyX Escape Backspace\nup = Escape KeyX Backspace\nlog = KeyX Escape Backspace PadY",
        "cancel = Nonsense PadB",
    ] {
        assert!(
            Player::with_settings(&meadow(""), file).key("Escape").text().starts_with("Menu"),
            "{file}"
        );
    }
}
