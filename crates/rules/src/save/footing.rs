//! Where the hero, a boat or a waking party goes when the map has been redrawn under them.

use yusha_data::map::Craft;
use yusha_data::{Cell, GameData, Pos, Terrain};

use crate::field::{Field, HERO};
use crate::state::State;

/// What of a cell decides who can be there.
pub(super) fn passage(cell: Cell) -> u8 {
    cell.closed | u8::from(cell.boat) << 4 | u8::from(cell.ship) << 5
}

/// A hash of who can be where on a whole map.
pub(super) fn survey(terrain: &Terrain) -> String {
    let cells: Vec<u8> = terrain.cells.iter().copied().map(passage).collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64_with_seed(&cells, terrain.width as u64))
}

/// Whether a cell holds a craft or, with none, someone on foot.
fn holds(cell: Cell, craft: Option<Craft>) -> bool {
    match craft {
        Some(Craft::Airship) | None => cell.is_footing(),
        Some(craft) => cell.floats(craft),
    }
}

/// The nearest cell to `pos` where a craft can be left or, with none, someone can stand.
pub(super) fn berth(terrain: &Terrain, pos: Pos, craft: Option<Craft>) -> Option<Pos> {
    terrain.nearest(pos, |at| holds(terrain.cell(at), craft))
}

/// For each cell, whether a walk from it leads to anything: a named place, an event or a vehicle.
fn ways_on(game: &GameData, field: &Field) -> Vec<bool> {
    let terrain = field.terrain(game);
    let places = game.maps[field.map].places.iter();
    let places = places.filter_map(|(_, place)| field.locate(game, place.area.corner));
    let vehicles =
        game.vehicles.ids().map(|vehicle| &field.walkers[Field::vehicle_walker(vehicle)]);
    let moored = vehicles.filter(|vehicle| vehicle.present).map(|vehicle| vehicle.pos);
    let starts: Vec<Pos> = places.chain(moored).collect();
    terrain.flood(&starts, &|pos| !field.ground(game, pos).is_solid())
}

/// Keeps the hero at `pos` if they can go on from there, or else puts them on the nearest cell
/// from which they can. Gives whether they were moved.
pub(super) fn rescue(game: &GameData, state: &mut State, pos: Pos) -> bool {
    let (field, terrain) = (&state.field, state.field.terrain(game));
    let craft = state.story.riding.map(|vehicle| game.vehicles[vehicle].craft);
    let aboard = match craft {
        Some(Craft::Airship) => terrain.nearest(pos, |_| true),
        _ => craft.and_then(|_| berth(terrain, pos, craft)),
    };
    let on_foot = || {
        let leads_on = ways_on(game, field);
        let is_free = |at| at == pos || !field.is_taken(at) && holds(field.ground(game, at), None);
        terrain
            .nearest(pos, |at| leads_on[terrain.index(at)] && is_free(at))
            .unwrap_or_else(|| terrain.nearest_open(pos))
    };
    let to = aboard.unwrap_or_else(on_foot);
    state.story.riding = state.story.riding.filter(|_| aboard.is_some());
    if to != pos {
        let field = &mut state.field;
        field.put(HERO, to);
        field.walkers[HERO].halt();
        field.stack_followers();
        field.errand = None;
    }
    to != pos
}
