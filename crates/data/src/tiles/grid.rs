//! Named tiles piled on a map's cells. Edges and variants are worked out as a cell is drawn, so
//! that loading a game does not pay for maps that are never seen.

use foldhash::HashMap;
use yusha_gfx::Rect;

use super::autotile::Joined;
use super::scenery::cells_touching;
use super::tile::{Fit, Paint};
use super::{Look, NEVER, Piece, Tile, Viewing};
use crate::{Cell, Id, Pos, Table, Terrain, limits};

/// One cell of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Part {
    tile: Id<Tile>,
    /// The column and row inside a stamp.
    within: (u8, u8),
}

impl Part {
    fn fit(self, tiles: &Table<Tile>) -> Fit {
        tiles[self.tile].fit((self.within.0.into(), self.within.1.into()))
    }

    /// Where its tile was placed, given where this part of it lies.
    fn placed_at(self, tiles: &Table<Tile>, pos: Pos) -> Pos {
        let (x, y) = tiles[self.tile].anchor;
        Pos::new(pos.x - i32::from(self.within.0) + x, pos.y - i32::from(self.within.1) + y)
    }

    /// Each cell of a tile that is placed at `pos`.
    fn all(tiles: &Table<Tile>, tile: Id<Tile>, pos: Pos) -> impl Iterator<Item = (Pos, Self)> {
        let Tile { size: (width, height), anchor, .. } = tiles[tile];
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y))).map(move |(x, y)| {
            let part = Self { tile, within: (x as u8, y as u8) };
            (Pos::new(pos.x + x - anchor.0, pos.y + y - anchor.1), part)
        })
    }
}

/// A part on top of a lower pile. Cells that hold the same parts share one.
#[derive(Clone, Copy)]
struct Pile {
    top: Part,
    beneath: Option<u32>,
    height: u8,
    ground: Cell,
}

/// A cell with no tile, where nobody can go.
const VOID: Cell = Cell {
    closed: Cell::SOLID,
    ledge: None,
    counter: false,
    bush: false,
    ladder: false,
    boat: false,
    ship: false,
    no_landing: false,
    region: 0,
    tag: 0,
    damage: 0,
};

/// The named tiles of a map.
pub(super) struct Grid {
    /// The size and the looping of the map. Its `cells` are not used.
    frame: Terrain,
    piles: Vec<Pile>,
    /// One more than each cell's index in `piles`, or 0 for none.
    cells: Vec<u32>,
}

/// A grid that is being filled, from the bottom up.
pub(super) struct GridBuilder<'a> {
    tiles: &'a Table<Tile>,
    grid: Grid,
    known: HashMap<(Option<u32>, Part), u32>,
    /// Neighbouring cells are mostly alike, which spares most look-ups.
    latest: Option<((Option<u32>, Part), u32)>,
    laid: usize,
}

impl<'a> GridBuilder<'a> {
    pub fn new(tiles: &'a Table<Tile>, frame: Terrain) -> Self {
        let cells = vec![0; (frame.width * frame.height) as usize];
        let grid = Grid { frame, piles: Vec::new(), cells };
        Self { tiles, grid, known: HashMap::default(), latest: None, laid: 0 }
    }

    /// Lays a tile on top of whatever is there. The error names the limit that was passed.
    pub fn lay(&mut self, tile: Id<Tile>, pos: Pos) -> Result<(), String> {
        for (pos, part) in Part::all(self.tiles, tile, pos) {
            self.laid += 1;
            if self.laid > limits::LAYER_CELLS {
                return Err(format!("this map passes the limit of {} tiles", limits::LAYER_CELLS));
            }
            if let Some(pos) = self.grid.frame.wrap(pos) {
                let index = self.grid.frame.index(pos);
                self.grid.cells[index] = self.pile(self.grid.top(pos), part)? + 1;
            }
        }
        Ok(())
    }

    /// Covers each cell with the one of `piles` that `chosen` names. No tile may be a stamp.
    pub fn fill(&mut self, piles: &[Vec<Id<Tile>>], chosen: &[u16]) {
        let mut heap = |tiles: &Vec<Id<Tile>>| {
            let on =
                |beneath, &tile| self.pile(beneath, Part { tile, within: (0, 0) }).ok().or(beneath);
            tiles.iter().fold(None, on).map_or(0, |pile| pile + 1)
        };
        let piles: Vec<u32> = piles.iter().map(&mut heap).collect();
        self.grid.cells = chosen.iter().map(|&pile| piles[usize::from(pile)]).collect();
    }

