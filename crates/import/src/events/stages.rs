//! Which maps a list of commands can run on.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Owner, calls};
use crate::job::Job;
use crate::json::Json;
use crate::project::Table;

/// The maps on which an owner's commands can start. Of all that they can start anywhere on, with
/// `needs_sky` only those count that have a parallax.
pub fn of(job: &Job, owner: Owner, needs_sky: bool) -> BTreeSet<i32> {
    let commons = match owner {
        Owner::Event { map, .. } => return BTreeSet::from([map]),
        Owner::Common(number) => with_callers(job, number),
        Owner::Troop => BTreeSet::new(),
    };
    let is_anywhere = owner == Owner::Troop || commons.iter().any(|&one| starts_anywhere(job, one));
    let calls_one = |event: &Value| {
        let mut called = event["pages"].list().iter().flat_map(|page| calls(&page["list"]));
        called.any(|number| commons.contains(&number))
    };
    let is_stage = |number: &i32| {
        let map = &job.project.maps[number].json;
        is_anywhere && !(needs_sky && map["parallaxName"].text().is_empty())
            || map["events"].list().iter().any(calls_one)
    };
    job.names.all(Table::MapInfos).map(|(number, _)| number).filter(is_stage).collect()
}

/// A common event, and all from which calls lead to it.
fn with_callers(job: &Job, number: i32) -> BTreeSet<i32> {
    let (mut all, mut next) = (BTreeSet::new(), vec![number]);
    while let Some(number) = next.pop() {
        if all.insert(number) {
            next.extend(job.needs.callers.get(&number).into_iter().flatten());
        }
    }
    all
}

/// Whether a switch, a battle, a skill or an item starts a common event.
fn starts_anywhere(job: &Job, number: i32) -> bool {
    let usable =
        [Table::Skills, Table::Items].into_iter().flat_map(|it| job.project.table(it).rows());
    let mut effects = usable.flat_map(|(_, row)| row["effects"].list());
    job.project.row(Table::CommonEvents, number)["trigger"].on()
        || job.needs.in_battle.contains(&number)
        || effects.any(|effect| effect["code"] == 44 && effect["dataId"] == number)
}
