//! Turns autotile sheets and named tiles into a Tiled tileset with terrain sets.

mod blocks;
mod sheet;
mod tsx;

use yusha_gfx::{Canvas, Image, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE};

pub use self::blocks::Block;
pub use self::sheet::from_sheet;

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

    let mut canvas = Canvas::new(width as i32, height as i32);
    for Placed { block, frames } in &placed {
        for (frame, &(x, y)) in frames.iter().enumerate() {
            block.draw(&mut canvas, frame, (x * size, y * size), size);
        }
    }
    let tsx = tsx::write(&placed, (columns, rows), size, image_file);
    Ok(Tileset { image: canvas.into_image(), tsx })
}
