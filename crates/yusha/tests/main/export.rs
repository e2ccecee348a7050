//! `yusha export`, as far as it can be tried without a browser.

use std::fs::{self, File};
use std::io::Cursor;

use yusha_data::files::{Files, Pack};
use yusha_gfx::{Color, Image};

use crate::rig::Place;

pub const TITLE: &str = r#"</script></title><b x='1'> "Tale" &amp; {{id}}"#;

/// A game in `game/` with a picture and a sound that it uses, and two that it does not.
pub fn game() -> Place {
    let place = Place::with(&format!(
        "=== game/game.toml
id = 'tale'
title = '''{TITLE}'''
author = 'A. Writer'
version = '1.2.3'
=== game/CREDITS.txt
Tunes by my sister.
=== game/notes/secret.txt
The butler did it.
=== game/lang/en/title.toml
title.quit = 'Farewell'
=== game/audio/music/used.mml
t120 cdefg
=== game/audio/music/an_unused_tune.mml
t120 gfedc
=== game/maps/yard.map
ground grass
[legend]
S = @start
[layer]
....
.S..
=== game/maps/yard.yusha
event painter at 2,1
  sprite man
  on talk
    music used
    show picture used
    Painter: Behold.
"
    ));
    for name in ["used", "an_unused_picture"] {
        let picture = Image::filled(20, 10, Color::hex(0xff00ff));
        place.write(&format!("game/art/pictures/{name}.png"), picture.to_png());
    }
    place
}

/// A wasm module that holds nothing but this version's stamp, as the name of a section.
fn empty_runtime() -> Vec<u8> {
    let stamp = yusha_web::stamp!().as_bytes();
    [b"\0asm\x01\0\0\0\0", &[stamp.len() as u8 + 1, stamp.len() as u8][..], stamp].concat()
}

const PLAY: &str = "new game\npainter\n";
const AS_TEXT: &str = "--text --save-dir saves --seed 1";

#[test]
fn a_pack_plays_as_its_folder_does_and_holds_only_what_the_game_can_use() {
    let place = game();
    assert!(place.yusha("export game --pack -o out").fine().contains("unused: 2"));
    let from_folder = place.typing(&format!("game {AS_TEXT} --record play"), PLAY).fine();
    assert!(from_folder.contains("Behold") && from_folder.contains("Farewell"), "{from_folder}");
    assert_eq!(place.typing(&format!("out/tale.pack {AS_TEXT}"), PLAY).fine(), from_folder);
    place.yusha("check out/tale.pack").fine();
    place.yusha("render game --replay play -o folder.png").fine();
    place.yusha("render out/tale.pack --replay play -o pack.png").fine();
    assert!(place.read("folder.png") == place.read("pack.png"));

    let files = Pack::open(File::open(place.path("out/tale.pack")).unwrap()).unwrap().layered();
    for used in ["art/pictures/used.png", "audio/music/used.mml", "audio/sounds/confirm.mml"] {
        assert!(files.read(used).is_ok(), "{used}");
    }
    for unused in [
        "art/pictures/an_unused_picture.png",
        "audio/music/an_unused_tune.mml",
        "art/pictures/lighthouse_lit.png",
        "notes/secret.txt",
    ] {
        assert!(files.read(unused).is_err(), "{unused}");
    }
    place.yusha("export out/tale.pack --pack -o again").fine();
    assert!(place.read("again/tale.pack") == place.read("out/tale.pack"));
}

