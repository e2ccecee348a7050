//! Collapses walking: cuts a map into zones, within which it does not matter where the hero is.
//!
//! A cell that is sometimes open and sometimes not, or on which something happens, belongs to no
//! zone. So the zones are the same whatever the variables are.

use rustc_hash::{FxHashMap, FxHashSet};
use yusha_data::map::{Craft, Event, Habit, Trigger, Variant};
use yusha_data::script::{Heading, Move};
use yusha_data::{Area, Dir, Id, Pos};
use yusha_rules::field::Field;
use yusha_rules::survey::Scope;

use super::situation::Spot;
use crate::solve::relevance::{Relevance, events_of};

const UNSEEN: u32 = u32::MAX;

#[derive(Default)]
pub struct Zones {
    /// What the hero rides.
    pub craft: Option<Craft>,
    special: FxHashSet<Pos>,
    /// The events on each cell whose variant matters.
    pub covers: FxHashMap<Pos, Vec<Id<Event>>>,
    /// The cells where confirm does something relevant.
    pub talkers: FxHashSet<Pos>,
    /// The relevant wanderers who can come to each cell.
    pub haunts: FxHashMap<Pos, Vec<Id<Event>>>,
    /// Each cell's zone: for the hero as they travel, and on foot.
    labels: [Vec<u32>; 2],
    cells: Vec<Vec<Pos>>,
}

impl Zones {
    pub fn new(scope: Scope, relevance: &Relevance) -> Self {
        Self::of(scope, relevance, false)
    }

    /// Zones that hold only while every event stays in the variant that it is in.
    pub fn for_now(scope: Scope, relevance: &Relevance) -> Self {
        Self::of(scope, relevance, true)
    }

    fn of(scope: Scope, relevance: &Relevance, is_for_now: bool) -> Self {
        let (game, field) = (scope.game, scope.field());
        let craft = scope.story().riding.map(|vehicle| game.vehicles[vehicle].craft);
        let mut zones = Self { craft, ..Self::default() };
        for (vehicle, row) in game.vehicles.iter() {
            let moored =
                Some(&field.walkers()[Field::vehicle_walker(vehicle)]).filter(|it| it.present);
            let kind =
                if row.craft == Craft::Airship { &mut zones.talkers } else { &mut zones.special };
            kind.extend(moored.map(|it| it.pos));
        }
        for event in events_of(game, field.map).filter(|&event| relevance.event(event).varies) {
            zones.add(scope, relevance, event, is_for_now);
        }
        zones
    }

    fn add(&mut self, scope: Scope, relevance: &Relevance, event: Id<Event>, is_for_now: bool) {
        let row = &scope.game.events[event];
        let Some((area, walker)) = row.area.zip(scope.field().event_walker(scope.game, event))
        else {
            return;
        };
        let pos = scope.field().walkers()[walker].pos;
        let answers = |variant: &Variant, triggers: &[Trigger]| {
            triggers.iter().any(|&trigger| relevance.handler(variant, trigger).is_some())
        };
        let variants = match is_for_now {
            true => scope.field().variant(scope.game, walker).map_or(&[][..], std::slice::from_ref),
            false => &row.variants,
        };
        let shifts = !is_for_now && relevance.event(event).shifts;
        let standing = || variants.iter().filter(|variant| variant.habit == Habit::Stand);
        let is_trigger =
            standing().any(|variant| answers(variant, &[Trigger::Step, Trigger::Touch]));
        let talks = standing().any(|variant| answers(variant, &[Trigger::Talk]));
        for cell in (Area { corner: pos, ..area }).cells() {
            self.covers.entry(cell).or_default().push(event);
            self.special.extend((is_trigger || shifts).then_some(cell));
            self.talkers.extend(talks.then_some(cell));
        }
        let is_met =
            |variant: &&Variant| answers(variant, &[Trigger::Talk, Trigger::Step, Trigger::Touch]);
        let haunt = variants.iter().filter(is_met).flat_map(|it| haunt(scope, walker, it.habit));
        for cell in haunt.collect::<FxHashSet<Pos>>() {
            self.haunts.entry(cell).or_default().push(event);
        }
    }

    pub fn bytes(&self) -> usize {
        (self.labels[0].len() + self.labels[1].len()) * 12
            + (self.covers.len() + self.haunts.len()) * 80
    }

    pub fn is_special(&self, craft: Option<Craft>, pos: Pos) -> bool {
        craft != Some(Craft::Airship) && self.special.contains(&pos)
    }

