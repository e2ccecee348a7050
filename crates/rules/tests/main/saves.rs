//! Saves: damage, updates to the game, and the format's fixture. Recordings too.

use yusha_data::{Button, Dir};
use yusha_rules::*;

use crate::rig::{Rig, files, game};

const ROOM: &str = "S.... ..... .....";
const ELDER: &str = "event elder at 2,0\n  sprite elder\n  on talk\n    once\n      give herb\n      > Take this.\n      give letter\n      > And this.\n";

fn reload(rig: &Rig, grid: &str, script: &str) -> (Rig, Vec<Loss>) {
    rig.reload_in(game(&files(grid, script)))
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let bytes = Rig::new("S", "").world.save(0).unwrap().to_bytes();
    let whole = bytes.len() - 1;
    assert!(
        (0..whole).all(|length| matches!(Save::read(&bytes[..length]), Err(SaveError::Damaged(_))))
    );
    for at in 0..whole {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Save::read(&changed).is_err(), "byte {at}");
    }
    assert_eq!(Save::read(b"GIF89a").unwrap_err(), SaveError::NotASave);
    assert_eq!(Save::read(b"yusha-save 7 0\n{}").unwrap_err(), SaveError::Newer(7));
    assert!(
        Save::read(
            format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n"))
                .as_bytes()
        )
        .is_ok()
    );
}

#[test]
fn a_save_outlives_reordering_and_additions() {
    let chests = ["chest a at 1,1 with herb\n", "chest b at 3,1 with 9 gold\n"];
    let mut rig = Rig::new(ROOM, &chests.concat());
    rig.visit("a").read();
    let script = format!(
        "event new at 4,2\n  on step\n    set fresh\n{}{}=== data/a.toml\n[items.apple]",
        chests[1], chests[0]
    );
    let (mut rig, losses) = reload(&rig, ROOM, &script);
    assert_eq!((losses, rig.count("herb")), (vec![], 1));
    assert_eq!(rig.visit("a").read(), ["Empty"]);
    assert!(rig.visit("b").read()[0].starts_with("Found"));
}

#[test]
fn the_player_is_told_of_a_removed_item() {
    let rig = Rig::running("give apple", "=== data/a.toml\n[items.apple]");
    assert_eq!(reload(&rig, ROOM, "").1, [Loss::Gone { kind: "item", id: "apple".into() }]);
}

#[test]
fn a_hero_who_is_walled_in_or_off_the_map_is_moved() {
    let mut rig = Rig::new(ROOM, "");
    rig.step(Dir::Right, 3).step(Dir::Down, 1);
    for (grid, to) in [("S.### ..### ..###", (1, 1)), ("S.", (1, 0))] {
        let (rig, losses) = reload(&rig, grid, "");
        assert_eq!((rig.at(), losses), (to, vec![Loss::Moved]));
    }
}

#[test]
fn an_edited_cut_scene_neither_repeats_nor_loses_its_gifts() {
    let mut rig = Rig::new(ROOM, ELDER);
    rig.visit("elder");
    for (script, rewinds) in [
        (ELDER.replace("And this", "And that"), false),
        (ELDER.replace("once\n", "once\n      > Ahem.\n"), true),
    ] {
        let (mut rig, losses) = reload(&rig, ROOM, &script);
        assert_eq!(losses.contains(&Loss::Rewound), rewinds);
        rig.read();
        rig.visit("elder").read();
        assert_eq!((rig.count("herb"), rig.count("letter")), (1, 1));
    }
}

#[test]
fn a_save_in_the_opening_scene_and_in_a_battle_is_exact() {
    let mut rig = Rig::running("give herb\nwait 1\nbattle dragon (can lose)\n> After.", "");
    for _ in 0..2 {
        let (loaded, losses) = rig.reload_in(rig.world.game().clone());
        assert_eq!((loaded.world.hash(), losses), (rig.world.hash(), vec![]));
        rig.run_on();
    }
    assert!(rig.in_battle());
}

#[test]
fn a_parallel_script_goes_on_unless_it_was_edited() {
    let script = "on parallel\n  add 1 to starts\n  wait 1\n  add 1 to ends";
    let mut rig = Rig::new(ROOM, script);
    rig.idle(30);
    let (mut same, _) = reload(&rig, ROOM, script);
    assert_eq!((same.idle(31).number("starts"), same.number("ends")), (1, 1));
    let (mut edited, _) = reload(&rig, ROOM, &script.replace("wait 1", "wait 2"));
    assert_eq!((edited.idle(31).number("starts"), edited.number("ends")), (2, 0));
}

/// Every number in a save is in turn made extreme, with the checksum mended.
#[test]
fn a_save_with_wild_numbers_never_panics() {
    let script = "boat skiff at 4,2\non parallel\n  show gauge g 1 of 2\n  animate picture g hop 4 every 1\n  move cat to 4,1\nevent cat at 1,1\n  sprite cat\n  lasting";
    let mut rig = Rig::new("S.... ..... ....~", script);
    let text =
        String::from_utf8(rig.hold(Button::Right, 20).world.save(0).unwrap().to_bytes()).unwrap();
    let json = text.split_once('\n').unwrap().1.trim_end();
    let starts = json
        .char_indices()
        .filter(|&(at, c)| c.is_ascii_digit() && json[..at].ends_with([':', '[', ',']));
    let mut loaded = 0;
    for (start, _) in starts {
        let end = start + json[start..].find(|c: char| !c.is_ascii_digit()).unwrap();
        for wild in
            ["0", "255", "32767", "65535", "-2147483648", "2147483647", "18446744073709551615"]
        {
            let json = format!("{}{wild}{}", &json[..start], &json[end..]);
            let bytes = format!(
                "yusha-save 1 {:016x}\n{json}",
                xxhash_rust::xxh3::xxh3_64(json.as_bytes())
            );
            let Ok(Restored { world, .. }) =
                Save::read(bytes.as_bytes()).and_then(|save| save.load(rig.world.game().clone()))
            else {
                continue;
            };
            let mut rig = Rig { world, events: Vec::new() };
            // A save whose hero has no HP left ends the game at the first step.
            for _ in 0..20 {
                if !matches!(rig.world.prompt(), Prompt::GameOver { .. }) {
                    rig.hold(Button::Down, 1);
                }
            }
            rig.world
                .field()
                .walkers()
                .iter()
                .for_each(|one| _ = (one.fine_position(1), one.lift(1), one.cycle(0)));
            loaded += 1;
        }
    }
    assert!(loaded > 500);
}

fn recorded(rig: &mut Rig, commands: &[Command]) -> Recording {
    let mut recording = Recording::new(rig.world.game(), 1);
    recording.begin(1, Origin::New { at: None }, &rig.world);
    for command in commands {
        recording.note(command, &rig.apply(command.clone()).world);
    }
    recording.seal(&rig.world);
    Recording::read(rig.world.game(), &recording.to_bytes()).unwrap()
}

#[test]
fn a_recording_replays_and_a_mismatch_is_reported_by_tick() {
    let script =
        "event cat at 2,2\n  sprite cat\n  wander\non parallel\n  if ticks = 700\n    give 1 gold";
    let mut rig = Rig::new(ROOM, script);
    let recording = recorded(&mut rig, &vec![Command::Tick(Button::Right.into()); 1000]);
    assert_eq!(recording.replay(rig.world.game()).unwrap().unwrap().hash(), rig.world.hash());
    let edited = game(&files(ROOM, &script.replace("1 gold", "2 gold")));
    assert_eq!(
        recording.replay(&edited).err(),
        Some(ReplayError::Mismatch { since: 600, tick: 900, edited: true })
    );
}
