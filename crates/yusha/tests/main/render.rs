//! `yusha render --replay` and `--vision`.

use yusha_gfx::{Color, Image, Vision};

use crate::rig::Place;

pub const GAME: &str = r##"
=== game.toml
id = "two-rooms"
title = "Two Rooms"
start = "red"
=== data/tiles.toml
tiles.red.color = "#ff0000"
tiles.blue.color = "#0000ff"
=== maps/red.map
ground red
[legend]
S = @start
[layer]
....
.S..
....
=== maps/red.yusha
event guide at 2,1
  sprite man
  on talk
    go blue
=== maps/blue.map
ground blue
[legend]
S = @start
[layer]
S...
....
....
"##;

fn floor(place: &Place) -> Color {
    Image::decode(&place.read("end.png")).unwrap().color_at(170, 138)
}

#[test]
fn the_picture_is_of_the_end_or_of_where_the_game_goes_another_way() {
    let place = Place::with(GAME);
    place.typing("--text --save-dir saves --record play", "new game\nguide\nwait\n").fine();
    place.yusha("render --replay play --vision protanopia -o seen.png").fine();
    place.write("play", [&b"\xef\xbb\xbf"[..], &place.read("play")].concat());
    place.yusha("render --replay play -o end.png").fine();
    assert_ne!(place.read("seen.png"), place.read("end.png"));
    assert_eq!(floor(&place), Color::hex(0x0000ff));

    place.write("maps/red.yusha", "event guide at 2,1\n  sprite man\n  on talk\n    Guide: No.\n");
    place.yusha("render --replay play -o end.png").fails(1, "the picture is of that moment");
    assert_ne!(floor(&place), Color::hex(0x0000ff));
    place.yusha("render --replay game.toml -o end.png").fails(2, "`game.toml`");
    place.yusha("render --replay play --lang xx -o end.png").fails(2, "no language `xx`");
}

#[test]
fn a_picture_can_be_drawn_as_the_colour_blind_see_it() {
    let place = Place::with(GAME);
    place.yusha("render --map red --vision deuteranopia -o red.png").fine();
    let seen = Image::decode(&place.read("red.png")).unwrap().color_at(2, 40);
    assert_eq!(seen, Vision::Deuteranopia.see(Color::hex(0xff0000)));
    place.yusha("render --map red --vision green -o red.png").fails(2, "protanopia");
}
