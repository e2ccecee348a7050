//! The tiles of a Tiled map as they are kept for drawing: on a grid, or placed freely.

use std::sync::Arc;

use foldhash::HashMap;
use yusha_gfx::{Flip, Rect};

use crate::Pos;
use crate::tiles::scenery::{cells_touching, copies};
use crate::tiles::{Look, NEVER, Piece, Scenery, Sheet};

/// The side of the squares by which free tiles are found, in pixels.
const SQUARE: i32 = 256;
/// A free tile that touches more squares than this is looked at every time instead.
const MOST_SQUARES: i64 = 64;

/// A tile with all its frames.
#[derive(Clone)]
pub(in crate::tiles) struct Shown {
    /// Each frame, and the millisecond of the round at which it ends.
    pub(super) frames: Arc<[(Sheet, Rect, u64)]>,
    pub(super) area: Rect,
    pub(super) flip: Flip,
    pub(super) degrees: f32,
    pub(super) above: bool,
    pub(super) tint: yusha_gfx::Color,
}

impl Shown {
    pub(super) fn piece(&self, (x, y): (i32, i32), tick: u64) -> Piece {
        let (frame, until) = match self.frames[..] {
            [first, .., (_, _, round)] if round > 0 => {
                let now = tick * 1000 / 60;
                let index = self.frames.partition_point(|&(.., end)| end <= now % round);
                let frame = self.frames.get(index).copied().unwrap_or(first);
                (frame, ((now - now % round + frame.2) * 60).div_ceil(1000))
            }
            _ => (self.frames[0], NEVER),
        };
        Piece {
            look: Look::Part(Sheet { tint: self.tint, ..frame.0 }, frame.1),
            area: self.area.offset(x, y),
            flip: self.flip,
            degrees: self.degrees,
            above: self.above,
            until,
        }
    }
}

/// A tile layer.
pub(in crate::tiles) struct Cells {
    /// The tiles that it uses, each as it lies on the cell at 0,0.
    pub(super) tiles: Vec<Shown>,
    /// One more than each cell's index in `tiles`, or 0 for none.
    pub(super) cells: Vec<u32>,
    /// The pixels that any of `tiles` touches.
    pub(super) reach: Rect,
    /// Whether it is drawn from the right, and from the bottom.
    pub(super) reversed: (bool, bool),
}

impl Cells {
    pub fn pieces(&self, map: &Scenery, area: Rect, tick: u64, out: &mut dyn FnMut(Piece)) {
        let (width, height) = map.cell_size;
        let (left, top) =
            (area.x - self.reach.right() + width, area.y - self.reach.bottom() + height);
        let near = Rect::new(
            left,
            top,
            area.right() - self.reach.x - left,
            area.bottom() - self.reach.y - top,
        );
        let near = cells_touching(near, map.cell_size);
        let axis = |start: i32, count: i32, size: i32, loops: bool, reversed: bool| {
            let (from, to) = if loops {
                (start, start + count)
            } else {
                (start.max(0), size.min(start + count))
            };
            (from..to)
                .map(move |at| if reversed { from + to - 1 - at } else { at })
                .map(move |at| (at, at.rem_euclid(size)))
        };
        for (y, row) in axis(near.corner.y, near.height, map.size.1, map.loops.1, self.reversed.1) {
            for (x, column) in
                axis(near.corner.x, near.width, map.size.0, map.loops.0, self.reversed.0)
            {
                let Some(index) = self.cells[(row * map.size.0 + column) as usize].checked_sub(1)
                else {
                    continue;
                };
                let piece = self.tiles[index as usize].piece((x * width, y * height), tick);
                if !piece.area.intersect(area).is_empty() {
                    out(piece);
                }
            }
        }
    }
}

/// The tile objects of an object layer.
#[derive(Default)]
pub(in crate::tiles) struct Objects {
    /// In the order in which they are drawn.
    tiles: Vec<Shown>,
    by_square: HashMap<Pos, Vec<u32>>,
    huge: Vec<u32>,
}

impl Objects {
    pub(super) fn new(tiles: Vec<Shown>) -> Self {
        let mut objects = Self::default();
        for (index, tile) in (0..).zip(&tiles) {
            let squares = cells_touching(tile.piece((0, 0), 0).bounds(), (SQUARE, SQUARE));
            if i64::from(squares.width) * i64::from(squares.height) > MOST_SQUARES {
                objects.huge.push(index);
            } else {
                squares
                    .cells()
                    .for_each(|pos| objects.by_square.entry(pos).or_default().push(index));
            }
        }
        Self { tiles, ..objects }
    }

    pub fn pieces(&self, map: &Scenery, area: Rect, tick: u64, out: &mut dyn FnMut(Piece)) {
        let bounds = map.bounds();
        let periods = (map.loops.0.then_some(bounds.w), map.loops.1.then_some(bounds.h));
        // Along a side that loops, objects may overhang by a whole map. Otherwise by any amount.
        let span = |period: Option<i32>, start, size| period.map_or((start, size), |p| (-p, 3 * p));
        let ((x, w), (y, h)) = (span(periods.0, area.x, area.w), span(periods.1, area.y, area.h));
        for (x, y) in copies(Rect::new(x, y, w, h), periods, area) {
            let squares = cells_touching(area.offset(-x, -y), (SQUARE, SQUARE));
            let near = squares.cells().filter_map(|pos| self.by_square.get(&pos)).flatten();
            let mut near: Vec<u32> = near.chain(&self.huge).copied().collect();
            near.sort_unstable();
            near.dedup();
            let pieces = near.iter().map(|&index| self.tiles[index as usize].piece((x, y), tick));
            pieces.filter(|piece| !piece.bounds().intersect(area).is_empty()).for_each(&mut *out);
        }
    }
}
