//! No game, save, recording or imported project reaches the decoys that lie beside its folder.

use std::fs;
use std::os::unix::fs::symlink;

use yusha_data::files::{Files, Folder};
use yusha_gfx::Canvas;

use crate::rig::Place;

const SECRET: &str = "the_decoy_was_read";

/// A sound game in `game/`, and in `decoys/` a file of each kind that it could use.
fn place() -> Place {
    let place = Place::with(&format!(
        "=== game/game.toml\nid = 'tale'\ntitle = 'Tale'\nstart = 'a'
=== game/maps/a.map\n[legend]\n. = grass\n[layer]\n..
=== decoys/a.yusha\n{SECRET}
=== decoys/a.toml\n{SECRET} = 1
=== decoys/a.txt\n{SECRET}
=== decoys/a.mml\ncdefg
=== decoys/a.tsx\n<tileset tilewidth='{SECRET}'/>"
    ));
    place.write("decoys/a.png", Canvas::new(16, 16).into_image().to_png());
    place
}

fn link(place: &Place, name: &str, to: &str) {
    fs::create_dir_all(place.path(name).parent().unwrap()).unwrap();
    symlink(place.path(to), place.path(name)).unwrap();
}

/// Every file below a folder, with its bytes.
fn contents(place: &Place, folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = Folder::open(&place.path(folder)).unwrap();
    let read = |path: String| (path.clone(), folder.read(&path).unwrap().to_vec());
    folder.list().into_iter().map(read).collect()
}

fn holds_secret(files: &[(String, Vec<u8>)]) -> bool {
    files.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(SECRET))
}

#[track_caller]
fn assert_outside(place: &Place, times: usize) {
    let ended = place.yusha("check game");
    assert_eq!(ended.out.matches("is outside the game's folder").count(), times, "{ended:?}");
    assert!(ended.code == Some(1) && !ended.out.contains(SECRET), "{ended:?}");
}

#[test]
fn a_game_names_nothing_outside_its_folder() {
    let place = place();
    link(&place, "game/door", "decoys");
    let absolute = place.path("decoys").display().to_string();
    for folder in ["../../decoys", "..\\..\\decoys", &absolute, "../door"] {
        let map = format!(
            "<map width='1' height='1' tilewidth='16' tileheight='16'>
            <tileset firstgid='1' source='{folder}/a.tsx'/><layer><data encoding='csv'>1</data></layer></map>"
        );
        place.write("game/maps/b.tmx", &map);
        let picture = format!("<imagelayer><image source='{folder}/a.png'/></imagelayer>");
        let template = format!("<objectgroup><object template='{folder}/a.txt'/></objectgroup>");
        for (name, layer) in [("c", picture), ("d", template)] {
            let map = format!("{}\n{layer}</map>", map.lines().next().unwrap());
            place.write(&format!("game/maps/{name}.tmx"), map);
        }
        assert_outside(&place, 3);
    }
}

#[test]
fn a_file_that_is_a_link_to_the_outside_is_neither_read_nor_exported() {
    let place = place();
    link(&place, "game/CREDITS.txt", "decoys/a.txt");
    place.yusha("export game --pack -o out").fails(1, "is outside the game's folder");
    assert!(!holds_secret(&contents(&place, "out")));

    link(&place, "game/scripts/a.yusha", "decoys/a.yusha");
    link(&place, "game/data/a.toml", "decoys/a.toml");
    link(&place, "game/lang/fr.po", "decoys/a.txt");
    link(&place, "game/art/pictures/a.png", "decoys/a.png");
    link(&place, "game/audio/music/a.mml", "decoys/a.mml");
    assert_outside(&place, 5);
}

#[test]
fn nothing_is_written_through_a_games_links() {
    let place = place();
    let before = contents(&place, "decoys");
    place.write("game/tests/a.yusha", "test \"fails\"\n  expect gold = 5\n");
    link(&place, "game/test-failures", "decoys");
    place.yusha_in("game", "test").fails(2, "is a link");
    link(&place, "game/lang", "decoys");
    place.yusha("translate game --lang fr").fails(1, "is outside the game's folder");
    link(&place, "game/art", "decoys");
    place.yusha("stock enemies/slime --copy game").fails(2, "is a link");
    assert_eq!(contents(&place, "decoys"), before);
}

#[test]
fn an_id_cannot_lead_saves_or_exports_elsewhere() {
    let place = place();
    let before = contents(&place, "decoys");
    for id in ["../decoys/a", "..", &place.path("decoys/a").display().to_string()] {
        place.write("game/game.toml", format!("id = '{id}'\ntitle = 'Tale'\nstart = 'a'"));
        place.yusha("export game --pack -o out").fails(1, "must be a plain word");
    }
    assert_eq!(contents(&place, "decoys"), before);
}

#[test]
fn links_among_saves_are_not_followed_and_a_recording_writes_no_files() {
    let place = place();
    let before = contents(&place, "decoys");
    for name in ["album.txt", "settings.txt", "slot1.save", "autosave.save", "latest.txt"] {
        link(&place, &format!("saves/{name}"), "decoys/a.txt");
    }
    place.typing("game --text --save-dir saves --record out.json", "1\n1\n1\n").fine();
    let mut recording: serde_json::Value = serde_json::from_slice(&place.read("out.json")).unwrap();
    assert!(!recording.to_string().contains(SECRET), "{recording}");

    for name in ["../decoys/a.txt", &place.path("decoys/b.txt").display().to_string()] {
        recording["setup"][format!("file:{name}")] = "changed".into();
    }
    place.write("out.json", recording.to_string());
    place.yusha("game --text --save-dir saves --replay out.json").fine();
    assert_eq!(contents(&place, "decoys"), before);
}

#[test]
fn an_import_takes_nothing_from_outside_and_puts_nothing_there() {
    let place = place();
    let (before, absolute) = (contents(&place, "decoys"), place.path("decoys/a"));
    let names = ["../../../decoys/a", &absolute.display().to_string(), "linked"];
    let commands = names.map(|name| {
        serde_json::json!({ "code": 231, "parameters": [1, name, 0, 0, 0, 0, 100, 100, 255, 0] })
    });
    let event = serde_json::json!({ "name": "../../e", "pages": [{ "list": commands }] });
    let map = format!(r#"{{ "width": 1, "height": 1, "events": [null, {event}] }}"#);
    place.write("old/data/Map001.json", map);
    place.write("old/data/MapInfos.json", r#"[null, { "name": "../../decoys/a" }]"#);
    place.write("old/data/System.json", r#"{ "gameTitle": "../decoys", "startMapId": 1 }"#);
    link(&place, "old/img/pictures/linked.png", "decoys/a.png");
    link(&place, "old/js/plugins.js", "decoys/a.txt");

    assert!(place.yusha("import old -o new").fine().contains("is outside"));
    let made = contents(&place, "new");
    assert!(!holds_secret(&made) && made.iter().all(|file| file.1 != place.read("decoys/a.png")));
    assert_eq!(contents(&place, "decoys"), before);
    assert_eq!(fs::read_dir(place.path("")).unwrap().count(), 4);
}
