//! Event commands, by what they do in play and how they read.

use serde_json::{Value, json};
use yusha_data::Dir;
use yusha_rules::{Command, Prompt};

use crate::rig::{Project, list, page};

const VILLAGE: &str = "maps/village.yusha";

fn sound(name: &str) -> Value {
    json!({ "name": name, "volume": 90, "pitch": 100, "pan": 0 })
}

#[test]
fn branches_and_loops_keep_their_shape_and_their_names() {
    let game = Project::running(json!([
        [112, 0],
        [122, 1, 1, 1, 1, 0, 3],
        [111, 1, 1, 1, 0, 9, 1],
        [113, 2],
        [0, 2],
        [411, 1],
        [111, 2, 0, 2, 1],
        [121, 3, 1, 2, 0],
        [0, 3],
        [412, 2],
        [0, 2],
        [412, 1],
        [0, 1],
        [413, 0]
    ]))
    .import();
    let lines =
        "repeat\nadd 3 to coins\nif coins >= 9\nbreak\nelse if not 嵐\nset gate_open\nset 嵐";
    assert_eq!(game.has(VILLAGE, lines).play().number("coins"), 9);
    assert_eq!((game.report.commands_total, game.report.commands_converted), (7, 7));
}

#[test]
fn a_loop_that_waits_for_a_button_does_not_spin() {
    let commands = json!([[112, 0], [111, 1, 11, "ok"], [113, 2], [412, 1], [413, 0]]);
    let game = Project::running(commands).import();
    assert!(matches!(game.play().world.prompt(), Prompt::Buttons));
}

#[test]
fn text_codes_are_translated_and_other_text_stays_text() {
    let game = Project::running(json!([
        [122, 0, 1, 1, 0, 0, 7],
        [122, 0, 2, 2, 0, 0, 2],
        [101, 0, "", 0, 0, 2, "Old: man"],
        [401, 0, "\\C[2]\\N[1]\\C[0] has \\V[1]\\G.\\! {so} \\\\ \\N[\\V[2]]"],
        [401, 0, "# \\Shake[3]not a comment"]
    ]))
    .import();
    assert_eq!(game.play().said, ["Old: man\nRin has 7G. {so} \\ Mira\n# not a comment"]);
    game.notes("event 1 (Opening), page 1", "\\SHAKE");
}

#[test]
fn a_choice_cancels_as_it_did_and_keeps_the_gold_up() {
    let game = Project::running(json!([
        [101, 0, "", 0, 0, 2],
        [401, 0, "\\$Stay?"],
        [102, 0, ["Yes \"sir\"", "No"], 1],
        [402, 0, 0],
        [122, 1, 1, 1, 0, 0, 1],
        [402, 0, 1],
        [122, 1, 1, 1, 0, 0, 2],
        [404, 0]
    ]))
    .import();
    let mut play = game.play();
    assert_eq!(play.world.stage().overlays.len(), 1);
    assert_eq!(play.then(Command::Cancel).number("coins"), 2);
    assert!(play.world.stage().overlays.is_empty());
}

#[test]
fn a_page_takes_nothing_over_from_the_one_before() {
    let says = |words| json!([[101, 0, "", 0, 0, 2], [401, 0, words], [121, 0, 1, 1, 0]]);
    let image =
        json!({ "characterName": "Folk", "characterIndex": 2, "direction": 4, "pattern": 1 });
    let when = json!({ "switch1Valid": true, "switch1Id": 1 });
    let pages = vec![
        page(says("Never"), json!({})),
        page(says("Halt"), json!({ "priorityType": 1, "image": image })),
        page(says("Step"), json!({ "conditions": when, "trigger": 1 })),
    ];
    let game = Project::new().event(1, "Guard", (1, 2), pages).import();
    game.has(VILLAGE, "event guard\nsprite Folk_3\nfacing left").notes("page 1", "a later page");
    let mut play = game.play();
    assert_eq!(play.walk(Dir::Down), (1, 1));
    play.then(Command::Search).then(Command::Search);
    assert_eq!(play.walk(Dir::Down), (1, 2));
    assert_eq!(play.said, ["Halt", "Step"]);
}

