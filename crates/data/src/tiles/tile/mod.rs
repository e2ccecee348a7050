//! A named tile: how it is painted, and who may pass it.

mod read;

use yusha_gfx::{Color, Rect};

pub(crate) use self::read::pair;
use super::NEVER;
use super::autotile::Edges;
use crate::{Art, Cell, Id, Kind, Pos};

/// A kind of ground, or a thing that stands on it.
#[derive(Clone, Debug)]
pub struct Tile {
    pub(super) paint: Paint,
    /// In cells. Anything larger than one is a stamp.
    pub(super) size: (i32, i32),
    /// The cell of a stamp that its letter stands for.
    pub(super) anchor: (i32, i32),
    /// Row by row.
    shape: Vec<Fit>,
    /// The other tiles that an autotile shows no edge against.
    pub(super) joins: Vec<Id<Tile>>,
    pub(super) joins_border: bool,
}

impl Kind for Tile {
    const NAME: &'static str = "tile";
    const MAY_BE_SPARE: bool = true;
}

#[derive(Clone, Debug)]
pub(super) enum Paint {
    Color(Color),
    Strip(Strip),
}

/// The variants and frames of a tile, one after another in a picture.
#[derive(Clone, Debug)]
pub struct Strip {
    pub art: Id<Art>,
    /// The pixels along a cell's side.
    pub unit: i32,
    pub edges: Option<Edges>,
    /// How long each frame shows.
    pub ticks: u32,
    first: Rect,
    /// The part of a block that the picture covers.
    pub(super) drawn: Rect,
    /// How likely each variant is.
    pub weights: Vec<u32>,
    frames: u32,
    bounces: bool,
}

/// What one cell of a tile does.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub above: bool,
    /// Whether the tile beneath still decides who may pass.
    pub decoration: bool,
    pub ground: Cell,
}

impl Fit {
    /// The ground that results from laying this on `beneath`.
    pub fn on(self, beneath: Cell) -> Cell {
        let own = self.ground;
        let region = if own.region > 0 { own.region } else { beneath.region };
        if !self.decoration {
            return Cell { region, ..own };
        }
        Cell {
            closed: beneath.closed | own.closed,
            bush: beneath.bush || own.bush,
            no_landing: beneath.no_landing || own.no_landing,
            damage: beneath.damage.max(own.damage),
            tag: if own.tag > 0 { own.tag } else { beneath.tag },
            region,
            ..beneath
        }
    }

    /// What a letter of a stamp's `shape` means.
    fn from_letter(letter: char, ground: Cell) -> Option<Self> {
        let fit = |above, decoration, ground| Some(Self { above, decoration, ground });
        let solid = Cell { closed: Cell::SOLID, ..ground };
        match letter {
            '#' => fit(false, false, solid),
            '%' => fit(true, false, solid),
            '=' => fit(false, false, Cell { counter: true, ..solid }),
            'o' => fit(false, false, Cell { closed: 0, ..ground }),
            '^' => fit(true, true, Cell { no_landing: true, ..Cell::default() }),
            '.' => fit(false, true, Cell::default()),
            _ => None,
        }
    }
}

impl Strip {
    /// The steps of one round of the animation.
    pub fn steps(&self) -> u32 {
        if self.bounces { (2 * self.frames - 2).max(1) } else { self.frames }
    }

    /// The pixels of one variant at one step of the animation.
    pub fn block(&self, variant: u32, step: u32) -> Rect {
        let frame = if step < self.frames { step } else { self.steps() - step };
        let index = (variant * self.frames + frame) as i32;
        match self.edges {
            Some(Edges::Waterfall) => self.first.offset(0, index * self.first.h),
            _ => self.first.offset(index * self.first.w, 0),
        }
    }

    /// The pixels for the tile placed at `pos`, and the tick at which they next change.
    pub(super) fn block_at(&self, pos: Pos, tick: u64) -> (Rect, u64) {
        let variant = if self.weights.len() > 1 { self.variant(pos) } else { 0 };
        if self.frames == 1 {
            return (self.block(variant, 0), NEVER);
        }
        let count = tick / u64::from(self.ticks);
        let step = (count % u64::from(self.steps())) as u32;
        (self.block(variant, step), (count + 1) * u64::from(self.ticks))
    }

    fn variant(&self, pos: Pos) -> u32 {
        let place = (u64::from(pos.x as u32) << 32 | u64::from(pos.y as u32)).to_le_bytes();
        let total: u32 = self.weights.iter().sum();
        let roll = (xxhash_rust::xxh3::xxh3_64(&place) % u64::from(total)) as u32;
        let mut sum = 0;
        let chosen = self.weights.iter().position(|weight| {
            sum += weight;
            roll < sum
        });
        chosen.unwrap_or(0) as u32
    }
}

impl Tile {
    /// Its picture, unless it is a plain colour.
    pub fn strip(&self) -> Option<&Strip> {
        match &self.paint {
            Paint::Strip(strip) => Some(strip),
            Paint::Color(_) => None,
        }
    }

    /// Its width and height in cells.
    pub fn size(&self) -> (i32, i32) {
        self.size
    }

    /// What each of its cells does, row by row.
    pub fn shape(&self) -> &[Fit] {
        &self.shape
    }

    /// How many cells it reaches to the right of its anchor, and below it.
    pub(crate) fn overhang(&self) -> (i32, i32) {
        (self.size.0 - 1 - self.anchor.0, self.size.1 - 1 - self.anchor.1)
    }

    /// The cells that it covers when it is placed at `pos`.
    pub(crate) fn cells_at(&self, pos: Pos) -> crate::Area {
        let corner = Pos::new(pos.x - self.anchor.0, pos.y - self.anchor.1);
        crate::Area { corner, width: self.size.0, height: self.size.1 }
    }

    /// How many of its cells nobody can enter.
    pub fn footprint(&self) -> usize {
        self.shape.iter().filter(|fit| fit.ground.is_solid()).count()
    }

    /// Whether it is one cell that nobody can enter.
    pub(crate) fn is_wall(&self) -> bool {
        matches!(self.shape[..], [fit] if fit.ground.is_solid())
    }

    /// Whether laying it changes nobody's way.
    pub(crate) fn is_decoration(&self) -> bool {
        self.shape.iter().all(|fit| fit.decoration && fit.ground.closed == 0)
    }

    /// Whether it is one cell that makes ground to walk on in every direction.
    pub(crate) fn is_open_ground(&self) -> bool {
        matches!(
            self.shape[..],
            [Fit { decoration: false, ground: Cell { closed: 0, ledge: None, .. }, .. }]
        )
    }

    pub(super) fn is_stamp(&self) -> bool {
        self.size != (1, 1)
    }

    pub(super) fn fit(&self, (x, y): (i32, i32)) -> Fit {
        self.shape[(y * self.size.0 + x) as usize]
    }
}
