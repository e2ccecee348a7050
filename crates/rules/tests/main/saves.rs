//! Saves: exactness and damage. Recordings too.

use yusha_data::Button;
use yusha_rules::*;

use crate::rig::{Rig, files, game};

const ROOM: &str = "S.... ..... .....";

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
fn a_save_in_the_opening_scene_and_in_a_battle_is_exact() {
    let mut rig = Rig::running("give herb\nwait 1\nbattle dragon (can lose)\n> After.", "");
    for _ in 0..2 {
        let (loaded, losses) = rig.reload_in(rig.world.game().clone());
        assert_eq!((loaded.world.hash(), losses), (rig.world.hash(), vec![]));
        rig.run_on();
    }
    assert!(rig.in_battle());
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
