//! The rows of `data/`, gathered by kind from however many files the author split them into.

use std::cell::RefCell;

use foldhash::HashMap;

use super::{Fields, Node, Value, parse};
use crate::{Diagnostic, Id, Kind, Loader, Table};

/// The folder of stock rows. A row in `data/` replaces one here that has the same id.
const DEFAULTS: &str = "defaults";

/// Every `[kind.id]` row of a game.
pub struct Tables<'a> {
    loader: &'a Loader,
    kinds: Vec<Value<'a>>,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Tables<'a> {
    /// Parses the files that [`Tables::new`] reads.
    pub fn parse_files(loader: &Loader) -> Vec<Node> {
        let paths =
            [DEFAULTS, "data"].into_iter().flat_map(|folder| loader.list(folder, &["toml"]));
        paths
            .filter_map(|path| loader.own_text(path))
            .map(|source| parse(loader, &source))
            .collect()
    }

    pub fn new(loader: &'a Loader, files: &'a [Node]) -> Self {
        let kinds = files.iter().flat_map(|file| Value::root(loader, file).entries()).collect();
        Self { loader, kinds, asked: RefCell::default() }
    }

    pub fn loader(&self) -> &'a Loader {
        self.loader
    }

    /// The rows of one kind, such as `items`, each id once.
    pub fn rows(&self, kind: &'static str) -> Vec<Value<'a>> {
        self.asked.borrow_mut().push(kind);
        let mut rows: Vec<Value> = Vec::new();
        let mut index = HashMap::default();
        let outliner = &self.loader.outliner;
        let outline = outliner.child(outliner.file("data"), kind);
        let tables = self.kinds.iter().filter(|v| v.key == kind);
        for row in tables.flat_map(|&v| Value { outline, ..v }.entries()) {
            let at = *index.entry(row.key).or_insert(rows.len());
            match rows.get(at) {
                None => rows.push(row),
                Some(first) if first.owner.path().starts_with(DEFAULTS) => rows[at] = row,
                Some(first) => self.loader.report_twice(row.key, row.owner, first.owner),
            }
        }
        rows
    }

    /// Ends the reading without reporting the kinds that nobody asked for.
    pub fn ignore_other_kinds(mut self) {
        self.kinds.clear();
    }

    /// Makes the ids of one kind known. Every kind is declared before any is read, so that rows
    /// can name each other in any order.
    pub fn declare<T: Kind>(&self, kind: &'static str) {
        for row in self.rows(kind) {
            self.loader.declare::<T>(row.key, row.owner);
        }
        // The engine uses its own rows, and so those that replace them.
        let stock = self
            .kinds
            .iter()
            .filter(|one| one.key == kind && one.owner.path().starts_with(DEFAULTS));
        let ids =
            stock.flat_map(|one| one.entries()).filter_map(|row| self.loader.defined(row.key));
        ids.for_each(|id: Id<T>| self.loader.note_use(id));
    }

    /// Reads the rows of a kind that was declared.
    pub fn read<T: Kind>(
        &self,
        kind: &'static str,
        mut read: impl FnMut(&Fields<'a>) -> T,
    ) -> Table<T> {
        let mut table = Table::default();
        for row in self.rows(kind) {
            let id = Id::<T>::new(table.len());
            table.insert(row.key, self.loader.for_row(id, || read(&row.fields())));
        }
        table
    }
}

impl Drop for Tables<'_> {
    fn drop(&mut self) {
        let mut asked = self.asked.take();
        asked.sort_unstable();
        asked.dedup();
        for kind in self.kinds.iter().filter(|kind| !asked.contains(&kind.key)) {
            let problem = Diagnostic::error(
                "unknown-key",
                kind.owner,
                format!("unknown table `{}`", kind.key),
            );
            self.loader.report(problem.suggest(kind.key, asked.iter().copied()));
        }
    }
}
