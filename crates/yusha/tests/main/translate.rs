//! `yusha translate`, and games saved and named as authors save and name them.

use crate::rig::Place;

const SCRIPT: &str = "\
name \"Windy Meadow\"
event elder at 1,0
  sprite elder
  on talk
    Elder: The crossing is {gold} gold, {hero}. Coming?
    Elder: Mind the \"third\" step; it is loose.
    ask
      \"Yes\"
      \"Say \\\"no\\\"\"
";

fn place() -> Place {
    Place::with(&format!(
        "=== game.toml\nid = \"a\"\ntitle = \"The Ferry\"\n\
         === data/items.toml\n[items.herb]\nname = \"Herb\"\ndescription = \"Bitter.\"\n\
         === maps/here.map\n[legend]\n. = grass\nS = grass @start\n[layer]\nS..\n\
         === maps/here.yusha\n{SCRIPT}"
    ))
}

fn po(place: &Place, language: &str) -> String {
    String::from_utf8(place.read(&format!("lang/{language}.po"))).unwrap()
}

/// Fills in the `msgstr` that follows some words.
fn fill(place: &Place, after: &str, translation: &str) {
    let text = po(place, "ja");
    let (before, rest) = text.split_at(text.find(after).unwrap());
    place.write(
        "lang/ja.po",
        before.to_owned() + &rest.replacen(" \"\"\n", &format!(" \"{translation}\"\n"), 1),
    );
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no\n{part}\nin\n{text}");
}

#[test]
fn a_new_file_has_every_text_with_its_speaker_and_place() {
    let place = place();
    assert_has(
        &place.yusha("translate --lang ja").fine(),
        "0 translated, 0 fuzzy, 10 untranslated",
    );
    let text = po(&place, "ja");
    assert_has(
        &text,
        "#: data/items.toml:2\nmsgctxt \"items.herb.name\"\nmsgid \"Herb\"\nmsgstr \"\"\n",
    );
    assert_has(
        &text,
        "#: maps/here.yusha:6\nmsgctxt \"Elder @ here.elder\"\nmsgid \"Mind the \\\"third\\\" step; it is loose.\"",
    );
    assert_has(&text, "msgctxt \"@ here.elder\"\nmsgid \"Say \\\"no\\\"\"");
    assert_has(&text, "msgctxt \"name\"\nmsgid \"Windy Meadow\"");
    place.yusha("translate --lang ja").fine();
    assert_eq!(po(&place, "ja"), text);
}

#[test]
fn a_language_that_the_engine_lacks_gets_the_interface_and_its_own_plurals() {
    let place = place();
    place.yusha("translate --lang ru_ru").fine();
    let text = po(&place, "ru-RU");
    assert_has(&text, "Coming?\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\nmsgstr[2] \"\"\n");
    assert_has(&text, "msgctxt \"interface: menu.items\"\nmsgid \"Items\"");
    assert_has(&place.yusha("check --json").fine(), "\"errors\":0");
}

#[test]
fn work_is_kept_through_edits_moves_removals_and_returns() {
    let place = place();
    place.yusha("translate --lang ja").fine();
    fill(&place, "Coming?", "{hero}、{gold}ゴールドだ。");
    fill(&place, "it is loose", "三段目に注意。");
    fill(&place, "Bitter.", "にがい。");
    fill(&place, "\"Yes\"", "はい");
    place.write(
        "lang/ja.po",
        po(&place, "ja").replace("#: maps/here.yusha:5", "# 方言にする？\n#: maps/here.yusha:5"),
    );
    let first = po(&place, "ja");

    place.write(
        "maps/here.yusha",
        SCRIPT.replace("event elder", "event ferryman").replace("is loose", "is very loose"),
    );
    place.write("data/items.toml", "");
    let counts: serde_json::Value =
        serde_json::from_str(&place.yusha("translate --lang ja --json").fine()).unwrap();
    assert_eq!([&counts["translated"], &counts["fuzzy"]], [2, 1]);
    let text = po(&place, "ja");
    assert_has(&text, "# 方言にする？\n#: maps/here.yusha:5\nmsgctxt \"Elder @ here.ferryman\"");
    assert_has(
        &text,
        "#, fuzzy\n#| msgctxt \"Elder @ here.elder\"\n#| msgid \"Mind the \\\"third\\\" step; it is loose.\"",
    );
    assert_has(&text, "#~ msgid \"Bitter.\"\n#~ msgstr \"にがい。\"");
    let played = place.typing("--text --lang ja --at here --save-dir saves", "1\n").fine();
    assert_has(&played, "勇者、0ゴールドだ。");
    assert_has(&played, "it is very loose.」\n1. はい");

    place.write("maps/here.yusha", SCRIPT);
    place.write("data/items.toml", "[items.herb]\nname = \"Herb\"\ndescription = \"Bitter.\"\n");
    place.yusha("translate --lang ja").fine();
    assert!(po(&place, "ja").starts_with(&first), "{}", po(&place, "ja"));
}

