//! Damaged saves and recordings, under checksums that are right.

use std::sync::Arc;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;
use yusha_data::GameData;
use yusha_rules::{Buttons, Origin, Recording, Save, World};
use yusha_ui::{Memory, Options, Play, Storage};

use crate::case::Case;
use crate::seeds::Seeds;
use crate::{json, player, text};

/// A longer recording is legal, and only slow to play.
const MOST_TICKS: u64 = 20_000;

/// What only a tool would record. Their numbers are damaged like any others.
const EDITS: &str = r#"[{"Gold":5},{"Level":3},{"Give":[1,2]},{"Flag":[0,true]},{"Number":[0,1]},
    {"Battle":0},{"Warp":{"map":0,"pos":{"x":1,"y":1},"facing":null}},{"Encounters":false}]"#;

pub fn saves(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let game = seeds.any_game(case);
    let bytes = damaged_save(case, game)?;
    case.keep("slot1.save", &bytes);
    let save = Save::read(&bytes).ok()?;
    if case.one_in(4) {
        from_title(case, game, &bytes);
    }
    let mut world = save.load(game.clone()).ok()?.world.for_debugging();
    if case.one_in(3) {
        player::mash(case, &mut Play::showing(world.clone()), 40, 6);
    }
    player::command(case, &mut world, 30);
    Some(())
}

fn damaged_save(case: &mut Case, game: &Arc<GameData>) -> Option<Vec<u8>> {
    let at = player::somewhere(case, game);
    let mut world = World::begin(game.clone(), case.number, at, &mut Vec::new());
    for _ in 0..case.below(30) {
        let command = player::offered(case, &world)?;
        world.apply(&command, &mut Vec::new()).expect("what is offered is taken");
    }
    let whole = String::from_utf8(world.save(0)?.to_bytes()).ok()?;
    let (header, json) = whole.trim_end().split_once('\n')?;
    let json = json::damage_text(case, json, 8);
    let checksum = xxh3_64(json.trim_end().as_bytes());
    let mut bytes =
        format!("{} {checksum:016x}\n{json}\n", header.rsplit_once(' ')?.0).into_bytes();
    if case.one_in(40) {
        text::damage_bytes(case, &mut bytes);
    }
    Some(bytes)
}

/// Meets a save as a player does, beside settings that are damaged too.
fn from_title(case: &mut Case, game: &Arc<GameData>, save: &[u8]) {
    let mut storage = Memory::default();
    let play = player::start(game, Options { record: true, ..Options::default() });
    let settings = play.recording().expect("it was asked for").setup["settings"].clone();
    let settings = text::damage(case, &settings, std::slice::from_ref(&settings), 6);
    let slot = case.pick(&["slot1.save", "suspended.save", "autosave.save"]);
    for (name, bytes) in [(*slot, save), ("settings.txt", settings.as_bytes())] {
        storage.write(name, bytes).expect("memory takes files");
    }
    player::mash(case, &mut Play::new(game.clone(), Box::new(storage), Options::default()), 50, 5);
}

pub fn recordings(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let game = seeds.any_game(case);
    let mut value = serde_json::to_value(record(case, game)?).ok()?;
    let is_by_tool = value["chapters"][0]["origin"] == "witness";
    if let Some(commands) = value.pointer_mut("/chapters/0/commands").filter(|_| is_by_tool) {
        let (commands, edits) = (commands.as_array_mut()?, EDITS.parse::<Value>().ok()?);
        for _ in 0..3 {
            let edit = json!([{ "Edit": case.pick(edits.as_array()?) }, 1]);
            commands.insert(case.below(commands.len()), edit);
        }
    }
    if let Some(Value::String(gestures)) = value.pointer_mut("/setup/gestures") {
        *gestures = json::damage_text(case, gestures, 3);
    }
    let bytes = json::damage_text(case, &value.to_string(), 6).into_bytes();
    case.keep("play.recording", &bytes);

    let recording = Recording::read(game, &bytes).ok()?;
    let commands: u64 = recording.chapters.iter().map(|chapter| chapter.commands.count()).sum();
    if commands <= MOST_TICKS {
        drop(recording.replay(game).map_err(|error| error.to_string()));
    }
    let mut play = player::start(game, Options { replay: Some(recording), ..Options::default() });
    for _ in 0..MOST_TICKS / 10 {
        if play.is_replaying() {
            play.tick(Buttons::NONE);
        }
    }
    player::mash(case, &mut play, 10, 4);
    Some(())
}

/// A short sitting. It mostly has no hashes, which would end a replay at the first change.
fn record(case: &mut Case, game: &Arc<GameData>) -> Option<Recording> {
    let at = (!case.one_in(6)).then(|| player::somewhere(case, game));
    let minigame = case.any(game.minigames.ids()).filter(|_| case.one_in(8));
    let options = Options { seed: case.number, at, minigame, record: true, ..Options::default() };
    let mut play = player::start(game, options);
    match case.one_in(2) {
        true => player::read(case, &mut play, 20),
        false => player::mash(case, &mut play, 50, 8),
    }
    let mut recording = play.recording()?;
    if !case.one_in(3) {
        recording.buttons = Default::default();
    }
    for chapter in &mut recording.chapters {
        chapter.hashes.truncate(if case.one_in(8) { usize::MAX } else { 0 });
        match case.below(10) {
            0 | 1 => chapter.origin = Origin::Witness,
            2 => chapter.origin = Origin::Save(String::from_utf8(damaged_save(case, game)?).ok()?),
            _ => {}
        }
    }
    Some(recording)
}
