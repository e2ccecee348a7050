//! Every command ends cleanly when nobody reads its output, the disk is full or a folder is read-only.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::import::PROJECT;
use crate::rig::Place;

const YUSHA: &str = env!("CARGO_BIN_EXE_yusha");
const NOBODY: u32 = 65534;

/// It has a warning, so that there is something for stderr too.
const GAME: &str = "
=== game.toml\nid = 'tale'\ntitle = 'Tale'\nstart = 'a'
=== data/a.toml\n[enemies.slime]\nstats = { max_hp = 1 }\n[troops.one]\nenemies = ['slime']
=== maps/a.map\n[legend]\n. = grass\n[layer]\n..
=== maps/a.yusha\nevent e at 1,0\n  sprite boy\n  on talk\n    if unset\n      wait\n    ending
=== tests/a.yusha\ntest \"passes\"\n  expect gold = 0";

const PRINTING: [&str; 11] = [
    "--help",
    "--version",
    "--text --save-dir saves",
    "check",
    "check --json",
    "test",
    "sim --battles 1",
    "solve",
    "bench --map a --frames 1",
    "stock",
    "completions bash",
];

const WRITING: [&str; 12] = [
    "new fresh",
    "import old -o imported",
    "export --pack -o out",
    "export --desktop -o out",
    "translate --lang fr",
    "tileset --tile grass -o set.tsx",
    "stock enemies/slime --copy",
    "stock enemies/slime --sheet sheet.png",
    "render --map a -o a.png",
    "sim --battles 1 --html sim.html",
    "solve --html solve.html",
    "--text --save-dir saves --record play.json",
];

fn place() -> Place {
    Place::with(&format!("{GAME}{PROJECT}"))
}

/// The exit status, and what was printed to stderr unless that was sent elsewhere.
fn end(place: &Place, command: &mut Command, arguments: &str) -> (Option<i32>, String) {
    command.args(arguments.split(' ')).current_dir(place.path("")).stdin(Stdio::null());
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn a_reader_that_has_gone_changes_nothing() {
    let place = place();
    let closed = || std::io::pipe().unwrap().1;
    // The desktop export prints as the pack does, and takes far longer.
    let all = PRINTING.iter().chain(&WRITING).filter(|it| !it.contains("--desktop"));
    for (arguments, code) in all.map(|it| (*it, 0)).chain([("--nonsense", 2), ("check nowhere", 2)])
    {
        let ended = end(&place, Command::new(YUSHA).stdout(closed()).stderr(closed()), arguments);
        assert_eq!(ended.0, Some(code), "{arguments}");
    }
}

#[test]
fn output_to_a_full_disk_is_an_error() {
    let (place, full) = (place(), || File::options().write(true).open("/dev/full").unwrap());
    for arguments in PRINTING {
        let (code, errors) = end(&place, Command::new(YUSHA).stdout(full()), arguments);
        assert!(
            code == Some(2) && errors.contains("cannot write the output"),
            "{arguments}{errors}"
        );
    }
    assert_eq!(end(&place, Command::new(YUSHA).stdout(full()).stderr(full()), "test").0, Some(2));
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_the_earlier_one_is_kept() {
    let (place, names) = (place(), ["a.png", "set.tsx", "sim.html", "play.json"]);
    for arguments in WRITING.iter().filter(|it| names.iter().any(|name| it.ends_with(name))) {
        end(&place, &mut Command::new(YUSHA), arguments);
    }
    let earlier = names.map(|name| place.read(name));
    for arguments in WRITING {
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\"", YUSHA]);
        let (code, errors) = end(&place, &mut shell, arguments);
        assert!(code == Some(2) && errors.contains("cannot be written"), "{arguments}{errors}");
    }
    assert!(earlier.iter().all(|file| !file.is_empty()));
    assert!(names.map(|name| place.read(name)) == earlier);
}

#[test]
fn a_read_only_folder_stops_only_what_must_write_there() {
    let place = place();
    // Permissions do not hold root, so it runs as a user who may not reach the build folder.
    let is_root = place.path("").metadata().unwrap().uid() == 0;
    let program = if is_root { place.path(".yusha") } else { YUSHA.into() };
    if is_root {
        assert!(Command::new("cp").arg(YUSHA).arg(&program).status().unwrap().success());
    }
    let run = |arguments| {
        let mut command = Command::new(&program);
        end(&place, if is_root { command.uid(NOBODY) } else { &mut command }, arguments)
    };
    let set_mode =
        |mode| fs::set_permissions(place.path(""), Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let (printing, writing) = (PRINTING.map(run), WRITING.map(run));
    set_mode(0o755);
    assert!(printing.iter().all(|(code, _)| *code == Some(0)), "{printing:#?}");
    let is_refused = |(code, errors): &(_, String)| *code == Some(2) && errors.contains("denied");
    assert!(writing.iter().all(is_refused), "{writing:#?}");
}

#[test]
fn the_sample_is_never_taken_for_the_authors_game() {
    let ended = Place::with("").yusha("check");
    assert!(ended.errors.contains("this is the sample"), "{ended:?}");
    let place = Place::with("=== game.toml.txt\nid = \"mine\"");
    place.yusha("check").fails(2, "rename `game.toml.txt`");
    place.yusha("chek").fails(2, "did you mean `yusha check`?");
}
