//! The theme and the interface's words, as a game changes them.

use std::collections::BTreeSet;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, GameData, Palette, placeholders};

use crate::player::{Player, meadow};

fn problems(files: &str) -> String {
    let own = Bundle::from_text(&format!("=== game.toml\nid = \"a\"\ntitle = \"A\"\n{files}"));
    GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) }).report()
}

#[test]
fn english_and_japanese_have_the_same_keys_and_can_all_be_drawn() {
    let game = meadow("");
    let [en, ja] = ["en", "ja"].map(|code| game.words.written_in(code).unwrap());
    let [en_keys, ja_keys] = [en, ja].map(|wording| {
        wording.keys().filter(|key| !key.ends_with("_one")).collect::<BTreeSet<_>>()
    });
    assert_eq!(en_keys.symmetric_difference(&ja_keys).collect::<Vec<_>>(), Vec::<&&str>::new());
    for key in en_keys {
        let [en, ja] = [en, ja].map(|wording| wording.get(key).unwrap());
        assert!(placeholders(ja).all(|name| placeholders(en).any(|known| known == name)), "{key}");
        assert!(en.chars().chain(ja.chars()).all(|c| game.theme.font.has(c)), "{key}");
    }
}

#[test]
fn a_game_rewords_one_key_even_in_a_file_with_a_stock_name() {
    let game = meadow(
        "=== lang/en/menu.toml\nmenu.skills = \"Magic\"\n=== lang/fr/a.toml\n[menu]\nitems = \"Objets\"",
    );
    let first_two =
        |language| Player::start(&game, language).press(Button::Cancel).labels()[..2].to_vec();
    assert_eq!(first_two("en"), ["Items", "Magic"]);
    assert_eq!(first_two("fr-CA"), ["Objets", "Magic"]);
}

#[test]
fn a_singular_is_used_for_one_and_only_in_its_own_language() {
    let game =
        meadow("=== lang/en/a.toml\n[common]\ngold_one = \"a crown\"\ngold = \"{count} crowns\"");
    let gold = |language, count: i32| {
        game.words.wording(language).fill("common.gold", &[("count", &count)]).unwrap()
    };
    assert_eq!([gold("en", 1), gold("en", 2), gold("ja", 1)], ["a crown", "2 crowns", "1 G"]);
}

#[test]
fn mistakes_are_all_reported_with_a_fix() {
    let report = problems(
        "[theme]\nwindow = \"parchmint\"\nfont = 14\ncolors = { text = \"white\" }\n\
         === lang/en/a.toml\nmenu.itmes = \"Bag\"\ncommon.gold = \"{gold} G\"",
    );
    for fix in
        ["`parchment`", "12 or 16", "`white` is not a colour", "`menu.items`", "can use {count}"]
    {
        assert!(report.contains(fix), "no {fix} in {report}");
    }
}

#[test]
fn a_light_skin_gets_dark_text() {
    assert_eq!(
        meadow("theme = { window = \"parchment\" }").theme.palette.text,
        Palette::ON_LIGHT.text
    );
}
