//! The story taken apart into pieces that can be read and put back one at a time.

use serde::{Deserialize, Serialize};
use yusha_data::battle::Enemy;
use yusha_data::field::Privilege;
use yusha_data::map::{Event, Location, Map, Vehicle};
use yusha_data::party::Item;
use yusha_data::{Flag, GameData, Id, Number, Record};

use super::Scope;
use crate::Value;
use crate::field::{Field, HERO};
use crate::party::{Party, SavedParty};
use crate::state::State;

/// One part of the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Flag(Id<Flag>),
    Number(Id<Number>),
    Record(Id<Record>),
    Item(Id<Item>),
    Gold,
    Defeated(Id<Enemy>),
    Forbidden(Privilege),
    /// Whether an event of this map is gone until the hero next enters it.
    Vanished(Id<Event>),
    /// Whether a town has been visited.
    Town(Id<Map>),
    /// Where a defeated party would wake.
    Haven,
    /// Where a vehicle is, unless it is ridden or on this map.
    Mooring(Id<Vehicle>),
    /// Where an event of another map was left.
    Left(Id<Event>),
    /// The heroes, without their bag and purse.
    Roster,
    /// Where on this map the hero stands.
    Hero,
}

/// What a [`Part`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Number(i32),
    Value(Value),
    Place(Option<Location>),
    /// The last church or, before any, the last town.
    Haven(Option<Location>, Option<Id<Map>>),
    Roster(Box<SavedParty>),
}

impl Scope<'_> {
    pub fn piece(self, part: Part) -> Piece {
        let (game, State { story, field, .. }) = (self.game, self.state);
        let count = |count: u32| i32::try_from(count).unwrap_or(i32::MAX);
        Piece::Number(match part {
            Part::Flag(flag) => story.flag(flag).into(),
            Part::Number(number) => story.number(number),
            Part::Item(item) => count(story.party.count(item)),
            Part::Gold => story.party.gold(),
            Part::Defeated(enemy) => count(story.party.defeated(enemy).unwrap_or(0)),
            Part::Forbidden(privilege) => story.forbidden[privilege as usize].into(),
            Part::Vanished(event) => field
                .event_walker(game, event)
                .is_some_and(|walker| field.walkers[walker].gait.vanished)
                .into(),
            Part::Town(map) => story.towns.contains(&map).into(),
            Part::Record(record) => return Piece::Value(story.record(record).clone()),
            Part::Haven => {
                let town = story.towns.last().copied().filter(|_| story.church.is_none());
                return Piece::Haven(story.church.map(|at| Location { facing: None, ..at }), town);
            }
            Part::Mooring(vehicle) => {
                let mooring =
                    story.moorings[vehicle.index()].filter(|_| self.state.is_away(vehicle));
                return Piece::Place(mooring.map(|at| Location { facing: None, ..at }));
            }
            Part::Left(event) => {
                let left = game.events[event].map.zip(story.left.get(&event));
                return Piece::Place(left.map(|(map, &(pos, facing))| Location {
                    map,
                    pos,
                    facing: Some(facing),
                }));
            }
            Part::Roster => return Piece::Roster(Box::new(SavedParty::new(game, &story.party))),
            Part::Hero => return Piece::Place(Some(self.location())),
        })
    }
}

impl State {
    fn is_away(&self, vehicle: Id<Vehicle>) -> bool {
        self.story.riding != Some(vehicle)
            && !self.field.walkers[Field::vehicle_walker(vehicle)].present
    }

