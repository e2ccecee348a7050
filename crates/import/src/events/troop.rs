//! A troop's pages.

use serde_json::Value;
use yusha_data::limits;

use super::Owner;
use super::writer::{commented, indented, script};
use crate::Topic;
use crate::job::{Job, entry};
use crate::json::Json;
use crate::project::Table;
use crate::toml::comment;

pub fn write_all(job: &mut Job) {
    for (number, troop) in job.project.table(Table::Troops).rows() {
        let (id, mut lines, mut live) = (job.names.id(Table::Troops, number), Vec::new(), 0);
        for (page_number, page) in (1..).zip(troop["pages"].list()) {
            job.enter(Table::Troops, number);
            job.place += &format!(", page {page_number}");
            let heading =
                heading(job, page).filter(|_| id.is_some() && live < limits::TROOP_SCRIPTS);
            let body = script(job, Owner::Troop, &page["list"], heading.is_some());
            match heading {
                _ if body.is_empty() => {}
                Some(heading) => {
                    live += 1;
                    lines.extend([heading].into_iter().chain(indented(body)));
                }
                None => {
                    job.note(Topic::Untidy, "this page never runs, so it is kept as a comment");
                    lines.extend(commented(
                        [format!("Page {page_number} never runs:")]
                            .into_iter()
                            .chain(indented(body)),
                    ));
                }
            }
        }
        if !lines.is_empty() {
            let mut all: Vec<String> =
                comment(&entry("Troop", number, troop["name"].text())).collect();
            all.extend(id.map(|id| format!("troop {id}")));
            all.extend(indented(lines));
            job.append("scripts/troops.yusha", &(all.join("\n") + "\n\n"));
        }
    }
}

/// The line that says when a page runs; `None` if it has no condition, and so never does.
fn heading(job: &mut Job, page: &Value) -> Option<String> {
    let json = &page["conditions"];
    let mut tests = Vec::new();
    if json["enemyValid"].on() {
        tests.push(format!(
            "enemy({}).hp_percent <= {}",
            json["enemyIndex"].int() + 1,
            json["enemyHp"].int()
        ));
    }
    if json["actorValid"].on() {
        tests.push(format!(
            "{}.hp_percent <= {}",
            job.id(Table::Actors, json["actorId"].int())?,
            json["actorHp"].int()
        ));
    }
    tests.extend(json["switchValid"].on().then(|| job.flag(json["switchId"].int())));
    let others = tests.len();
    let turn =
        json["turnValid"].on().then(|| (json["turnA"].int().max(0), json["turnB"].int().max(0)));
    tests.extend(turn.map(|turn| match turn {
        (first, 0) => format!("round = {first}"),
        (first, 1) => format!("round >= {}", first.max(1)),
        (first, every) => {
            format!("round >= {} and round % {every} = {}", first.max(1), first % every)
        }
    }));
    let (span, test) = (page["span"].int(), tests.join(" and "));
    let when = |moment: &str| {
        let test = if test.is_empty() { String::new() } else { format!(" if {test}") };
        format!(
            "on {moment}{test}{}",
            if span == 0 && turn.is_none_or(|turn| turn.1 > 0) { " (once)" } else { "" }
        )
    };
    Some(match turn {
        _ if json["turnEnding"].on() => when("round end"),
        _ if tests.is_empty() => return None,
        Some((0, 0)) if others == 0 => "on start".into(),
        // RPG Maker counts a turn once its orders have been given.
        Some(_) if others == 0 => when("orders"),
        _ => {
            format!("when {test}{}", ["", " (each round)", " (always)"][span.clamp(0, 2) as usize])
        }
    })
}
