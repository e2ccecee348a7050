//! A picture of each of the core screens, in both languages.

use yusha_data::Button;
use yusha_ui::{Memory, Storage};

use crate::player::{LANGUAGES, Player, elder_file, meadow, talk};

fn each(scripts: [&str; 2], name: &str, ticks: usize) {
    for (script, language) in scripts.into_iter().zip(LANGUAGES) {
        talk(script, language).wait(ticks).screenshot(name);
    }
}

#[test]
fn title() {
    let footer = "title_screen = { footer = \"Version 1.0\" }";
    Player::at_title(&meadow(footer), "en", Memory::default()).screenshot("title");
    Player::at_title(&meadow(footer), "ja", Memory::default()).screenshot("title");
}

#[test]
fn message_and_choice() {
    let scripts = [
        "Elder (face elder): The {color}Moth King{/color} has stolen our flame! Take this {icon herb}herb, {hero}, and hurry. Will you go?\nask\n  \"At once\"\n    set going\n  \"Buy a boat\" if gold > 999\n    take 999 gold\n  \"Not yet\"",
        "長老 (face elder): {color}蛾の王{/color}に、灯台の炎を盗まれてしもうた……。この{icon herb}薬草を持って、急いでくれんか？\nask\n  \"すぐに行く\"\n    set going\n  \"船を買う\" if gold > 999\n    take 999 gold\n  \"まだだ\"",
    ];
    each(scripts, "choice", 150);
    each(["find 3 herb"; 2], "found", 60);
    each(
        ["Voice (dim, top): Who goes there?", "声 (dim, top): そこにいるのは、だれだ？"],
        "dim",
        60,
    );
}

#[test]
fn entries() {
    each(["ask name of rin"; 2], "name", 20);
    each(
        [
            "> How much?\nask number bet from 0 to 999",
            "> いくら賭ける？\nask number bet from 0 to 999",
        ],
        "number",
        60,
    );
    let item = |question| {
        format!("give 3 herb\ngive letter\n> {question}\nask item\n  letter\n    set shown")
    };
    each([&item("Anything to show me?"), &item("何か見せるものは？")], "item", 60);
}

#[test]
fn credits_and_endings() {
    each(
        [
            "credits\n  {color}The Salt Road{/color}\n  Thank you for playing.",
            "credits\n  {color}塩の道{/color}\n  遊んでくれてありがとう。",
        ],
        "credits",
        280,
    );
    each(["ending picture lighthouse_lit"; 2], "ending", 100);
    each(["game over"; 2], "game_over", 100);
    each(["repeat\n  add 1 to laps"; 2], "fault", 20);
}

#[test]
fn banner_menu_and_slots() {
    let game = meadow(&format!(
        "menu = [\"items\", \"skills\", \"equipment\", \"status\", \"order\", \"save\", \"quit\"]\n{}on enter\n  start timer 90",
        elder_file("> Hello")
    ));
    for language in LANGUAGES {
        let mut player = Player::start(&game, language);
        player.wait(60).screenshot("banner").press(Button::Cancel).wait(10).screenshot("menu");
        player.storage.write("slot3.save", b"yusha-save 1").unwrap();
        player.pick(5).pick(0).press(Button::Confirm).pick(5).wait(20).screenshot("slots");
        player.pick(0).wait(10).screenshot("overwrite");
    }
}

#[test]
fn other_themes_and_screen_sizes() {
    let cases = [
        ("parchment", "theme = { window = \"parchment\" }"),
        ("large_font", "screen = { width = 480, height = 360 }"),
        (
            "doubled",
            "screen = { width = 816, height = 624, tile = 48 }\ntheme = { window = \"contrast\" }",
        ),
    ];
    for (name, manifest) in cases {
        Player::start(&meadow(manifest), "en")
            .press(Button::Cancel)
            .wait(10)
            .screenshot(&format!("menu_{name}"));
    }
}