#[test]
fn a_sheet_is_packed_only_if_a_map_or_a_script_can_come_to_it() {
    let place = game();
    let left_out = |paths: &[&str]| -> Vec<bool> {
        place.yusha("export game --pack -o out").fine();
        place.yusha("check out/tale.pack").fine();
        let files = Pack::open(File::open(place.path("out/tale.pack")).unwrap()).unwrap().layered();
        paths.iter().map(|path| files.read(&format!("art/{path}.png")).is_err()).collect()
    };
    assert_eq!(
        left_out(&["characters/man", "tiles/grass", "icons/coin", "effects/hit"]),
        [false; 4]
    );
    let spare = [
        "characters/slime",
        "tiles/stairs_up",
        "tiles/cave_floor",
        "dungeons/cave_wall",
        "icons/bomb",
        "effects/ice",
        "shooter/ship",
        "minigames/space",
    ];
    assert_eq!(left_out(&spare), [true; 8]);

    place.write("game/game.toml", "id = 'tale'\ntitle = 'Tale'\nstart = 'yard'");
    place.write("game/data/a.toml", "[items.bomb]\nanimation = 'ice'");
    place.write("game/maps/pit.yusha", "generate maze\n  theme cave");
    place.write("game/minigames/raid.toml", "kind = 'shooter'\n[levels.one]\n[levels.two]");
    let events = "event blob at 0,0\n  sprite slime\n  on talk\n    minigame raid.two\n\
                  event steps at 1,0\n  sprite stairs_up";
    place.write("game/maps/yard.yusha", events);
    assert_eq!(left_out(&spare), [false; 8]);
}

#[test]
fn a_damaged_pack_is_named_as_such() {
    let place = game();
    place.yusha("export game --pack -o out").fine();
    let whole = place.read("out/tale.pack");
    let check = |bytes: &[u8]| {
        place.write("bad.pack", bytes);
        place.yusha("check bad.pack")
    };
    for length in [0, 3, 8, 47, whole.len() / 2, whole.len() - 1] {
        check(&whole[..length]).fails(1, "`bad.pack` is cut off");
    }
    for at in [8, whole.len() / 2].into_iter().chain((17..=41).step_by(4).map(|n| whole.len() - n))
    {
        let mut changed = whole.clone();
        changed[at] ^= 0x80;
        check(&changed).fails(1, "`bad.pack` is damaged");
    }
    check(b"Dear diary").fails(2, "is not a game's folder or a pack");
}

