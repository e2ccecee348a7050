//! The database and the system settings.

use serde_json::json;
use yusha_data::party::Gauge;
use yusha_rules::Command;
use yusha_rules::party::{MemberId, PartyCommand};

use crate::rig::{Project, changed, skill};

#[test]
fn traits_of_one_kind_are_folded() {
    let mut project = Project::new();
    let traits = [
        (22, 0, 0.95),
        (22, 0, 0.1),
        (11, 2, 0.5),
        (11, 2, 3.0),
        (14, 2, 1.0),
        (61, 0, 0.5),
        (64, 4, 1.0),
        (63, 1, 1.0),
    ];
    project.at("Enemies")[1]["traits"] = traits
        .map(|(code, id, value)| json!({ "code": code, "dataId": id, "value": value }))
        .into();
    let lines = "traits.hit = 105\ntraits.elements = { fire = 150 }\ntraits.immune = [\"poison\"]\n\
                 traits.extra_actions = [50]\ntraits.double_gold = true";
    project.import().has("data/enemies.toml", "boss = true").has("data/enemies.toml", lines);
}

#[test]
fn an_enemys_turns_are_counted_from_0() {
    let mut project = Project::new();
    let turn = |a, b| json!({ "skillId": 1, "rating": 5, "conditionType": 1, "conditionParam1": a, "conditionParam2": b });
    project.at("Enemies")[1]["actions"] = json!([turn(0, 0), turn(0, 3), turn(2, 3)]);
    let lines = ["round = 1", "round = 4, every = 3", "round = 3, every = 3"];
    let lines = lines.map(|round| format!("{{ skill = \"attack\", weight = 5, {round} }},"));
    project.import().has("data/enemies.toml", &lines.join("\n"));
}

#[test]
fn experience_follows_rpg_makers_curve() {
    let game = Project::new().import().game;
    let scout = &game.classes[game.classes.find("scout").unwrap()];
    assert_eq!([2, 3, 4, 99].map(|level| scout.experience_at(level)), [50, 162, 366, 2_547_133]);
}

#[test]
fn healing_the_fallen_raises_them() {
    let mut project =
        Project::running(json!([[129, 0, 2, 0], [313, 0, 0, 2, 0, 1], [126, 0, 3, 0, 0, 1]]));
    let damage = json!({ "type": 3, "formula": "b.mhp / 2" });
    project.push(
        "Items",
        changed(skill(3, "Feather", ""), json!({ "scope": 9, "occasion": 0, "damage": damage })),
    );
    let mut play = project.import().play();
    let (item, target) = (play.world.game().items.find("feather").unwrap(), MemberId(1));
    play.then(Command::Party(PartyCommand::UseItem { item, target: Some(target) }));
    assert!((25..=26).contains(&play.world.party().member(target).body().gauge(Gauge::Hp)));
}

#[test]
fn ids_differ_from_each_other_and_from_the_languages_words() {
    let mut project =
        Project::running(json!([[126, 0, 4, 0, 0, 1], [126, 0, 6, 0, 0, 1], [121, 0, 3, 3, 0]]));
    for name in ["Gold", "Herb", "2nd Key!", "", ""] {
        project.push("Items", json!({ "name": name }));
    }
    project.at("System")["switches"][3] = "rin".into();
    let game = project.import();
    assert_eq!(
        game.game.items.keys().collect::<Vec<_>>(),
        ["herb", "pass", "gold_2", "herb_2", "_2nd_key", "item_6", "blade"]
    );
    game.has("maps/village.yusha", "give herb_2\ngive item_6\nset rin_2");
}

#[test]
fn mz_keeps_its_screen_and_terms_and_is_told_of_turns() {
    let mut project = Project::new();
    let terms =
        json!({ "commands": [null, "にげる"], "messages": { "obtainGold": "%1\\G 手に入れた！" } });
    let settings = json!({ "advanced": { "screenWidth": 1280, "screenHeight": 720 }, "battleSystem": 2, "locale": "ja_JP", "terms": terms });
    *project.at("System") = changed(project.at("System").clone(), settings);
    let game = project.import();
    assert_eq!((game.game.settings.screen_width, game.game.settings.tile_size), (1280, 8));
    game.notes("System.json", "time-progress").has("lang/ja/terms.toml", "flee = \"にげる\"");
    game.has("lang/ja/terms.toml", "gold_told = \"{gold} 手に入れた！\"");
}

#[test]
fn every_term_goes_to_a_key_that_the_interface_has() {
    let messages = "emerge escapeFailure useItem actorDamage actorRecovery actorLoss actorNoHit evasion \
        magicReflection counterAttack substitute buffAdd debuffAdd buffRemove actionFailure obtainExp \
        obtainItem levelUp obtainGold";
    let messages: serde_json::Map<_, _> =
        messages.split(' ').map(|term| (term.into(), "%1 %2 %3".into())).collect();
    let mut project = Project::new();
    project.at("System")["terms"] =
        json!({ "basic": vec!["Word"; 10], "commands": vec!["Word"; 26], "messages": messages });
    let game = project.import();
    assert_eq!(game.text("lang/en/terms.toml").matches(" = ").count(), 39);
    assert!(game.warnings.is_empty(), "{}", game.warnings[0].render(false));
}
