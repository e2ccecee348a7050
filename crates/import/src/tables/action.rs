//! Skills and items.

use serde_json::Value;
use yusha_data::limits;

use super::log_line;
use crate::Topic;
use crate::job::Job;
use crate::json::Json;
use crate::names::STATS;
use crate::project::Table;
use crate::toml::{Row, quoted};

const TARGETS: [&str; 15] = [
    "nobody",
    "enemy",
    "all_enemies",
    "random_enemies",
    "random_enemies",
    "random_enemies",
    "random_enemies",
    "ally",
    "all_allies",
    "fallen_ally",
    "all_fallen_allies",
    "self",
    "any_ally",
    "whole_party",
    "everyone",
];
const FORMULAS: [&str; 6] = ["damage", "mp_damage", "heal", "mp_heal", "drain", "mp_drain"];

pub fn skill(job: &mut Job, json: &Value, row: &mut Row) {
    row.id("type", job.id(Table::SkillTypes, json["stypeId"].int()));
    row.unless("mp", json["mpCost"].int().max(0), 0).unless(
        "tp",
        json["tpCost"].int().clamp(0, 100),
        0,
    );
    let needs = ["requiredWtypeId1", "requiredWtypeId2"]
        .map(|key| job.id(Table::WeaponTypes, json[key].int()));
    row.list("needs", &needs.into_iter().flatten().map(quoted).collect::<Vec<_>>());
    action(job, json, row);
    let lines =
        ["message1", "message2"].map(|key| log_line(job, &json[key], &["{user}", "{name}"]));
    // MV puts the user's name before the first line only.
    let second =
        if job.project.is_mz() { &lines[1] } else { lines[1].trim_start_matches("{user}") };
    row.text("message", format!("{} {}", lines[0], second).trim());
}

pub fn item(job: &mut Job, json: &Value, row: &mut Row) {
    let is_key = json["itypeId"].int() > 1;
    row.unless("hidden", json["itypeId"].int() > 2, false);
    row.unless("price", json["price"].int().max(0), 0).unless("key", is_key, false);
    row.unless("consumed", json["consumable"].on(), !is_key);
    action(job, json, row);
}

fn action(job: &mut Job, json: &Value, row: &mut Row) {
    let word = |words: &[&'static str], key: &str| {
        words.get(json[key].int() as usize).copied().unwrap_or(words[0])
    };
    let (scope, effects) = (json["scope"].int(), effects(job, json));
    row.text("target", word(&TARGETS, "scope"));
    if (3..=6).contains(&scope) {
        row.set("picks", scope - 2);
    }
    row.text("use", word(&["anywhere", "battle", "field", "never"], "occasion"));
    row.text("kind", word(&["certain", "physical", "magical"], "hitType"));
    row.unless("success", json["successRate"].int().clamp(0, 100), 100);
    row.unless("priority", json["speed"].int().clamp(-99_999, 99_999), 0);
    row.unless("hits", json["repeats"].int().clamp(1, limits::HITS.into()), 1);
    row.unless("tp_gain", json["tpGain"].int().clamp(0, 100), 0);
    if let Some(key) = FORMULAS.get((json["damage"]["type"].int() - 1) as usize) {
        damage(job, json, key, row);
    }
    row.list("effects", &effects);
    row.id("animation", job.id(Table::Animations, json["animationId"].int()));
}

fn damage(job: &mut Job, json: &Value, key: &str, row: &mut Row) {
    let damage = &json["damage"];
    let code =
        damage["formula"].as_str().map_or_else(|| damage["formula"].to_string(), str::to_owned);
    let (mut formula, is_whole) = crate::js::formula(job, &code).unwrap_or(("0".into(), false));
    // An enemy has no level in RPG Maker, and a formula that asks for it comes to 0.
    let is_enemys = |(_, enemy): (i32, &Value)| {
        enemy["actions"].list().iter().any(|one| one["skillId"] == json["id"])
    };
    let roles = [
        (
            "a",
            json["stypeId"].is_number() && job.project.table(Table::Enemies).rows().any(is_enemys),
        ),
        ("b", true),
    ];
    for (role, _) in roles
        .into_iter()
        .filter(|&(role, may_be_enemy)| may_be_enemy && code.contains(&format!("{role}.level")))
    {
        formula = format!("if({role}.hero, {formula}, 0)");
    }
    row.text(key, &formula);
    if !is_whole {
        job.note(Topic::Unconverted, format!("the formula `{code}` is taken as `{formula}`"));
        row.text("unconverted", &code);
    }
    let is_physical = json["hitType"] == 1;
    let element = match damage["elementId"].int() {
        ..0 => "weapon",
        number => job.id(Table::Elements, number).unwrap_or("none"),
    };
    row.unless("element", quoted(element), quoted(if is_physical { "weapon" } else { "none" }));
    row.set("variance", damage["variance"].int().clamp(0, 100));
    row.unless("critical", damage["critical"].on(), is_physical);
}

fn effects(job: &mut Job, json: &Value) -> Vec<String> {
    let mut effects = Vec::new();
    for effect in json["effects"].list().iter().take(limits::MOVES / 2 - 1) {
        let (code, number, value) =
            (effect["code"].int(), effect["dataId"].int(), &effect["value1"]);
        let (stat, mut row) = (STATS.get(number as usize).copied(), Row::default());
        let rounds = value.int().clamp(1, limits::ROUNDS.into());
        match code {
            11 | 12 => {
                let gauge = if code == 11 { "hp" } else { "mp" };
                effects.extend(
                    value.on().then(|| format!("{{ {gauge}_percent = {} }}", value.percent())),
                );
                row.unless(gauge, effect["value2"].int(), 0)
            }
            13 => row.unless("tp", value.int(), 0),
            21 if number == 0 => row.set("attack_states", true),
            21 => row.id("inflict", job.id(Table::States, number)),
            22 => row.id("cure", job.id(Table::States, number)),
            31 => row.id("buff", stat),
            32 => row.id("debuff", stat),
            33 => row.id("remove_buff", stat),
            34 => row.id("remove_debuff", stat),
            41 => row.set("flee", true),
            42 => row.id("grow", stat),
            43 => row.id("learn", job.id(Table::Skills, number)),
            44 => row.id("run", job.id(Table::CommonEvents, number)),
            _ => {
                job.note(
                    Topic::Untidy,
                    format!("has effect {code}, which RPG Maker does not know"),
                );
                continue;
            }
        };
        match code {
            _ if row.lines().is_empty() => continue,
            21 | 22 => row.unless("chance", value.percent(), 100.0),
            31 | 32 => row.set("rounds", rounds),
            42 => row.set("by", value.int()),
            _ => &mut row,
        };
        effects.push(row.inline());
    }
    // In RPG Maker, any HP that the fallen gain raises them. Here they must rise first.
    let heals =
        json["damage"]["type"] == 3 || effects.iter().any(|effect| effect.starts_with("{ hp"));
    let revives = |effect: &String| effect.starts_with("{ cure = \"fallen\"");
    if heals && matches!(json["scope"].int(), 9 | 10 | 12..=14) && !effects.iter().any(revives) {
        effects.push("{ cure = \"fallen\" }".into());
    }
    effects.sort_by_key(|effect| !revives(effect));
    effects
}
