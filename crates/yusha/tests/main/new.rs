//! `yusha new` and `yusha stock`.

use serde_json::Value;
use yusha_data::script::reference::entries;
use yusha_gfx::Image;

use crate::rig::Place;

fn text(place: &Place, name: &str) -> String {
    String::from_utf8(place.read(name)).unwrap()
}

#[test]
fn a_new_game_is_sound_in_either_language() {
    for (language, elder) in [("en", "Elder:"), ("ja", "村長「")] {
        let place = Place::with("");
        place.yusha(&format!("new game --lang {language}")).fine();
        assert!(text(&place, "game/maps/village.yusha").contains(elder));
        assert_eq!(place.yusha("check game").fine(), "No problems found.\n");
        assert!(place.yusha("test game").fine().contains("2 passed, 0 failed"));
        let solved: Value =
            serde_json::from_str(&place.yusha("solve game --play --json").fine()).unwrap();
        assert!(solved["verdict"] == "safe" && solved["finished"] == true, "{solved}");
    }
}

#[test]
fn the_folder_names_the_game() {
    let place = Place::with("");
    for (folder, id, title) in [
        ("deep/moon_quest", "moon-quest", "Moon Quest"),
        ("勇者の旅", "勇者の旅", "勇者の旅"),
        ("Ann's-tale!", "ann-s-tale", "Ann's Tale!"),
    ] {
        place.yusha(&format!("new {folder}")).fine();
        let manifest = text(&place, &format!("{folder}/game.toml"));
        assert!(manifest.contains(&format!("id = \"{id}\"\ntitle = \"{title}\"")), "{manifest}");
    }
}

#[test]
fn nothing_is_written_over() {
    let place = Place::with("=== mine/notes.txt\nkeep");
    place.yusha("new mine").fails(2, "not an empty folder");
    place.yusha("new mine/notes.txt").fails(2, "not an empty folder");
    assert_eq!(place.path("mine").read_dir().unwrap().count(), 1);
}

#[test]
fn editors_get_their_files_and_players_do_not() {
    let place = Place::with("");
    place.yusha("new game").fine();
    let grammar = text(&place, "game/.vscode/extensions/yusha/yusha.tmLanguage.json");
    let words: Vec<&str> = grammar.split([':', '|', ')']).collect();
    for entry in entries().iter().filter(|entry| entry.name.starts_with(char::is_alphabetic)) {
        assert!(words.contains(&entry.name), "{}", entry.name);
    }
    for (folder, file) in [("game", "game.toml"), ("game/data", "items.toml")] {
        let file = text(&place, &format!("{folder}/{file}"));
        let schema = file.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        assert!(text(&place, &format!("{folder}/{schema}")).contains("\"description\""));
    }

    place.yusha("export game --pack -o with").fine();
    for folder in [".editor", ".vscode", "tiled"] {
        std::fs::remove_dir_all(place.path(&format!("game/{folder}"))).unwrap();
    }
    std::fs::remove_file(place.path("game/game.tiled-project")).unwrap();
    place.yusha("export game --pack -o without").fine();
    assert!(place.read("with/game.pack") == place.read("without/game.pack"));
}

#[test]
fn a_tiled_map_can_use_the_stock_tileset() {
    let place = Place::with("");
    place.yusha("new game").fine();
    place.write(
        "game/maps/yard.tmx",
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../tiled/stock.tsx"/>
<layer name="floor" width="2" height="1"><data encoding="csv">2,3</data></layer></map>"#,
    );
    place.yusha("render game --map yard --no-objects -o yard.png").fine();
    let picture = Image::decode(&place.read("yard.png")).unwrap();
    assert!(picture.pixels().iter().any(|&pixel| pixel != picture.pixels()[0]));
}

#[test]
fn stock_assets_are_listed_and_drawn() {
    let place = Place::with("");
    assert_eq!(
        place.yusha("stock slime").fine(),
        "art/characters\n  slime\nart/enemies\n  slime\n"
    );
    assert!(place.yusha("stock").fine().contains("audio/music\n  battle "));
    place.yusha("stock enemys").fails(2, "did you mean `enemies`?");
    place.yusha("stock audio --sheet sheet.png").fails(2, "none of those is a picture");

    place.yusha("stock enemies --sheet sheet.png").fine();
    let sheet = Image::decode(&place.read("sheet.png")).unwrap();
    let slime = yusha_stock::ASSETS.iter().find(|asset| asset.0 == "art/enemies/slime.png");
    let slime = Image::decode(slime.unwrap().1).unwrap();
    assert!(
        sheet.pixels().contains(&slime.color_at(slime.width() / 2, slime.height() / 2).pixel())
    );
}

#[test]
fn a_stock_asset_is_copied_once() {
    let place = Place::with("=== game/game.toml\n");
    place.yusha("stock enemies/slime --copy").fails(2, "not a game's folder");
    place.yusha("stock slime --copy game").fails(2, "art/enemies/slime.png");
    place.yusha("stock enemies/slime --copy game").fine();
    assert!(Image::decode(&place.read("game/art/enemies/slime.png")).is_ok());
    place.write("game/art/enemies/slime.png", "mine");
    place.yusha("stock enemies/slime --copy game").fails(2, "there already");
    assert_eq!(place.read("game/art/enemies/slime.png"), b"mine");
}

#[test]
fn a_command_that_is_run_beside_a_game_says_that_it_took_the_sample() {
    let place = Place::with("=== mine/game.toml\n=== mine/maps/a.map");
    for (folder, way) in [("", "`cd mine`"), ("mine/maps", "`cd ..`")] {
        let errors = place.yusha_in(folder, "--text --save-dir saves").errors;
        assert!(errors.contains("this is the sample") && errors.contains(way), "{errors}");
    }
}
