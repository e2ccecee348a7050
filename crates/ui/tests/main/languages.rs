//! A game played in another language, from its PO file.

use std::sync::Arc;

use yusha_data::{Button, GameData};
use yusha_ui::{Memory, Options, Play};

use crate::player::{Player, elder_file, meadow};

/// A PO file from lines of `context | text | translation`. More translations are plural forms.
fn po(language: &str, entries: &str) -> String {
    let entry = |line: &str| match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        [context, text, form] => {
            format!("msgctxt {context:?}\nmsgid {text:?}\nmsgstr {form:?}\n\n")
        }
        [context, text, ref forms @ ..] => {
            let forms: String = forms
                .iter()
                .enumerate()
                .map(|(at, form)| format!("msgstr[{at}] {form:?}\n"))
                .collect();
            format!("msgctxt {context:?}\nmsgid {text:?}\nmsgid_plural {text:?}\n{forms}\n")
        }
        _ => String::new(),
    };
    format!("=== lang/{language}.po\n{}", entries.lines().map(entry).collect::<String>())
}

fn game(script: &str, language: &str, entries: &str) -> Arc<GameData> {
    meadow(&(elder_file(script) + &po(language, entries)))
}

/// Everything that is said once the hero has talked to the elder and typed these lines.
fn said(game: &Arc<GameData>, language: &str, input: &str) -> String {
    let options =
        Options { at: Some(game.start), language: Some(language.into()), ..Options::default() };
    let (mut play, mut output) =
        (Play::new(game.clone(), Box::new(Memory::default()), options), Vec::new());
    yusha_ui::play_as_text(&mut play, format!("1\n{input}").as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[track_caller]
fn assert_says(said: &str, lines: &[&str]) {
    for line in lines {
        assert!(said.contains(line), "`{line}` is not in:\n{said}");
    }
}

#[test]
fn dialogue_answers_names_and_places_are_translated_in_the_translator_s_order() {
    let game = game(
        "Elder: {hero} owes {mira} a favour.\nask\n  \"Of course\"\n    find herb\n  \"Never\"\n> Not translated.",
        "fr",
        "Elder @ here.elder | {hero} owes {mira} a favour. | {mira} attend un service de { hero }.
         name | Elder | Doyen
         name | elder | le doyen
         name | Windy Meadow | Pré Venteux
         @ here.elder | Of course | Bien sûr
         heroes.rin.name | Rin | Rinne
         items.herb.name | Herb | Simple
         interface: message.found | Found {item}! | {item} : trouvé !",
    );
    assert_says(
        &said(&game, "fr-CA", "1\n"),
        &[
            "Pré Venteux",
            "le doyen",
            "Doyen: Mira attend un service de Rinne.",
            "1. Bien sûr\n2. Never",
            "Simple : trouvé !",
            "Not translated.",
        ],
    );
}

#[test]
fn a_line_and_the_interface_take_the_plural_form_for_their_number() {
    let game = game(
        "> You have {gold} coins.\ntake 99 gold\n> You have {gold} coins.\nfind 3 gold\n> You have {gold} coins.",
        "ru",
        "@ here.elder | You have {gold} coins. | {gold} монета. | {gold} монеты. | {gold} монет.
         interface: common.gold | {count} G | {count} рубль | {count} рубля | {count} рублей",
    );
    assert_says(&said(&game, "ru", ""), &["120 монет.", "21 монета.", "3 рубля", "24 монеты."]);
}

#[test]
fn fuzzy_and_broken_translations_are_not_shown() {
    let entries = "@ here.elder | Hello, {hero}. | Hallo, {held}.\n@ here.elder | Bye. | Tschüss.";
    let files = elder_file("> Hello, {hero}.\n> Bye.") + &po("de", entries);
    let game = meadow(&files.replace(
        "msgctxt \"@ here.elder\"\nmsgid \"Bye",
        "#, fuzzy\nmsgctxt \"@ here.elder\"\nmsgid \"Bye",
    ));
    assert_says(&said(&game, "de", ""), &["Hello, Rin.\nBye."]);
}

#[test]
fn the_rarer_spellings_that_gettext_allows_are_read() {
    let mut entries = Vec::new();
    let mistakes = yusha_data::language::po::parse(
        r#"#= fuzzy, no-wrap
msgid "Tea" "pot"
msgid_plural "[Teapots]"
msgstr [0] "Th\303\251i\xc3\xa8re"
msgstr[ 1 ]"\1010"

msgid "Cup"
msgstr "\351""#,
        |entry| entries.push(entry),
    );
    assert_eq!((entries[0].text.as_str(), entries[0].is_fuzzy), ("Teapot", true));
    assert_eq!(entries[0].forms, ["Théière", "A0"]);
    assert!(matches!(&mistakes[..], [only] if only.message.contains("not UTF-8")));
}

#[test]
fn texts_in_variables_and_passwords_are_translated_without_the_story_knowing() {
    let game = game(
        "let title = \"{hero} the Brave\"\n> Hail, {title}!\nlet word = \"\"\nask text word\nif word = \"moon\"\n  > Enter.",
        "es",
        "@ here.elder | {hero} the Brave | el valiente {hero}
         @ here.elder | Hail, {title}! | ¡Salve, {title}!
         @ here.elder | moon | luna
         heroes.rin.name | Rin | Rino",
    );
    assert_says(&said(&game, "es", "luna\n"), &["¡Salve, el valiente Rino!", "Enter."]);
    assert!(!said(&game, "es", "sol\n").contains("Enter."));
}

#[test]
fn the_world_is_the_same_in_every_language() {
    let game =
        game("let name = \"{hero}\"\nElder: Hello, {name}.", "fr", "heroes.rin.name | Rin | Rinne");
    let [english, french] = ["en", "fr"].map(|language| {
        let mut player = Player::start(&game, language);
        (player.press(Button::Confirm).wait(9).text(), player.play.world().hash())
    });
    assert_eq!(
        (english.0.as_str(), french.0.as_str()),
        ("Elder: Hello, Rin.", "Elder: Hello, Rinne.")
    );
    assert_eq!(english.1, french.1);
}

#[test]
fn the_first_language_follows_the_system_as_far_as_the_game_can() {
    let first = |files: &str, system: &[&str]| {
        let system: Vec<_> = system.iter().map(ToString::to_string).collect();
        meadow(files).first_language(&system).to_owned()
    };
    let european = "=== lang/pt.po\n=== lang/pt_BR.po\n=== lang/de-AT.po\n";
    assert_eq!(first(european, &["pt_BR.UTF-8"]), "pt-BR");
    assert_eq!(first(european, &["pt-PT"]), "pt");
    assert_eq!(first(european, &["ko", "de-DE", "pt"]), "de-AT");
    assert_eq!(first(european, &["en-GB", "pt"]), "en");
    assert_eq!(
        first(european, &["ja-JP"]),
        "en",
        "Japanese menus alone are not the game in Japanese"
    );
    let others = "=== lang/zh_CN.po\n=== lang/zh_TW.po\n=== lang/nb.po\n";
    assert_eq!(
        ["zh-Hant-TW", "zh-HK", "zh-Hans-HK", "zh", "no-NO"].map(|system| first(others, &[system])),
        ["zh-TW", "zh-TW", "zh-CN", "zh-CN", "nb"]
    );
    let japanese = "language = \"ja\"\n=== lang/en.po\n";
    assert_eq!(
        [&["ja-JP"][..], &["fr"], &["C"], &[]].map(|system| first(japanese, system)),
        ["ja", "en", "ja", "ja"]
    );
}

#[test]
fn the_player_s_choice_takes_effect_at_once_and_outlasts_the_system_s() {
    let game = game("> Hi.", "ja", "title | The Salt Road | 塩の道");
    let storage = Memory::default();
    let launch = || {
        Player::with(
            &game,
            storage.clone(),
            Options { system_languages: vec!["ja-JP".into()], ..Options::default() },
        )
    };
    let mut player = launch();
    assert_eq!(player.play.title(), "塩の道");
    let japanese_title = player.wait_for_rows().frame();
    let settings = player.labels().len() - 2;
    assert_eq!(player.pick(settings).model().rows[0].value, "日本語");
    assert_eq!(player.press(Button::Left).model().title, "Settings");
    let top = yusha_gfx::Rect::new(0, 0, 320, 96);
    let english_title = player.wait(1).press(Button::Cancel).frame().crop(top);
    assert!(
        english_title != japanese_title.crop(top) && english_title == launch().frame().crop(top)
    );
    assert_eq!(launch().play.title(), "The Salt Road");
}

#[test]
fn the_engine_s_own_rows_are_named_in_the_game_s_language_and_in_the_player_s() {
    let attack = |game: &Arc<GameData>| game.skills[yusha_data::party::Skill::ATTACK].name.clone();
    let japanese = meadow("language = \"ja\"");
    assert_eq!([attack(&japanese), attack(&japanese.in_language("en"))], ["こうげき", "Attack"]);
    let own = meadow("=== data/own.toml\nskills.attack = { name = \"Smite\", damage = 1 }");
    assert_eq!(attack(&own.in_language("ja")), "Smite");
}

#[test]
fn entries_of_the_menu_and_rivals_are_translated() {
    let game = crate::player::load_bundle(yusha_data::files::Bundle::new(yusha_stock::SAMPLE));
    let japanese = || Options { language: Some("ja".into()), ..Options::default() };
    let is_chat = |entry: &_| matches!(entry, yusha_data::MenuEntry::Script { name, .. } if name == "そうだん");
    assert!(game.in_language("ja").menu.iter().any(is_chat));

    let minigame = game.minigames.find("janken");
    let mut player = Player::with(&game, Memory::default(), Options { minigame, ..japanese() });
    let text = player.wait(30).press(Button::Confirm).wait(30).text();
    assert!(text.contains("男の子") && !text.contains("Boy"), "{text}");
}
