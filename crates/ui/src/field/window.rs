//! The part of a map around the screen, kept drawn.
//!
//! Its blocks lie in a ring, so scrolling draws only those that come into view, an animation only
//! those that it touches, and a frame is then a few long copies. Neither the time nor the memory
//! that this takes depends on the size of the map or on how many layers it has.

use yusha_data::tiles::{NEVER, Piece, cells_touching};
use yusha_data::{Area, Pos};
use yusha_gfx::{Canvas, Color, Coverage, Rect};

/// Whether something is drawn under people or over them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Below,
    Above,
}

/// What a [`Window`] keeps drawn.
pub(super) trait Subject {
    /// Gives each piece that touches an area of the map, with its place on the map and its opacity.
    fn pieces(&self, area: Rect, out: &mut dyn FnMut(Piece, u8));
    fn draw(&self, canvas: &mut Canvas, piece: &Piece, corner: (i32, i32), opacity: u8);
    /// The pixels of the map in which anything may be drawn.
    fn bounds(&self) -> Rect;
}

#[derive(Clone, Copy)]
struct Slot {
    block: Pos,
    /// The tick at which it is out of date.
    until: u64,
    /// By [`Level`].
    coverage: [Coverage; 2],
}

pub(super) struct Window {
    block: (i32, i32),
    columns: i32,
    rows: i32,
    slots: Vec<Slot>,
    /// By [`Level`]. Each is made when something is first drawn on it.
    planes: [Option<Canvas>; 2],
    /// The solid colour that lies under everything, if nothing else does.
    ground: Option<Color>,
    /// The blocks that were last brought up to date, and until when they all are.
    fresh: Option<(Area, u64)>,
}

impl Window {
    pub fn new(screen: Rect, cell: (i32, i32), ground: Option<Color>) -> Self {
        let side = |cell: i32| if (8..=64).contains(&cell) { cell } else { 32 };
        let block = (side(cell.0), side(cell.1));
        let count = |screen: i32, block: i32| (screen + block - 2) / block + 1;
        let (columns, rows) = (count(screen.w, block.0), count(screen.h, block.1));
        let slot = Slot { block: Pos::default(), until: 0, coverage: [Coverage::Empty; 2] };
        let slots = vec![slot; (columns * rows) as usize];
        Self { block, columns, rows, slots, planes: [None, None], ground, fresh: None }
    }

