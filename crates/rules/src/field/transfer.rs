//! Leaving one map and setting up another.

use std::sync::Arc;

use yusha_data::map::{Craft, Location, Look, Trigger};
use yusha_data::motion::{Ease, Tween};
use yusha_data::{GameData, Pos};

use super::{Crowd, Danger, FOLLOWERS, Field, HERO, Steering, Walker};
use crate::dungeon::Floor;
use crate::script::Frame;
use crate::state::{Cx, State};
use crate::{Event, Story};

/// Ticks that the screen takes to darken before a `go`, and to clear after it.
pub(crate) const CURTAIN_TICKS: u32 = 12;
const MUSIC_FADE: u32 = 30;

/// With no sprite of their own, the party's walkers are drawn as its heroes.
fn party_look(game: &GameData) -> Look {
    Look { pace: game.field.pace, marching: game.field.marching, solid: true, ..Look::default() }
}

impl Field {
    /// A map with everyone where they start. No event has a variant yet.
    pub(crate) fn new(
        game: &GameData,
        story: &Story,
        at: Location,
        floor: Option<Arc<Floor>>,
    ) -> Self {
        let look = party_look(game);
        let hero = Walker {
            pos: at.pos,
            facing: at.facing.unwrap_or_default(),
            look,
            ..Walker::default()
        };
        let mut walkers = vec![hero; FOLLOWERS.end];
        walkers.extend(
            game.vehicles
                .iter()
                .map(|(_, vehicle)| Walker { look: vehicle.look, ..Walker::default() }),
        );
        let first_event = walkers.len();
        walkers.resize(
            first_event + game.global_events + game.maps[at.map].events.len(),
            Walker::default(),
        );
        let mut field = Self {
            map: at.map,
            drawn_as: at.map,
            floor,
            crowd: Crowd::new(walkers.len()),
            walkers,
            steering: Steering::default(),
            errand: None,
            danger: Danger::default(),
            gathering: false,
            awake: Vec::new(),
            automatic: Vec::new(),
            first_event,
        };
        // A cell of an earlier floor means nothing on a new one.
        let plan = game.maps[at.map].plan.as_ref().filter(|plan| plan.seed.is_none());
        let kept = |field: &Self, pos: Pos| {
            field.locate(game, pos).filter(|_| plan.is_none_or(|plan| pos.y >= plan.lattice.size.1))
        };
        for walker in field.event_walkers() {
            let Some(event) = field.event_of(game, walker) else { continue };
            let left = story.left.get(&event).and_then(|&(pos, _)| kept(&field, pos));
            match left.or_else(|| field.home(game, walker)) {
                Some(pos) => field.walkers[walker].pos = pos,
                None => field.walkers[walker].gait.vanished = game.events[event].area.is_some(),
            }
        }
        (HERO..FOLLOWERS.end).for_each(|walker| field.set_present(walker, true));
        for vehicle in game.vehicles.ids().filter(|&vehicle| story.riding != Some(vehicle)) {
            if let Some(mooring) =
                story.moorings[vehicle.index()].filter(|mooring| mooring.map == at.map)
                && let Some(pos) = kept(&field, mooring.pos)
            {
                let walker = Self::vehicle_walker(vehicle);
                field.put(walker, pos);
                field.walkers[walker].facing = mooring.facing.unwrap_or_default();
                field.set_present(walker, true);
            }
        }
        field
    }

    /// How a walker looks when no script has changed it.
    pub(crate) fn own_look(&self, game: &GameData, walker: usize) -> Look {
        match self.vehicle_of(walker) {
            _ if walker < FOLLOWERS.end => party_look(game),
            Some(vehicle) => game.vehicles[vehicle].look,
            None => self.variant(game, walker).map(|variant| variant.look).unwrap_or_default(),
        }
    }

    /// Puts the hero and the followers on a cell of this map.
    pub(crate) fn put_party(&mut self, at: Location) {
        self.put(HERO, at.pos);
        let hero = &mut self.walkers[HERO];
        hero.halt();
        hero.facing = at.facing.unwrap_or(hero.facing);
        self.stack_followers();
    }

    /// Puts every follower on the hero's cell.
    pub(crate) fn stack_followers(&mut self) {
        let (pos, facing) = (self.hero().pos, self.hero().facing);
        for follower in FOLLOWERS {
            self.put(follower, pos);
            self.walkers[follower].halt();
            self.walkers[follower].facing = facing;
        }
    }
}

