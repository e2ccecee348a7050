//! The map that the hero is on, and everyone on it.

mod crowd;
mod detour;
mod encounter;
mod errand;
mod figure;
mod first_person;
mod goal;
mod habit;
mod harbour;
mod hero;
mod passage;
mod route;
mod transfer;
mod variant;
mod vehicle;
mod walker;

use std::sync::Arc;

use serde::Serialize;
use yusha_data::map::{Event, Map, Role, Variant, Vehicle};
use yusha_data::tiles::Layout;
use yusha_data::{Area, GameData, Id, Pos};

use crate::dungeon::Floor;
use crowd::Crowd;
pub(crate) use encounter::Danger;
pub(crate) use errand::Errand;
pub use figure::Figure;
pub use first_person::TURN_TICKS;
pub use goal::{Goal, Meeting};
pub(crate) use hero::Steering;
pub(crate) use passage::Minding;
pub(crate) use transfer::CURTAIN_TICKS;
pub use walker::{FINE, Walker};
pub(crate) use walker::{Gait, Progress, Task};

/// The index of the hero's walker.
pub const HERO: usize = 0;
/// The walkers of the followers, nearest first. All of them walk; those with no hero are not drawn.
pub const FOLLOWERS: std::ops::Range<usize> = 1..8;

/// One map in play.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    pub map: Id<Map>,
    /// The map whose tiles and ground it has: its own, unless a script has redrawn it.
    pub drawn_as: Id<Map>,
    /// What stands in for the map's own layout, if the map is generated.
    #[serde(serialize_with = "digest")]
    pub(crate) floor: Option<Arc<Floor>>,
    /// The hero, the followers, every vehicle, the global events and then the map's own.
    pub(crate) walkers: Vec<Walker>,
    pub(crate) steering: Steering,
    pub(crate) errand: Option<Errand>,
    pub(crate) danger: Danger,
    /// Whether the followers are walking into the hero.
    pub(crate) gathering: bool,

    // The rest follows from the above, and only saves time.
    #[serde(skip)]
    crowd: Crowd,
    /// The walkers after the followers that may have something to do; sorted.
    #[serde(skip)]
    awake: Vec<usize>,
    /// The walkers whose variant has an `on auto`; sorted.
    #[serde(skip)]
    pub(crate) automatic: Vec<usize>,
    #[serde(skip)]
    first_event: usize,
}

fn digest<S: serde::Serializer>(floor: &Option<Arc<Floor>>, out: S) -> Result<S::Ok, S::Error> {
    floor.as_ref().map(|floor| floor.digest).serialize(out)
}

impl Field {
    /// The floor that was generated for this visit, if the map has a plan.
    pub fn floor(&self) -> Option<&Floor> {
        self.floor.as_deref()
    }

    #[inline]
    pub(crate) fn layout<'a>(&'a self, game: &'a GameData) -> &'a Layout {
        match &self.floor {
            Some(floor) => &floor.layout,
            None => &game.maps[self.drawn_as].layout,
        }
    }

    pub(crate) fn redraw(&mut self, game: &GameData, like: Id<Map>) {
        let size = |map: Id<Map>| (game.maps[map].terrain().width, game.maps[map].terrain().height);
        if size(like) == size(self.map) {
            self.drawn_as = like;
        }
    }

    /// The cell that a place of this map's files is on: on a generated floor, wherever it was put.
    #[inline]
    pub fn locate(&self, game: &GameData, pos: Pos) -> Option<Pos> {
        let Some(floor) = &self.floor else { return Some(pos) };
        floor.locate(game.maps[self.map].plan.as_ref()?, pos)
    }

    /// Where an event starts.
    #[inline]
    pub(crate) fn home(&self, game: &GameData, walker: usize) -> Option<Pos> {
        self.locate(game, game.events[self.event_of(game, walker)?].area?.corner)
    }

    /// Whether a walker is a door that opens for anyone, and stays open.
    pub fn is_plain_door(&self, game: &GameData, walker: usize) -> bool {
        self.event_of(game, walker).is_some_and(|event| game.events[event].role == Role::Gate)
    }

    pub fn hero(&self) -> &Walker {
        &self.walkers[HERO]
    }

    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The walker of a vehicle.
    pub fn vehicle_walker(vehicle: Id<Vehicle>) -> usize {
        FOLLOWERS.end + vehicle.index()
    }

