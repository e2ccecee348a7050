//! The order in which a flood goes through the situations that have something new.
//!
//! Sets that are half done are far larger than whole ones, so a map is finished before its gains
//! are carried on. The maps are swept to and fro, as a lift serves its floors.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use yusha_data::Id;
use yusha_data::map::Map;

use super::model::Model;

#[derive(Default)]
pub struct Agenda {
    /// Maps by the order in which they first came up.
    places: FxHashMap<Id<Map>, usize>,
    /// Each situation with its map's place.
    due: BTreeSet<(usize, usize)>,
    is_due: Vec<bool>,
    last: (usize, usize),
    is_returning: bool,
}

impl Agenda {
    pub fn add(&mut self, model: &Model, situation: usize) {
        self.is_due.resize(model.situations(), false);
        if !std::mem::replace(&mut self.is_due[situation], true) {
            let next = self.places.len();
            let place = *self.places.entry(model.world(situation).field().map).or_insert(next);
            self.due.insert((place, situation));
        }
    }

    pub fn has(&self, situation: usize) -> bool {
        self.is_due.get(situation) == Some(&true)
    }

    pub fn take(&mut self) -> Option<usize> {
        let (first, past) = ((self.last.0, 0), (self.last.0 + 1, 0));
        let here = self.due.get(&self.last).or_else(|| self.due.range(first..past).next_back());
        let (on, back) = (self.due.range(past..).next(), self.due.range(..first).next_back());
        let next = *here.or(if self.is_returning { back.or(on) } else { on.or(back) })?;
        if next.0 != self.last.0 {
            self.is_returning = next.0 < self.last.0;
        }
        self.due.remove(&next);
        (self.last, self.is_due[next.1]) = (next, false);
        Some(next.1)
    }
}
