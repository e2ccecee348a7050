//! Turns a floor's crossings into cells, and finds each piece its cell.

use yusha_data::dungeon::{FLOOR, Lattice, Plan, Purpose, Room, Style, WALL};
use yusha_data::{Area, Dir, Pos};

use super::warren::{Ground, Warren};
use super::{Luck, locks};

/// Links from the stairs up within which nothing lies in wait.
const SAFE_DEPTH: u32 = 4;

struct Rock {
    lattice: Lattice,
    cells: Vec<u8>,
}

impl Rock {
    #[inline]
    fn dig(&mut self, at: Pos) {
        self.cells[(at.y * self.lattice.size.0 + at.x) as usize] = FLOOR;
    }

    /// Digs from the cell after `from` up to one that `is_end` picks, and gives that.
    fn tunnel(&mut self, mut from: Pos, dir: Dir, is_end: impl Fn(Pos) -> bool) -> Pos {
        while !is_end(from) {
            from = from.step(dir);
            self.dig(from);
        }
        from
    }

    /// The cells from the first of some crossings to the last.
    fn cells_of(&self, crossings: Area) -> Area {
        let (corner, (across, down)) = (self.lattice.cell(crossings.corner), self.lattice.pitch);
        Area {
            corner,
            width: (crossings.width - 1) * across + 1,
            height: (crossings.height - 1) * down + 1,
        }
    }

    /// Puts a fixed room inside its ring, and joins each entrance to a crossing. Gives its corner.
    fn house(&mut self, room: &Room, size: Area, crossings: Area, warren: &mut Warren) -> Pos {
        let (inside, (across, down)) =
            (self.cells_of(crossings.grown(1)).grown(-1), self.lattice.pitch);
        let Pos { x, y } = inside.corner;
        let corner =
            Pos::new(x + (inside.width - size.width) / 2, y + (inside.height - size.height) / 2);
        for &(Pos { x, y }, dir) in &room.entrances {
            let on_ring =
                self.tunnel(Pos::new(corner.x + x, corner.y + y), dir, |at| !inside.contains(at));
            let along = if dir.delta().0 == 0 { Dir::Left } else { Dir::Up };
            let porch = self
                .tunnel(on_ring, along, |at| (at.x + 1) % across == 0 && (at.y + 1) % down == 0);
            warren[Pos::new(porch.x / across, porch.y / down)].is_porch = true;
        }
        corner
    }

    fn dig_corridors(&mut self, warren: &Warren) {
        let Lattice { pitch, .. } = self.lattice;
        for at in warren.bounds.cells().filter(|&at| warren[at].ground != Ground::Rock) {
            let Pos { x, y } = self.lattice.cell(at);
            let length = |dir, pitch| if warren[at].is_linked(dir) { pitch } else { 1 };
            (0..length(Dir::Right, pitch.0)).for_each(|far| self.dig(Pos::new(x + far, y)));
            (1..length(Dir::Down, pitch.1)).for_each(|far| self.dig(Pos::new(x, y + far)));
        }
        for &chamber in &warren.chambers {
            self.cells_of(chamber).cells().for_each(|at| self.dig(at));
        }
    }
}

/// The cells of a floor, row by row and without its fixed rooms, and the first cell of each piece.
pub(super) fn floor(plan: &Plan, luck: &mut Luck) -> (Vec<u8>, Vec<Option<Pos>>) {
    let (lattice, mut warren) = (plan.lattice, Warren::grow(plan, luck));
    let crossings = locks::arrange(plan, &mut warren, luck);
    warren.add_shortcuts(plan, luck);

    let mut rock = Rock { lattice, cells: vec![WALL; (lattice.size.0 * lattice.size.1) as usize] };
    let mut spots = vec![None; plan.pieces.len()];
    for ((piece, room), covered) in plan.rooms().zip(warren.rooms.clone()) {
        spots[piece] = Some(rock.house(room, plan.pieces[piece].area, covered, &mut warren));
    }
    if plan.style == Style::Rooms {
        warren.prune();
    }
    rock.dig_corridors(&warren);

    let mouth = |at: Pos| {
        let side = Dir::STRAIGHT.into_iter().find(|&dir| warren[at].is_linked(dir));
        lattice
            .cell(at)
            .step(side.filter(|_| warren[at].ground == Ground::Nook).unwrap_or(warren[at].back))
    };
    let before = |stairs| plan.find(&stairs).and_then(|piece| crossings[piece]).map(mouth);
    let vault = plan.goal().and_then(|goal| {
        let (Purpose::Room(room), Some(corner)) = (&plan.pieces[goal].purpose, spots[goal]) else {
            return None;
        };
        room.entrances.first().map(|(at, _)| Pos::new(corner.x + at.x, corner.y + at.y))
    });
    let wants = |purpose| plan.find(&purpose).is_some();
    let mut doorways = if wants(Purpose::Door) { doorways(plan, &warren) } else { Vec::new() };
    let mut lairs = if wants(Purpose::Roamer) { lairs(&warren) } else { Vec::new() };
    for (nth, piece) in plan.pieces.iter().enumerate() {
        spots[nth] = match piece.purpose {
            Purpose::Room(_) => spots[nth],
            Purpose::Start => before(Purpose::StairsUp),
            Purpose::End => before(Purpose::StairsDown),
            Purpose::Lock(_) => crossings[nth].map(mouth).or(vault),
            Purpose::Door => luck.take(&mut doorways),
            Purpose::Roamer => luck.take(&mut lairs).map(|at| lattice.cell(at)),
            _ => crossings[nth].map(|at| lattice.cell(at)),
        };
    }
    (rock.cells, spots)
}

/// The cells between two walls where a door without a lock may stand: at the edge of a chamber or,
/// in a maze, along any corridor.
fn doorways(plan: &Plan, warren: &Warren) -> Vec<Pos> {
    let (inner, sides) = match plan.style {
        Style::Rooms => (Ground::Chamber, &Dir::STRAIGHT[..]),
        Style::Maze => (Ground::Corridor, &[Dir::Down, Dir::Right][..]),
    };
    let is_doorway = |&(at, dir): &(Pos, Dir)| {
        // From above, a door can only be drawn from the front.
        warren[at].is_linked(dir) && (plan.lattice.face() == 1 || dir.delta().0 == 0) && {
            let other = warren[at.step(dir)];
            other.ground == Ground::Corridor && other.zone == warren[at].zone
        }
    };
    let insides = warren.bounds.cells().filter(|&at| warren[at].ground == inner);
    let links = insides.flat_map(|at| sides.iter().map(move |&dir| (at, dir)));
    links.filter(is_doorway).map(|(at, dir)| plan.lattice.cell(at).step(dir)).collect()
}

/// The crossings where an enemy or a trap may start: away from the stairs up, if there are any.
fn lairs(warren: &Warren) -> Vec<Pos> {
    let open = || {
        warren
            .order
            .iter()
            .copied()
            .filter(|&at| !matches!(warren[at].ground, Ground::Nook | Ground::Rock))
    };
    let far: Vec<Pos> = open().filter(|&at| warren[at].depth > SAFE_DEPTH).collect();
    if far.len() * 2 >= open().count() { far } else { open().collect() }
}
