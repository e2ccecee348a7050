//! Text ids in files become typed indices after loading.

use std::marker::PhantomData;
use std::sync::Arc;

use foldhash::HashMap;

use crate::renamed::Former;

/// Something that a game defines and names.
pub trait Kind: 'static {
    /// What messages call one of them, such as "item".
    const NAME: &'static str;
    /// Whether one is out of the game's reach unless something names it.
    const MAY_BE_SPARE: bool = false;
}

/// The index of one `T` in its [`Table`]. It means nothing in another version of the game.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T>(u32, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub const fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// Written out because `derive` would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
impl<T> std::fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Text ids in the order that they were declared.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    list: Vec<Arc<str>>,
    index: HashMap<Arc<str>, usize>,
}

impl Keys {
    pub fn find(&self, key: &str) -> Option<usize> {
        self.index.get(key).copied()
    }

    /// The index of `key`, which is added if it is new.
    pub fn add(&mut self, key: &str) -> usize {
        self.find(key).unwrap_or_else(|| {
            let key: Arc<str> = key.into();
            self.index.insert(key.clone(), self.list.len());
            self.list.push(key);
            self.list.len() - 1
        })
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.list.iter().map(|key| &**key)
    }
}

/// All the `T`s of a game, by index and by text id.
#[derive(Clone, Debug)]
pub struct Table<T> {
    keys: Keys,
    rows: Vec<T>,
    pub(crate) former: Former,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { keys: Keys::default(), rows: Vec::new(), former: Former::default() }
    }
}

impl<T> Table<T> {
    /// Adds a row, or replaces the one with this key.
    pub fn insert(&mut self, key: &str, row: T) -> Id<T> {
        let index = self.keys.add(key);
        match self.rows.get_mut(index) {
            Some(old) => *old = row,
            None => self.rows.push(row),
        }
        Id::new(index)
    }

    /// The row whose text id is `key`.
    pub fn find(&self, key: &str) -> Option<Id<T>> {
        self.keys.find(key).map(Id::new)
    }

    /// The row whose text id is `key`, or was in an earlier version of the game.
    pub fn recall(&self, key: &str) -> Option<Id<T>> {
        self.find(key).or_else(|| self.former.trail(key).find_map(|key| self.find(&key)))
    }

    /// The text id of a row.
    pub fn key(&self, id: Id<T>) -> &str {
        &self.keys.list[id.index()]
    }

    /// The row, if `id` is in range: ids in commands and recordings may not be.
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.rows.get(id.index())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + use<T> {
        (0..self.rows.len()).map(Id::new)
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.keys.iter()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + ExactSizeIterator {
        self.ids().zip(&self.rows)
    }
}

impl<T> std::ops::Index<Id<T>> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.rows[id.index()]
    }
}

impl<T> std::ops::IndexMut<Id<T>> for Table<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.rows[id.index()]
    }
}
