//! A map's picture as layers, each of which can list the pieces that lie in any area.

use yusha_gfx::{Color, Flip, Rect};

use super::grid::Grid;
use super::tiled::{Cells, Objects};
use super::{Sheet, Tile};
use crate::{Area, Pos, Table};

/// The tick at which a still piece changes.
pub const NEVER: u64 = u64::MAX;

/// All that is drawn of a map.
pub struct Scenery {
    /// The width and height of a cell in pixels.
    pub cell_size: (i32, i32),
    /// The width and height of the map in cells.
    pub size: (i32, i32),
    /// Whether the map repeats across, and down.
    pub loops: (bool, bool),
    /// What shows where no tile does.
    pub background: Option<Color>,
    /// Where the middle of the screen is when layers with parallax lie at their own offsets.
    /// Without one, that is when the map's top left corner is at the screen's.
    pub parallax_origin: Option<(f32, f32)>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// How far layers are offset past each edge: left, top, right, bottom.
    pub(super) margins: [i32; 4],
}

/// One layer of a map.
pub struct Layer {
    pub offset: (i32, i32),
    /// How far it moves when the map moves by one.
    pub parallax: (f32, f32),
    /// How far it moves by itself, in pixels a second.
    pub drift: (f32, f32),
    pub opacity: u8,
    /// Whether all of it is drawn over people. Single pieces of other layers may be, too.
    pub above: bool,
    pub(super) content: Content,
}

pub(super) enum Content {
    Grid(Grid),
    Cells(Cells),
    Objects(Objects),
    Picture { sheet: Sheet, size: (i32, i32), repeats: (bool, bool) },
}

/// What the look of a map depends on besides its file.
#[derive(Clone, Copy)]
pub struct Viewing<'a> {
    pub tiles: &'a Table<Tile>,
    pub tick: u64,
}

/// Something to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub look: Look,
    /// The pixels of its layer that it is stretched over.
    pub area: Rect,
    pub flip: Flip,
    /// A clockwise turn about the middle of `area`.
    pub degrees: f32,
    pub above: bool,
    /// The tick at which it gives way to its next frame.
    pub until: u64,
}

/// The pixels of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Part(Sheet, Rect),
    Color(Color),
}

impl Piece {
    pub(super) fn new(look: Look, area: Rect, until: u64) -> Self {
        Self { look, area, flip: Flip::NONE, degrees: 0.0, above: false, until }
    }

    /// The pixels that it can touch once it is turned.
    pub fn bounds(&self) -> Rect {
        if self.degrees == 0.0 {
            return self.area;
        }
        let reach = (self.area.w + self.area.h) / 2 + 1;
        self.area.centered(2 * reach, 2 * reach)
    }
}

impl Layer {
    pub(super) fn new(content: Content) -> Self {
        let (parallax, drift) = ((1.0, 1.0), (0.0, 0.0));
        Self { offset: (0, 0), parallax, drift, opacity: 255, above: false, content }
    }

    /// Whether it is one of Tiled's object layers.
    pub fn holds_objects(&self) -> bool {
        matches!(self.content, Content::Objects(_))
    }

    /// Whether it moves with the map and in no other way.
    pub fn is_fixed(&self) -> bool {
        self.parallax == (1.0, 1.0) && self.drift == (0.0, 0.0)
    }
}

impl Scenery {
    /// The map's cells in pixels.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.0 * self.cell_size.0, self.size.1 * self.cell_size.1)
    }

    /// The map's cells, and as much around them as its layers are offset by.
    pub fn picture_bounds(&self) -> Rect {
        let ([left, top, right, bottom], map) = (self.margins, self.bounds());
        Rect::new(-left, -top, map.w + left + right, map.h + top + bottom)
    }

    /// Gives the pieces of a layer that touch `area`, in the order in which they are drawn.
    /// Both are in the layer's own pixels, before its offset.
    pub fn pieces(&self, layer: &Layer, area: Rect, viewing: &Viewing, out: &mut dyn FnMut(Piece)) {
        match &layer.content {
            Content::Grid(grid) => grid.pieces(self.cell_size, area, viewing, out),
            Content::Cells(cells) => cells.pieces(self, area, viewing.tick, out),
            Content::Objects(objects) => objects.pieces(self, area, viewing.tick, out),
            &Content::Picture { sheet, size: (w, h), repeats } => {
                let bounds = self.bounds();
                let period = |repeats, size, loops, map| match repeats {
                    true => Some(size),
                    false => Some(map).filter(|_| loops),
                };
                let across = period(repeats.0, w, self.loops.0, bounds.w);
                let down = period(repeats.1, h, self.loops.1, bounds.h);
                let whole = Rect::new(0, 0, w, h);
                for (x, y) in copies(whole, (across, down), area) {
                    out(Piece::new(Look::Part(sheet, whole), whole.offset(x, y), NEVER));
                }
            }
        }
    }
}

/// How far each copy of `shape` that touches `area` is shifted, when it repeats with a period.
pub fn copies(
    shape: Rect,
    periods: (Option<i32>, Option<i32>),
    area: Rect,
) -> impl Iterator<Item = (i32, i32)> {
    /// Copies of something larger than its period lie on one another, and the lowest are hidden.
    const OVERLAPS: i32 = 3;
    let axis = |start: i32, size: i32, period: Option<i32>, from: i32, to: i32| {
        let step = period.unwrap_or(0);
        let range = match period {
            Some(_) => {
                let first =
                    (from - start - size.min(step.saturating_mul(OVERLAPS))).div_euclid(step);
                first + 1..(to - 1 - start).div_euclid(step) + 1
            }
            None => 0..i32::from(start < to && start + size > from),
        };
        range.map(move |count| count * step)
    };
    let across = axis(shape.x, shape.w, periods.0, area.x, area.right());
    axis(shape.y, shape.h, periods.1, area.y, area.bottom())
        .flat_map(move |y| across.clone().map(move |x| (x, y)))
}

/// The cells that hold any pixel of `area`.
pub fn cells_touching(area: Rect, (width, height): (i32, i32)) -> Area {
    let corner = Pos::new(area.x.div_euclid(width), area.y.div_euclid(height));
    Area {
        corner,
        width: (area.right() - 1).div_euclid(width) + 1 - corner.x,
        height: (area.bottom() - 1).div_euclid(height) + 1 - corner.y,
    }
}
