//! Pictures of whole maps.

use yusha_data::tiles::{Scenery, Tile, Viewing};
use yusha_data::{Assets, Table};
use yusha_gfx::{Canvas, Image, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, Rect};
use yusha_ui::field::Painter;

/// A map whose picture would be past the limits of an image.
#[derive(Debug, thiserror::Error)]
#[error(
    "the picture would be {0}x{1}, past the limit of {MAX_IMAGE_SIDE} pixels a side and \
     8192x8192 in all; split the map"
)]
pub struct TooLarge(i32, i32);

/// A map's layers as Tiled shows them: on a clear ground that grows to hold their offsets.
pub fn scenery(
    scenery: &Scenery,
    tiles: &Table<Tile>,
    assets: &Assets,
    objects: bool,
) -> Result<Image, TooLarge> {
    let Rect { x, y, w, h } = scenery.picture_bounds();
    if w.max(h) as usize > MAX_IMAGE_SIDE || w as usize * h as usize > MAX_IMAGE_PIXELS {
        return Err(TooLarge(w, h));
    }
    let mut canvas = Canvas::new(w, h);
    let layers = scenery.layers.iter().filter(|layer| objects || !layer.holds_objects());
    let viewing = Viewing { tiles, tick: 0 };
    Painter::default().draw_layers(&mut canvas, assets, scenery, layers, &viewing, (-x, -y));
    Ok(canvas.into_image())
}
