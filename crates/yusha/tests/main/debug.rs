//! Who gets the debug view.

use crate::render::GAME;
use crate::rig::Place;

#[test]
fn a_folder_has_the_debug_menu_and_its_export_has_not() {
    let place = Place::with(GAME);
    let play =
        |game| place.typing(&format!("{game} --text --at red --save-dir saves"), "debug\n").fine();
    assert!(play(".").contains("Walk through walls"));
    place.yusha("export --pack -o out").fine();
    assert!(play("out/two-rooms.pack").contains("\"debug\" is not one of the choices"));
}