    /// The vehicle that a walker is.
    pub fn vehicle_of(&self, walker: usize) -> Option<Id<Vehicle>> {
        (FOLLOWERS.end..self.first_event).contains(&walker).then(|| Id::new(walker - FOLLOWERS.end))
    }

    /// The walker of an event, if it belongs to this map or to every map.
    pub fn event_walker(&self, game: &GameData, event: Id<Event>) -> Option<usize> {
        let (index, own) = (event.index(), &game.maps[self.map].events);
        let counted = if own.contains(&index) {
            Some(game.global_events + index - own.start)
        } else {
            (index < game.global_events).then_some(index)
        };
        counted.map(|counted| self.first_event + counted)
    }

    /// The event that a walker is.
    #[inline]
    pub fn event_of(&self, game: &GameData, walker: usize) -> Option<Id<Event>> {
        let counted = walker.checked_sub(self.first_event)?;
        let own = counted
            .checked_sub(game.global_events)
            .map(|nth| game.maps[self.map].events.start + nth);
        Some(Id::new(own.unwrap_or(counted)))
    }

    /// The walkers that are events.
    pub(crate) fn event_walkers(&self) -> std::ops::Range<usize> {
        self.first_event..self.walkers.len()
    }

    /// The variant in force for a walker that is an event.
    #[inline]
    pub fn variant<'a>(&self, game: &'a GameData, walker: usize) -> Option<&'a Variant> {
        let index = self.walkers[walker].variant?;
        game.events[self.event_of(game, walker)?].variants.get(index as usize)
    }

    /// The cells that a walker covers.
    pub(crate) fn area(&self, game: &GameData, walker: usize) -> Area {
        let own = self.event_of(game, walker).and_then(|event| game.events[event].area);
        Area { corner: self.walkers[walker].pos, ..own.unwrap_or(Area::cell(Pos::default())) }
    }

    /// Who is on a cell, in no order. A wide event is only on its first cell.
    #[inline]
    pub fn on(&self, pos: Pos) -> impl Iterator<Item = usize> {
        self.crowd.around(pos).filter(move |&walker| self.walkers[walker].pos == pos)
    }

    /// Who covers a cell, wide events included, in no order.
    pub fn covering<'a>(
        &'a self,
        game: &'a GameData,
        pos: Pos,
    ) -> impl Iterator<Item = usize> + 'a {
        let wide = game.maps[self.map].watch.wide.iter().map(|counted| self.first_event + counted);
        let reaches = move |&walker: &usize| {
            self.walkers[walker].present
                && self.walkers[walker].pos != pos
                && self.area(game, walker).contains(pos)
        };
        self.on(pos).chain(wide.filter(reaches))
    }

    /// The events that cover a cell.
    pub fn events_at<'a>(
        &'a self,
        game: &'a GameData,
        pos: Pos,
    ) -> impl Iterator<Item = Id<Event>> + 'a {
        self.covering(game, pos).filter_map(|walker| self.event_of(game, walker))
    }

    /// Moves a walker to a cell of the map.
    #[inline]
    pub(crate) fn put(&mut self, walker: usize, pos: Pos) {
        let Walker { pos: old, present, .. } = &mut self.walkers[walker];
        if *present {
            self.crowd.remove(walker, *old);
            self.crowd.add(walker, pos);
        }
        *old = pos;
    }

    pub(crate) fn set_present(&mut self, walker: usize, present: bool) {
        let pos = self.walkers[walker].pos;
        match (std::mem::replace(&mut self.walkers[walker].present, present), present) {
            (false, true) => self.crowd.add(walker, pos),
            (true, false) => self.crowd.remove(walker, pos),
            _ => {}
        }
    }

    /// Has a walker looked at from now on, until it is found to have nothing to do.
    pub(crate) fn wake(&mut self, walker: usize) {
        if walker >= FOLLOWERS.end
            && let Err(at) = self.awake.binary_search(&walker)
        {
            self.awake.insert(at, walker);
        }
    }

    /// Whether every route that a script started has ended.
    pub(crate) fn is_settled(&self) -> bool {
        !self.gathering
            && (HERO..FOLLOWERS.end)
                .chain(self.awake.iter().copied())
                .all(|walker| self.walkers[walker].has_finished())
    }
}
