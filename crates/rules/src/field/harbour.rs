//! Where a vehicle goes when its party is whisked off it, so that they can board it again.

use std::collections::VecDeque;

use yusha_data::map::{Craft, Location, Map};
use yusha_data::script::{Destination, Expr, FieldOp, Op};
use yusha_data::{GameData, Id, Pos};

use super::HERO;
use crate::state::{Cx, State};

impl State {
    /// Leaves the ridden vehicle as near as it can come to where a party that is put down at `to`
    /// will walk onto this map. With no such place, it stays where it is.
    pub(crate) fn send_vehicle_home(&mut self, cx: &mut Cx, to: Location) {
        let (game, Some(vehicle)) = (cx.game, self.story.riding) else { return };
        let (field, craft) = (&self.field, game.vehicles[vehicle].craft);
        let terrain = field.terrain(game);
        let gates = if to.map == field.map { vec![to.pos] } else { gates(game, to.map, field.map) };
        let land = terrain.flood(&gates, &|pos| field.ground(game, pos).is_footing());
        let water = terrain.flood(&[field.hero().pos], &|pos| terrain.cell(pos).floats(craft));
        let suits = |pos: Pos| match craft {
            Craft::Airship => land[terrain.index(pos)] && self.can_land(game, pos),
            _ => water[terrain.index(pos)] && terrain.beside(pos).any(|at| land[terrain.index(at)]),
        };
        if let Some(berth) = gates.first().and_then(|&gate| terrain.nearest(gate, suits)) {
            self.field.put(HERO, berth);
        }
        self.disembark(cx);
    }
}

/// The cells of `onto` that are the fewest doors away from the map `from`.
fn gates(game: &GameData, from: Id<Map>, onto: Id<Map>) -> Vec<Pos> {
    let (mut seen, mut waiting) = (vec![false; game.maps.len()], VecDeque::from([from]));
    let mut gates = Vec::new();
    while let Some(map) = waiting.pop_front().filter(|_| gates.is_empty()) {
        for to in exits(game, map) {
            match (to.map, &to.x, &to.y) {
                (Some(map), &Expr::Number(x), &Expr::Number(y)) if map == onto => {
                    gates.push(Pos::new(x, y));
                }
                (Some(map), ..) if !std::mem::replace(&mut seen[map.index()], true) => {
                    waiting.push_back(map);
                }
                _ => {}
            }
        }
    }
    gates
}

/// Everywhere that the events of a map can take the party.
fn exits(game: &GameData, map: Id<Map>) -> impl Iterator<Item = &Destination> {
    let events = game.maps[map].events.clone().map(|event| &game.events[Id::new(event)]);
    let scripts = events.flat_map(|event| &event.variants).flat_map(|variant| variant.scripts);
    let ops = scripts.flatten().flat_map(|script| &game.scripts[script].ops);
    ops.filter_map(|op| if let Op::Field(FieldOp::Go(to)) = op { Some(&**to) } else { None })
}
