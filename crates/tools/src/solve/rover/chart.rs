//! What the rover knows of a game: places, what can be tried in each, and the ways between them.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};
use yusha_data::battle::Troop;
use yusha_data::map::{Event, Map, Trigger, Vehicle};
use yusha_data::script::{FieldOp, Op};
use yusha_data::{Dir, Id, Pos};
use yusha_rules::World;
use yusha_rules::survey::{Scope, Site};

use super::pilot::{Forks, Reading};
use crate::solve::model::{Action, Ground, Kind, Spot, Zones, decisions_at};
use crate::solve::relevance::{Relevance, called, events_of};

/// How many states of maps are kept cut into zones.
const MOST_SURVEYS: usize = 400;

/// What makes two actions the same thing to try.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aim {
    /// With the way that the hero faces, if that matters.
    Event(Id<Event>, bool, Option<Dir>),
    Cell(Pos, Dir),
    Troop(Id<Troop>),
    Gold,
    /// Coming to the place, where something may happen by itself.
    Arrival,
    /// By its place among what the menu offers.
    Menu(usize),
    Script(Site),
}

/// Something to try, and how to.
#[derive(Clone)]
pub struct Lead {
    pub aim: Aim,
    pub kind: Kind,
    pub stands: Vec<(Pos, Dir)>,
    /// Whether it may take the hero elsewhere, and so is best left until last.
    pub may_leave: bool,
}

/// What has come of following a lead.
#[derive(Default)]
pub struct Trial<'a> {
    pub readings: IndexMap<Site, Vec<Reading<'a>>, FxBuildHasher>,
    /// The [`Trial::circumstances`] that it has been tried in.
    pub tried: FxHashSet<u64>,
    pub forks: Forks,
    /// Tries since the last that brought anything new.
    pub barren: usize,
}