    /// Whether a part exists in this game, and can hold a piece.
    pub(super) fn fits(&self, game: &GameData, part: Part, piece: &Piece) -> bool {
        let exists = |at: &Location| {
            game.maps.get(at.map).is_some_and(|map| map.terrain().wrap(at.pos) == Some(at.pos))
        };
        match (part, piece) {
            (Part::Flag(flag), Piece::Number(_)) => game.variables.flags.get(flag).is_some(),
            (Part::Number(id), Piece::Number(_)) => game.variables.numbers.get(id).is_some(),
            (Part::Record(id), Piece::Value(value)) => {
                game.variables.records.get(id).is_some_and(|record| value.fits(record.0))
            }
            (Part::Item(item), Piece::Number(0..)) => game.items.get(item).is_some(),
            (Part::Gold, Piece::Number(gold)) => (0..=game.party.max_gold).contains(gold),
            (Part::Defeated(enemy), Piece::Number(0..)) => game.enemies.get(enemy).is_some(),
            (Part::Forbidden(_), Piece::Number(_)) => true,
            (Part::Vanished(event), Piece::Number(_)) => game.events.get(event).is_some(),
            (Part::Town(map), Piece::Number(_)) => game.maps.get(map).is_some(),
            (Part::Haven, Piece::Haven(church, town)) => {
                church.iter().all(exists) && town.iter().all(|&map| game.maps.get(map).is_some())
            }
            (Part::Mooring(vehicle), Piece::Place(at)) => {
                game.vehicles.get(vehicle).is_some() && at.iter().all(exists)
            }
            (Part::Left(event), Piece::Place(at)) => game
                .events
                .get(event)
                .is_some_and(|event| at.iter().all(|at| exists(at) && event.map == Some(at.map))),
            (Part::Roster, Piece::Roster(_)) => true,
            (Part::Hero, Piece::Place(Some(at))) => at.map == self.field.map && exists(at),
            _ => false,
        }
    }

    /// Puts in a piece that [`State::fits`].
    pub(super) fn put_piece(&mut self, game: &GameData, part: Part, piece: &Piece) {
        let story = &mut self.story;
        match (part, piece) {
            (Part::Flag(flag), &Piece::Number(on)) => _ = story.set_flag(flag, on != 0),
            (Part::Number(number), &Piece::Number(value)) => story.numbers[number.index()] = value,
            (Part::Record(id), Piece::Value(value)) => story.records[id.index()] = value.clone(),
            (Part::Item(item), &Piece::Number(count)) => {
                story.party.bag.remove(item, u32::MAX);
                story.party.bag.cram(item, count as u32);
            }
            (Part::Gold, &Piece::Number(gold)) => story.party.gold = gold,
            (Part::Defeated(enemy), &Piece::Number(count)) => {
                story.party.bestiary.insert(enemy, count as u32);
            }
            (Part::Forbidden(what), &Piece::Number(on)) => story.forbidden[what as usize] = on != 0,
            (Part::Vanished(event), &Piece::Number(on)) => {
                if let Some(walker) = self.field.event_walker(game, event) {
                    self.field.walkers[walker].gait.vanished = on != 0;
                }
            }
            (Part::Town(map), &Piece::Number(on)) => {
                story.towns.retain(|&town| town != map);
                // At the front, as the last town is the haven's to say.
                story.towns.splice(..0, (on != 0).then_some(map));
            }
            (Part::Haven, &Piece::Haven(church, last)) => {
                story.church = church;
                // With neither, no town has been visited.
                story.towns.retain(|&town| last.map_or(church.is_some(), |last| town != last));
                story.towns.extend(last);
            }
            (Part::Mooring(vehicle), &Piece::Place(at)) => story.moorings[vehicle.index()] = at,
            (Part::Left(event), Piece::Place(at)) => {
                story.left.remove(&event);
                story.left.extend(at.map(|at| (event, (at.pos, at.facing.unwrap_or_default()))));
            }
            (Part::Roster, Piece::Roster(saved)) => {
                let Party { roster, order, waiting, .. } = saved.load(game).0;
                (story.party.roster, story.party.order, story.party.waiting) =
                    (roster, order, waiting);
            }
            (Part::Hero, Piece::Place(Some(at))) => {
                self.field.put(HERO, at.pos);
                let hero = &mut self.field.walkers[HERO];
                hero.facing = at.facing.unwrap_or(hero.facing);
                self.field.stack_followers();
            }
            _ => {}
        }
    }
}
