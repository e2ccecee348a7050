//! A process that does nothing but save is killed at random moments, and no save is ever lost.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use yusha_data::GameData;
use yusha_data::files::{Bundle, Layered};
use yusha_player::SaveFolder;
use yusha_rules::{Save, World};
use yusha_ui::{Contents, Saves, Slot};

const KILLS: usize = 1000;
/// Folders in which killing goes on at once, since most of the time is spent waiting for the disk.
const LANES: usize = 4;
/// Set for the process that is to be killed: this same test, run again.
const VICTIM: &str = "YUSHA_TEST_SAVE_FOLDER";
const SLOT: Slot = Slot::Numbered(1);
const GAME: &str = "=== game.toml\nid = \"mortal\"\ntitle = \"Mortal\"\nstart = \"here\"\n\
                    === maps/here.map\n[legend]\n. = grass\n[layer]\n...";

fn saves(folder: &Path) -> Saves {
    Saves::new(Box::new(SaveFolder::at(folder)), "mortal")
}

fn saved(folder: &Path) -> Box<Save> {
    match saves(folder).read(SLOT) {
        Contents::Saved(save) => save,
        lost => panic!("the slot holds {lost:?}"),
    }
}

/// Counts up in the save's play time, and prints each number once it has been saved.
fn save_for_ever(folder: &Path) -> ! {
    let (mut saves, mut save) = (saves(folder), saved(folder));
    // The test harness would keep what `println!` prints.
    let mut killer = std::io::stdout();
    loop {
        let began = Instant::now();
        save.summary.play_ticks += 1;
        saves.write(SLOT, &save).unwrap();
        let (number, took) = (save.summary.play_ticks, began.elapsed().as_nanos());
        writeln!(killer, "\nsaved {number} {took}").unwrap();
    }
}

/// Kills a saving process this share of the way through a write. Gives the last number that it
/// said it had saved.
fn kill_while_saving(folder: &Path, share: f64) -> u64 {
    let mut victim = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "killing::a_thousand_kills_lose_no_save"])
        .env(VICTIM, folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut reports = lines.filter_map(|line| {
        let (number, took) = line.strip_prefix("saved ")?.split_once(' ')?;
        Some((number.parse().ok()?, std::time::Duration::from_nanos(took.parse().ok()?)))
    });
    let (first, took): (u64, _) = reports.next().expect("it saves at least once");
    std::thread::sleep(took.mul_f64(share));
    victim.kill().unwrap();
    victim.wait().unwrap();
    reports.last().map_or(first, |(number, _)| number)
}

#[test]
fn a_thousand_kills_lose_no_save() {
    if let Some(folder) = std::env::var_os(VICTIM) {
        save_for_ever(folder.as_ref());
    }
    let files = Layered { own: Bundle::from_text(GAME), stock: Bundle::new(yusha_stock::ASSETS) };
    let game = GameData::load(files).game.unwrap();
    let first = World::new(game.clone(), 1, &mut Vec::new()).save(0).unwrap();
    let lane = |mut seed: u32| {
        let folder = tempfile::tempdir().unwrap();
        saves(folder.path()).write(SLOT, &first).unwrap();
        let mut cut_short = 0;
        for _ in 0..KILLS / LANES {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let promised = kill_while_saving(folder.path(), f64::from(seed) / f64::from(u32::MAX));
            let found = saved(folder.path());
            assert!((promised..=promised + 1).contains(&found.summary.play_ticks));
            assert!(found.load(game.clone()).unwrap().losses.is_empty());
            let backup = std::fs::read(folder.path().join("slot1.backup")).unwrap();
            let backup = Save::read(&backup).unwrap().summary.play_ticks;
            cut_short += usize::from(backup == promised);
        }
        cut_short
    };
    let cut_short: usize = std::thread::scope(|scope| {
        let lanes: Vec<_> = (0..LANES as u32).map(|seed| scope.spawn(move || lane(seed))).collect();
        lanes.into_iter().map(|lane| lane.join().unwrap()).sum()
    });
    println!("{cut_short} of {KILLS} kills fell between a write's backup and its end");
    assert!(cut_short > 0, "no kill fell inside a write");
}
