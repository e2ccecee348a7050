//! Turns autotile sheets and named tiles into a Tiled tileset with terrain sets.

mod blocks;
mod sheet;
mod tsx;

use yusha_gfx::{Canvas, Image, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE};

pub use self::blocks::{Block, Footing};
pub use self::sheet::{from_sheet, rpg_maker_autotiles};
pub use self::tsx::{escaped, plain_tsx};
use crate::tiles::autotile::Joined;

/// The least number of tiles across the finished picture.
const COLUMNS: i32 = 16;

/// Why no tileset can be made. Each message ends with a likely fix.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TilesetError {
    #[error(
        "a picture of {0}x{1} px is not an autotile of a known layout; \
         say which it is with --edges, and its tile size with --tile-size"
    )]
    UnknownLayout(i32, i32),
    #[error("these tiles would not fit in one picture; choose fewer with --tile")]
    TooMany,
}

/// A tileset's two files.
pub struct Tileset {
    pub image: Image,
    pub tsx: String,
}

/// Where a block's cells are among the tileset's tiles.
struct Placed<'a> {
    block: &'a Block<'a>,
    /// The column and row at which each of its frames begins.
    frames: Vec<(i32, i32)>,
}

/// Lays out blocks in order, as tiles of `size` pixels, in a picture that will be `image_file`.
pub fn build(blocks: &[Block], size: i32, image_file: &str) -> Result<Tileset, TilesetError> {
    let plan = Plan::new(blocks, size)?;
    Ok(Tileset { image: plan.image(), tsx: plan.tsx(image_file) })
}

/// How every tileset that is written here starts.
pub const OPENING: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tileset version=\"1.8\" name=";

/// Where every block lies in a tileset.
pub struct Plan<'a> {
    placed: Vec<Placed<'a>>,
    columns: i32,
    rows: i32,
    size: i32,
}

impl<'a> Plan<'a> {
    pub fn new(blocks: &'a [Block<'a>], size: i32) -> Result<Self, TilesetError> {
        let columns = blocks.iter().map(|block| block.size.0).fold(COLUMNS, i32::max);
        let (mut x, mut top, mut rows) = (0, 0, 0);
        let mut place = |(width, height): (i32, i32)| {
            if x + width > columns {
                (x, top) = (0, rows);
            }
            (x, rows) = (x + width, rows.max(top + height));
            (x - width, top)
        };
        let placed: Vec<Placed> = blocks
            .iter()
            .map(|block| Placed {
                block,
                frames: block.frames.iter().map(|_| place(block.size)).collect(),
            })
            .collect();
        let (width, height) = ((columns * size) as usize, rows as usize * size as usize);
        if height > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS {
            return Err(TilesetError::TooMany);
        }

        Ok(Self { placed, columns, rows, size })
    }

    pub fn tile_count(&self) -> i32 {
        self.columns * self.rows
    }

    /// Each shape of a block, or `None` for its sample, with its number in the tileset.
    pub fn shapes(&self, block: usize) -> impl Iterator<Item = (Option<Joined>, i32)> {
        let Placed { block, frames } = &self.placed[block];
        let (left, top) = frames[0];
        block
            .places()
            .map(move |((x, y), cell)| (cell.shape(), (top + y) * self.columns + left + x))
    }

    pub fn image(&self) -> Image {
        let size = self.size;
        let mut canvas = Canvas::new(self.columns * size, self.rows * size);
        for Placed { block, frames } in &self.placed {
            for (frame, &(x, y)) in frames.iter().enumerate() {
                block.draw(&mut canvas, frame, (x * size, y * size), size);
            }
        }
        canvas.into_image()
    }

    pub fn tsx(&self, image_file: &str) -> String {
        tsx::write(&self.placed, (self.columns, self.rows), self.size, image_file)
    }
}
