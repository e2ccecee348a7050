//! Real RPG Maker projects: imported, checked, drawn, played at random, and fought as MV fights.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use yusha_data::files::{Bundle, Folder, Layered};
use yusha_data::map::locate;
use yusha_data::{Button, GameData};
use yusha_rules::{Command, Prompt, Rng, Roll, World};

use super::corpus;
use crate::rig::Place;

/// The maps of each game from which the long random play starts, and its commands from each.
const STARTS: usize = 4;
const COMMANDS: usize = 100_000;

struct Import {
    place: Place,
    report: Value,
    game: Arc<GameData>,
}

fn json(place: &Place, arguments: &str) -> Value {
    serde_json::from_str(&place.yusha(&format!("{arguments} --json")).fine()).unwrap()
}

fn imports() -> &'static BTreeMap<String, Import> {
    static IMPORTS: OnceLock<BTreeMap<String, Import>> = OnceLock::new();
    let import = |project: std::fs::DirEntry| {
        let place = Place::with("");
        let report = json(&place, &format!("import {} -o game", project.path().display()));
        let own = Folder::open(&place.path("game")).unwrap();
        let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
        let game = loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()));
        (project.file_name().into_string().unwrap(), Import { place, report, game })
    };
    let projects = || std::fs::read_dir(corpus().join("rpgmaker")).unwrap().flatten();
    IMPORTS.get_or_init(|| projects().map(import).collect())
}

#[test]
fn projects_convert_and_check() {
    assert!(imports().len() >= 4, "the corpus is incomplete");
    for (name, Import { place, report, .. }) in imports() {
        let count = |what: &str| report[format!("commands_{what}")].as_f64().unwrap();
        assert!(count("converted") >= 0.995 * (count("total") - count("foreign")), "{name}");
        assert_eq!(json(place, "check game")["errors"], 0, "{name}");
    }
}

#[test]
fn every_map_is_drawn() {
    for (name, Import { game, .. }) in imports() {
        for id in game.maps.keys() {
            let at = locate(&game.maps, id).unwrap();
            let (picture, terrain) = (
                yusha_tools::render::map(&World::begin(game.clone(), 0, at, &mut Vec::new()))
                    .unwrap(),
                game.maps[at.map].terrain(),
            );
            assert!(picture.width() >= terrain.width * game.settings.tile_size, "{name}: {id}");
        }
    }
}

/// Gives legal commands at random, starting again whenever the game ends.
fn roam(game: &Arc<GameData>, map: &str, commands: usize) {
    let (mut rng, mut events) = (Rng::new(commands as u64, 0), Vec::new());
    let mut below = |count: usize| rng.below(Roll::Script, count as u32) as usize;
    let begin = |seed| {
        World::begin(game.clone(), seed as u64, locate(&game.maps, map).unwrap(), &mut Vec::new())
    };
    let (mut world, mut held) = (begin(0), Button::Down);
    for count in 0..commands {
        let command = match world.prompt() {
            Prompt::Fault(fault) => panic!("from {map}: {fault}"),
            Prompt::Ending(_) | Prompt::GameOver { .. } => {
                world = begin(count);
                Command::Tick(held.into())
            }
            Prompt::Field | Prompt::Busy | Prompt::Buttons if below(40) > 0 => {
                Command::Tick(held.into())
            }
            _ => {
                held = Button::WORDS[below(Button::WORDS.len())].1;
                // Running on may take ten minutes of the game's time, and is only ticks.
                let mut offers = world.options();
                offers.retain(|offer| offer.refusal.is_none());
                assert!(!offers.is_empty(), "from {map}: {:?}", world.prompt());
                match offers.swap_remove(below(offers.len())).command {
                    Command::RunOn => Command::Tick(held.into()),
                    command => command,
                }
            }
        };
        let _ = world.apply(&command, &mut events);
        events.clear();
    }
}

#[test]
fn random_legal_commands_never_panic() {
    for Import { game, .. } in imports().values() {
        game.maps.keys().for_each(|map| roam(game, map, 300));
        game.maps
            .keys()
            .step_by(game.maps.len().div_ceil(STARTS))
            .for_each(|map| roam(game, map, COMMANDS));
    }
}

#[test]
fn battles_agree_with_mv() {
    let cases = std::fs::read(corpus().join("../reference/mv-battles.json")).unwrap();
    let cases: Vec<Value> = serde_json::from_slice(&cases).unwrap();
    for case in cases.iter().filter(|case| case["policy"] == "attack") {
        let Import { place, report, .. } = &imports()[case["game"].as_str().unwrap()];
        let troop = report["ids"]["troops"][case["troop"].to_string()].as_str().unwrap();
        let sim = format!(
            "sim game --troop {troop} --level {} --policy attack --battles 4000 --seed 1",
            case["level"]
        );
        let ours = &json(place, &sim)["results"][0];
        let gap = |key: &str| (ours[key].as_f64().unwrap() - case[key].as_f64().unwrap()).abs();
        let is_near = |key: &str| gap(key) <= 0.05 * case[key].as_f64().unwrap();
        assert!(
            gap("win_rate") <= 0.05 && is_near("mean_turns") && is_near("mean_actions"),
            "{ours} against {case}"
        );
    }
}