#[test]
fn a_game_with_errors_is_refused_and_other_files_are_never_written_over() {
    let place = game();
    for (name, kind) in [
        ("tale.pack", "--pack"),
        ("credits.txt", "--desktop"),
        ("index.html", "--web --player wasm"),
    ] {
        place.write("wasm", empty_runtime());
        place.write(&format!("mine/{name}"), "My own file");
        place
            .yusha(&format!("export game {kind} -o mine"))
            .fails(2, &format!("{name}` is there already"));
        assert_eq!(place.read(&format!("mine/{name}")), b"My own file");
    }
    place.yusha("export game --desktop --player wasm -o out").fails(2, "the player is not");
    place.yusha("export game --web --player game/game.toml -o out").fails(2, "the player is not");
    let picture = place.read("game/art/pictures/used.png");
    place.write("game/art/pictures/used.png", &picture[..picture.len() - 20]);
    place.yusha("export game --desktop -o out").fails(1, "cut off");
    assert!(!place.path("out").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn an_exported_program_runs_alone_and_knows_when_it_is_cut_off() {
    let (place, empty) = (game(), Place::with(""));
    place.yusha("export game --desktop -o out").fine();
    let program = empty.path("renamed");
    fs::rename(place.path("out/tale"), &program).unwrap();
    assert!(empty.run(&program, AS_TEXT, PLAY).fine().contains("Behold"));
    let yusha = std::path::Path::new(env!("CARGO_BIN_EXE_yusha"));
    for folder in [env!("CARGO_MANIFEST_DIR").into(), yusha.with_file_name("build")] {
        let grep = |program: &std::path::Path| {
            let mut grep = std::process::Command::new("grep");
            grep.arg("-qF").args([&folder, program]).status().unwrap().code()
        };
        assert_eq!([yusha, &program].map(grep), [Some(0), Some(1)], "{folder:?}");
    }
    assert_eq!(empty.run(&program, "--version", "").fine(), format!("{TITLE} 1.2.3\n"));
    empty.run(&program, "--text --at yard", "").fails(2, "does not take `--at");
    let credits = empty.run(&program, "--credits", "").fine();
    for part in ["A. Writer", "Tunes by my sister.", "CC0", "efont", "symphonia (MPL-2.0)"] {
        assert!(credits.contains(part), "{part}");
    }

    // Another process does the cutting: a file that this one had open for writing might be
    // inherited by a test's child, and could then not be run.
    empty.run("truncate".as_ref(), "-s -100 renamed", "").fine();
    empty.run(&program, AS_TEXT, "").fails(1, "is cut off; download or export it again");
}

/// The least that passes for a Windows console program, with this for its one section.
fn windows_program(section: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 0x600];
    let mut put = |at: usize, bytes: &[u8]| file[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, b"MZ");
    put(0x3c, &[0x40]);
    put(0x40, b"PE\0\0\x64\x86\x01\0");
    put(0x54, b"\xf0\0\x22\0\x0b\x02");
    // Alignments, sizes, the console subsystem and the number of directories; then the section.
    let fields =
        [(0x78, 0x1000), (0x7c, 0x200), (0x90, 0x2000), (0x94, 0x400), (0x9c, 3), (0xc4, 16)];
    for (at, value) in
        fields.into_iter().chain([(0x150, 0x200), (0x154, 0x1000), (0x158, 0x200), (0x15c, 0x400)])
    {
        put(at, &u32::to_le_bytes(value));
    }
    put(0x148, b".rdata");
    put(0x400, section);
    file
}

#[test]
fn a_windows_program_opens_no_console_and_carries_the_name_icon_and_version() {
    let place = game();
    let stamp = concat!("yusha-player ", env!("CARGO_PKG_VERSION"), " carries a game: n");
    place.write("yusha.exe", windows_program(stamp.as_bytes()));
    place.yusha("export game --desktop --player yusha.exe -o out").fine();
    place.yusha("check out/tale.exe").fine();

    let program = editpe::Image::parse(place.read("out/tale.exe")).unwrap();
    assert_eq!(program.subsystem(), editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let resources = program.resource_directory().unwrap();
    let icon = Image::decode(resources.get_main_icon().unwrap().unwrap()).unwrap();
    assert!(icon.width() == 32 && !icon.visible_bounds(icon.bounds()).is_empty());
    let version = resources.get_version_info().unwrap().unwrap();
    assert_eq!(version.strings[0].strings["ProductName"], TITLE);
    assert_eq!({ version.info.file_version.major }, 0x0001_0002);
}

#[test]
fn a_site_is_zipped_whole_and_a_second_export_leaves_nothing_stale() {
    let place = game();
    place.write("wasm", empty_runtime());
    place.yusha("export game --web --player wasm -o out").fine();
    place.write("game/CREDITS.txt", "Tunes by my brother.");
    place.yusha("export game --web --player wasm -o out").fine();

    let mut zip = zip::ZipArchive::new(Cursor::new(place.read("out/tale.zip"))).unwrap();
    zip.extract(place.path("unzipped")).unwrap();
    let [site, unzipped] = ["out", "unzipped"]
        .map(|folder| yusha_data::files::Folder::open(&place.path(folder)).unwrap());
    let names: Vec<String> = site.list().into_iter().filter(|name| name != "tale.zip").collect();
    assert_eq!(unzipped.list(), names);
    assert!(names.iter().all(|name| site.read(name) == unzipped.read(name)));
    let page = String::from_utf8(place.read("out/index.html")).unwrap();
    assert!(
        page.contains("&lt;/script&gt;") && !page.contains("<b ") && !page.contains("web."),
        "{page}"
    );
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Place::with("").yusha(&format!("completions {shell}")).fine().contains("save-dir"));
    }
}

#[test]
fn credits_are_read_as_other_text_is_and_never_from_an_earlier_export() {
    let place = game();
    let wide = "\u{feff}曲は妹。".encode_utf16().flat_map(u16::to_le_bytes);
    place.write("game/CREDITS.txt", Vec::from_iter(wide));
    let credits = || {
        place.yusha("export game --pack -o out").fine();
        let pack = Pack::open(File::open(place.path("out/tale.pack")).unwrap()).unwrap();
        String::from_utf8(pack.layered().stock.read("credits.txt").unwrap().to_vec()).unwrap()
    };
    let first = credits();
    assert!(first.contains("CREDITS.txt\n\n曲は妹。"));
    place.write("game/out/credits.txt", &first);
    assert_eq!(credits().len(), first.len());
    place.write("game/LICENSE.txt", b"\x96\xb3\x97\xbf");
    place.yusha("export game --pack -o out").fails(1, "`LICENSE.txt` goes into the credits");
}
