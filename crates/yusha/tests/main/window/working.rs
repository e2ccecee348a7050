//! An author edits a game while it runs in the real window.

use std::fs;
use std::path::PathBuf;

use yusha_gfx::{Color, Image, Vision};

use super::screenshot;
use crate::desktop::Desktop;
use crate::rig::wait_for;

pub const RED: Color = Color::hex(0xc04040);
pub const BLUE: Color = Color::hex(0x4060c0);
const GREEN: Color = Color::hex(0x40a040);

fn tiles(red: &str) -> String {
    format!("tiles.red.color = \"{red}\"\ntiles.blue.color = \"#4060c0\"\n")
}

/// Writes a game of two rooms that each fill the screen, and gives its folder.
pub fn set_up(desktop: &Desktop) -> PathBuf {
    let rows = format!("S...................\n{}", "....................\n".repeat(14));
    let room = |ground| format!("ground {ground}\n[legend]\nS = @start\n[layer]\n{rows}");
    let files = [
        ("game.toml", "id = \"rooms\"\ntitle = \"Two Rooms\"\nstart = \"red\"\n".to_owned()),
        ("data/tiles.toml", tiles("#c04040")),
        ("maps/red.map", room("red")),
        ("maps/red.yusha", "event guide at 4,2\n  sprite man\n  on talk\n    go blue\n".to_owned()),
        ("maps/blue.map", room("blue")),
    ];
    for (name, text) in files {
        let path = desktop.path("game").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    desktop.path("game")
}

/// Waits for a screenshot in which the floor, near the bottom right, has this colour.
pub fn wait_for_floor(desktop: &Desktop, color: Color) -> Image {
    let has_it = |shot: &Image| shot.color_at(shot.width() * 7 / 8, shot.height() * 7 / 8) == color;
    wait_for(&format!("a floor of {color:?}"), || screenshot(desktop).filter(has_it))
}

#[test]
fn an_edit_shows_on_the_screen_and_a_mistake_shows_over_the_last_good_version() {
    let desktop = Desktop::new();
    let file = set_up(&desktop).join("data/tiles.toml");
    let _yusha = desktop.play(&["game", "--at", "red,15,10"], "Two Rooms");
    let is_hero =
        |shot: &Image, floor| shot.color_at(2 * (15 * 16 + 8), 2 * (10 * 16 + 8)) != floor;
    assert!(is_hero(&wait_for_floor(&desktop, RED), RED));
    fs::write(&file, tiles("#40a040")).unwrap();
    assert!(is_hero(&wait_for_floor(&desktop, GREEN), GREEN));

    fs::write(&file, tiles("greenish")).unwrap();
    let is_covered = |shot: &Image| shot.color_at(560, 60) != GREEN;
    wait_for("the mistake", || Some(wait_for_floor(&desktop, GREEN)).filter(is_covered));
    assert!(fs::read_to_string(desktop.path("stderr")).unwrap().contains("data/tiles.toml:1"));

    // Many editors write another file and rename it.
    fs::write(file.with_extension("tmp"), tiles("#c04040")).unwrap();
    fs::rename(file.with_extension("tmp"), &file).unwrap();
    assert_eq!(wait_for_floor(&desktop, RED).color_at(560, 60), RED);

    desktop.xdotool("key F7").unwrap();
    wait_for_floor(&desktop, Vision::Protanopia.see(RED));
}
