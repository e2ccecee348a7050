//! `unreachable-map` and `unreachable-event`: what no player can ever get to.
//!
//! Every doubt goes the player's way: all doors open, all vehicles are at hand, and whoever can
//! move or vanish has done so. Whether the story allows that is for `yusha solve` to say.

use std::collections::BTreeSet;

use yusha_data::map::{Craft, Event, Habit, Manner, Map, Trigger};
use yusha_data::script::{FieldOp, Move, Op, Script, Who};
use yusha_data::{Area, Cell, Diagnostic, Dir, GameData, Id, Pos, Terrain};
use yusha_rules::dungeon::Floor;

use super::door_into_wall::cell_of;
use super::{Subject, flow};

/// What scripts may do to one map.
#[derive(Clone, Default)]
struct Meddling {
    arrivals: Vec<Pos>,
    /// The party may be put anywhere, or pass through walls.
    is_lawless: bool,
    /// A scripted walk passes through whoever is in its way.
    leads_hero: bool,
    /// Events are moved by their `number`.
    moves_anyone: bool,
    /// The maps that it leads to.
    exits: BTreeSet<Id<Map>>,
}

struct Survey<'a> {
    game: &'a GameData,
    maps: Vec<Meddling>,
    /// What may happen on any map.
    anywhere: Meddling,
    moved: BTreeSet<Id<Event>>,
}

impl<'a> Survey<'a> {
    fn of(game: &'a GameData) -> Self {
        let maps = vec![Meddling::default(); game.maps.len()];
        let mut survey = Self { game, maps, anywhere: Meddling::default(), moved: BTreeSet::new() };
        survey.read(flow::roaming(game), None, None);
        survey.maps[game.start.map.index()].arrivals.push(game.start.pos);
        for (id, map) in game.maps.iter() {
            for (event, one) in flow::events_of(game, map) {
                survey.read(flow::scripts_of(one), Some(id), Some(event));
            }
            for to in [map.settings.town, map.settings.exit].into_iter().flatten() {
                survey.maps[to.map.index()].arrivals.push(to.pos);
                survey.maps[id.index()].exits.insert(to.map);
            }
        }
        survey
    }

    fn on(&mut self, map: Option<Id<Map>>) -> &mut Meddling {
        map.map_or(&mut self.anywhere, |map| &mut self.maps[map.index()])
    }