    fn pile(&mut self, beneath: Option<u32>, top: Part) -> Result<u32, String> {
        let key = (beneath, top);
        let latest = self.latest.filter(|(latest, _)| *latest == key).map(|(_, pile)| pile);
        if let Some(pile) = latest.or_else(|| self.known.get(&key).copied()) {
            self.latest = Some((key, pile));
            return Ok(pile);
        }
        let piles = &mut self.grid.piles;
        let lower = beneath.map(|index| piles[index as usize]);
        let height = lower.map_or(1, |pile| pile.height + 1);
        if height > limits::PILE_HEIGHT || piles.len() >= limits::TILE_PILES {
            return Err(format!(
                "this map passes the limit of {} tiles on one cell, or of {} different piles",
                limits::PILE_HEIGHT,
                limits::TILE_PILES
            ));
        }
        let ground = top.fit(self.tiles).on(lower.map_or(VOID, |pile| pile.ground));
        let index = piles.len() as u32;
        piles.push(Pile { top, beneath, height, ground });
        self.known.insert(key, index);
        Ok(index)
    }

    /// The grid, and the ground that it makes.
    pub fn finish(self) -> (Grid, Terrain) {
        let grid = self.grid;
        let ground =
            |&cell: &u32| cell.checked_sub(1).map_or(VOID, |i| grid.piles[i as usize].ground);
        let terrain = Terrain { cells: grid.cells.iter().map(ground).collect(), ..grid.frame };
        (grid, terrain)
    }
}

impl Grid {
    fn top(&self, pos: Pos) -> Option<u32> {
        self.cells[self.frame.index(pos)].checked_sub(1)
    }

    /// The parts on a cell of the map, from the top down.
    fn parts(&self, pos: Pos) -> impl Iterator<Item = Part> {
        let pile = |index: Option<u32>| index.map(|index| &self.piles[index as usize]);
        std::iter::successors(pile(self.top(pos)), move |upper| pile(upper.beneath)).map(|p| p.top)
    }

    /// The tiles that have a part on a cell of the map, from the top down.
    pub fn tiles(&self, pos: Pos) -> impl Iterator<Item = Id<Tile>> {
        self.parts(pos).map(|part| part.tile)
    }

    /// Those of them that nobody can pass there.
    pub fn obstacles(&self, tiles: &Table<Tile>, pos: Pos) -> impl Iterator<Item = Id<Tile>> {
        self.parts(pos)
            .filter(|part| {
                tiles[part.tile].fit((part.within.0.into(), part.within.1.into())).ground.is_solid()
            })
            .map(|part| part.tile)
    }

    fn joined(&self, id: Id<Tile>, pos: Pos, viewing: &Viewing) -> Joined {
        let tile = &viewing.tiles[id];
        let joins = |part: Part| part.tile == id || tile.joins.contains(&part.tile);
        Joined::from_fn(|dir| match self.frame.wrap(pos.step(dir)) {
            None => tile.joins_border,
            Some(next) => self.parts(next).any(joins),
        })
    }

    /// Gives the pieces of every cell that touches `area`, each cell's from the bottom up.
    pub fn pieces(
        &self,
        cell_size: (i32, i32),
        area: Rect,
        viewing: &Viewing,
        out: &mut dyn FnMut(Piece),
    ) {
        let (width, height) = cell_size;
        let mut parts = Vec::new();
        for seen in cells_touching(area, cell_size).cells() {
            let Some(pos) = self.frame.wrap(seen) else { continue };
            parts.clear();
            parts.extend(self.parts(pos));
            let cell = Rect::new(seen.x * width, seen.y * height, width, height);
            let mut under_stamp = false;
            for &part in parts.iter().rev() {
                // A nearer stamp hides a farther one, even that one's cells above people.
                let stamp = viewing.tiles[part.tile].is_stamp();
                let above = part.fit(viewing.tiles).above || stamp && under_stamp;
                under_stamp |= stamp && above;
                self.draw(part, pos, cell, viewing, &mut |piece| out(Piece { above, ..piece }));
            }
        }
    }

    fn draw(
        &self,
        part: Part,
        pos: Pos,
        cell: Rect,
        viewing: &Viewing,
        out: &mut dyn FnMut(Piece),
    ) {
        let strip = match &viewing.tiles[part.tile].paint {
            Paint::Color(color) => return out(Piece::new(Look::Color(*color), cell, NEVER)),
            Paint::Strip(strip) => strip,
        };
        let placed = part.placed_at(viewing.tiles, pos);
        let (block, until) =
            strip.block_at(self.frame.wrap(placed).unwrap_or(placed), viewing.tick);
        let mut cut = |source: Rect, area: Rect| {
            let look = Look::Part(strip.art.into(), source.offset(block.x, block.y));
            out(Piece::new(look, area, until));
        };
        let unit = strip.unit;
        match strip.edges {
            Some(edges) => {
                let joined = self.joined(part.tile, pos, viewing);
                for (from, to) in edges.quarters(joined, unit, cell) {
                    cut(from, to);
                }
            }
            None => {
                let (x, y) = (i32::from(part.within.0), i32::from(part.within.1));
                // A picture that is no whole number of cells leaves part of some cells bare.
                let whole = Rect::new(x * unit, y * unit, unit, unit);
                let drawn = whole.intersect(strip.drawn);
                let (w, h) = (drawn.w * cell.w / unit, drawn.h * cell.h / unit);
                cut(drawn, Rect::new(cell.x, cell.bottom() - h, w, h));
            }
        }
    }
}
