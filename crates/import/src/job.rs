//! The state of one import: what has been written, and what that has called for.

use std::collections::{BTreeMap, BTreeSet};

use crate::assets::Assets;
use crate::events::Needs;
use crate::names::Names;
use crate::project::{Project, Table};
use crate::{Report, Topic};

pub struct Job<'a> {
    pub project: &'a Project,
    pub names: &'a Names,
    pub report: Report,
    /// The part of the project that is being converted, for the report.
    pub place: String,
    /// The game's text files, by their paths.
    pub files: BTreeMap<String, String>,
    pub assets: Assets,
    pub needs: Needs<'a>,
    /// The entries that something names. A blank entry is written only if it is one of them.
    pub used: BTreeSet<(Table, i32)>,
}

impl<'a> Job<'a> {
    pub fn new(project: &'a Project, names: &'a Names, mut report: Report) -> Self {
        let ids = |table| names.all(table).map(|(number, id)| (number, id.to_owned())).collect();
        (report.maps, report.troops) = (ids(Table::MapInfos), ids(Table::Troops));
        let (place, files, assets, needs, used) = Default::default();
        Self { project, names, report, place, files, assets, needs, used }
    }

    pub fn note(&mut self, topic: Topic, message: impl Into<String>) {
        self.report.note(topic, &self.place, message);
    }

    /// Makes an entry of a list the place that notes are about.
    pub fn enter(&mut self, table: Table, number: i32) {
        let entry = entry(table.noun(), number, self.project.name(table, number));
        self.place = format!("data/{}, {entry}", table.file());
    }

    /// The id of an entry, which is then sure to be written.
    pub fn find(&mut self, table: Table, number: i32) -> Option<&'a str> {
        self.names.id(table, number).inspect(|_| _ = self.used.insert((table, number)))
    }

    /// The same, with a note if it does not exist. 0 is RPG Maker's "none".
    pub fn id(&mut self, table: Table, number: i32) -> Option<&'a str> {
        let id = self.find(table, number);
        if id.is_none() && number > 0 {
            self.note(Topic::Untidy, missing(table, number));
        }
        id
    }

    /// A switch's flag. One that is past the end of the list still reads as off.
    pub fn flag(&mut self, number: i32) -> String {
        self.find(Table::Switches, number).unwrap_or("unlisted_switch").to_owned()
    }

    pub fn variable(&mut self, number: i32) -> String {
        self.find(Table::Variables, number).unwrap_or("0").to_owned()
    }

    pub fn append(&mut self, path: &str, text: &str) {
        self.files.entry(path.into()).or_default().push_str(text);
    }
}

/// Such as `event 5 (Guard)`.
pub fn entry(noun: &str, number: i32, name: &str) -> String {
    match name.replace(char::is_control, " ").trim() {
        "" => format!("{noun} {number}"),
        name => format!("{noun} {number} ({name})"),
    }
}

pub fn missing(table: Table, number: i32) -> String {
    format!("names {} {number}, which does not exist", table.noun())
}