#[test]
fn maps_troops_and_actors_in_variables_are_looked_up() {
    let game = Project::running(json!([
        [122, 0, 1, 1, 0, 0, 1],
        [122, 0, 2, 2, 0, 0, 2],
        [122, 0, 3, 3, 0, 0, 99],
        [301, 0, 1, 1, true, true],
        [601, 0],
        [122, 1, 4, 4, 0, 0, 5],
        [602, 0],
        [603, 0],
        [604, 0],
        [129, 0, 2, 0, false],
        [316, 0, 1, 2, 0, 0, 1, false],
        [201, 0, 1, 2, 3, 1, 0, 0],
        [122, 0, 1, 1, 0, 3, 7, 0],
        [122, 0, 2, 2, 0, 3, 6, 1],
        [122, 0, 3, 3, 0, 3, 3, 2, 0]
    ]))
    .import();
    let play = game.play();
    assert_eq!(play.at(), ("洞窟", (4, 1)));
    let numbers = ["coins", "where", "variable_3", "variable_4"].map(|name| play.number(name));
    assert_eq!(numbers, [2, 2, 2, 5]);
}

#[test]
fn a_common_event_reaches_its_callers_self_switch_and_this_maps_events() {
    let mut project = Project::running(json!([
        [117, 0, 1],
        [111, 0, 2, "A", 0],
        [122, 1, 1, 1, 0, 3, 5, 2, 0],
        [412, 0]
    ]));
    let route = json!({ "wait": true, "list": [{ "code": 3 }, { "code": 3 }, { "code": 0 }] });
    let commands = list(json!([[123, 0, "A", 0], [205, 0, 2, route]]));
    project.push("CommonEvents", json!({ "name": "Shoo", "list": commands }));
    let game = project.event(1, "Cat", (0, 3), vec![page(json!([]), json!({}))]).import();
    assert_eq!(
        game.has("scripts/common/shoo.yusha", "move event(2) right 2").play().number("coins"),
        2
    );
}

#[test]
fn a_troops_pages_run_at_their_turns() {
    let mut project = Project::running(json!([[301, 0, 0, 1, false, false]]));
    let adds = |variable| list(json!([[122, 0, variable, variable, 1, 0, 1]]));
    let turn = |a, b| json!({ "turnValid": true, "turnA": a, "turnB": b });
    project.at("Troops")[1]["pages"] = json!([
        { "conditions": turn(0, 0), "span": 0, "list": adds(1) },
        { "conditions": turn(1, 1), "span": 1, "list": adds(2) },
        { "conditions": { "enemyValid": true, "enemyIndex": 0, "enemyHp": 60 }, "span": 0, "list": adds(3) },
        { "conditions": {}, "span": 0, "list": adds(4) },
    ]);
    let play = project.import().play();
    // Three hits of 180 fell 400 HP.
    assert_eq!(
        ["coins", "where", "variable_3", "variable_4"].map(|name| play.number(name)),
        [1, 3, 1, 0]
    );
}

#[test]
fn return_to_title_is_an_ending() {
    let game = Project::running(json!([[354, 0]])).import();
    assert!(matches!(game.play().world.prompt(), Prompt::Ending(_)));
    assert!(game.text("IMPORT.md").contains("To mark another, write `ending`"));
    assert_eq!(game.report.endings, ["data/Map001.json, event 1 (Opening), page 1"]);
}

#[test]
fn a_shop_has_all_its_goods() {
    let game =
        Project::running(json!([[302, 0, 0, 1, 0, 0, true], [605, 0, 1, 1, 1, 75]])).import();
    game.has(
        "data/shops.toml",
        "goods = [\"herb\", { item = \"blade\", price = 75 }]\nbuys = false",
    );
}

