//! One floor that has been generated, or read from a save.

use yusha_data::dungeon::{LOOT_ROLLS, Plan, Purpose};
use yusha_data::tiles::Layout;
use yusha_data::{Area, Dir, GameData, Pos};

use super::{Luck, dig};
use crate::{Rng, Roll};

/// A floor of a dungeon. It never changes, so worlds share it.
pub struct Floor {
    /// Its ground and its picture, which stand in for the map's own.
    pub layout: Layout,
    /// Row by row.
    pub(crate) cells: Vec<u8>,
    /// The first cell of each of the plan's pieces. A door or a roamer may have found no place.
    pub(crate) spots: Vec<Option<Pos>>,
    /// Tells one floor from another.
    pub digest: u64,
}

impl std::fmt::Debug for Floor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Floor({:016x})", self.digest)
    }
}

impl Floor {
    /// The floor that a seed gives.
    pub fn generate(game: &GameData, plan: &Plan, seed: u64) -> Self {
        let (cells, spots) = dig::floor(plan, &mut Luck(Rng::new(seed, 2 * u64::from(plan.depth))));
        Self::new(game, plan, cells, spots)
    }

    /// The rolls that decide what a floor's chests hold, in the order of its pieces.
    pub(super) fn loot(plan: &Plan, seed: u64) -> impl Iterator<Item = i32> + use<> {
        let mut rng = Rng::new(seed, 2 * u64::from(plan.depth) + 1);
        std::iter::repeat_with(move || rng.between(Roll::Floor, 0, LOOT_ROLLS - 1))
    }

    /// Lays the fixed rooms into cells of the plan's size. Each spot must leave room for its piece.
    pub(crate) fn new(
        game: &GameData,
        plan: &Plan,
        mut cells: Vec<u8>,
        spots: Vec<Option<Pos>>,
    ) -> Self {
        let width = plan.lattice.size.0;
        for (piece, room) in plan.rooms() {
            let area = spots[piece].map(|corner| Area { corner, ..plan.pieces[piece].area });
            for (at, &cell) in area.into_iter().flat_map(Area::cells).zip(&room.cells) {
                cells[(at.y * width + at.x) as usize] = cell;
            }
        }
        let overhead = &game.dungeon_themes[plan.theme].overhead;
        let shape = (width, plan.lattice.face());
        let layout =
            overhead.lay(&game.tiles, game.settings.tile_size, shape, &cells, &plan.extras);
        let placed = postcard::to_extend(&spots, Vec::new()).unwrap_or_default();
        let digest =
            xxhash_rust::xxh3::xxh3_64_with_seed(&cells, xxhash_rust::xxh3::xxh3_64(&placed));
        Self { layout, cells, spots, digest }
    }

    /// Where a cell of the map's kit has gone. A cell of the floor itself stays where it is.
    #[inline]
    pub fn locate(&self, plan: &Plan, pos: Pos) -> Option<Pos> {
        if pos.y < plan.lattice.size.1 {
            return Some(pos);
        }
        let piece = plan.piece_at(pos)?;
        let (from, to) = (plan.pieces[piece].area.corner, self.spots[piece]?);
        Some(Pos::new(to.x + pos.x - from.x, to.y + pos.y - from.y))
    }

    /// The cell of the first piece with a purpose.
    pub fn spot(&self, plan: &Plan, purpose: &Purpose) -> Option<Pos> {
        self.spots[plan.find(purpose)?]
    }

    /// The way that someone faces who has just come off the stairs beside a cell.
    pub(super) fn facing_at(&self, plan: &Plan, pos: Pos) -> Option<Dir> {
        let stairs =
            [Purpose::StairsUp, Purpose::StairsDown].map(|stairs| self.spot(plan, &stairs));
        Dir::STRAIGHT.into_iter().find(|dir| stairs.contains(&Some(pos.step(dir.opposite()))))
    }
}
