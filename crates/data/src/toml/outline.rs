//! Records what the loader asks of a game's TOML, from which the editors' schemas are written.

use std::cell::RefCell;
use std::collections::BTreeSet;

/// What a value was read as.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    Text,
    Flag,
    /// Ranges are not kept, since some depend on other keys.
    Whole,
    Decimal,
    Word(String),
    List,
    Table,
    /// The reader looks at the value's type first, so it takes more than one.
    Several,
}

/// One place in a kind of file, such as the `price` of any item.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// A key, [`Outline::ANY_KEY`] or [`Outline::ITEM`]. At the top, the kind of file.
    pub name: String,
    pub wanted: BTreeSet<Wanted>,
    /// Indices into the same list of outlines, whose first is the parent of the kinds of file.
    pub children: Vec<usize>,
}

impl Outline {
    /// Stands for keys that the author chooses.
    pub const ANY_KEY: &str = "*";
    /// Stands for the values of a list.
    pub const ITEM: &str = "[]";
}

/// Takes notes only if it was given outlines to add to.
#[derive(Default)]
pub(crate) struct Outliner(pub RefCell<Vec<Outline>>);

impl Outliner {
    pub fn child(&self, parent: usize, name: &str) -> usize {
        let mut all = self.0.borrow_mut();
        let Some(outline) = all.get(parent) else { return 0 };
        outline.children.iter().copied().find(|&child| all[child].name == name).unwrap_or_else(
            || {
                let child = all.len();
                all.push(Outline { name: name.to_owned(), ..Outline::default() });
                all[parent].children.push(child);
                child
            },
        )
    }

    /// The top of a file. Those of one folder share it.
    pub fn file(&self, path: &str) -> usize {
        self.child(0, path.split('/').next().unwrap_or(path))
    }

    pub fn want(&self, at: usize, wanted: impl FnOnce() -> Wanted) {
        if let Some(outline) = self.0.borrow_mut().get_mut(at) {
            outline.wanted.insert(wanted());
        }
    }
}
