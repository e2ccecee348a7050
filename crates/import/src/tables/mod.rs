//! The database, as the tables in `data/`.

mod action;
mod animation;
mod enemy;
mod party;
mod traits;

use std::collections::BTreeMap;

use serde_json::Value;

pub use self::traits::has_trait;
use crate::Topic;
use crate::events::plain;
use crate::job::{Job, entry};
use crate::json::Json;
use crate::names::{STATS, limit};
use crate::project::Table;
use crate::toml::{Row, comment, quoted};

type Convert = fn(&mut Job, &Value, &mut Row);

/// Each list with its file in `data/`, its table there, its line in the report, and its converter.
const TABLES: [(Table, &str, &str, &str, Convert); 15] = [
    (Table::Actors, "heroes", "heroes", "Heroes", party::hero),
    (Table::Classes, "classes", "classes", "Classes", party::class),
    (Table::Skills, "skills", "skills", "Skills", action::skill),
    (Table::Items, "items", "items", "Items", action::item),
    (Table::Weapons, "weapons", "items", "Weapons", party::gear),
    (Table::Armors, "armors", "items", "Armors", party::gear),
    (Table::Enemies, "enemies", "enemies", "Enemies", enemy::enemy),
    (Table::Troops, "troops", "troops", "Troops", enemy::troop),
    (Table::States, "states", "states", "States", party::state),
    (Table::Animations, "effects", "effects", "Animations", animation::animation),
    (Table::Elements, "terms", "elements", "Elements", |_, _, _| ()),
    (Table::SkillTypes, "terms", "skill_types", "Skill types", |_, _, _| ()),
    (Table::WeaponTypes, "terms", "gear_types", "Gear types", |_, _, _| ()),
    (Table::ArmorTypes, "terms", "gear_types", "Gear types", |_, _, _| ()),
    (Table::EquipTypes, "terms", "slots", "Slots", |_, _, _| ()),
];

pub fn write_all(job: &mut Job) {
    stats(job);
    for (table, ..) in TABLES {
        // An animation is mostly its pictures, so only those that something plays come over.
        let wanted = match table {
            Table::Animations => Vec::new(),
            Table::Troops | Table::EquipTypes => job.names.all(table).collect(),
            _ => job.named(table),
        };
        job.used.extend(wanted.into_iter().map(|(number, _)| (table, number)));
        if job.project.table(table).list().len().saturating_sub(1) > limit(table) {
            job.place = "data/System.json".into();
            job.note(
                Topic::Different,
                format!("only the first {} {}s come over", limit(table), table.noun()),
            );
        }
    }
    // A row may name a blank one, which is then wanted too.
    let mut rows: BTreeMap<(Table, i32), (&str, String)> = BTreeMap::new();
    let mut seen = 0;
    while seen < job.used.len() {
        seen = job.used.len();
        for (table, number) in job.used.clone() {
            let Some(&(_, file, header, kind, convert)) = TABLES.iter().find(|one| one.0 == table)
            else {
                continue;
            };
            rows.entry((table, number)).or_insert_with(|| {
                job.report.count(kind);
                (file, row(job, table, number, header, convert))
            });
        }
    }
    for (file, text) in rows.into_values() {
        job.append(&format!("data/{file}.toml"), &text);
    }
}

fn row(job: &mut Job, table: Table, number: i32, header: &str, convert: Convert) -> String {
    job.enter(table, number);
    let (json, mut row) = (job.project.row(table, number), Row::default());
    if table != Table::Animations {
        let name = plain(job, job.project.name(table, number));
        if table == Table::Troops {
            row.text("name", &name)
        } else {
            row.set("name", quoted(&name))
        };
        row.text("description", &plain(job, json["description"].text()));
        row.id("icon", job.icon(json["iconIndex"].int()));
    }
    convert(job, json, &mut row);
    let (first, rest) = table.noun().split_at(1);
    let about =
        format!("{}\n{}", entry(&(first.to_uppercase() + rest), number, ""), json["note"].text());
    let about: String = comment(&about).map(|line| line + "\n").collect();
    about + &row.under(&format!("{header}.{}", job.names.id(table, number).unwrap_or_default()))
}

/// MV caps every parameter and MZ none, and only MV keeps them above 0.
fn stats(job: &mut Job) {
    let (terms, is_mz) = (&job.project.system["terms"], job.project.is_mz());
    for (index, id) in STATS.into_iter().enumerate() {
        let mut row = Row::default();
        row.text("name", &plain(job, terms["params"][index].text()));
        if index < 2 {
            row.text("short", &plain(job, terms["basic"][3 + 2 * index].text()));
        }
        match index {
            _ if is_mz => row.set("max", yusha_data::limits::AMOUNT),
            0 => &mut row,
            1 => row.set("enemy_max", 9_999),
            _ => row.set("min", 1).set("enemy_max", 999),
        };
        job.append("data/terms.toml", &row.under(&format!("stats.{id}")));
    }
}

/// A line of the battle log. MV puts a name before it; MZ writes `%1` for that name, and then
/// each further value is one higher.
fn log_line(job: &Job, line: &Value, names: &[&str]) -> String {
    let line = line.text().replace(['{', '}'], "");
    if line.trim().is_empty() {
        return String::new();
    }
    let (head, names) = if job.project.is_mz() { ("", names) } else { (names[0], &names[1..]) };
    let filled = (1..)
        .zip(names)
        .fold(line, |line, (number, name)| line.replace(&format!("%{number}"), name));
    plain(job, &format!("{head}{filled}"))
}