#[test]
fn a_broken_file_is_an_error_with_its_line_and_is_left_alone() {
    let place = place();
    let cases = [
        ("msgid \"a\"\nmsgstr \"b\n\nmsgid \"c\"\nmsgstr \"d\"\n", "fr.po:2", "never closed"),
        ("msgid \"a\"\n\nmsgid \"c\"\nmsgstr \"d\"\n", "fr.po:1", "no `msgstr`"),
        ("msgid \"a\"\nmsgstr \"say \"b\"\"\n", "fr.po:2", "after its closing quote"),
        ("msgid \"a\"\nmsgstr “b”\n", "fr.po:2", "straight quotes"),
        ("msgid \"a\"\nmsgstr \"\\q\"\n", "fr.po:2", "backslash"),
        ("msgid \"a\"\nmsgstr \"b\"\n<<<<<<< HEAD\n", "fr.po:3", "not part of a PO file"),
        ("msgid \"a\"\nmsgstr[0] \"b\"\n", "fr.po:2", "does not fit"),
        ("msgid \"a\"\nmsgstr \"b\"\n\nmsgid \"a\"\nmsgstr \"c\"\n", "fr.po:5", "two entries"),
        (
            "msgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals=2; plural=n;\\n\"\n",
            "fr.po:3",
            "beyond `nplurals`",
        ),
    ];
    for (text, line, words) in cases {
        place.write("lang/fr.po", text);
        let ended = place.yusha("translate --lang fr");
        assert_has(&ended.errors, line);
        ended.fails(1, words);
        assert_eq!(po(&place, "fr"), text);
    }
}

#[test]
fn a_call_that_cannot_be_meant_is_refused() {
    place().yusha("translate --lang ../x").fails(2, "not a language's code");
    place().yusha("translate --lang en").fails(2, "written in `en` already");
    Place::with("").yusha("translate --lang fr").fails(2, "a game's folder");
}

#[test]
fn every_kind_of_file_plays_the_same_however_it_was_saved_and_wherever_it_lies() {
    let clean = place();
    clean.yusha("translate --lang ja").fine();
    fill(&clean, "it is loose", "三段目に注意：ゆるい。");
    let play = |place: &Place, game: &str| {
        place.typing(&format!("{game} --text --lang ja --at here --save-dir saves"), "1\n1\n")
    };
    let expected = play(&clean, ".").fine();
    assert_has(&expected, "三段目に注意：ゆるい。");

    let savings: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace("  ", "\t").replace(" = ", "\t=\t").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            text.replace("  ", "\u{3000}")
                .replace(" = ", "\u{3000}＝\u{3000}")
                .replace("1,0", "１，０")
                .replace("Elder: ", "Elder：")
                .into()
        },
    ];
    let files = [
        ("game.toml", "game.toml"),
        ("data/items.toml", "data/道具 と 薬/くすり 1.toml"),
        ("maps/here.map", "maps/はじまり の 村/here.map"),
        ("maps/here.yusha", "maps/はじまり の 村/here.yusha"),
        ("lang/ja.po", "lang/ja.po"),
    ];
    for save in savings {
        let place = Place::with("");
        for (from, to) in files {
            place.write(
                &format!("私の ゲーム/{to}"),
                save(String::from_utf8(clean.read(from)).unwrap()),
            );
        }
        let inside = place.path("私の ゲーム");
        let run = |arguments: &[&str]| {
            std::process::Command::new(env!("CARGO_BIN_EXE_yusha"))
                .args(arguments)
                .arg(&inside)
                .output()
                .unwrap()
        };
        assert!(run(&["translate", "--lang", "ja"]).status.success(), "{:?}", run(&["check"]));
        std::fs::rename(&inside, place.path("ゲーム")).unwrap();
        assert_eq!(play(&place, "ゲーム").fine(), expected);
    }
}

#[test]
fn shift_jis_in_any_kind_of_file_is_named() {
    for file in ["game.toml", "data/items.toml", "maps/here.map", "maps/here.yusha", "lang/ja.po"] {
        let place = place();
        place.write(file, b"\n# \x91\xba\x92\xb7\n");
        let ended = place.yusha("translate --lang ja");
        assert_has(&ended.errors, &format!("{file}:2"));
        ended.fails(1, "Shift_JIS");
    }
}
