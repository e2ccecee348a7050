//! A mini-game's keys, which may be written in a level, in its file or in the stock file of its kind.

use crate::toml::{Fields, Value};

/// Tables laid over each other, the most particular first.
pub(super) struct Options<'a, 'f>(pub Vec<&'f Fields<'a>>);

impl<'a> Options<'a, '_> {
    /// The most particular value of a key.
    pub fn get(&self, key: &'a str) -> Value<'a> {
        let values = self.all(key);
        values.iter().copied().find(|value| value.is_present()).unwrap_or(values[0])
    }

    /// The entries of a table such as `[kinds]`. Each replaces a less particular one of its name.
    pub fn entries(&self, key: &'a str) -> Vec<Value<'a>> {
        let mut seen = foldhash::HashSet::default();
        let entries = self.all(key).into_iter().flat_map(Value::entries);
        entries.filter(|entry| seen.insert(entry.key())).collect()
    }

    /// Asks every table, so that none reports the key as unknown.
    fn all(&self, key: &'a str) -> Vec<Value<'a>> {
        self.0.iter().map(|fields| fields.get(key)).collect()
    }
}