impl Trial<'_> {
    /// A hash of all that an aim's scripts are known to ask.
    pub fn circumstances(
        &self,
        scope: Scope,
        relevance: &Relevance,
        map: Id<Map>,
        aim: Aim,
    ) -> u64 {
        let mut hasher = FxHasher::default();
        for &(expr, me) in self.readings.values().flatten() {
            me.map_or(scope, |me| scope.of_event(me)).value(expr).hash(&mut hasher);
        }
        let events = match aim {
            Aim::Event(event, ..) => event.index()..event.index() + 1,
            Aim::Arrival => scope.game.maps[map].events.clone(),
            _ => 0..0,
        };
        for event in events.map(Id::new).filter(|&event| relevance.event(event).varies) {
            let (variants, scope) = (&scope.game.events[event].variants, scope.of_event(event));
            let mut conditions = variants.iter().map(|it| it.condition.as_ref());
            conditions.rposition(|it| it.is_none_or(|it| scope.number(it) != 0)).hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Cells that can be walked between.
#[derive(Default)]
pub struct Place {
    /// As they were on the last visit.
    pub leads: Rc<[Lead]>,
    /// How each other place has been reached from here: by which aim, and which ways at its forks.
    pub exits: IndexMap<usize, (Aim, Vec<usize>), FxBuildHasher>,
}

/// A place's map, what the hero rides there, and its first cell.
type Address = (Id<Map>, Option<Id<Vehicle>>, Pos);

/// A map in one state, with the places in it that the hero has been to.
struct Survey {
    zones: Zones,
    places: FxHashMap<Spot, (usize, Rc<[Lead]>)>,
}

#[derive(Default)]
pub struct Chart {
    pub places: IndexMap<Address, Place, FxBuildHasher>,
    /// By the ground, and the line of the variant that each event is in.
    surveys: FxHashMap<(Ground, Vec<Option<u32>>), Survey>,
}

impl Chart {
    /// The place that the hero is in, with its leads brought up to date.
    pub fn locate(&mut self, world: &World, relevance: &Relevance) -> usize {
        let (scope, field) = (world.scope(), world.field());
        let variant = |event| field.variant(scope.game, field.event_walker(scope.game, event)?);
        let own = events_of(scope.game, field.map).skip(scope.game.global_events);
        let variants = own.map(|event| variant(event).map(|it| it.line)).collect();
        if self.surveys.len() > MOST_SURVEYS {
            self.surveys.clear();
        }
        let Survey { zones, places } =
            self.surveys.entry((Ground::of(scope, relevance), variants)).or_insert_with(|| {
                Survey { zones: Zones::for_now(scope, relevance), places: FxHashMap::default() }
            });
        let spot = zones.spot(scope, zones.craft, field.hero().pos);
        let (place, leads) = places.entry(spot).or_insert_with(|| {
            let first = zones.cells(&spot).iter().copied().min().unwrap_or_default();
            let entry = self.places.entry((field.map, scope.story().riding, first));
            let place = entry.index();
            entry.or_default();
            (place, leads(world, relevance, zones, spot))
        });
        self.places[*place].leads = leads.clone();
        *place
    }

    /// Forgets the ways into some maps.
    pub fn forget_ways(&mut self, is_forgotten: impl Fn(Id<Map>) -> bool) {
        let is_kept: Vec<bool> = self.places.keys().map(|&(map, ..)| !is_forgotten(map)).collect();
        self.places.values_mut().for_each(|place| place.exits.retain(|&to, _| is_kept[to]));
    }

    pub fn map(&self, place: usize) -> Id<Map> {
        self.places.get_index(place).expect("a known place").0.0
    }
}

fn leads(world: &World, relevance: &Relevance, zones: &mut Zones, spot: Spot) -> Rc<[Lead]> {
    let mut leads = IndexMap::<Aim, Lead, FxBuildHasher>::default();
    for Action { stand, kind } in decisions_at(world, relevance, zones, spot) {
        // Wanderers and random battles are met in the zones round a single cell just as well.
        let is_roaming = matches!(kind, Kind::Meet { .. } | Kind::Encounter(_) | Kind::Earn);
        if is_roaming && matches!(spot, Spot::Cell(..)) {
            continue;
        }
        let Some((aim, may_leave)) = aim_of(world.scope(), relevance, zones, stand, &kind) else {
            continue;
        };
        let lead = leads.entry(aim).or_insert(Lead { aim, kind, stands: Vec::new(), may_leave });
        lead.stands.extend(stand);
    }
    leads.into_values().collect()
}

/// The aim of an action on the map, and whether it may leave the place.
fn aim_of(
    scope: Scope,
    relevance: &Relevance,
    zones: &Zones,
    stand: Option<(Pos, Dir)>,
    kind: &Kind,
) -> Option<(Aim, bool)> {
    let (game, field) = (scope.game, scope.field());
    let Some((pos, dir)) = stand else {
        return (*kind == Kind::Idle).then_some((Aim::Arrival, false));
    };
    let on = |cells: Vec<Pos>| {
        cells.iter().filter_map(|it| zones.covers.get(it)).flatten().copied().collect()
    };
    let (events, talk): (Vec<_>, _) = match *kind {
        Kind::Step => (on(Zones::crossed(scope, pos, dir)), false),
        Kind::Search => (on(scope.earshot(pos, dir).chain([pos]).collect()), true),
        Kind::Meet { event, talk } => (vec![event], talk),
        Kind::Encounter(troop) => return Some((Aim::Troop(troop), false)),
        Kind::Earn => return Some((Aim::Gold, false)),
        _ => return None,
    };
    let triggers = if talk { &[Trigger::Talk][..] } else { &[Trigger::Step, Trigger::Touch] };
    let answer = events.into_iter().find_map(|event| {
        let variant = field.variant(game, field.event_walker(game, event)?)?;
        Some((event, triggers.iter().find_map(|&trigger| relevance.handler(variant, trigger))?))
    });
    let Some((event, script)) = answer else { return Some((Aim::Cell(pos, dir), true)) };
    let mut ops = called(game, script).flat_map(|script| &game.scripts[script].ops);
    let facing = (!talk || relevance.slice(script).is_positional).then_some(dir);
    Some((Aim::Event(event, talk, facing), ops.any(|op| matches!(op, Op::Field(FieldOp::Go(_))))))
}