    fn read(
        &mut self,
        scripts: impl Iterator<Item = Id<Script>>,
        map: Option<Id<Map>>,
        me: Option<Id<Event>>,
    ) {
        let game = self.game;
        let ops: Vec<&FieldOp> = flow::ops(game, scripts)
            .filter_map(|op| if let Op::Field(op) = op { Some(op) } else { None })
            .collect();
        // A script goes on after a `go`, so what it does may be done on any map that it leads to.
        let led_to =
            ops.iter().filter_map(|op| if let FieldOp::Go(to) = op { to.map } else { None });
        let stages: BTreeSet<_> = led_to.map(Some).chain([map]).collect();
        for op in ops {
            match op {
                FieldOp::Go(to) | FieldOp::Place(Who::Hero, to) => {
                    self.on(map).exits.extend(to.map);
                    let named = to.map.map(|_| stages.range(to.map..=to.map));
                    for &stage in named.unwrap_or_else(|| stages.range(..)) {
                        self.on(stage).arrivals.extend(cell_of(to));
                        self.on(stage).is_lawless |= cell_of(to).is_none();
                    }
                }
                &FieldOp::Move(Who::Hero, route) => {
                    let flouts = |(one, _): &(Move, u16)| {
                        matches!(one, Move::Jump(..) | Move::Change(Manner::Ghost(true)))
                    };
                    for &stage in &stages {
                        self.on(stage).leads_hero = true;
                        self.on(stage).is_lawless |= game.routes[route].moves.iter().any(flouts);
                    }
                }
                FieldOp::Move(who, _) | FieldOp::Place(who, _) | FieldOp::Vanish(who) => match *who
                {
                    Who::Event(event) => drop(self.moved.insert(event)),
                    Who::Me => self.moved.extend(me),
                    Who::Numbered(_) => {
                        stages.iter().for_each(|&stage| self.on(stage).moves_anyone = true)
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }

    /// The cells of a map that the hero may stand on, or `None` if that could be any.
    fn reach(
        &self,
        id: Id<Map>,
        terrain: &Terrain,
        area_of: impl Fn(Area) -> Option<Area>,
    ) -> Option<Vec<bool>> {
        let (game, map, both) =
            (self.game, &self.game.maps[id], [&self.maps[id.index()], &self.anywhere]);
        let has = |craft| game.vehicles.iter().any(|(_, vehicle)| vehicle.craft == craft);
        if both.iter().any(|one| one.is_lawless) || has(Craft::Airship) && !map.settings.indoors {
            return None;
        }
        let (boat, ship) = (has(Craft::Boat), has(Craft::Ship));
        let mut closed: Vec<u8> = terrain
            .cells
            .iter()
            .map(|cell| if cell.boat && boat || cell.ship && ship { 0 } else { cell.closed })
            .collect();
        let mut blocked = vec![false; closed.len()];
        for (event, one) in flow::events_of(game, map) {
            let is_bridge = one.variants.iter().any(|variant| variant.look.bridge);
            if is_bridge && self.may_move(event) {
                return None;
            }
            let blocks = one.variants.iter().all(|variant| !variant.gone && variant.look.blocks());
            let blocks = blocks && !self.may_move(event) && !both.iter().any(|one| one.leads_hero);
            for pos in one
                .area
                .and_then(&area_of)
                .into_iter()
                .flat_map(Area::cells)
                .filter_map(|pos| terrain.wrap(pos))
            {
                closed[terrain.index(pos)] &= if is_bridge { 0 } else { u8::MAX };
                blocked[terrain.index(pos)] |= blocks;
            }
        }
        let arrivals = both
            .iter()
            .flat_map(|one| &one.arrivals)
            .filter_map(|&pos| terrain.wrap(area_of(Area::cell(pos))?.corner));
        let (mut reached, mut next): (_, Vec<Pos>) =
            (vec![false; closed.len()], arrivals.collect());
        next.iter().for_each(|&pos| reached[terrain.index(pos)] = true);
        while let Some(from) = next.pop() {
            let here = closed[terrain.index(from)];
            for dir in Dir::STRAIGHT
                .into_iter()
                .filter(|&dir| here >> dir as u8 & 1 == 0 || here == Cell::SOLID)
            {
                let Some(to) = terrain.wrap(from.step(dir)) else { continue };
                let (slot, ledge) = (terrain.index(to), terrain.cell(to).ledge);
                let is_open =
                    ledge.map_or(closed[slot] >> dir.opposite() as u8 & 1 == 0, |over| over == dir);
                if is_open && !blocked[slot] && !std::mem::replace(&mut reached[slot], true) {
                    next.push(to);
                }
            }
        }
        Some(reached)
    }

    fn may_move(&self, id: Id<Event>) -> bool {
        let event = &self.game.events[id];
        self.moved.contains(&id)
            || event.variants.iter().any(|variant| variant.habit != Habit::Stand)
            || event.number > 0
                && (self.anywhere.moves_anyone
                    || event.map.is_some_and(|map| self.maps[map.index()].moves_anyone))
    }

    /// The events of a map that wait for a hero who cannot come.
    fn stranded(&self, id: Id<Map>) -> Vec<Id<Event>> {
        let (game, map) = (self.game, &self.game.maps[id]);
        let waits = |(event, one): &(Id<Event>, &Event)| {
            let is_met = |trigger| one.variants.iter().any(|variant| variant.on(trigger).is_some());
            [Trigger::Talk, Trigger::Step, Trigger::Touch].into_iter().any(is_met)
                && !self.may_move(*event)
        };
        // The generator keeps its promise for all but the insides of fixed rooms.
        if !flow::events_of(game, map).any(|event| waits(&event))
            || map.plan.as_ref().is_some_and(|plan| plan.rooms().next().is_none())
        {
            return Vec::new();
        }
        let floor = map.plan.as_ref().map(|plan| (plan, Floor::generate(game, plan, 0)));
        let terrain = floor.as_ref().map_or(map.terrain(), |(_, floor)| &floor.layout.terrain);
        let area_of = |area: Area| {
            floor.as_ref().map_or(Some(area), |(plan, floor)| {
                Some(Area { corner: floor.locate(plan, area.corner)?, ..area })
            })
        };
        let Some(reached) = self.reach(id, terrain, area_of) else { return Vec::new() };
        let is_reached = |pos| terrain.wrap(pos).is_some_and(|pos| reached[terrain.index(pos)]);
        let is_in_earshot = |pos: Pos| {
            let across = |dir| {
                is_reached(pos.step(dir))
                    || terrain.cell(pos.step(dir)).counter && is_reached(pos.step(dir).step(dir))
            };
            is_reached(pos) || game.field.directions().any(across)
        };
        let is_stranded = |(_, one): &(_, &Event)| {
            one.area.and_then(area_of).is_some_and(|area| !area.cells().any(is_in_earshot))
        };
        flow::events_of(game, map)
            .filter(waits)
            .filter(is_stranded)
            .map(|(event, _)| event)
            .collect()
    }
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, survey) = (&**subject.game, Survey::of(subject.game));
    let starts = survey.anywhere.exits.iter().copied().chain([game.start.map]);
    let entered = flow::spread(starts, |map| survey.maps[map.index()].exits.iter().copied());
    let mut found = Vec::new();
    for (id, map) in subject.index.definitions::<Map>() {
        if entered.contains(&id) {
            found.extend(survey.stranded(id).into_iter().map(|event| {
                let message = format!("nobody can get to `{}`", game.events.key(event));
                Diagnostic::warning("unreachable-event", &subject.event(event), message)
                    .help("open a way to it, move it, or make what is between a counter")
            }));
        } else if game.maps[id].plan.as_ref().is_none_or(|plan| plan.depth == 1) {
            let problem = Diagnostic::warning(
                "unreachable-map",
                &map.spot,
                format!("no way leads from the start to the map `{}`", map.key),
            );
            found.push(
                problem.help(format!("add a `door` or a `go {}`, or remove the map", map.key)),
            );
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, map};

    /// The sign is on line 1, in the last column of `rows`.
    #[track_caller]
    fn check(rows: &str, more: &str, expected: &[&str]) {
        assert_finds(
            "unreachable-event",
            &format!("sign far at 4,0 \"Hello.\"\n{more}{}", map("here", rows)),
            expected,
        );
    }

    #[test]
    fn walls_water_and_people_who_never_move_cut_an_event_off() {
        check("S.#..", "", &[":1 nobody can get to `here.far`"]);
        check("S~~~.", "", &[":1"]);
        check("S..#. ....#", "", &[":1"]);
        check("S....", "event guard at 2,0\n  sprite guard\n  on talk\n    > Halt.", &[":1"]);
    }

    #[test]
    fn any_way_at_all_is_enough() {
        check("S..c.", "", &[]);
        check("S~~~.", "boat skiff at 1,0", &[]);
        check("S.~..", "event plank at 2,0\n  when built\n    bridge", &[]);
        check("S.#..", "door hole at 1,0 to here 3,0", &[]);
        check("S.#..", "event spring at 1,0\n  on step\n    move hero jump 2,0", &[]);
        check("S.#..", "event warp at 1,0\n  on step\n    go here random(3, 4),0", &[]);
        check("S....", "event guard at 2,0\n  sprite guard\n  when bribed\n    gone", &[]);
        check("S....", "event guard at 2,0\n  sprite guard\n  on talk\n    vanish", &[]);
        check("S....", "gate bars at 2,0", &[]);
    }

    #[test]
    fn the_inside_of_a_fixed_room_is_looked_at() {
        let crypt = "generate rooms\n  room den\n    \"#######\"\n    \"#a.#.b#\"\n    \"##.####\"\n    a = @near\n    b = @far\nsign near \"A\"\nsign far \"B\"";
        assert_finds(
            "unreachable-event",
            &format!("door in at 1,1 to crypt\n=== maps/crypt.yusha\n{crypt}"),
            &["crypt.yusha:9"],
        );
    }

    #[test]
    fn maps_that_lead_only_to_each_other() {
        let pair = format!(
            "{}{}=== maps/a.yusha\ndoor out at 1,0 to b\n=== maps/b.yusha\ndoor out at 1,0 to a\n",
            map("a", "S."),
            map("b", "S.")
        );
        assert_finds("unreachable-map", &pair, &["maps/a.map `go a`", "maps/b.map"]);
        assert_finds("unreachable-map", &format!("door in at 1,1 to a{pair}"), &[]);
        let wing = "=== data/a.toml\n[items.wing]\neffects = [{ run = \"fly\" }]\n=== scripts/a.yusha\nscript fly\n  go b";
        assert_finds("unreachable-map", &format!("{pair}{wing}"), &[]);
    }
}
