//! Actors, classes, gear and states.

use serde_json::Value;
use yusha_data::limits;

use super::log_line;
use super::traits::{has_trait, traits};
use crate::events::plain;
use crate::job::Job;
use crate::json::Json;
use crate::names::STATS;
use crate::project::Table;
use crate::toml::{Row, list, quoted};

pub fn hero(job: &mut Job, json: &Value, row: &mut Row) {
    row.text(
        "description",
        &plain(job, &format!("{}\n{}", json["nickname"].text(), json["profile"].text())),
    );
    row.id("class", job.id(Table::Classes, json["classId"].int()));
    let most =
        if json["maxLevel"].on() { json["maxLevel"].int().clamp(1, limits::LEVEL) } else { 99 };
    row.unless("level", json["initialLevel"].int().clamp(1, most), 1).unless("max_level", most, 99);
    row.text(
        "sprite",
        &job.sprite_or_blank(json["characterName"].text(), json["characterIndex"].int()),
    );
    row.id("face", job.face(json["faceName"].text(), json["faceIndex"].int()));
    row.id("battler", job.battler(json["battlerName"].text()));

    let class = job.project.row(Table::Classes, json["classId"].int());
    let wields_two = has_trait(json, 55, 1) || has_trait(class, 55, 1);
    let mut gear = Vec::new();
    for (slot, number) in (1..).zip(json["equips"].list()) {
        let (table, slot) = if slot == 1 || slot == 2 && wields_two {
            (Table::Weapons, 1)
        } else {
            (Table::Armors, slot)
        };
        // RPG Maker drops what is not for its slot.
        let item = job
            .id(table, number.int())
            .filter(|_| job.project.row(table, number.int())["etypeId"] == slot);
        gear.extend(item.map(quoted));
    }
    row.list("gear", &gear);
    traits(job, json, row);
}

pub fn class(job: &mut Job, json: &Value, row: &mut Row) {
    let [basis, extra, first, second] =
        [0, 1, 2, 3].map(|at| json["expParams"][at].int().clamp(0, 9_999));
    let curve = format!(
        "{basis} * (level - 1) ^ {} * level * (level + 1) / (6 + level ^ 2 / {}) + {extra} * (level - 1)",
        f64::from(225 + first) / 250.0,
        50 * second.max(1)
    );
    row.text("experience", &curve);
    let mut learnt: Vec<(i32, i32)> = json["learnings"]
        .list()
        .iter()
        .map(|one| (one["skillId"].int(), one["level"].int()))
        .collect();
    learnt.sort_unstable();
    learnt.dedup_by_key(|(skill, _)| *skill);
    learnt.sort_by_key(|&(_, level)| level);
    let (mut skills, mut stats) = (Row::default(), Row::default());
    for (skill, level) in learnt {
        job.id(Table::Skills, skill)
            .into_iter()
            .for_each(|id| _ = skills.set(id, level.clamp(1, limits::LEVEL)));
    }
    row.table("skills", &skills);
    traits(job, json, row);
    for (id, curve) in STATS.into_iter().zip(json["params"].list()) {
        stats.list(
            id,
            &curve
                .list()
                .iter()
                .skip(1)
                .take(limits::LEVEL as usize)
                .map(Json::int)
                .collect::<Vec<_>>(),
        );
    }
    row.table("stats", &stats);
}

/// The parameters of an enemy or a piece of gear that are not 0.
pub fn stats(json: &Value, least: i32) -> Row {
    let mut stats = Row::default();
    STATS
        .into_iter()
        .zip(json["params"].list())
        .for_each(|(id, value)| _ = stats.unless(id, value.int().max(least), 0));
    stats
}

pub fn gear(job: &mut Job, json: &Value, row: &mut Row) {
    row.unless("price", json["price"].int().max(0), 0);
    // Gear for a slot that is gone can still be carried and sold.
    let Some(slot) = job.id(Table::EquipTypes, json["etypeId"].int()) else { return };
    let kind = job
        .id(Table::WeaponTypes, json["wtypeId"].int())
        .or(job.id(Table::ArmorTypes, json["atypeId"].int()));
    row.text("slot", slot).id("type", kind).table("stats", &stats(json, -limits::AMOUNT));
    row.id("animation", job.id(Table::Animations, json["animationId"].int()));
    traits(job, json, row);
}

pub fn state(job: &mut Job, json: &Value, row: &mut Row) {
    let said = ["message1", "message2", "message3", "message4"]
        .map(|key| log_line(job, &json[key], &["{target}"]));
    let is_fallen = json["id"] == 1;
    // Falling is told in the engine's words, which differ for heroes and enemies.
    row.text(
        "message",
        if is_fallen {
            ""
        } else if said[0].is_empty() {
            &said[1]
        } else {
            &said[0]
        },
    );
    row.text("turn_message", &said[2]).text("end_message", &said[3]);
    if is_fallen {
        row.set("priority", 1000);
        return;
    }
    row.unless("priority", json["priority"].int().clamp(0, 999), 50);
    row.unless("quiet", said.iter().all(String::is_empty) && !json["iconIndex"].on(), false);
    let restrictions = ["attacks_enemies", "attacks_anyone", "attacks_allies", "cannot_act"];
    row.id("restriction", restrictions.get((json["restriction"].int() - 1) as usize));
    if let Some(moment) = ["turn", "round"].get((json["autoRemovalTiming"].int() - 1) as usize) {
        let [least, most] =
            ["minTurns", "maxTurns"].map(|key| json[key].int().clamp(0, limits::ROUNDS.into()));
        row.set("rounds", if most > least { list([least, most]) } else { least.to_string() })
            .text("ends_after", moment);
    }
    let walks = json["removeByWalking"].on();
    row.unless("lingers", !json["removeAtBattleEnd"].on(), walks);
    if walks {
        row.set("steps", json["stepsToRemove"].int().clamp(1, u16::MAX.into()));
    }
    if json["removeByDamage"].on() {
        row.set("ends_on_damage", json["chanceByDamage"].int().clamp(0, 100));
    }
    row.unless("ends_on_restriction", json["removeByRestriction"].on(), false);
    traits(job, json, row);
}
