//! The roll call: every event and vehicle gets its id and its place before any script is compiled.

use std::ops::Range;

use foldhash::HashMap;

use super::{Craft, Event, Location, Look, Place, Role, Variant, Vehicle, map_key};
use crate::script::compile::{Catalog, MapDraft, Token, Words};
use crate::{Diagnostic, Id, Loader, Spot, Table, limits};

/// The words that open an event.
pub(super) const ROLES: [(&str, Role); 6] = [
    ("event", Role::Event),
    ("chest", Role::Chest),
    ("sign", Role::Sign),
    ("door", Role::Door),
    ("gate", Role::Gate),
    ("enemy", Role::Enemy),
];
const CRAFTS: [(&str, Craft); 3] =
    [("boat", Craft::Boat), ("ship", Craft::Ship), ("airship", Craft::Airship)];
/// The event that a map's own `on` lines belong to.
pub(super) const MAP_EVENT: &str = "map";

/// Every event and vehicle, placed but not yet described.
#[derive(Default)]
pub(crate) struct Roll {
    pub events: Table<Event>,
    pub vehicles: Table<Vehicle>,
    pub global_events: usize,
    /// The events of each map.
    pub ranges: Vec<Range<usize>>,
}

struct Caller<'a> {
    loader: &'a Loader,
    roll: Roll,
    spots: HashMap<String, Spot>,
}

pub(crate) fn call(loader: &Loader, catalog: &mut Catalog) -> Roll {
    let mut caller = Caller { loader, roll: Roll::default(), spots: HashMap::default() };
    for file in &catalog.shared {
        for (_, _, mut words) in file.lines_of(loader, &["event"]) {
            if let Some((name, spot)) = words.new_name("a name") {
                caller.event(&name, &spot, None, None, Role::Event);
            }
        }
    }
    caller.roll.global_events = caller.roll.events.len();
    for (index, map) in catalog.maps.iter_mut().enumerate() {
        let first = caller.roll.events.len();
        // One too many is enough for the map to be refused, without compiling all the rest.
        if let Some(file) = map.file.as_mut().filter(|it| it.lines.len() > limits::EVENTS_PER_MAP) {
            let mut events = 0;
            file.lines.retain(|line| {
                let keyword = line.keyword();
                let is_event = ROLES.iter().any(|(word, _)| *word == keyword);
                events += usize::from(is_event);
                !is_event || events <= limits::EVENTS_PER_MAP + 1
            });
        }
        for (name, place) in caller.map(index, map) {
            if map.places.find(&name).is_none() {
                map.places.insert(&name, place);
            }
        }
        caller.roll.ranges.push(first..caller.roll.events.len());
    }
    caller.roll
}

/// `NAME [at PLACE]`. Without `at`, the mark of the same name is the place.
pub(super) fn heading(
    words: &mut Words,
    map: Option<&MapDraft>,
    is_door: bool,
) -> Option<(String, Spot, Option<Place>)> {
    let (name, spot) = words.new_name("a name")?;
    if words.sees("-") || words.peek_at(1) == Some(&Token::Word("at".into())) {
        return words.fail("a name has no spaces or hyphens", "join its words with `_`");
    }
    let place = match map {
        Some(map) if words.eat("at") => map.area(words, is_door),
        Some(map) => map.places.find(&name).map(|place| map.places[place]),
        None => None,
    };
    Some((name, spot, place))
}

impl Caller<'_> {
    /// Gives the places where the map's events start.
    fn map(&mut self, index: usize, map: &MapDraft) -> Vec<(String, Place)> {
        let (loader, first, mut starts) = (self.loader, self.roll.events.len(), Vec::new());
        let key = |name: &str| format!("{}.{name}", map.key);
        if let Some(file) = &map.file {
            if let Some((_, line, _)) = file.lines_of(loader, &["on"]).next() {
                self.event(
                    &key(MAP_EVENT),
                    &file.source.of(line.text),
                    Some(index),
                    None,
                    Role::Event,
                );
            }
            for (keyword, _, mut words) in file.lines_of(loader, &ROLES.map(|(word, _)| word)) {
                let role = ROLES
                    .into_iter()
                    .find(|(word, _)| *word == keyword)
                    .map_or(Role::Event, |(_, role)| role);
                let Some((name, spot, place)) = heading(&mut words, Some(map), role == Role::Door)
                else {
                    continue;
                };
                self.event(&key(&name), &spot, Some(index), place, role);
                starts.extend(place.map(|place| (name, place)));
            }
            for (keyword, _, mut words) in file.lines_of(loader, &CRAFTS.map(|(word, _)| word)) {
                let craft = CRAFTS
                    .into_iter()
                    .find(|(word, _)| *word == keyword)
                    .map_or(Craft::Boat, |(_, craft)| craft);
                let Some((name, spot, place)) = heading(&mut words, Some(map), false) else {
                    continue;
                };
                if self.is_new(&name, &spot) {
                    loader.declare::<Vehicle>(&name, &spot);
                    let start = place.map(|place| Location {
                        map: Id::new(index),
                        pos: place.area.corner,
                        facing: place.facing,
                    });
                    self.roll.vehicles.insert(
                        &name,
                        Vehicle { craft, start, look: Look::default(), name: None, music: None },
                    );
                }
            }
        }
        if let Some((plan, recipe)) = &map.floor {
            for (piece, role) in plan.pieces.iter().filter_map(|piece| Some((piece, piece.role?))) {
                let place = Place { area: piece.area, facing: None };
                self.event(&key(&piece.key), &recipe.spot, Some(index), Some(place), role);
            }
        }
        for mark in
            map.layout.iter().flat_map(|layout| &layout.marks).filter(|mark| mark.script.is_some())
        {
            let place = Place { area: mark.area, facing: mark.facing };
            self.event(
                &key(&map_key(&mark.name)),
                &mark.spot,
                Some(index),
                Some(place),
                Role::Event,
            );
        }
        if self.roll.events.len() - first + self.roll.global_events + self.roll.vehicles.len()
            > limits::EVENTS_PER_MAP
        {
            let last = &Spot::file(map.file.as_ref().map_or("maps", |file| &file.source.path));
            let message = format!(
                "the map `{}` has more than the limit of {} events",
                map.key,
                limits::EVENTS_PER_MAP
            );
            loader.report(
                Diagnostic::error("limit", last, message).help("split it into several maps"),
            );
        }
        starts
    }

    fn is_new(&mut self, key: &str, spot: &Spot) -> bool {
        let first = self.spots.get(key);
        first.inspect(|first| self.loader.report_twice(key, spot, first));
        first.is_none() && self.spots.insert(key.to_owned(), spot.clone()).is_none()
    }

    fn event(
        &mut self,
        key: &str,
        spot: &Spot,
        map: Option<usize>,
        place: Option<Place>,
        role: Role,
    ) {
        if !self.is_new(key, spot) {
            return;
        }
        self.loader.declare_qualified::<Event>(key);
        let facing = place.and_then(|place| place.facing).unwrap_or_default();
        let event = Event {
            map: map.map(Id::new),
            area: place.map(|place| place.area),
            role,
            name: None,
            lasting: false,
            number: 0,
            variants: vec![Variant { facing, ..Variant::default() }],
            file: spot.source.path.clone(),
            line: spot.line().unwrap_or(0) as u32,
        };
        self.roll.events.insert(key, event);
    }
}
