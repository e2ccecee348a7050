//! Writes the script reference from the tables that the compiler itself reads.

use std::fmt::Write;

use super::commands::{self, Row};
use crate::map::{lines, read_event};

/// Where a line may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// At the top level of a map's file.
    File,
    /// Under an `event` line.
    Event,
    /// Inside a script.
    Script,
}

/// One kind of line.
#[derive(Debug)]
pub struct Entry {
    pub home: Home,
    pub heading: &'static str,
    pub name: &'static str,
    pub forms: &'static [&'static str],
    pub about: &'static str,
    pub example: &'static str,
}

/// Every kind of line that the language has.
pub fn entries() -> Vec<Entry> {
    fn of<F>(
        home: Home,
        heading: &'static str,
        rows: &'static [Row<F>],
    ) -> impl Iterator<Item = Entry> {
        rows.iter().map(move |row| Entry {
            home,
            heading,
            name: row.name,
            forms: row.forms,
            about: row.about,
            example: row.example,
        })
    }
    of(Home::File, "Lines of any script file", lines::ANYWHERE)
        .chain(of(Home::File, "Lines of a map's file", lines::IN_MAP))
        .chain(of(Home::Event, "Lines of an event", read_event::LINES))
        .chain(
            commands::GROUPS
                .into_iter()
                .flat_map(|(heading, rows)| of(Home::Script, heading, rows)),
        )
        .collect()
}

/// The reference as a Markdown page.
pub fn markdown() -> String {
    let mut page = String::from(
        "# Script reference\n\n\
         <!-- Written from the command table. To refresh: YUSHA_BLESS=1 cargo test -p yusha-data reference -->\n\n\
         Every line that a `.yusha` file can hold. [Scripts](scripts.md) explains dialogue, values, conditions, moves and when scripts run.\n\n\
         Capitals stand for your own words, `[...]` may be left out, and `a|b` is one or the other.\n\n\
         | Topic | Lines |\n|---|---|\n",
    );
    let entries = entries();
    let topics = || entries.chunk_by(|a, b| a.heading == b.heading);
    for topic in topics() {
        let anchor = topic[0].heading.to_lowercase().replace([',', '\''], "").replace(' ', "-");
        let names: Vec<String> = topic.iter().map(|entry| format!("`{}`", entry.name)).collect();
        let _ = writeln!(page, "| [{}](#{anchor}) | {} |", topic[0].heading, names.join(", "));
    }
    for topic in topics() {
        let _ = writeln!(page, "\n## {}", topic[0].heading);
        for Entry { name, forms, about, example, .. } in topic {
            let forms = forms.iter().map(|form| format!("    {form}\n")).collect::<String>();
            let _ = writeln!(page, "\n### {name}\n\n{forms}\n{about}\n\n```yusha\n{example}\n```");
        }
    }
    page
}
