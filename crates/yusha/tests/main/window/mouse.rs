//! The real mouse, and a key that is bound in the real window.

use std::fs;

use yusha_data::files::Folder;
use yusha_data::{Button, Pos};
use yusha_ui::{Memory, Options, Play};

use super::working::{BLUE, RED, set_up, wait_for_floor};
use super::{RECORDING, load, look, replay};
use crate::desktop::Desktop;
use crate::rig::wait_for;

/// Moves to a pixel of a screen that is shown three times as large, 20 and 15 pixels in.
fn point(desktop: &Desktop, (x, y): (i32, i32)) {
    let window = desktop.xdotool("getactivewindow").unwrap();
    let script = format!("mousemove --window {} {} {}", window.trim(), 20 + 3 * x, 15 + 3 * y);
    desktop.xdotool(&script).unwrap();
}

fn click(desktop: &Desktop, button: u8) {
    desktop.xdotool(&format!("sleep 0.1 click {button} sleep 0.4")).unwrap();
}

/// A pixel of a row of the top screen.
fn place_of(play: &Play, row: usize) -> (i32, i32) {
    let found = (0..240)
        .flat_map(|y| (0..320).map(move |x| (x, y)))
        .find(|&(x, y)| play.row_at(x, y) == Some(row));
    found.map(|(x, y)| (x + 4, y + 4)).unwrap()
}

#[test]
fn the_mouse_alone_starts_a_game_walks_talks_and_works_the_menu() {
    let desktop = Desktop::new();
    let game = load(Folder::open(&set_up(&desktop)).unwrap());
    let yusha = desktop.play(&["game", "--record", RECORDING], "Two Rooms");
    desktop.xdotool("getactivewindow windowsize 1000 750").unwrap();
    look(&desktop, (1000, 750), 3);
    point(
        &desktop,
        place_of(&Play::new(game.clone(), Box::new(Memory::default()), Options::default()), 0),
    );
    click(&desktop, 1);
    wait_for_floor(&desktop, RED);
    point(&desktop, (4 * 16 + 8, 2 * 16 + 8));
    click(&desktop, 1);
    wait_for_floor(&desktop, BLUE);
    point(&desktop, (3 * 16 + 8, 16 + 8));
    click(&desktop, 1);
    desktop.xdotool("sleep 1.5").unwrap();
    // The right button, and then the wheel.
    for button in [3, 5] {
        click(&desktop, button);
    }
    desktop.close(yusha);

    let play = replay(&desktop, &game, &[]);
    assert_eq!(play.world().field().hero().pos, Pos::new(3, 1));
    let (menu, focus) = play.model().unwrap();
    assert!(menu.title == "Menu" && focus > 0, "row {focus} of {}", menu.title);
}

#[test]
fn a_key_that_is_bound_in_one_sitting_works_in_the_next() {
    let desktop = Desktop::new();
    let game = load(Folder::open(&set_up(&desktop)).unwrap());
    let yusha = desktop.play(&["game", "--save-dir", "saves"], "Two Rooms");
    // Settings, Controls, Up, Add, and then the new key.
    desktop.xdotool("key --delay 300 Down Down Return Up Return Return Return i").unwrap();
    let is_kept = |text: &String| text.contains("up = ArrowUp KeyW Numpad8 KeyI");
    wait_for("the settings file", || {
        fs::read_to_string(desktop.path("saves/settings.txt")).ok().filter(is_kept)
    });
    desktop.close(yusha);

    let yusha = desktop.play(&["game", "--save-dir", "saves", "--record", RECORDING], "Two Rooms");
    desktop.xdotool("key i sleep 0.5").unwrap();
    desktop.close(yusha);
    assert!(super::held_on_each_tick(&desktop, &game).contains(&Button::Up.into()));
}
