//! The story, by text ids.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use yusha_data::field::Privilege;
use yusha_data::map::{Craft, Location};
use yusha_data::{Dir, GameData, Pos, Variables};

use super::{Loss, footing};
use crate::party::{Finder, SavedParty};
use crate::{Story, Value};

/// Only what differs from a new game is written, so that new content needs no migration.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedStory {
    party: SavedParty,
    flags: BTreeSet<String>,
    numbers: BTreeMap<String, i32>,
    records: BTreeMap<String, Value>,
    left: BTreeMap<String, (Pos, Dir)>,
    moorings: BTreeMap<String, SavedLocation>,
    riding: Option<String>,
    followers: bool,
    forbidden: Vec<Privilege>,
    towns: Vec<String>,
    church: Option<SavedLocation>,
    album: BTreeSet<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedLocation {
    map: String,
    pos: Pos,
    facing: Option<Dir>,
    /// Who could be on that cell, which tells whether it has been redrawn since.
    ground: u8,
}

impl SavedLocation {
    fn of(game: &GameData, at: Location) -> Self {
        let ground = footing::passage(game.maps[at.map].terrain().cell(at.pos));
        Self { map: game.maps.key(at.map).to_owned(), pos: at.pos, facing: at.facing, ground }
    }

    /// On a cell that has been redrawn, the nearest that holds this craft, or someone on foot.
    fn restore(&self, game: &GameData, craft: Option<Craft>) -> Option<Location> {
        let map = game.maps.recall(&self.map)?;
        let terrain = game.maps[map].terrain();
        let is_as_it_was = terrain.wrap(self.pos) == Some(self.pos)
            && footing::passage(terrain.cell(self.pos)) == self.ground;
        let pos = if is_as_it_was { self.pos } else { footing::berth(terrain, self.pos, craft)? };
        Some(Location { map, pos, facing: self.facing })
    }
}

impl SavedStory {
    pub fn of(game: &GameData, story: &Story) -> Self {
        let variables = &game.variables;
        let moved = game.vehicles.iter().filter_map(|(id, vehicle)| {
            Some((id, story.moorings[id.index()].filter(|&at| Some(at) != vehicle.start)?))
        });
        let records = variables
            .records
            .iter()
            .filter(|&(id, record)| *story.record(id) != Value::empty(record.0));
        Self {
            party: SavedParty::new(game, &story.party),
            flags: variables
                .flags
                .ids()
                .filter(|&flag| story.flag(flag))
                .map(|flag| variables.flags.key(flag).to_owned())
                .collect(),
            numbers: variables
                .numbers
                .keys()
                .map(str::to_owned)
                .zip(story.numbers.iter().copied())
                .filter(|&(_, value)| value != 0)
                .collect(),
            records: records
                .map(|(id, _)| (variables.records.key(id).to_owned(), story.record(id).clone()))
                .collect(),
            left: story
                .left
                .iter()
                .map(|(&event, &at)| (game.events.key(event).to_owned(), at))
                .collect(),
            moorings: moved
                .map(|(id, at)| (game.vehicles.key(id).to_owned(), SavedLocation::of(game, at)))
                .collect(),
            riding: story.riding.map(|vehicle| game.vehicles.key(vehicle).to_owned()),
            followers: story.followers,
            forbidden: Privilege::WORDS
                .into_iter()
                .map(|(_, privilege)| privilege)
                .filter(|&privilege| story.forbidden[privilege as usize])
                .collect(),
            towns: story.towns.iter().map(|&town| game.maps.key(town).to_owned()).collect(),
            church: story.church.map(|at| SavedLocation::of(game, at)),
            album: story.album.iter().map(|&entry| game.album.key(entry).to_owned()).collect(),
        }
    }

    pub fn is_aboard(&self) -> bool {
        self.riding.is_some()
    }

    pub fn restore(&self, game: &GameData, losses: &mut Vec<Loss>) -> Story {
        let mut story = Story::new(game);
        let mut finder = Finder::default();
        story.party = self.party.load_with(game, &mut finder);
        story.party.waiting.extend(self.party.newcomers(game));
        for (key, &(pos, facing)) in &self.left {
            let is_on_map = |&event: &_| {
                game.events[event]
                    .map
                    .is_some_and(|map| game.maps[map].terrain().wrap(pos) == Some(pos))
            };
            story.left.extend(
                game.events.recall(key).filter(is_on_map).map(|event| (event, (pos, facing))),
            );
        }
        for (key, at) in &self.moorings {
            let Some(vehicle) = finder.find(&game.vehicles, key) else { continue };
            if let Some(at) = at.restore(game, Some(game.vehicles[vehicle].craft)) {
                story.moorings[vehicle.index()] = Some(at);
            }
        }
        story.riding = self.riding.as_ref().and_then(|key| finder.find(&game.vehicles, key));
        story.followers = self.followers;
        self.forbidden.iter().for_each(|&privilege| story.forbidden[privilege as usize] = true);
        let mut seen = BTreeSet::new();
        story.towns = self
            .towns
            .iter()
            .filter_map(|key| finder.find(&game.maps, key))
            .filter(|&town| game.maps[town].settings.town.is_some() && seen.insert(town))
            .collect();
        story.church = self.church.as_ref().and_then(|at| at.restore(game, None));
        story.album = self.album.iter().filter_map(|key| finder.find(&game.album, key)).collect();
        losses.extend(finder.gone().map(|gone| Loss::Gone { kind: gone.kind, id: gone.id }));
        self.restore_variables(&game.variables, &mut story, losses);
        story
    }

    fn restore_variables(&self, variables: &Variables, story: &mut Story, losses: &mut Vec<Loss>) {
        for key in &self.flags {
            match variables.flags.recall(key) {
                Some(flag) => _ = story.set_flag(flag, true),
                None => losses.push(Loss::Forgotten(key.clone())),
            }
        }
        for (key, &value) in &self.numbers {
            match variables.numbers.recall(key) {
                Some(number) => story.numbers[number.index()] = value,
                None => losses.push(Loss::Forgotten(key.clone())),
            }
        }
        for (key, value) in &self.records {
            let records = &variables.records;
            match records.recall(key).filter(|&record| value.fits(records[record].0)) {
                Some(record) => story.records[record.index()] = value.clone(),
                None => losses.push(Loss::Forgotten(key.clone())),
            }
        }
    }
}
