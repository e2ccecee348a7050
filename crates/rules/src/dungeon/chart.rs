//! The automap: which cells of each dungeon the party has seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use yusha_data::map::{Map, Role};
use yusha_data::{Area, Dir, GameData, Id, Pos};

use crate::World;
use crate::field::Field;
use crate::state::State;

/// The cells ahead that are charted in first person.
const SIGHT: usize = 5;
/// The cells all round that are charted from above.
const OVERLOOK: i32 = 6;

/// The chart of each map that has one. Nothing that happens depends on them.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Charts {
    pub maps: BTreeMap<Id<Map>, Chart>,
    /// Where the hero was at the last look round, which only saves time.
    #[serde(skip)]
    surveyed: Option<(Id<Map>, u64, Pos, Dir, usize)>,
}

/// The cells of one map that have been seen.
#[derive(Clone, Debug, Serialize)]
pub struct Chart {
    pub(crate) size: (i32, i32),
    /// The digest of the generated floor that it is of, or 0.
    pub(crate) floor: u64,
    #[serde(serialize_with = "as_slice")]
    seen: Arc<[u8]>,
}

fn as_slice<S: serde::Serializer>(bits: &Arc<[u8]>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(bits)
}

impl Chart {
    pub(crate) fn blank(size: (i32, i32), floor: u64) -> Self {
        Self { size, floor, seen: vec![0; ((size.0 * size.1) as usize).div_ceil(8)].into() }
    }

    pub fn bounds(&self) -> Area {
        Area { corner: Pos::default(), width: self.size.0, height: self.size.1 }
    }

    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        let bit = || (pos.y * self.size.0 + pos.x) as usize;
        self.bounds().contains(pos) && self.seen[bit() / 8] >> (bit() % 8) & 1 == 1
    }

    pub(crate) fn add(&mut self, pos: Pos) {
        if self.bounds().contains(pos) && !self.has(pos) {
            let bit = (pos.y * self.size.0 + pos.x) as usize;
            Arc::make_mut(&mut self.seen)[bit / 8] |= 1 << (bit % 8);
        }
    }
}

impl Field {
    /// Whether a wall or a shut door fills a cell.
    fn hides(&self, game: &GameData, pos: Pos) -> bool {
        let is_door = |walker: usize| {
            self.walkers[walker].look.blocks()
                && self
                    .event_of(game, walker)
                    .is_some_and(|event| matches!(game.events[event].role, Role::Gate | Role::Lock))
        };
        self.terrain(game)
            .wrap(pos)
            .is_none_or(|pos| self.ground(game, pos).is_wall() || self.on(pos).any(is_door))
    }
}

impl State {
    /// Adds what the hero sees to the chart, on a map that has one.
    #[inline]
    pub(crate) fn survey(&mut self, game: &GameData) {
        if game.maps[self.field.map].is_charted() {
            self.look_round(game);
        }
    }

    fn look_round(&mut self, game: &GameData) {
        let (field, hero) = (&self.field, self.field.hero());
        let (terrain, floor) =
            (field.terrain(game), field.floor.as_ref().map_or(0, |floor| floor.digest));
        let ahead = std::iter::successors(Some(hero.pos), |pos| Some(pos.step(hero.facing)));
        let open = ahead.skip(1).take(SIGHT).take_while(|&pos| !field.hides(game, pos)).count();
        let now = Some((field.map, floor, hero.pos, hero.facing, open));
        if std::mem::replace(&mut self.charts.surveyed, now) == now {
            return;
        }
        let size = (terrain.width, terrain.height);
        let chart = self.charts.maps.entry(field.map).or_insert_with(|| Chart::blank(size, floor));
        if (chart.size, chart.floor) != (size, floor) {
            *chart = Chart::blank(size, floor);
        }
        let mut add = |pos, reach| {
            Area::cell(pos)
                .grown(reach)
                .cells()
                .filter_map(|pos| terrain.wrap(pos))
                .for_each(|pos| chart.add(pos))
        };
        if game.maps[field.map].settings.first_person.is_none() {
            return add(hero.pos, OVERLOOK);
        }
        // The view widens by a cell on each side with each cell of depth, as far as the ground is open.
        let mut seen = vec![hero.pos];
        for _ in 1..SIGHT {
            seen.iter().for_each(|&pos| add(pos, 1));
            let is_open = |pos: &Pos| !field.hides(game, *pos);
            let next: Vec<Pos> =
                seen.iter().map(|pos| pos.step(hero.facing)).filter(is_open).collect();
            let sides = [hero.facing.turned_left(), hero.facing.turned_right()];
            let beside = seen
                .iter()
                .flat_map(|pos| sides.map(|side| pos.step(side)))
                .filter(is_open)
                .map(|pos| pos.step(hero.facing));
            seen = next.iter().copied().chain(beside.filter(is_open)).collect();
            seen.sort_unstable();
            seen.dedup();
        }
        seen.iter().for_each(|&pos| add(pos, 1));
    }
}

impl World {
    /// What the party has seen of this map, if it is generated or walked in first person.
    pub fn chart(&self) -> Option<&Chart> {
        self.state.charts.maps.get(&self.state.field.map).filter(|_| self.map().is_charted())
    }

    /// The nearest cell that the hero can walk to and that has uncharted ground beside it.
    pub fn frontier(&self) -> Option<Pos> {
        let (chart, terrain) = (self.chart()?, &self.layout().terrain);
        let is_edge = |pos: &Pos| {
            Dir::STRAIGHT
                .into_iter()
                .filter_map(|dir| terrain.wrap(pos.step(dir)))
                .any(|near| !chart.has(near))
        };
        self.state.walkable(&self.game).find(is_edge)
    }
}
