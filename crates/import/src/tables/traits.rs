//! Traits. Several of one kind are folded into one, as RPG Maker would fold them in play.

use serde_json::Value;
use yusha_data::party::Rate;

use crate::Topic;
use crate::job::Job;
use crate::json::{Json, percent};
use crate::names::STATS;
use crate::project::Table;
use crate::toml::{Row, quoted};

const FLAGS: [&str; 4] = ["auto_battle", "guard", "cover", "keep_tp"];
const PARTY_ABILITIES: [&str; 6] = [
    "half_encounters",
    "no_encounters",
    "no_ambush",
    "first_strike",
    "double_gold",
    "double_drops",
];
/// The traits that list ids: their codes, keys and lists.
const LISTS: [(i32, &str, Table); 10] = [
    (14, "immune", Table::States),
    (31, "attack_elements", Table::Elements),
    (41, "skill_types", Table::SkillTypes),
    (42, "sealed_types", Table::SkillTypes),
    (43, "skills", Table::Skills),
    (44, "sealed_skills", Table::Skills),
    (51, "equip", Table::WeaponTypes),
    (52, "equip", Table::ArmorTypes),
    (53, "locked_slots", Table::EquipTypes),
    (54, "sealed_slots", Table::EquipTypes),
];

/// Whether something has a trait with this code and number.
pub fn has_trait(json: &Value, code: i32, number: i32) -> bool {
    json["traits"].list().iter().any(|one| one["code"] == code && one["dataId"] == number)
}

/// The values of the traits with one code, in percent, by the name that `name` gives their number.
fn folded<'n>(
    traits: &[Value],
    code: i32,
    adds: bool,
    mut name: impl FnMut(i32) -> Option<&'n str>,
) -> Vec<(&'n str, f64)> {
    let (mut values, neutral) = (Vec::<(&str, f64)>::new(), if adds { 0.0 } else { 1.0 });
    for one in traits.iter().filter(|one| one["code"] == code) {
        let (Some(name), value) = (name(one["dataId"].int()), one["value"].number()) else {
            continue;
        };
        match values.iter_mut().find(|(other, _)| *other == name) {
            Some((_, total)) => *total = if adds { *total + value } else { *total * value },
            None => values.push((name, value)),
        }
    }
    values
        .into_iter()
        .filter(|&(_, value)| value != neutral)
        .map(|(name, value)| (name, percent(value)))
        .collect()
}

pub fn traits(job: &mut Job, json: &Value, owner: &mut Row) {
    let (traits, mut row) = (json["traits"].list(), Row::default());
    let of = |code: i32| traits.iter().filter(move |one| one["code"] == code);
    let rate = |first: usize| {
        move |at: i32| Rate::ALL[first..first + 10].get(at as usize).map(|(name, _)| *name)
    };
    for (name, value) in
        [folded(traits, 22, true, rate(0)), folded(traits, 23, false, rate(10))].concat()
    {
        row.set(name, value);
    }
    let stat = |at: i32| STATS.get(at as usize).copied();
    let tables = [
        ("stats", folded(traits, 21, false, stat)),
        ("elements", folded(traits, 11, false, |at| job.id(Table::Elements, at))),
        ("states", folded(traits, 13, false, |at| job.id(Table::States, at))),
        ("debuffs", folded(traits, 12, false, stat)),
        ("attack_states", folded(traits, 32, true, |at| job.id(Table::States, at))),
    ];
    for (key, values) in tables {
        let mut inner = Row::default();
        for (name, value) in values {
            inner.set(name, value);
        }
        row.table(key, &inner);
    }
    for kinds in LISTS.chunk_by(|a, b| a.1 == b.1) {
        let entries = kinds
            .iter()
            .flat_map(|&(code, _, table)| of(code).map(move |one| (table, one["dataId"].int())));
        let ids: Vec<_> =
            entries.filter_map(|(table, number)| job.id(table, number)).map(quoted).collect();
        row.list(kinds[0].1, &ids);
    }
    let sum = |code| of(code).map(|one| one["value"].number()).sum::<f64>() as i32;
    row.unless("attack_priority", sum(33).clamp(-99_999, 99_999), 0).unless(
        "extra_hits",
        sum(34).clamp(-32, 32),
        0,
    );
    row.id(
        "attack_skill",
        of(35).map(|one| one["dataId"].int()).max().and_then(|skill| job.id(Table::Skills, skill)),
    );
    row.list(
        "extra_actions",
        &of(61).map(|one| one["value"].percent().clamp(0.0, 100.0)).collect::<Vec<_>>(),
    );
    let abilities = [(62, 0, &FLAGS[..]), (64, 0, &PARTY_ABILITIES), (55, 1, &["dual_wield"])];
    for (code, first, names) in abilities {
        (first..)
            .zip(names)
            .filter(|&(at, _)| has_trait(json, code, at))
            .for_each(|(_, name)| _ = row.set(name, true));
    }
    for code in traits.iter().map(|one| one["code"].int()) {
        if !matches!(code, 11..=14 | 21..=23 | 31..=35 | 41..=44 | 51..=55 | 61..=64) {
            job.note(Topic::Untidy, format!("has trait {code}, which RPG Maker does not know"));
        }
    }
    owner.table("traits", &row);
}