    /// Puts every block out of date.
    pub fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.until = 0);
        self.fresh = None;
    }

    /// The index of a block's slot. The slots of a row follow one another until the ring ends.
    fn index(&self, block: Pos) -> usize {
        (block.y.rem_euclid(self.rows) * self.columns + block.x.rem_euclid(self.columns)) as usize
    }

    fn on_map(&self, Area { corner, width, height }: Area) -> Rect {
        let (w, h) = self.block;
        Rect::new(corner.x * w, corner.y * h, width * w, height * h)
    }

    fn on_plane(&self, blocks: Area) -> Rect {
        let Pos { x, y } = blocks.corner;
        let corner = Pos::new(x.rem_euclid(self.columns), y.rem_euclid(self.rows));
        self.on_map(Area { corner, ..blocks })
    }

    /// Some blocks in up to four parts, none of which crosses an end of the ring.
    fn parts(&self, blocks: Area) -> impl Iterator<Item = Area> + use<> {
        let halves = |start: i32, count: i32, ring: i32| {
            let first = count.min(ring - start.rem_euclid(ring));
            [(start, first), (start + first, count - first)].into_iter().filter(|half| half.1 > 0)
        };
        let across = halves(blocks.corner.x, blocks.width, self.columns);
        halves(blocks.corner.y, blocks.height, self.rows).flat_map(move |(y, height)| {
            across.clone().map(move |(x, width)| Area { corner: Pos::new(x, y), width, height })
        })
    }

    /// The stretches of each row of a part in which `sort` gives the same, and what that is.
    fn runs<T: PartialEq>(
        &self,
        part: Area,
        sort: impl Fn(Pos, &Slot) -> Option<T>,
        mut out: impl FnMut(Area, T),
    ) {
        for y in part.corner.y..part.corner.y + part.height {
            let slots =
                &self.slots[self.index(Pos::new(part.corner.x, y))..][..part.width as usize];
            let mut sorted = (part.corner.x..)
                .zip(slots)
                .map(|(x, slot)| (x, sort(Pos::new(x, y), slot)))
                .peekable();
            while let Some((x, kind)) = sorted.next() {
                let width =
                    1 + std::iter::from_fn(|| sorted.next_if(|next| next.1 == kind)).count() as i32;
                if let Some(kind) = kind {
                    out(Area { corner: Pos::new(x, y), width, height: 1 }, kind);
                }
            }
        }
    }

    /// Draws whatever `view` shows that is new or has changed. `tick` must never go back.
    pub fn refresh(&mut self, subject: &impl Subject, view: Rect, tick: u64) {
        let blocks = cells_touching(view, self.block);
        if self.fresh.is_some_and(|(fresh, until)| fresh == blocks && tick < until) {
            return;
        }
        let mut stale = Vec::new();
        for part in self.parts(blocks) {
            let is_stale =
                |block, slot: &Slot| (slot.block != block || slot.until <= tick).then_some(());
            self.runs(part, is_stale, |run, ()| stale.push(run));
        }
        for run in stale {
            self.redraw(subject, run);
        }
        let soonest = self.slots.iter().map(|slot| slot.until).filter(|&until| until > tick).min();
        self.fresh = Some((blocks, soonest.unwrap_or(NEVER)));
    }

    fn redraw(&mut self, subject: &impl Subject, run: Area) {
        let (area, target, first) = (self.on_map(run), self.on_plane(run), self.index(run.corner));
        let (width, size) = (self.block.0, (self.columns * self.block.0, self.rows * self.block.1));
        let corner = (target.x - area.x, target.y - area.y);
        let slots = &mut self.slots[first..][..run.width as usize];
        for (slot, block) in slots.iter_mut().zip(run.cells()) {
            *slot = Slot { block, until: NEVER, coverage: [Coverage::Empty; 2] };
        }
        let mut cleared = [false; 2];
        let mut plane = |level: usize, draw: &mut dyn FnMut(&mut Canvas)| {
            let plane = self.planes[level].get_or_insert_with(|| Canvas::new(size.0, size.1));
            if !std::mem::replace(&mut cleared[level], true) {
                let color = self.ground.filter(|_| level == Level::Below as usize);
                plane.clipped(target, |plane| plane.clear(color.unwrap_or(Color::CLEAR)));
            }
            draw(plane);
        };
        if self.ground.is_some() {
            plane(Level::Below as usize, &mut |_| {});
        }
        let drawn = area.intersect(subject.bounds());
        if !drawn.is_empty() {
            subject.pieces(drawn, &mut |piece, opacity| {
                let (level, touched) = (usize::from(piece.above), piece.bounds().intersect(drawn));
                if touched.is_empty() {
                    return;
                }
                let (from, to) =
                    ((touched.x - area.x) / width, (touched.right() - 1 - area.x) / width);
                for slot in &mut slots[from as usize..=to as usize] {
                    slot.until = slot.until.min(piece.until);
                    slot.coverage[level] = Coverage::Blended;
                }
                plane(level, &mut |plane| {
                    let clip = drawn.offset(corner.0, corner.1);
                    plane.clipped(clip, |plane| subject.draw(plane, &piece, corner, opacity));
                });
            });
        }
        for (level, plane) in
            self.planes.iter().enumerate().skip(usize::from(self.ground.is_some()))
        {
            let Some(plane) = plane else { continue };
            for (x, slot) in (target.x..).step_by(width as usize).zip(slots.iter_mut()) {
                if slot.coverage[level] != Coverage::Empty {
                    slot.coverage[level] =
                        plane.image().coverage_of(Rect { x, w: width, ..target });
                }
            }
        }
    }

    /// Copies one level of `view`, which has been refreshed, to the screen.
    pub fn draw(&self, canvas: &mut Canvas, view: Rect, level: Level) {
        let Some(plane) = &self.planes[level as usize] else { return };
        let mut copy = |blocks: Area, coverage| {
            let at = self.on_map(blocks);
            let pixels = plane.image().part(self.on_plane(blocks)).coverage(coverage);
            canvas.draw(pixels, at.x - view.x, at.y - view.y);
        };
        for part in self.parts(cells_touching(view, self.block)) {
            if level == Level::Below && self.ground.is_some() {
                copy(part, Coverage::Opaque);
            } else {
                let coverage = |_, slot: &Slot| {
                    Some(slot.coverage[level as usize]).filter(|&c| c != Coverage::Empty)
                };
                self.runs(part, coverage, &mut copy);
            }
        }
    }
}
