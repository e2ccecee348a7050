//! The shape of a floor, as crossings and the links between them.

use yusha_data::dungeon::{Plan, Style};
use yusha_data::{Area, Dir, Pos};

use super::Luck;

/// What a crossing is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Corridor,
    /// A room that the generator made.
    Chamber,
    /// A dead end that is kept for one thing, so that the thing is in nobody's way.
    Nook,
    /// The corridor round a fixed room.
    Ring,
    /// Under a fixed room, or filled in again.
    Rock,
}

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub ground: Ground,
    /// Bit `1 << dir as u8` for each open side.
    links: u8,
    /// The side toward the stairs up.
    pub back: Dir,
    /// Whether that side is a corridor, which a door could shut.
    pub has_doorway: bool,
    /// 0, or 1 more than the number of the lock that guards it.
    pub zone: u8,
    /// Whether a fixed room opens onto it.
    pub is_porch: bool,
    /// Links from the stairs up, plus one; 0 until it is reached.
    pub depth: u32,
}

impl Crossing {
    pub fn is_linked(&self, dir: Dir) -> bool {
        self.links >> dir as u8 & 1 == 1
    }
}

/// All the crossings of a floor.
pub(super) struct Warren {
    pub bounds: Area,
    crossings: Vec<Crossing>,
    /// The crossings that each fixed room covers.
    pub rooms: Vec<Area>,
    pub chambers: Vec<Area>,
    /// The first holds the stairs up.
    pub nooks: Vec<Pos>,
    /// Every crossing that has been reached, each after the one that it was reached from.
    pub order: Vec<Pos>,
}

impl std::ops::Index<Pos> for Warren {
    type Output = Crossing;

    #[inline]
    fn index(&self, at: Pos) -> &Crossing {
        &self.crossings[self.slot(at)]
    }
}

impl std::ops::IndexMut<Pos> for Warren {
    #[inline]
    fn index_mut(&mut self, at: Pos) -> &mut Crossing {
        let slot = self.slot(at);
        &mut self.crossings[slot]
    }
}

impl Warren {
    /// A tree that joins every room and nook of a plan.
    pub fn grow(plan: &Plan, luck: &mut Luck) -> Self {
        let (width, height) = plan.lattice.crossings();
        let blank = Crossing {
            ground: Ground::Corridor,
            links: 0,
            back: Dir::Down,
            has_doorway: false,
            zone: 0,
            is_porch: false,
            depth: 0,
        };
        let mut warren = Self {
            bounds: Area { corner: Pos::default(), width, height },
            crossings: vec![blank; (width * height) as usize],
            rooms: Vec::new(),
            chambers: Vec::new(),
            nooks: Vec::new(),
            order: Vec::with_capacity((width * height) as usize),
        };
        warren.place_rooms(plan, luck);
        warren.place_nooks(
            plan.pieces.iter().filter(|piece| piece.purpose.takes_nook()).count(),
            luck,
        );
        if plan.style == Style::Rooms {
            warren.place_chambers(luck);
        }
        warren.spread(plan.style, luck);
        warren
    }

    #[inline]
    pub fn slot(&self, at: Pos) -> usize {
        (at.y * self.bounds.width + at.x) as usize
    }

    /// The next crossing in a direction, if a corridor may lead to it.
    #[inline]
    fn beside(&self, at: Pos, dir: Dir) -> Option<Pos> {
        let to = at.step(dir);
        (self.bounds.contains(to) && !matches!(self[to].ground, Ground::Nook | Ground::Rock))
            .then_some(to)
    }

    /// Opens a wall that is shut, or shuts one that is open.
    #[inline]
    fn toggle(&mut self, at: Pos, dir: Dir) {
        self[at].links ^= 1 << dir as u8;
        self[at.step(dir)].links ^= 1 << dir.opposite() as u8;
    }

    fn link(&mut self, at: Pos, dir: Dir) {
        if !self[at].is_linked(dir) {
            self.toggle(at, dir);
        }
    }

    fn place_rooms(&mut self, plan: &Plan, luck: &mut Luck) {
        let count = plan.rooms().count();
        let mut shares: Vec<usize> = (0..count).collect();
        for (piece, _) in plan.rooms() {
            let share = plan.lattice.share(luck.take(&mut shares).unwrap_or(0), count);
            let room = luck.within(share, plan.lattice.span(plan.pieces[piece].area));
            room.cells().for_each(|at| self[at].ground = Ground::Rock);
            // Round it but for one link, so that the parts that lead nowhere can be filled in.
            let ring = room.grown(1);
            let gap = luck.below(2 * (ring.width + ring.height - 2) as usize);
            let sides = [
                (Dir::Right, ring.width),
                (Dir::Down, ring.height),
                (Dir::Left, ring.width),
                (Dir::Up, ring.height),
            ];
            let way = sides.into_iter().flat_map(|(dir, length)| (1..length).map(move |_| dir));
            way.enumerate().fold(ring.corner, |at, (nth, dir)| {
                self[at].ground = Ground::Ring;
                if nth != gap {
                    self.link(at, dir);
                }
                at.step(dir)
            });
            self.rooms.push(room);
        }
    }

    /// No nook touches another or a fixed room, so they cannot cut the floor in two.
    fn place_nooks(&mut self, count: usize, luck: &mut Luck) {
        let is_free = |warren: &Self, at: Pos| {
            let around =
                Area::cell(at).grown(1).cells().filter(|&near| warren.bounds.contains(near));
            warren[at].ground == Ground::Corridor
                && around.into_iter().all(|near| warren[near].ground != Ground::Nook)
        };
        let mut untried: Vec<Pos> = self.bounds.cells().collect();
        while self.nooks.len() < count
            && let Some(at) = luck.take(&mut untried)
        {
            if is_free(self, at) {
                self[at].ground = Ground::Nook;
                self.nooks.push(at);
            }
        }
    }

