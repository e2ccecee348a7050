//! What the converted scripts name and nothing else defines: pictures, blank common events,
//! variables and shops.

use crate::job::Job;
use crate::project::Table;

/// It comes after every script, so that nothing is missed.
pub fn write_declarations(job: &mut Job) {
    unshown_pictures(job);
    blank_common_events(job);
    variables(job);
    shops(job);
}

fn unshown_pictures(job: &mut Job) {
    let unshown = job.needs.named_pictures.difference(&job.needs.shown_pictures);
    let lines: String =
        unshown.map(|number| format!("  show text picture_{number} \"\"\n")).collect();
    if !lines.is_empty() {
        let about =
            "# Scripts move or hide these pictures, which only JavaScript could have shown.";
        job.append(
            "scripts/lookups.yusha",
            &format!("{about}\nscript unshown_pictures\n{lines}\n"),
        );
    }
}

fn blank_common_events(job: &mut Job) {
    for (number, id) in job.names.all(Table::CommonEvents) {
        if job.used.contains(&(Table::CommonEvents, number)) {
            let blank =
                || format!("# Common event {number} is called, but is empty.\nscript {id}\n");
            job.files.entry(super::common_file(id)).or_insert_with(blank);
        }
    }
}

fn variables(job: &mut Job) {
    for (table, word, heading) in
        [(Table::Switches, "flag", "Switches"), (Table::Variables, "number", "Variables")]
    {
        let is_kept = |&(number, _): &(i32, &str)| {
            job.used.contains(&(table, number)) || !job.project.name(table, number).is_empty()
        };
        let lines: String = job
            .names
            .all(table)
            .filter(is_kept)
            .map(|(number, id)| format!("{word} {id}  # {number}\n"))
            .collect();
        job.append(
            "scripts/variables.yusha",
            &format!("# {heading}, with their old numbers.\n{lines}\n"),
        );
    }
}

fn shops(job: &mut Job) {
    let mut shops: Vec<_> = std::mem::take(&mut job.needs.shops).into_iter().collect();
    shops.sort_by(|a, b| a.1.cmp(&b.1));
    for (row, id) in shops {
        job.report.count("Shops");
        job.append("data/shops.toml", &format!("[shops.{id}]\n{row}\n"));
    }
}
