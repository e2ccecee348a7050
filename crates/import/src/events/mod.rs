//! Events become scripts: common events, troops' pages and the events of each map.

mod declarations;
mod field;
mod flow;
mod lookups;
mod message;
mod page;
mod party;
mod route;
mod screen;
mod stages;
mod text;
mod tree;
mod troop;
mod value;
mod writer;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

pub use self::declarations::write_declarations;
pub use self::field::VEHICLES;
pub use self::lookups::{Lookup, OWN_NAMES, write_lookups};
pub use self::page::write_events;
pub use self::text::{in_quotes, plain};
pub use self::value::{button, letter};
use self::writer::{indented, script};
use crate::job::{Job, entry};
use crate::json::Json;
use crate::maps::Redrawing;
use crate::names::Namespace;
use crate::project::Table;
use crate::toml::comment;

/// Whose commands are being converted.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Event { map: i32, event: i32 },
    Common(i32),
    Troop,
}

/// What the scripts so far call for elsewhere in the game.
#[derive(Default)]
pub struct Needs<'a> {
    lookups: BTreeSet<Lookup>,
    /// Events that need their `number`, by map and event. Map 0 is every map.
    numbered: BTreeSet<(i32, i32)>,
    pub numbers_all: bool,
    /// The maps on which a script asks which event is on a cell.
    searched: BTreeSet<i32>,
    /// Events that scripts move or look at, likewise.
    moved: BTreeSet<(i32, i32)>,
    /// The common events that a battle can run.
    in_battle: BTreeSet<i32>,
    /// For each common event, those that call it.
    callers: BTreeMap<i32, Vec<i32>>,
    /// The common events that use their caller's self switches, and the events that call them.
    borrowers: BTreeSet<i32>,
    lenders: BTreeSet<(i32, i32)>,
    shown_pictures: BTreeSet<i32>,
    named_pictures: BTreeSet<i32>,
    /// Shops by their rows.
    shops: BTreeMap<String, String>,
    shop_ids: Namespace,
    /// Which of the boat, the ship and the airship a script names.
    pub vehicles: [bool; 3],
    pub redrawings: Vec<Redrawing<'a>>,
}

/// Writes the common events and the troops' pages. Maps come after, as these name their events.
pub fn write_all(job: &mut Job) {
    survey(job);
    for (number, id) in job.names.all(Table::CommonEvents) {
        common_event(job, number, id);
    }
    troop::write_all(job);
}

/// The common events that a list of commands calls.
fn calls(list: &Value) -> impl Iterator<Item = i32> {
    let commands = list.list().iter().filter(|command| command["code"] == 117);
    commands.map(|command| command["parameters"][0].int())
}

/// Follows the calls between common events.
fn survey(job: &mut Job) {
    let (project, commons) = (job.project, job.project.table(Table::CommonEvents));
    let rows = |table| project.table(table).rows().map(|(_, row)| row);
    let pages = rows(Table::Troops).flat_map(|troop| troop["pages"].list());
    let usable =
        rows(Table::Skills).chain(rows(Table::Items)).filter(|row| row["occasion"].int() < 2);
    let effects =
        usable.flat_map(|row| row["effects"].list()).filter(|effect| effect["code"] == 44);
    let mut next: Vec<i32> = pages.flat_map(|page| calls(&page["list"])).collect();
    next.extend(effects.map(|effect| effect["dataId"].int()));
    while let Some(number) = next.pop() {
        if job.needs.in_battle.insert(number) {
            next.extend(calls(&commons.at(number)["list"]));
        }
    }

    let callers = &mut job.needs.callers;
    let borrows =
        |one: &Value| one["code"] == 123 || one["code"] == 111 && one["parameters"][0] == 2;
    for (number, common) in commons.rows() {
        calls(&common["list"]).for_each(|called| callers.entry(called).or_default().push(number));
        next.extend(common["list"].list().iter().any(borrows).then_some(number));
    }
    while let Some(number) = next.pop() {
        if job.needs.borrowers.insert(number) {
            next.extend(callers.get(&number).into_iter().flatten());
        }
    }
}

fn common_event(job: &mut Job, number: i32, id: &str) {
    let common = job.project.row(Table::CommonEvents, number);
    job.enter(Table::CommonEvents, number);
    let body = script(job, Owner::Common(number), &common["list"], true);
    if body.is_empty() {
        return;
    }
    job.report.count("Common events");
    let mut lines: Vec<String> =
        comment(&entry("Common event", number, common["name"].text())).collect();
    lines.push(format!("script {id}"));
    lines.extend(indented(body));
    if let Some(trigger) = ["auto", "parallel"].get((common["trigger"].int() - 1) as usize) {
        let flag = job.flag(common["switchId"].int());
        lines.push(format!("\nevent {id} if {flag}\n  on {trigger}\n    call {id}"));
    }
    job.files.insert(common_file(id), lines.join("\n") + "\n");
}

fn common_file(id: &str) -> String {
    format!("scripts/common/{id}.yusha")
}
