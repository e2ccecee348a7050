//! What goes into a tileset: every shape of an autotile, or the cells of a tile or a stamp.

use crate::tiles::Tile;
use crate::tiles::autotile::{Edges, Joined};
use crate::{Cell, Dir};
use yusha_gfx::{Canvas, Image, Rect};

/// How many shapes of an autotile lie in a row.
const SHAPES_ACROSS: i32 = 8;

/// A rectangle of tiles that belong together.
pub struct Block<'a> {
    pub(super) name: String,
    image: &'a Image,
    /// The pixels along a cell's side in `image`.
    unit: i32,
    pub(super) edges: Option<Edges>,
    /// In tiles.
    pub(super) size: (i32, i32),
    /// Row by row.
    pub(super) cells: Vec<BlockCell>,
    pub(super) frames: Vec<Rect>,
    /// The frame at each step of the animation.
    pub(super) steps: Vec<usize>,
    pub(super) ticks: u32,
    /// How often a random brush picks it.
    pub(super) probability: f64,
}

#[derive(Clone, Copy)]
pub(super) struct BlockCell {
    pub joined: Joined,
    /// It is the autotile's own picture of itself, and no shape.
    pub is_sample: bool,
    pub footing: Footing,
}

/// What a tile's properties say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    pub ground: Cell,
    pub above: bool,
    /// Whether it can be walked on, whatever lies beneath.
    pub opens: bool,
    /// Whether it alone says who may pass.
    pub decides: bool,
}

impl BlockCell {
    pub fn shape(&self) -> Option<Joined> {
        (!self.is_sample).then_some(self.joined)
    }
}

/// The neighbours that make a difference to an autotile: 47 for floors, and 16 for walls.
fn shapes(edges: Edges) -> impl Iterator<Item = Joined> {
    let has_corners = matches!(edges, Edges::Floor | Edges::Wolf);
    (0..=u8::MAX).rev().map(Joined).filter(move |&joined| {
        let mut corners = Dir::WORDS
            .iter()
            .filter(|(_, dir)| joined.has(*dir))
            .filter_map(|(_, dir)| dir.parts());
        corners.all(|(side, end)| has_corners && joined.has(side) && joined.has(end))
    })
}

impl<'a> Block<'a> {
    /// An autotile whose animation shows these parts of `image` in turn.
    pub fn autotile(
        name: String,
        image: &'a Image,
        edges: Edges,
        shown: &[Rect],
        ticks: u32,
    ) -> Self {
        let cell = |joined| BlockCell { joined, is_sample: false, footing: Footing::default() };
        let cells: Vec<BlockCell> = shapes(edges).map(cell).collect();
        let size = (SHAPES_ACROSS, (cells.len() as i32 + SHAPES_ACROSS - 1) / SHAPES_ACROSS);
        let unit = shown[0].w / edges.block().0;
        Self { edges: Some(edges), ticks, ..Self::plain(name, image, unit, size, cells, shown) }
    }

    fn plain(
        name: String,
        image: &'a Image,
        unit: i32,
        size: (i32, i32),
        cells: Vec<BlockCell>,
        shown: &[Rect],
    ) -> Self {
        let mut frames: Vec<Rect> = Vec::new();
        let steps = shown.iter().map(|part| {
            frames.iter().position(|frame| frame == part).unwrap_or_else(|| {
                frames.push(*part);
                frames.len() - 1
            })
        });
        let steps = steps.collect();
        Self {
            name,
            image,
            unit,
            edges: None,
            size,
            cells,
            frames,
            steps,
            ticks: 1,
            probability: 1.0,
        }
    }

    /// One block for each variant of a game's tile, whose picture is `image`.
    pub fn from_tile(name: &str, tile: &Tile, image: &'a Image) -> Vec<Self> {
        let Some(strip) = tile.strip() else { return Vec::new() };
        let cells = tile.shape().iter().map(|fit| BlockCell {
            joined: Joined(0),
            is_sample: false,
            footing: Footing {
                ground: fit.ground,
                above: fit.above,
                opens: !fit.decoration && !fit.ground.is_solid(),
                decides: false,
            },
        });
        let cells: Vec<BlockCell> = cells.collect();
        let likeliest = strip.weights.iter().copied().fold(1, u32::max);
        let variant = |(variant, &weight): (u32, &u32)| {
            let shown: Vec<Rect> =
                (0..strip.steps()).map(|step| strip.block(variant, step)).collect();
            let mut block = match strip.edges {
                Some(edges) => Self::autotile(name.into(), image, edges, &shown, strip.ticks),
                None => {
                    Self::plain(name.into(), image, strip.unit, tile.size(), cells.clone(), &shown)
                }
            };
            if strip.edges.is_some() {
                block
                    .cells
                    .iter_mut()
                    .for_each(|cell| *cell = BlockCell { joined: cell.joined, ..cells[0] });
            }
            Self {
                ticks: strip.ticks,
                probability: f64::from(weight) / f64::from(likeliest),
                ..block
            }
        };
        (0..).zip(&strip.weights).map(variant).collect()
    }

    /// A floor autotile with its sample, the top left tile of its picture, after its 47 shapes.
    pub fn with_sample(mut self) -> Self {
        if self.edges == Some(Edges::Floor) {
            self.cells.push(BlockCell { joined: Joined(0), is_sample: true, ..self.cells[0] });
        }
        self
    }

    /// Gives each cell the footing for its shape. `None` is the sample.
    pub fn set_footing(&mut self, footing: impl Fn(Option<Joined>) -> Footing) {
        for cell in &mut self.cells {
            cell.footing = footing(cell.shape());
        }
    }

    pub fn edges(&self) -> Option<Edges> {
        self.edges
    }

    /// The part of the picture that each frame is cut from.
    pub fn frames(&self) -> &[Rect] {
        &self.frames
    }

    /// The column and row of each cell.
    pub(super) fn places(&self) -> impl Iterator<Item = ((i32, i32), &BlockCell)> {
        (0..).map(|index| (index % self.size.0, index / self.size.0)).zip(&self.cells)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, frame: usize, corner: (i32, i32), size: i32) {
        let (source, unit) = (self.frames[frame], self.unit);
        let Some(edges) = self.edges else {
            // A picture that is no whole number of cells stands at the bottom left of its block.
            let part = self.image.part(source);
            let (w, h) = (part.size().0 * size / unit, part.size().1 * size / unit);
            return canvas
                .draw_scaled(part, Rect::new(corner.0, corner.1 + self.size.1 * size - h, w, h));
        };
        for ((x, y), cell) in self.places() {
            let tile = Rect::new(corner.0 + x * size, corner.1 + y * size, size, size);
            if cell.is_sample {
                canvas
                    .draw_scaled(self.image.part(Rect::new(source.x, source.y, unit, unit)), tile);
                continue;
            }
            for (from, to) in edges.quarters(cell.joined, unit, tile) {
                canvas.draw_scaled(self.image.part(from.offset(source.x, source.y)), to);
            }
        }
    }
}
