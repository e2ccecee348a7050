//! What loading learns about where things are written and whether they are named. A game plays
//! without it; `yusha check` reads it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use crate::{Allowances, Id, Kind, Loader, Needs, Source, Spot};

/// One thing that has an id.
#[derive(Debug)]
pub struct Definition {
    pub key: String,
    pub spot: Spot,
    /// Whether any file, or the engine, names it.
    pub is_named: bool,
}

/// The places in a game's files.
#[derive(Debug, Default)]
pub struct Index {
    /// By [`Kind::NAME`], then by the index of the id.
    definitions: HashMap<&'static str, BTreeMap<usize, Definition>>,
    /// Each file's text and, after it, the scripts that are typed inside it.
    sources: HashMap<Arc<str>, Vec<Arc<Source>>>,
    notes: HashMap<String, Spot>,
    /// The pictures and sounds that files name.
    pub named_files: BTreeSet<String>,
    pub needs: Needs,
    /// The story's variables that nothing reads, each with the first line that sets it.
    pub unread: Vec<(String, Spot)>,
    /// Those that are read and that nothing sets.
    pub unset: Vec<String>,
    /// The files that hold another engine's code, which may have done anything.
    pub unconverted: BTreeSet<Arc<str>>,
    pub allowances: Allowances,
}

impl Index {
    /// Every `T` that a file defines.
    pub fn definitions<T: Kind>(&self) -> impl Iterator<Item = (Id<T>, &Definition)> {
        self.definitions
            .get(T::NAME)
            .into_iter()
            .flatten()
            .map(|(&index, one)| (Id::new(index), one))
    }

    /// Whether the text of a file was read.
    pub fn has_read(&self, file: &str) -> bool {
        self.sources.contains_key(file)
    }

    /// The place that [`Loader::note`] was told of.
    pub fn noted(&self, key: &str) -> Option<&Spot> {
        self.notes.get(key)
    }

    /// The text of a line, without its indentation, or else the whole file.
    pub fn line(&self, file: &str, line: u32) -> Spot {
        let sources = self.sources.get(file).into_iter().flatten();
        sources
            .rev()
            .find_map(|source| source.line(line as usize))
            .unwrap_or_else(|| Spot::file(file))
    }
}

impl Loader {
    /// Keeps the place of a value that `yusha check` may have something to say about.
    pub fn note(&self, key: impl Into<String>, spot: &Spot) {
        self.index.borrow_mut().notes.insert(key.into(), spot.clone());
    }

    /// Keeps a text that has been read, and takes in what its comments allow.
    pub(crate) fn note_source(&self, source: &Arc<Source>, has_comments: bool) {
        self.index
            .borrow_mut()
            .sources
            .entry(source.path.clone())
            .or_default()
            .push(source.clone());
        if has_comments {
            self.read_allow_comments(source);
        }
    }

    pub(crate) fn note_definition<T: Kind>(&self, id: Id<T>, key: &str, spot: &Spot) {
        let definition = || Definition { key: key.to_owned(), spot: spot.clone(), is_named: false };
        self.index
            .borrow_mut()
            .definitions
            .entry(T::NAME)
            .or_default()
            .entry(id.index())
            .or_insert_with(definition);
    }

    pub(crate) fn note_use<T: Kind>(&self, id: Id<T>) {
        let index = &mut self.index.borrow_mut();
        if let Some(definition) =
            index.definitions.get_mut(T::NAME).and_then(|all| all.get_mut(&id.index()))
        {
            definition.is_named = true;
        }
    }
}
