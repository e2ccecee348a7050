//! No command writes over an author's own work.

use crate::import::PROJECT;
use crate::rig::Place;

const GAME: &str = "
=== game.toml\nid = 'tale'\ntitle = 'Tale'\nstart = 'a'
=== maps/a.map\n[legend]\n. = grass\n[layer]\n..
=== maps/a.yusha\nevent e at 1,0\n  sprite boy\n  on talk\n    > Bye.\n    ending";

#[test]
fn a_file_replaces_only_one_of_its_own_kind() {
    let place = Place::with(GAME);
    let map = place.read("maps/a.map");
    for (nth, call) in [
        "render --map a -o",
        "stock enemies/slime --sheet",
        "sim --html",
        "solve --html",
        "solve --play --record",
        "--text --save-dir saves --record",
    ]
    .iter()
    .enumerate()
    {
        place.yusha(&format!("{call} maps/a.map")).fails(2, "is there already");
        assert_eq!(place.read("maps/a.map"), map);
        for _ in 0..2 {
            place.yusha(&format!("{call} made{nth}")).fine();
        }
    }
}

#[test]
fn a_tileset_replaces_only_one_that_is_as_it_was_written() {
    let place = Place::with(GAME);
    place.write("mine.png", "a drawing");
    place.yusha("tileset --tile grass -o mine.tsx").fails(2, "`mine.png` is there already");
    for _ in 0..2 {
        place.yusha("tileset --tile grass -o set.tsx").fine();
    }
    let written = String::from_utf8(place.read("set.tsx")).unwrap();
    place.write("set.tsx", written.replacen(" name=", " tiledversion=\"1.11.0\" name=", 1));
    place.yusha("tileset --tile grass -o set.tsx").fails(2, "`set.tsx` is there already");
}

#[test]
fn a_game_is_not_made_over_another_by_way_of_a_missing_folder() {
    let place = Place::with(&format!("=== mine/game.toml\nwork{PROJECT}"));
    let work = place.read("mine/game.toml");
    place.yusha("new typo/../mine").fails(2, "empty");
    place.yusha("import old -o slip/../mine").fails(2, "empty");
    assert_eq!(place.read("mine/game.toml"), work);
}

#[test]
fn a_stock_picture_is_not_copied_in_front_of_the_authors_own() {
    let place = Place::with(GAME);
    place.write("art/enemies/slime.JPG", "a drawing");
    place.yusha("stock enemies/slime --copy").fails(2, "slime.JPG` is there already");
}

#[test]
fn a_translators_last_comments_are_kept() {
    let place = Place::with(GAME);
    place.yusha("translate --lang fr").fine();
    let noted = [&place.read("lang/fr.po")[..], b"\n# To do:\n# ask about the boy\n"].concat();
    place.write("lang/fr.po", &noted);
    place.yusha("translate --lang fr").fine();
    assert_eq!(String::from_utf8(place.read("lang/fr.po")), String::from_utf8(noted));
}
