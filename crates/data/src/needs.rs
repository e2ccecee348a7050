//! Which pictures and sounds are named only by rows that nothing uses.
//!
//! Every tile, sprite, dungeon theme and mini-game is read, so that all can be checked and keep
//! their numbers. What such a row names is needed only if the row is.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Id, Kind, Loader};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    /// The game as a whole.
    Game,
    Row(&'static str, usize),
    File(String),
}

/// What names what.
#[derive(Debug)]
pub(crate) struct Mentions {
    /// What is being read.
    reading: Thing,
    by: BTreeMap<Thing, BTreeSet<Thing>>,
}

impl Default for Mentions {
    fn default() -> Self {
        Self { reading: Thing::Game, by: BTreeMap::new() }
    }
}

/// What the game can come to, by way of its maps, scripts and tables.
#[derive(Debug, Default)]
pub struct Needs {
    kinds: BTreeSet<&'static str>,
    spare: BTreeSet<String>,
}

impl Needs {
    /// Whether any row of a kind that is [`Kind::MAY_BE_SPARE`] is needed.
    pub fn has_any<T: Kind>(&self) -> bool {
        self.kinds.contains(T::NAME)
    }

    /// Whether a file is named, but only by rows that nothing uses.
    pub fn is_spare(&self, path: &str) -> bool {
        self.spare.contains(path)
    }
}

impl Mentions {
    fn add(&mut self, thing: Thing) {
        self.by.entry(self.reading.clone()).or_default().insert(thing);
    }

    pub fn row<T: Kind>(&mut self, id: Id<T>) {
        if T::MAY_BE_SPARE {
            self.add(Thing::Row(T::NAME, id.index()));
        }
    }

    pub fn file(&mut self, path: &str) {
        self.add(Thing::File(path.to_owned()));
    }

    pub fn into_needs(mut self) -> Needs {
        let (mut reached, mut next) = (BTreeSet::new(), vec![Thing::Game]);
        while let Some(thing) = next.pop() {
            next.extend(self.by.remove(&thing).into_iter().flatten());
            reached.insert(thing);
        }
        let mut needs = Needs::default();
        for thing in self.by.into_values().flatten().filter(|thing| !reached.contains(thing)) {
            if let Thing::File(path) = thing {
                needs.spare.insert(path);
            }
        }
        for thing in reached {
            if let Thing::Row(kind, _) = thing {
                needs.kinds.insert(kind);
            }
        }
        needs
    }
}

impl Loader {
    /// Reads one row. If it may be spare, what `read` names is needed only if the row is.
    pub(crate) fn for_row<T: Kind, R>(&self, id: Id<T>, read: impl FnOnce() -> R) -> R {
        let turn_to = |thing| std::mem::replace(&mut self.mentions.borrow_mut().reading, thing);
        let outer = T::MAY_BE_SPARE.then(|| turn_to(Thing::Row(T::NAME, id.index())));
        let row = read();
        outer.map(turn_to);
        row
    }
}
