//! The action games, played with the mouse, fingers and a page's own pad.

use yusha_data::Button;
use yusha_ui::{MouseButton, Play, TouchPhase};

use crate::player::{Player, meadow};

const FRAMES: usize = 40;

/// The world after a while with something held, and another while with nothing.
fn after(kind: &str, press: impl Fn(&mut Play), release: impl Fn(&mut Play)) -> u64 {
    let mut player = Player::playing(&meadow(""), kind);
    press(&mut player.run(200).play);
    release(&mut player.run(FRAMES).play);
    player.run(FRAMES).play.world().hash()
}

fn with_keys(kind: &str, keys: &[&str]) -> u64 {
    let press = |play: &mut Play| keys.iter().for_each(|key| assert!(play.key_down(key, "")));
    after(kind, press, |play| keys.iter().for_each(|key| play.key_up(key)))
}

#[test]
fn a_drag_or_the_pad_on_a_page_does_what_the_keys_do() {
    for kind in ["blocks", "shooter", "jumper"] {
        let fires = kind == "shooter";
        let expected = with_keys(kind, &["Enter", "ArrowRight"][usize::from(!fires)..]);
        assert_ne!(expected, with_keys(kind, &[]), "{kind}");
        let drag = |play: &mut Play| {
            play.mouse_moved(100, 100);
            play.mouse_pressed(MouseButton::Primary);
            play.mouse_moved(180, 120);
        };
        assert_eq!(after(kind, drag, Play::mouse_released), expected, "{kind}");
        let stroke = |play: &mut Play| {
            play.touch(1, TouchPhase::Began, 100, 100);
            play.touch(1, TouchPhase::Moved, 112, 100);
        };
        let lift = |play: &mut Play| play.touch(1, TouchPhase::Ended, 112, 100);
        assert_eq!(after(kind, stroke, lift), expected, "{kind}");
        let thumbs = |play: &mut Play| {
            play.set_screen_pad(|button| fires && button == Button::Confirm);
            play.set_screen_pad(|button| {
                button == Button::Right || fires && button == Button::Confirm
            });
        };
        assert_eq!(after(kind, thumbs, |play| play.set_screen_pad(|_| false)), expected, "{kind}");
    }
}

#[test]
fn a_second_finger_jumps_and_the_corner_pauses() {
    let both = |phase| {
        move |play: &mut Play| {
            play.touch(1, phase, 100, 100);
            play.touch(1, TouchPhase::Moved, 130, 100);
            play.touch(2, phase, 250, 100);
        }
    };
    let jumped = after("jumper", both(TouchPhase::Began), both(TouchPhase::Cancelled));
    assert_eq!(jumped, with_keys("jumper", &["ArrowRight", "Enter"]));

    let mut player = Player::playing(&meadow(""), "jumper");
    player.run(9).play.touch(1, TouchPhase::Began, 310, 5);
    player.play.touch(1, TouchPhase::Ended, 310, 5);
    assert!(player.run(9).labels().iter().any(|label| label.contains("Skip")));
}
