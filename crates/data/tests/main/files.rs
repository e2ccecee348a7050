//! Files as people really save and type them give the same game.

use yusha_data::files::{Files, Folder, Layered};
use yusha_data::{GameData, Loaded};

use crate::{assert_problems, bundle, load, load_bundle};

const SCRIPT: &str = "\
event elder at 1,2
  sprite elder
  on talk
    Elder: It costs １０ gold: cheap, {hero}!
    > A note: keep out.
    ask
      \"Yes\" if gold >= 10
        take 10 gold
        go village 3,4
";

/// All that a game's scripts and items come to.
#[track_caller]
fn meaning(loaded: &Loaded) -> String {
    let game = loaded.game.as_ref().unwrap_or_else(|| panic!("{}", loaded.report()));
    let ops: Vec<_> = game.scripts.iter().map(|(_, script)| &script.ops).collect();
    // An answer knows its line, which blank lines move.
    let ops = format!("{ops:?}");
    let ops: Vec<_> =
        ops.split("line: ").map(|rest| rest.trim_start_matches(char::is_numeric)).collect();
    let texts: Vec<_> = game.texts.iter().map(|(_, text)| &text.parts).collect();
    let items: Vec<_> =
        game.items.iter().map(|(id, item)| (game.items.key(id), &item.name, item.price)).collect();
    format!(
        "{ops:?}{texts:?}{items:?}{:?}",
        game.events.iter().map(|(_, event)| event.area).collect::<Vec<_>>()
    )
}

fn with_script(bytes: impl Into<Vec<u8>>) -> Loaded {
    load_bundle(bundle("").with("maps/village.yusha", bytes))
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{SCRIPT}").encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let japanese = SCRIPT
        .replace("  ", "\u{3000}")
        .replace("Elder: ", "Elder：")
        .replace("1,2", "１，２")
        .replace("3,4", "３、４");
    let variants = [
        format!("\u{feff}{SCRIPT}").into_bytes(),
        SCRIPT.replace('\n', "\r\n").into_bytes(),
        SCRIPT.replace("  ", "\t").into_bytes(),
        SCRIPT.replace("  ", "    ").replace('\n', "  \n\n").into_bytes(),
        SCRIPT
            .replace("take 10 gold", "Take 10 Gold  # the fare")
            .replace("\"Yes\"", "“Yes”")
            .into_bytes(),
        japanese
            .replace("> ", "＞")
            .replace(">=", "＞＝")
            .replace("\"Yes\"", "「Yes」")
            .replace("{hero}", "｛hero｝")
            .into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let clean = meaning(&with_script(SCRIPT));
    assert!(clean.contains("It costs １０ gold: cheap, ") && clean.contains("A note: keep out."));
    for (nth, variant) in variants.into_iter().enumerate() {
        assert_eq!(meaning(&with_script(variant)), clean, "variant {nth}");
    }
}

#[test]
fn accents_and_voicing_marks_join_their_letters() {
    let saying = |words| meaning(&with_script(SCRIPT.replace("cheap", words)));
    assert_eq!(saying("cafe\u{301} か\u{3099}き"), saying("café がき"));
}

#[test]
fn shift_jis_is_named() {
    assert_problems(
        &with_script(*b"# \x91\xba\x92\xb7\n"),
        &["village.yusha:1 encoding | Shift_JIS"],
    );
}

#[test]
fn toml_takes_japanese_ids_and_full_width_syntax() {
    let clean = load("=== data/a.toml\n[items.\"薬草\"]\nname = \"やくそう　＃１\"\nprice = 10\n");
    let typed = load(
        "=== data/a.toml\n［items.薬草］\nname　＝　”やくそう　＃１”　＃ メモ\nprice　＝　１０\n",
    );
    assert_eq!(meaning(&typed), meaning(&clean));
}

#[test]
fn a_line_keeps_its_translation_key_when_others_move() {
    let keys = |script: &str| {
        let game = with_script(script).game.unwrap();
        let key = |words: &str| {
            game.texts
                .iter()
                .find(|(_, text)| text.source.starts_with(words))
                .map(|(id, _)| game.texts.key(id).to_owned())
        };
        (key("It costs").unwrap(), key("A note").unwrap(), key("Yes").unwrap())
    };
    let moved = format!(
        "event cat at 0,0\n  on talk\n    > Yes\n{}",
        SCRIPT.replace("on talk\n", "on talk\n    > First.\n")
    );
    let (before, after) = (keys(SCRIPT), keys(&moved));
    assert_eq!((&before.0, &before.1), (&after.0, &after.1));
    assert!(before.0.starts_with("village.elder#") && before.0 != before.1);
    assert_ne!(before.2, after.2, "the same words from another event are another line");
}

fn folder_game(prepare: impl FnOnce(&std::path::Path)) -> Loaded {
    let outer = tempfile::tempdir().unwrap();
    let root = outer.path().join("私の game");
    let files = bundle("=== maps/village.yusha\non enter\n  show picture ポケット");
    for path in files.list() {
        std::fs::create_dir_all(root.join(&path).parent().unwrap()).unwrap();
        std::fs::write(root.join(&path), files.read(&path).unwrap()).unwrap();
    }
    std::fs::create_dir_all(root.join("art/pictures")).unwrap();
    prepare(&root);
    GameData::load(Layered {
        own: Folder::open(&root).unwrap(),
        stock: yusha_data::files::Bundle::new(yusha_stock::ASSETS),
    })
}

fn picture() -> Vec<u8> {
    yusha_gfx::Image::filled(4, 4, yusha_gfx::Color::WHITE).to_png()
}

#[test]
fn a_name_in_another_normal_form_loads() {
    let loaded = folder_game(|root| {
        std::fs::write(root.join("art/pictures/ホ\u{309a}ケット.PNG"), picture()).unwrap()
    });
    assert_problems(&loaded, &[]);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_refused() {
    let loaded = folder_game(|root| {
        std::fs::write(root.join("../secret.png"), picture()).unwrap();
        std::os::unix::fs::symlink("../../../secret.png", root.join("art/pictures/ポケット.png"))
            .unwrap();
        std::os::unix::fs::symlink(".", root.join("art/circle")).unwrap();
    });
    assert_problems(&loaded, &["village.yusha:2 outside-game"]);
}