impl State {
    /// Takes the party to a cell. Gives the `on enter` scripts to run, the first one last.
    pub(crate) fn transfer(&mut self, cx: &mut Cx, to: Location) -> Vec<Frame> {
        let game = cx.game;
        let cell = game.maps[to.map].terrain().cell(to.pos);
        let new_map = to.map != self.field.map || self.is_on_endless_stairs(game);
        // A vehicle comes along only to where it can be.
        let stays_aboard =
            self.story.riding.is_some_and(|vehicle| match game.vehicles[vehicle].craft {
                Craft::Airship => !game.maps[to.map].settings.indoors,
                craft => cell.floats(craft),
            });
        if !stays_aboard {
            self.disembark(cx);
        }
        if new_map {
            self.change_map(game, to);
        }
        let to = self.admit(game, to, new_map);

        self.place_hero(cx, to, new_map);
        self.stage.light.curtain.head_for([0], self.clock.ticks, CURTAIN_TICKS, Ease::Steady);
        if new_map { self.arrive(cx) } else { Vec::new() }
    }

    pub(crate) fn place_hero(&mut self, cx: &mut Cx, to: Location, new_map: bool) {
        self.field.put_party(to);
        self.field.walkers[HERO].task = None;
        (self.field.errand, self.field.steering.own_step) = (None, false);
        self.field.steering.aside = None;
        cx.events.push(Event::Arrived { new_map });
    }

    /// Notes in the story where the lasting things of this map are. Those that have not stirred go
    /// unnoted, so that an update can move them.
    fn note_positions(&mut self, game: &GameData) {
        let Self { field, story, .. } = self;
        for (walker, one) in field.walkers.iter().enumerate() {
            if let Some(vehicle) = field.vehicle_of(walker).filter(|_| one.present) {
                let here = Location { map: field.map, pos: one.pos, facing: Some(one.facing) };
                let start = game.vehicles[vehicle].start.filter(|&start| {
                    here == Location { facing: Some(start.facing.unwrap_or_default()), ..start }
                });
                story.moorings[vehicle.index()] = start.or(Some(here));
            } else if let Some(event) = field.event_of(game, walker)
                && game.events[event].lasting
                && (field.home(game, walker) != Some(one.pos)
                    || field.variant(game, walker).is_some_and(|own| own.facing != one.facing))
            {
                story.left.insert(event, (one.pos, one.facing));
            }
        }
    }

    fn change_map(&mut self, game: &GameData, to: Location) {
        self.note_positions(game);
        if self.is_still {
            // Each floor has one shape, however the hero came to it.
            self.dice.floors = crate::Rng::new(0, 0);
        }
        let floor = Floor::visit(game, to.map, &mut self.story, &mut self.dice);
        let old = std::mem::replace(&mut self.field, Field::new(game, &self.story, to, floor));
        for walker in HERO..FOLLOWERS.end {
            (self.field.walkers[walker].look, self.field.walkers[walker].facing) =
                (old.walkers[walker].look, old.walkers[walker].facing);
        }
        (self.field.steering, self.field.danger) = (old.steering, old.danger.on_new_map());
        self.scripts.leave_map(game);
        (self.stage.light.pan, self.stage.backdrop) = (Tween::default(), None);
        self.stage.overlays.retain(|overlay| !overlay.pose.on_map);
        self.choose_every_variant(game);
        for walker in self.field.event_walkers() {
            if let Some((_, facing)) =
                self.field.event_of(game, walker).and_then(|event| self.story.left.remove(&event))
            {
                self.field.walkers[walker].facing = facing;
            }
        }
    }

    /// Starts the map's music. Gives its `on enter` scripts, the first one last.
    pub(crate) fn arrive(&mut self, cx: &mut Cx) -> Vec<Frame> {
        let (game, map) = (cx.game, self.field.map);
        let settings = &game.maps[map].settings;
        match (settings.music, self.story.riding.and_then(|vehicle| game.vehicles[vehicle].music)) {
            (Some(track), None) => self.play_music(cx, track, MUSIC_FADE),
            (Some(track), Some(_)) => self.stage.walking_music = track,
            (None, _) => {}
        }
        self.play_ambience(cx, settings.ambience, MUSIC_FADE);
        if settings.town.is_some() {
            self.story.towns.retain(|&town| town != map);
            self.story.towns.push(map);
        }
        let frame = |walker| {
            let script = self.field.variant(game, walker)?.on(Trigger::Enter)?;
            let frame = Frame::new(game, script, self.field.event_of(game, walker));
            Some(Frame { is_arrival: true, ..frame })
        };
        self.field.event_walkers().rev().filter_map(frame).collect()
    }
}