    /// The cells that a step crosses or passes, which alone decide how it goes.
    pub fn crossed(scope: Scope, from: Pos, dir: Dir) -> Vec<Pos> {
        let terrain = scope.terrain();
        let ahead = terrain.wrap(from.step(dir));
        let past_ledge =
            |pos: &Pos| terrain.cell(*pos).ledge.and_then(|_| terrain.wrap(pos.step(dir)));
        let corners = dir
            .parts()
            .into_iter()
            .flat_map(|(a, b)| [a, b])
            .filter_map(|it| terrain.wrap(from.step(it)));
        std::iter::successors(ahead, past_ledge).take(10).chain(corners).collect()
    }

    /// Where a step leads, if it touches no special cell.
    pub fn plain_step(
        &self,
        scope: Scope,
        craft: Option<Craft>,
        from: Pos,
        dir: Dir,
    ) -> Option<Pos> {
        let to = scope.step(craft, from, dir).filter(|&to| !self.is_special(craft, to))?;
        let is_leap = scope.terrain().cell(from.step(dir)).ledge.is_some();
        let is_plain = !is_leap
            || !Self::crossed(scope, from, dir).iter().any(|&it| self.is_special(craft, it));
        is_plain.then_some(to)
    }

    /// Where a cell is, to someone who travels by a craft or on foot.
    pub fn spot(&mut self, scope: Scope, craft: Option<Craft>, pos: Pos) -> Spot {
        if self.is_special(craft, pos) {
            return Spot::Cell(pos, None);
        }
        let (terrain, side) = (scope.terrain(), usize::from(craft != self.craft));
        let mut labels = std::mem::take(&mut self.labels[side]);
        labels.resize(terrain.cells.len(), UNSEEN);
        if labels[terrain.index(pos)] == UNSEEN {
            let (zone, mut cells, mut next) = (self.cells.len() as u32, vec![pos], 0);
            labels[terrain.index(pos)] = zone;
            while let Some(&from) = cells.get(next) {
                next += 1;
                for dir in Dir::STRAIGHT {
                    let ahead = terrain
                        .wrap(from.step(dir))
                        .filter(|&to| labels[terrain.index(to)] == UNSEEN);
                    let is_two_way = |to: &Pos| {
                        self.plain_step(scope, craft, from, dir) == Some(*to)
                            && self.plain_step(scope, craft, *to, dir.opposite()) == Some(from)
                    };
                    if let Some(to) = ahead.filter(is_two_way) {
                        labels[terrain.index(to)] = zone;
                        cells.push(to);
                    }
                }
            }
            self.cells.push(cells);
        }
        let zone = labels[terrain.index(pos)];
        self.labels[side] = labels;
        Spot::Zone(zone)
    }

    /// Whether a cell is in a spot that the hero has been in.
    pub fn holds(&self, scope: Scope, spot: Spot, pos: Pos) -> bool {
        match spot {
            Spot::Zone(zone) => self.labels[0].get(scope.terrain().index(pos)) == Some(&zone),
            Spot::Cell(own, _) => own == pos,
        }
    }

    /// The cells of a spot, from where the hero first came into it outward.
    pub fn cells<'a>(&'a self, spot: &'a Spot) -> &'a [Pos] {
        match spot {
            Spot::Zone(zone) => &self.cells[*zone as usize],
            Spot::Cell(pos, _) => std::slice::from_ref(pos),
        }
    }
}

/// The cells that a habit can take a walker to.
fn haunt(scope: Scope, walker: usize, habit: Habit) -> Vec<Pos> {
    let (terrain, home) = (scope.terrain(), scope.field().walkers()[walker].pos);
    let range = match habit {
        Habit::Stand => return Vec::new(),
        Habit::Wander { range }
        | Habit::Approach { sight: range }
        | Habit::Flee { sight: range } => range,
        Habit::Patrol(route) => {
            let mut cells = vec![home];
            for &(one, times) in &scope.game.routes[route].moves {
                for _ in 0..times {
                    let from = cells[cells.len() - 1];
                    cells.extend(match one {
                        Move::Step(Heading::Fixed(dir)) => scope.stroll(walker, from, dir),
                        Move::To(goal) => scope.field().locate(scope.game, goal),
                        _ => None,
                    });
                }
            }
            return cells;
        }
    };
    let is_near = |pos: &Pos| {
        let (x, y) = terrain.offset(home, *pos);
        x.abs().max(y.abs()) <= range.min(32).into()
    };
    let around = |&from: &Pos| {
        Dir::STRAIGHT.into_iter().filter_map(move |dir| scope.stroll(walker, from, dir))
    };
    pathfinding::directed::bfs::bfs_reach(home, |from| around(from).filter(is_near)).collect()
}
