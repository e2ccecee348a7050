//! Plain JavaScript is translated, and the rest is marked.

use serde_json::json;
use yusha_rules::{Edit, Fate, Roll};

use crate::rig::{Project, page, skill};

#[test]
fn values_come_to_what_javascript_would_give() {
    let cases = [
        ("$gameVariables.value(1) * 1.5", 10),
        ("Math.round($gameVariables.value(1) / 2)", 4),
        ("Math.ceil($gameVariables.value(1) * 0.1) - -2", 3),
        ("100 / $gameVariables.value(1)", 14),
        ("$gameVariables.value(1) / 2 + $gameVariables.value(1) / 2", 7),
        ("Math.max($gameActors.actor(1).atk, 3) % 8;", 2),
        ("$gameParty.members()[0].actorId() + this.eventId() + $gamePlayer.x", 3),
        ("Math.floor(Math.random() * 1) + Math.randomInt(1)", 0),
    ];
    let mut commands = vec![json!([122, 0, 1, 1, 0, 0, 7])];
    for (code, _) in cases {
        commands.extend([
            json!([122, 0, 2, 2, 0, 4, code]),
            json!([101, 0, "", 0]),
            json!([401, 0, "\\V[2]"]),
        ]);
    }
    let game = Project::running(commands.into()).import();
    assert_eq!(game.play().said, cases.map(|(_, value)| value.to_string()));
}

#[test]
fn plain_conditions_and_statements_are_translated() {
    let game = Project::running(json!([
        [355, 0, "$gameSwitches.setValue(1, true); // open"],
        [
            655,
            0,
            "if (!$gameParty.hasItem($dataItems[1])) { $gameParty.gainItem($dataItems[1], 2) }"
        ],
        [
            111,
            0,
            12,
            "$gameSwitches.value(1) === true && ($gameParty.numItems($dataItems[1]) > 1.5 || false)"
        ],
        [355, 1, "$gameVariables._data[1] += 4"],
        [412, 0]
    ]))
    .import();
    assert_eq!(game.play().number("coins"), 4);
    assert_eq!(game.report.commands_converted, game.report.commands_total);
}

#[test]
fn the_rest_stays_in_place_and_is_listed() {
    let commands = json!([
        [355, 0, "for (;;) {"],
        [655, 0, "  alert(\"a: b\")"],
        [655, 0, "}"],
        [356, 0, "Quest add 3"],
        [261, 0, "Intro"],
        [111, 0, 12, "Quest.done(3)"],
        [122, 1, 1, 1, 1, 0, 10],
        [411, 0],
        [122, 1, 1, 1, 1, 0, 1],
        [412, 0]
    ]);
    let plugins =
        r#"var $plugins = [{"name":"Quests","status":true},{"name":"Off","status":false}];"#;
    let mut project = Project::new();
    let game = project
        .event(1, "Board", (1, 1), vec![page(commands, json!({}))])
        .file("js/plugins.js", plugins)
        .import();
    game.has(
        "maps/village.yusha",
        "unconverted \"for (;;) {\"\nalert(\"a: b\")\n}\nunconverted \"Quest add 3\"",
    );
    assert_eq!(game.warnings.iter().filter(|warning| warning.code == "unconverted").count(), 4);
    let report = &game.notes("event 1 (Board)", "Quest.done(3)").report;
    assert_eq!(
        (report.commands_total, report.commands_converted, report.commands_foreign),
        (6, 2, 4)
    );
    assert_eq!(report.plugins, ["Quests"]);

    let mut play = game.play();
    assert_eq!(play.then(yusha_rules::Command::Search).number("coins"), 1);
    play.then(Edit::Assume(Roll::Unconverted, Fate::Yes));
    assert_eq!(play.then(yusha_rules::Command::Search).number("coins"), 11);
}

#[test]
fn damage_formulas_are_translated_with_their_conditionals() {
    let cases = [
        ("a.atk * (4 - b.def) / -2", "a.attack * (4 - b.defense) / (-2)"),
        ("b.isStateAffected(2) ? 100 : v[1]", "if(b.has(poison), 100, number(coins))"),
        (
            "if (a.hpRate() < 0.5 && !$gameSwitches.value(1)) { 9 } else 1",
            "if(a.hp / a.max_hp < 0.5 and not flag(gate_open), 9, 1)",
        ),
        (
            "var d = a.mat + 1; if (d > 9) d *= 2; Math.pow(d, 2)",
            "if(a.magic + 1 > 9, (a.magic + 1) * 2, a.magic + 1) ^ 2",
        ),
        ("b.level * 10", "if(b.hero, b.level * 10, 0)"),
        ("a.addState(2); a.luk", "a.luck"),
        ("a.atk * 4 - b.def * ", "0"),
        (&"(".repeat(5000), "0"),
    ];
    let mut project = Project::new();
    (3..).zip(cases).for_each(|(id, (code, _))| _ = project.push("Skills", skill(id, "Art", code)));
    let game = project.import();
    for (_, formula) in cases {
        game.has("data/skills.toml", &format!("damage = \"{formula}\""));
    }
    game.notes("skill 8 (Art)", "a.addState(2)").notes("skill 9 (Art)", "is taken as `0`");
    assert_eq!(game.warnings.iter().filter(|warning| warning.code == "unconverted").count(), 3);
}