    fn place_chambers(&mut self, luck: &mut Luck) {
        for _ in 0..self.crossings.len() / 2 {
            let size = (2 + luck.below(3) as i32, 2 + luck.below(2) as i32);
            let chamber = luck.within(
                self.bounds,
                (size.0.min(self.bounds.width), size.1.min(self.bounds.height)),
            );
            let is_apart = |at| !self.bounds.contains(at) || self[at].ground != Ground::Chamber;
            if !(chamber.cells().all(|at| self[at].ground == Ground::Corridor)
                && chamber.grown(1).cells().all(is_apart))
            {
                continue;
            }
            for at in chamber.cells() {
                self[at].ground = Ground::Chamber;
                for dir in [Dir::Right, Dir::Down]
                    .into_iter()
                    .filter(|&dir| chamber.contains(at.step(dir)))
                {
                    self.link(at, dir);
                }
            }
            self.chambers.push(chamber);
        }
    }

    /// Going on from the newest crossing winds as a maze should. Going on from any of them gives
    /// the short ways that rooms want.
    fn spread(&mut self, style: Style, luck: &mut Luck) {
        let Some(&root) = self.nooks.first() else { return };
        self[root].depth = 1;
        self.order.push(root);
        let mut growing = Vec::new();
        if let Some(dir) = self.mouth(root, luck) {
            self.reach(root, dir, &mut growing);
        }
        while let Some(newest) = growing.len().checked_sub(1) {
            let nth = if style == Style::Maze && luck.below(12) > 0 {
                newest
            } else {
                luck.below(growing.len())
            };
            let (at, mut ways, mut count) = (growing[nth], [Dir::Down; 4], 0);
            for dir in Dir::STRAIGHT {
                ways[count] = dir;
                count += usize::from(self.beside(at, dir).is_some_and(|to| self[to].depth == 0));
            }
            if count <= 1 {
                growing.swap_remove(nth);
            }
            if count > 0 {
                self.reach(at, ways[luck.below(count)], &mut growing);
            }
        }
        for nth in 1..self.nooks.len() {
            let nook = self.nooks[nth];
            if let Some(dir) = self.mouth(nook, luck) {
                self.reach(nook.step(dir), dir.opposite(), &mut growing);
            }
        }
    }

    /// The side that a nook opens on: into a chamber, if one is beside it.
    fn mouth(&self, nook: Pos, luck: &mut Luck) -> Option<Dir> {
        let mut sides: Vec<Dir> =
            Dir::STRAIGHT.into_iter().filter(|&dir| self.beside(nook, dir).is_some()).collect();
        let chamber =
            sides.iter().copied().find(|&dir| self[nook.step(dir)].ground == Ground::Chamber);
        chamber.or_else(|| luck.take(&mut sides))
    }

    /// Digs on to a new crossing, and so reaches all of its chamber or ring.
    #[inline]
    fn reach(&mut self, from: Pos, dir: Dir, growing: &mut Vec<Pos>) {
        let (first, mut next) = (self.order.len(), self.order.len());
        self.toggle(from, dir);
        self.adopt(from, dir, true);
        while let Some(&at) =
            self.order.get(next).filter(|&&at| self[at].ground != Ground::Corridor)
        {
            for dir in Dir::STRAIGHT {
                if self[at].is_linked(dir) && self[at.step(dir)].depth == 0 {
                    self.adopt(at, dir, false);
                }
            }
            next += 1;
        }
        growing.extend(&self.order[first..]);
    }

    #[inline]
    fn adopt(&mut self, from: Pos, dir: Dir, has_doorway: bool) {
        let (to, depth) = (from.step(dir), self[from].depth + 1);
        self[to] = Crossing { back: dir.opposite(), has_doorway, depth, ..self[to] };
        self.order.push(to);
    }

    /// Opens walls that close a loop and lead round no lock.
    pub fn add_shortcuts(&mut self, plan: &Plan, luck: &mut Luck) {
        let open = |warren: &mut Self, at: Pos, dir: Dir| {
            if warren.beside(at, dir).is_some_and(|to| warren[to].zone == warren[at].zone) {
                warren.link(at, dir);
            }
        };
        if plan.style == Style::Maze {
            for at in self.bounds.cells() {
                if self[at].ground == Ground::Corridor && luck.percent(plan.shortcuts) {
                    open(self, at, Dir::STRAIGHT[luck.below(4)]);
                }
            }
        }
        for chamber in self.chambers.clone() {
            for dir in Dir::STRAIGHT {
                let mut side: Vec<Pos> =
                    chamber.cells().filter(|at| !chamber.contains(at.step(dir))).collect();
                if side.iter().all(|&at| !self[at].is_linked(dir))
                    && luck.percent(plan.shortcuts)
                    && let Some(at) = luck.take(&mut side)
                {
                    open(self, at, dir);
                }
            }
        }
    }

    /// Fills in the corridors that lead to nothing.
    pub fn prune(&mut self) {
        for mut at in self.bounds.cells() {
            while let Crossing {
                ground: Ground::Corridor | Ground::Ring,
                is_porch: false,
                links,
                ..
            } = self[at]
                && links.count_ones() == 1
            {
                let dir = Dir::STRAIGHT[links.trailing_zeros() as usize];
                self.toggle(at, dir);
                self[at].ground = Ground::Rock;
                at = at.step(dir);
            }
        }
    }
}
