//! The story so far: everything that lasts, apart from clocks, dice and wanderers.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use yusha_data::field::Privilege;
use yusha_data::map::{Event, Location, Map, Vehicle};
use yusha_data::{AlbumEntry, Dir, Flag, GameData, Id, Number, Pos, Record};

use crate::Value;
use crate::party::{Facts, Party};

/// What the player has done and gained.
#[derive(Clone, Debug, Serialize)]
pub struct Story {
    pub party: Party,
    /// One bit a flag.
    pub(crate) flags: Vec<u64>,
    pub(crate) numbers: Vec<i32>,
    pub(crate) records: Vec<Value>,
    /// Where the `lasting` events of other maps were left.
    pub(crate) left: BTreeMap<Id<Event>, (Pos, Dir)>,
    /// Where each vehicle was left. For those on this map, their walkers know better.
    pub(crate) moorings: Vec<Option<Location>>,
    pub riding: Option<Id<Vehicle>>,
    pub followers: bool,
    /// What scripts have forbidden, by [`Privilege`].
    pub(crate) forbidden: [bool; Privilege::WORDS.len()],
    /// The towns that have been visited, the latest last.
    pub towns: Vec<Id<Map>>,
    /// Where the party last stood in a church.
    pub church: Option<Location>,
    pub album: BTreeSet<Id<AlbumEntry>>,
}

impl Story {
    pub(crate) fn new(game: &GameData) -> Self {
        let variables = &game.variables;
        Self {
            party: Party::new(game),
            flags: vec![0; variables.flags.len().div_ceil(64)],
            numbers: vec![0; variables.numbers.len()],
            records: variables.records.iter().map(|(_, record)| Value::empty(record.0)).collect(),
            left: BTreeMap::new(),
            moorings: game.vehicles.iter().map(|(_, vehicle)| vehicle.start).collect(),
            riding: None,
            followers: game.field.followers,
            forbidden: Default::default(),
            towns: Vec::new(),
            church: None,
            album: BTreeSet::new(),
        }
    }

    #[inline]
    pub fn flag(&self, flag: Id<Flag>) -> bool {
        Facts::flag(&Known { flags: &self.flags, numbers: &self.numbers }, flag)
    }

    #[inline]
    pub fn number(&self, number: Id<Number>) -> i32 {
        self.numbers[number.index()]
    }

    pub fn record(&self, record: Id<Record>) -> &Value {
        &self.records[record.index()]
    }

    /// The party to change, beside the flags and numbers that its formulas read.
    #[inline]
    pub(crate) fn party_and_facts(&mut self) -> (&mut Party, Known<'_>) {
        (&mut self.party, Known { flags: &self.flags, numbers: &self.numbers })
    }

    /// Gives whether it changed.
    pub(crate) fn set_flag(&mut self, flag: Id<Flag>, on: bool) -> bool {
        let changes = self.flag(flag) != on;
        self.flags[flag.index() / 64] ^= u64::from(changes) << (flag.index() % 64);
        changes
    }
}

/// The story's flags and numbers, apart from the rest of it.
pub(crate) struct Known<'a> {
    flags: &'a [u64],
    numbers: &'a [i32],
}

impl Facts for Known<'_> {
    #[inline]
    fn flag(&self, flag: Id<Flag>) -> bool {
        self.flags[flag.index() / 64] >> (flag.index() % 64) & 1 == 1
    }

    fn number(&self, number: Id<Number>) -> i64 {
        self.numbers[number.index()].into()
    }
}

impl Facts for Story {
    fn flag(&self, flag: Id<Flag>) -> bool {
        self.flag(flag)
    }

    fn number(&self, number: Id<Number>) -> i64 {
        self.number(number).into()
    }
}
