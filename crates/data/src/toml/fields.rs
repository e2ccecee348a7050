//! A TOML table with fixed keys, which reports the keys that nobody asked for.

use std::cell::RefCell;

use super::Value;
use super::parse::Entry;
use crate::diagnostic::nearest;
use crate::{Diagnostic, Loader, Spot};

/// A table being read. When it is dropped, each key that was never asked for is an error, so ask
/// for every key on every path.
pub struct Fields<'a> {
    whole: Value<'a>,
    entries: &'a [Entry],
    asked: RefCell<Vec<&'a str>>,
    missing: RefCell<Vec<&'a str>>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(whole: Value<'a>, entries: &'a [Entry]) -> Self {
        Self { whole, entries, asked: RefCell::default(), missing: RefCell::default() }
    }

    pub fn loader(&self) -> &'a Loader {
        self.whole.loader
    }

    /// The table's own key: `herb` in `[items.herb]`.
    pub fn key(&self) -> &'a str {
        self.whole.key
    }

    pub fn spot(&self) -> &'a Spot {
        self.whole.spot()
    }

    /// The value of a key that may be left out.
    pub fn get(&self, key: &'a str) -> Value<'a> {
        self.asked.borrow_mut().push(key);
        let node = self.entries.iter().find(|entry| entry.key == key).map(|entry| &entry.node);
        let outline = self.loader().outliner.child(self.whole.outline, key);
        Value { loader: self.loader(), key, node, owner: self.spot(), outline }
    }

    /// The value of a key that must be there.
    pub fn need(&self, key: &'a str) -> Value<'a> {
        let value = self.get(key);
        // A value of the wrong type has been reported already.
        if !value.is_present() && self.whole.has_fields() {
            self.missing.borrow_mut().push(key);
        }
        value
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let (mut asked, mut missing) = (self.asked.take(), self.missing.take());
        let mut seen = foldhash::HashSet::default();
        asked.retain(|key| seen.insert(*key));
        for entry in self.entries.iter().filter(|entry| !seen.contains(entry.key.as_str())) {
            let problem = Diagnostic::error(
                "unknown-key",
                &entry.spot,
                format!("unknown key `{}`", entry.key),
            );
            let mut problem = problem.suggest(&entry.key, asked.iter().copied());
            problem.help.get_or_insert_with(|| {
                "a key belongs to the nearest [heading] above it; move it, or take it out".into()
            });
            self.loader().report(problem);
            // One slip is one error, not an unknown key and a missing one.
            let meant = nearest(&entry.key, asked.iter().copied());
            missing.retain(|&key| Some(key) != meant);
        }
        for key in missing {
            let problem =
                Diagnostic::error("missing-key", self.spot(), format!("`{key}` is missing"));
            self.loader().report(problem.help(format!("add a line `{key} = ...`")));
        }
    }
}
