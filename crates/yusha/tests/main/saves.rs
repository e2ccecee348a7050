//! Saves in a real folder, from one run of the program to the next.

use crate::rig::Place;

const GAME: &str = "=== game.toml\nid = \"kept\"\ntitle = \"Kept\"\n\
                    === maps/yard.map\n[legend]\n. = grass\nS = grass @start\n[layer]\nS....";
const PLAY: &str = "--text --save-dir saves";

#[test]
fn a_suspended_game_goes_on_in_the_next_run() {
    let place = Place::with(GAME);
    place.typing(PLAY, "new game\nstep east\nsuspend\nquit\n").fine();
    assert!(place.typing(PLAY, "continue\nsuspended\n").fine().contains("yard, at 1,0"));
}

/// A limit on the size of files makes the system fail a write midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_earlier_save() {
    let place = Place::with(GAME);
    place.typing(PLAY, "new game\nmenu\nsave\n1\n").fine();
    let earlier = place.read("saves/slot1.save");
    let yusha = env!("CARGO_BIN_EXE_yusha");
    place.write("cramped.sh", format!("trap '' XFSZ; ulimit -f 1; exec '{yusha}' {PLAY}"));
    let input = "continue\n1\nstep east\nmenu\nsave\n1\nyes\n";
    let said = place.run("sh".as_ref(), "cramped.sh", input).fine();
    assert!(said.contains("The game could not be saved: "), "{said}");
    assert_eq!(place.read("saves/slot1.save"), earlier);
    assert_eq!(
        std::fs::read_dir(place.path("saves")).unwrap().count(),
        2,
        "the save and latest.txt"
    );
}
