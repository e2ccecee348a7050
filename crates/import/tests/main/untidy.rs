//! Projects as they really are. Each fault is named, and the rest imports and loads.

use std::fs;

use serde_json::{Value, json};
use yusha_import::{ImportError, import};
use yusha_rules::{Rng, Roll};

use crate::rig::{Imported, Project, list, page};

#[test]
fn faulty_files_are_named() {
    let mut project = Project::running(json!([
        [201, 0, 0, 2, 1, 1, 0, 0],
        [231, 0, 1, "sea", 0, 0, 0, 0, 100, 100, 255, 0]
    ]));
    project.at("Tilesets")[1]["flags"] = json!([16]);
    project.at("Map001")["data"].as_array_mut().unwrap().truncate(30);
    project
        .file("data/Map002.json", "<<<<<<< HEAD")
        .file("data/Map001.backup.json", "{}")
        .file("data/Armors.json", "{}");
    project.file("data/Map007.json", format!("\u{feff}{}", crate::rig::map()));
    project.file(
        "img/Pictures/SEA.png",
        yusha_gfx::Image::filled(1, 1, yusha_gfx::Color::WHITE).to_png(),
    );
    let game = Imported::from(project.write("www"));
    game.notes("tileset 1 (Town)", "has 1 flags").notes("Map001.json", "30 numbers instead of 120");
    game.notes("Map002.json", "is not JSON")
        .notes("event 1", "leads to map 2")
        .notes("Armors.json", "is not a list");
    game.notes("www/data/Map001.backup.json", "is left").notes("Map007.json", "is not in MapInfos");
    game.notes("event 1", "the file is img/Pictures/SEA.png");
    assert_eq!(game.report.maps.values().collect::<Vec<_>>(), ["village", "map_7"]);
}

#[test]
fn faulty_commands_are_named_and_the_script_goes_on() {
    let game = Project::running(json!([
        [119, 0, "nowhere"], [121, 0, "one"], [205, 0, 9, { "list": [] }], [126, 0, 77, 0, 0, 1], [999, 0, 1],
        [111, 0], [122, 1, 2, 2, 0, 0, 1], [412, 0], [117, 0, 5], [118, 0, "a"], [118, 0, "a"],
        [201, 0, 0, 2, 50, -1, 0, 2], [122, 0, 1, 1, 0, 0, 5]
    ]))
    .import();
    let faults = [
        "`nowhere`, which is no label",
        "Control Switches has malformed",
        "event 9",
        "item 77",
        "Command 999",
        "Conditional Branch has malformed",
        "common event 5",
        "is there twice",
        "50,-1 is off map 2",
    ];
    faults
        .into_iter()
        .for_each(|words| _ = game.notes("data/Map001.json, event 1 (Opening), page 1", words));
    let play = game.play();
    assert_eq!((play.at(), play.number("coins"), play.number("where")), (("洞窟", (4, 0)), 5, 0));
    assert_eq!(
        (game.report.commands_total - game.report.commands_converted, game.report.commands_foreign),
        (3, 0)
    );
}

#[test]
fn branches_may_be_nested_past_the_languages_limit() {
    let commands: Vec<_> = (0..400).map(|depth| json!([111, depth, 0, 1, 1])).collect();
    Project::running(commands.into()).import().notes("event 1", "nested too deep");
}

#[test]
fn any_parameters_give_a_game_that_loads() {
    let values = json!([0, 1, 1, 2, 3, 4, -1, 1e12, -1e12, 0.5, "", "A", "1", "a\"\n{#\\V[1", true, null, [], [300, "x"], { "name": "#", "list": [{ "code": 14 }] }]);
    let (values, mut rng) = (values.as_array().unwrap(), Rng::new(8, 0));
    let mut any = |kinds: usize| values[rng.below(Roll::Script, kinds as u32) as usize].clone();
    let mut commands = Vec::new();
    for (turn, code) in (0..).zip((101..=357).chain(401..=413).chain(601..=605).cycle().take(5000))
    {
        let kinds = if turn % 2 == 0 { 9 } else { values.len() };
        commands.push(Value::from_iter(
            [code.into(), (turn % 3 / 2).into()].into_iter().chain((0..12).map(|_| any(kinds))),
        ));
    }
    let mut project = Project::new();
    for (turn, chunk) in commands.chunks(100).enumerate() {
        let mut looks = json!({ "image": { "tileId": any(9), "characterName": any(19) } });
        ["moveType", "moveRoute", "trigger", "priorityType"]
            .into_iter()
            .for_each(|key| looks[key] = any(19));
        project.event(1, "", (0, 0), vec![page(chunk.into(), looks)]);
        project.push("CommonEvents", json!({ "list": list(chunk.into()), "trigger": turn % 3 }));
    }
    project.at("Troops")[1]["pages"] =
        json!([{ "conditions": { "turnEnding": true }, "list": list(commands[..600].into()) }]);
    assert!(project.import().report.commands_converted > 1000);
}

#[test]
fn encrypted_projects_are_refused_by_name() {
    let mut project = Project::new();
    assert!(
        project
            .file("img/faces/A.rpgmvp", "")
            .refusal()
            .to_string()
            .contains("encrypted (`img/faces/A.rpgmvp`)")
    );
    project.files.clear();
    project.at("System")["hasEncryptedAudio"] = true.into();
    assert!(project.refusal().to_string().contains("hasEncryptedAudio"));
}

#[test]
fn what_is_no_project_is_refused() {
    let mut project = Project::new();
    assert!(matches!(project.file("data/System.json", "[").refusal(), ImportError::Broken(..)));
    (project.data, project.files) = Default::default();
    assert!(project.file("Data/Map001.rvdata2", "").refusal().to_string().contains("VX Ace"));
}

#[test]
fn nothing_is_written_into_the_project_or_over_other_files() {
    let folder = Project::new().write("");
    let (project, taken) = (folder.path().join("project"), folder.path().join("taken"));
    fs::create_dir_all(taken.join("mine")).unwrap();
    assert!(matches!(import(&project, &taken), Err(ImportError::NotEmpty(_))));
    for inside in [
        project.join("new/game"),
        taken.join("../project/game"),
        folder.path().join("new/../project/game"),
    ] {
        assert!(matches!(import(&project, &inside), Err(ImportError::Inside(_))), "{inside:?}");
    }
    import(&project, &taken.join("mine")).unwrap();
    assert_eq!(fs::read_dir(&project).unwrap().count(), 1);
}
