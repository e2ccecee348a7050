//! Enemies and troops.

use serde_json::Value;
use yusha_data::limits;

use super::party::stats;
use super::traits::{has_trait, traits};
use crate::Topic;
use crate::job::Job;
use crate::json::{Json, percent};
use crate::project::Table;
use crate::toml::{Row, list, quoted};

pub fn enemy(job: &mut Job, json: &Value, row: &mut Row) {
    row.id("picture", job.enemy(json["battlerName"].text()));
    row.unless("hue", json["battlerHue"].int().rem_euclid(360), 0).unless(
        "boss",
        has_trait(json, 63, 1),
        false,
    );
    match stats(json, 0) {
        stats if stats.lines().is_empty() => row.set("stats", "{}"),
        stats => row.table("stats", &stats),
    };
    row.unless("experience", json["exp"].int().max(0), 0).unless(
        "gold",
        json["gold"].int().max(0),
        0,
    );
    let drop = |drop: &Value| {
        let table = *[Table::Items, Table::Weapons, Table::Armors]
            .get((drop["kind"].int() - 1) as usize)?;
        let chance = percent(1.0 / drop["denominator"].number().max(1.0));
        Some(format!(
            "{{ item = {}, chance = {chance} }}",
            quoted(job.id(table, drop["dataId"].int())?)
        ))
    };
    row.list(
        "drops",
        &json["dropItems"].list().iter().take(limits::MOVES).filter_map(drop).collect::<Vec<_>>(),
    );
    let moves: Vec<_> = json["actions"]
        .list()
        .iter()
        .take(limits::MOVES)
        .filter_map(|action| one_move(job, action))
        .collect();
    if moves.is_empty() {
        row.set("moves", "[]")
    } else {
        row.list("moves", &moves)
    };
    traits(job, json, row);
}

fn one_move(job: &mut Job, action: &Value) -> Option<String> {
    let (mut row, first, second) =
        (Row::default(), &action["conditionParam1"], &action["conditionParam2"]);
    row.text("skill", job.id(Table::Skills, action["skillId"].int())?);
    row.set("weight", action["rating"].int().clamp(1, 1_000_000));
    let rounds = |value: i32| value.clamp(0, i32::from(limits::ROUNDS) - 1);
    match action["conditionType"].int() {
        1 => {
            // RPG Maker's count is 0 while enemies choose in the first round, and X is never 0.
            let (turn, every) = (rounds(first.int()), rounds(second.int()));
            row.set("round", if turn == 0 { every } else { turn } + 1).unless("every", every, 0)
        }
        kind @ (2 | 3) => {
            let (gauge, share) = (if kind == 2 { "hp" } else { "mp" }, |value: &Value| {
                value.percent().clamp(0.0, 100.0)
            });
            row.unless(&format!("{gauge}_above"), share(first), 0.0).unless(
                &format!("{gauge}_below"),
                share(second),
                100.0,
            )
        }
        4 => row.text("state", job.id(Table::States, first.int())?),
        5 => row.text("when", &format!("party_level >= {}", first.int())),
        6 => row.text("flag", &job.flag(first.int())),
        _ => &mut row,
    };
    Some(row.inline())
}

pub fn troop(job: &mut Job, json: &Value, row: &mut Row) {
    let member = |member: &Value| {
        let mut row = Row::default();
        row.text("enemy", job.id(Table::Enemies, member["enemyId"].int())?);
        row.set("at", list(["x", "y"].map(|axis| member[axis].int().clamp(-9_999, 9_999))));
        Some(row.unless("hidden", member["hidden"].on(), false).inline())
    };
    let mut members: Vec<_> = json["members"].list().iter().filter_map(member).collect();
    if members.len() > limits::ENEMIES_IN_BATTLE {
        job.note(
            Topic::Different,
            format!("only its first {} enemies come over", limits::ENEMIES_IN_BATTLE),
        );
        members.truncate(limits::ENEMIES_IN_BATTLE);
    }
    row.list("enemies", &members);
}
