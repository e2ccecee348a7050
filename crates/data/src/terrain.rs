//! What the rules know of a map's ground: who may pass, and what is special where.

use crate::map::Craft;
use crate::{Area, Dir, Pos, Spot};

/// The ground of one cell, with all of its layers taken together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// The sides that nobody crosses on foot, in or out: bit `1 << dir as u8` for each.
    pub closed: u8,
    /// A ledge is never stood on. It is jumped over, in this direction only.
    pub ledge: Option<Dir>,
    /// People on its two sides can talk across it.
    pub counter: bool,
    /// It hides the feet, and each step counts twice toward an encounter.
    pub bush: bool,
    /// Whoever is on it faces up.
    pub ladder: bool,
    /// A boat can sail here.
    pub boat: bool,
    /// A ship can sail here.
    pub ship: bool,
    /// An airship cannot land here, though people can walk here.
    pub no_landing: bool,
    /// The author's own number for this part of the map; 0 is none.
    pub region: u8,
    /// The author's own number for this kind of ground; 0 is none.
    pub tag: u8,
    /// HP that each hero loses for a step onto it.
    pub damage: u16,
}

impl Cell {
    /// The value of [`Cell::closed`] for a wall.
    pub const SOLID: u8 = 0b1111;

    pub const fn is_solid(self) -> bool {
        self.closed == Self::SOLID
    }

    /// Whether someone on foot can stop here.
    #[inline]
    pub const fn is_footing(self) -> bool {
        !self.is_solid() && self.ledge.is_none()
    }

    /// Whether a craft can sail here. An airship sails nowhere.
    #[inline]
    pub const fn floats(self, craft: Craft) -> bool {
        match craft {
            Craft::Boat => self.boat,
            Craft::Ship => self.ship,
            Craft::Airship => false,
        }
    }

    /// Whether nobody sees across it in first person, as they do across water or a counter.
    pub const fn is_wall(self) -> bool {
        self.is_solid() && !(self.counter || self.boat || self.ship)
    }

    /// Whether one of the four sides is closed.
    #[inline]
    pub const fn closes(self, side: Dir) -> bool {
        self.closed >> side as u8 & 1 == 1
    }
}

/// A named cell or rectangle marked in a map's picture: an event's spot or an arrival point.
#[derive(Clone, Debug)]
pub struct Mark {
    pub name: String,
    pub area: Area,
    pub facing: Option<Dir>,
    /// The lines of a whole event, when they were typed into a Tiled object.
    pub script: Option<String>,
    pub spot: Spot,
}

/// The ground of a whole map.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub width: i32,
    pub height: i32,
    /// Whether walking off the left or right edge comes back in at the other.
    pub loops_x: bool,
    pub loops_y: bool,
    /// Row by row.
    pub cells: Vec<Cell>,
}

impl Terrain {
    /// The cell that `pos` stands for once it is wrapped round, or `None` off the map.
    #[inline]
    pub fn wrap(&self, pos: Pos) -> Option<Pos> {
        let axis = |at: i32, size: i32, loops: bool| match (0..size).contains(&at) {
            true => Some(at),
            false => (loops && size > 0).then(|| at.rem_euclid(size)),
        };
        Some(Pos::new(
            axis(pos.x, self.width, self.loops_x)?,
            axis(pos.y, self.height, self.loops_y)?,
        ))
    }

    /// Where a cell on the map is in [`Terrain::cells`].
    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        (pos.y * self.width + pos.x) as usize
    }

    /// The ground at `pos`. Off the map is a wall.
    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        match self.wrap(pos) {
            Some(pos) => self.cells[self.index(pos)],
            None => Cell { closed: Cell::SOLID, ..Cell::default() },
        }
    }

    /// Checks that `pos` is on the map called `name`. The error is a message and a likely fix.
    pub fn check(&self, pos: Pos, name: &str) -> Result<(), (String, String)> {
        if self.wrap(pos) == Some(pos) {
            return Ok(());
        }
        let help = format!("its cells run from 0,0 to {},{}", self.width - 1, self.height - 1);
        Err((format!("{pos} is off the map `{name}`"), help))
    }

    /// The cells that share an edge with one.
    pub fn beside(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        Dir::STRAIGHT.into_iter().filter_map(move |dir| self.wrap(pos.step(dir)))
    }

    /// For each cell, whether open cells join it to one of `starts`, which need not be open.
    pub fn flood(&self, starts: &[Pos], is_open: &dyn Fn(Pos) -> bool) -> Vec<bool> {
        let (mut frontier, mut is_joined) = (starts.to_vec(), vec![false; self.cells.len()]);
        while let Some(from) = frontier.pop() {
            for pos in self.beside(from).chain(self.wrap(from)) {
                if is_open(pos) && !std::mem::replace(&mut is_joined[self.index(pos)], true) {
                    frontier.push(pos);
                }
            }
        }
        is_joined
    }

    /// The cell nearest `to` that suits. Walls between them do not count.
    pub fn nearest(&self, to: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let whole = Area { corner: Pos::default(), width: self.width, height: self.height };
        whole.cells().filter(|&at| suits(at)).min_by_key(|at| at.steps_to(to))
    }

    /// The cell nearest `pos` that can be stood on or, on a map with none, the first cell.
    pub fn nearest_open(&self, pos: Pos) -> Pos {
        self.nearest(pos, |at| self.cell(at).is_footing()).unwrap_or_default()
    }

    /// The shortest way from one cell to another, which may cross a looping map's seam.
    pub fn offset(&self, from: Pos, to: Pos) -> (i32, i32) {
        let axis = |gap: i32, size: i32, loops: bool| match loops {
            true => (gap.rem_euclid(size) + size / 2) % size - size / 2,
            false => gap,
        };
        (
            axis(to.x.saturating_sub(from.x), self.width, self.loops_x),
            axis(to.y.saturating_sub(from.y), self.height, self.loops_y),
        )
    }
}