#[test]
fn every_other_command_has_lines_that_compile() {
    let moves: Vec<_> =
        (1..=44).map(|code| json!({ "code": code, "parameters": [1, 1] })).collect();
    let commands = json!([
        [103, 0, 1, 3], [104, 0, 1, 2], [105, 0, 2, false], [405, 0, "Thanks"], [108, 0, "A note"], [118, 0, "top"],
        [119, 0, "top"], [115, 0], [124, 0, 0, 30], [124, 0, 1], [125, 0, 0, 1, 1], [126, 0, 1, 1, 0, 2],
        [127, 0, 1, 1, 0, 1, true], [132, 0, sound("Boss")], [133, 0, sound("Win")], [134, 0, 0], [135, 0, 1],
        [136, 0, 0], [137, 0, 0], [138, 0, [9, 9, 9, 0]], [122, 0, 1, 1, 0, 3, 7, 6], [139, 0, sound("Lose")], [140, 0, 0, sound("Row")], [202, 0, 1, 0, 2, 1, 1],
        [202, 0, 2, 1, 1, 2, 3], [203, 0, 0, 1, 1, 2, 8], [203, 0, 0, 2, 1, 0, 0], [204, 0, 2, 3, 4],
        [205, 0, -1, { "list": moves, "repeat": true, "skippable": true }], [206, 0], [211, 0, 0], [212, 0, -1, 1, true],
        [213, 0, 0, 1, false], [214, 0], [216, 0, 1], [217, 0], [221, 0], [222, 0], [223, 0, [-68, -68, 0, 68], 60, true],
        [224, 0, [255, 0, 0, 170], 7, true], [225, 0, 5, 5, 20, false], [230, 0, 15],
        [231, 0, 2, "Sea", 1, 1, 1, 2, 50, 100, 128, 1], [232, 0, 2, 0, 0, 0, -5, 5, 100, 100, 0, 0, 30, true],
        [233, 0, 2, -3], [234, 0, 2, [0, 0, 0, 0], 1, false], [235, 0, 9], [236, 0, "snow", 5, 60, true],
        [241, 0, sound("Town")], [242, 0, 2], [243, 0], [244, 0], [245, 0, sound("Wind")], [246, 0, 1],
        [249, 0, sound("Inn")], [250, 0, sound("Bell")], [251, 0], [281, 0, 1], [282, 0, 1], [283, 0, "", ""],
        [284, 0, "Sky", true, false, 2, 0], [285, 0, 1, 1, 0, 1, 1], [285, 0, 1, 6, 1, 1, 2], [301, 0, 2, 0, true, false],
        [303, 0, 1, 8], [311, 0, 0, 0, 1, 0, 5, true], [312, 0, 0, 1, 0, 1, 1], [313, 0, 0, 1, 0, 2], [314, 0, 0, 0],
        [315, 0, 0, 1, 0, 0, 9], [317, 0, 0, 1, 2, 1, 0, 1], [318, 0, 0, 1, 1, 2], [319, 0, 1, 1, 1], [319, 0, 1, 2, 0],
        [320, 0, 1, "Ann"], [321, 0, 1, 1, true], [322, 0, 1, "Folk", 1, "Faces", 0, ""], [323, 0, 0, "Folk", 1],
        [324, 0, 1, "the Bold"], [325, 0, 1, "Tall"], [326, 0, 0, 1, 0, 0, 5], [331, 0, -1, 1, 0, 5, true],
        [332, 0, 0, 0, 0, 1], [333, 0, 0, 0, 2], [334, 0, 0], [335, 0, 0], [336, 0, 0, 1], [337, 0, 0, 1, true],
        [339, 0, 0, 0, 1, 0], [340, 0], [342, 0, 0, 0, 0, 1], [351, 0], [352, 0], [353, 0],
        [122, 0, 1, 1, 5, 3, 5, -1, 2], [122, 0, 1, 1, 0, 3, 5, 0, 3], [122, 0, 1, 1, 0, 3, 5, 0, 4], [122, 0, 1, 1, 4, 3, 7, 4],
        [111, 0, 3, 5, 1], [111, 0, 4, 1, 1, "Rin"], [111, 0, 4, 1, 3, 2], [111, 0, 5, 0, 1, 2], [111, 0, 6, -1, 8],
        [111, 0, 7, 5, 2], [111, 0, 8, 1], [111, 0, 9, 1, true], [111, 0, 13, 2]
    ]);
    let mut project = Project::running(commands.clone());
    let report =
        project.push("Animations", json!({ "name": "Zap", "frames": [[]] })).import().report;
    // The one line of scrolling text makes up for the self switch.
    assert_eq!(report.commands_total, commands.as_array().unwrap().len());
    assert_eq!(report.commands_converted, report.commands_total, "{:#?}", report.notes);
}

#[test]
fn an_event_that_has_been_left_behind_is_not_moved() {
    let commands =
        json!([[201, 0, 0, 2, 1, 1, 0, 0], [203, 0, 0, 0, 2, 2, 0], [122, 0, 1, 1, 0, 0, 1]]);
    assert_eq!(Project::running(commands).import().play().number("coins"), 1);
}
