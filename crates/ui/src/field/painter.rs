//! Turns the pieces of a map into pixels.

use std::collections::HashMap;

use yusha_data::Assets;
use yusha_data::tiles::{Layer, Look, Piece, Scenery, Sheet, Viewing};
use yusha_gfx::{Canvas, Color, Coverage, Image, Rect, Sprite, Transform};

use crate::held::Held;

/// The most pixels in an enlarged copy of a sheet. Parts of larger ones are stretched as they are
/// drawn, which is slower.
const ENLARGED_PIXELS: i64 = 1 << 20;
const MOST_ZOOM: i32 = 8;

/// Draws parts of sheets, and keeps the keyed, tinted and enlarged copies that this takes.
#[derive(Default)]
pub struct Painter {
    held: Option<Held>,
    copies: HashMap<(Sheet, i32), Image>,
}

impl Painter {
    /// Draws layers as an editor shows them, with the map's top left corner at `corner`:
    /// in their own order, and without parallax.
    pub fn draw_layers<'a>(
        &mut self,
        canvas: &mut Canvas,
        assets: &Assets,
        scenery: &Scenery,
        layers: impl Iterator<Item = &'a Layer>,
        viewing: &Viewing,
        corner: (i32, i32),
    ) {
        for layer in layers {
            let (x, y) = (corner.0 + layer.offset.0, corner.1 + layer.offset.1);
            scenery.pieces(layer, canvas.clip().offset(-x, -y), viewing, &mut |piece| {
                self.draw(canvas, assets, &piece, (x, y), layer.opacity);
            });
        }
    }

    /// Draws one piece of a layer whose top left corner is at `corner`.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        assets: &Assets,
        piece: &Piece,
        corner: (i32, i32),
        opacity: u8,
    ) {
        let area = piece.area.offset(corner.0, corner.1);
        let (sheet, source) = match piece.look {
            Look::Color(color) => return canvas.fill(area, color.faded(opacity)),
            Look::Part(sheet, source) => (sheet, source),
        };
        let zoom = if area.w == source.w { 1 } else { area.w / source.w.max(1) };
        let part = self.part(assets, sheet, source, zoom).flip(piece.flip).opacity(opacity);
        if piece.degrees == 0.0 {
            return canvas.draw_scaled(part, area);
        }
        let (w, h) = (area.w as f32, area.h as f32);
        let scale = (w / part.size().0 as f32, h / part.size().1 as f32);
        let middle = Transform::centered(area.x as f32 + w / 2.0, area.y as f32 + h / 2.0);
        canvas.draw_transformed(part, Transform { scale, degrees: piece.degrees, ..middle });
    }

    /// A part of a sheet, `zoom` times as large if such a copy is small enough to keep.
    pub(crate) fn part<'a>(
        &'a mut self,
        assets: &'a Assets,
        sheet: Sheet,
        source: Rect,
        zoom: i32,
    ) -> Sprite<'a> {
        let image = self.held.get_or_insert_with(|| Held::new(assets)).latest(assets, sheet.art);
        let small = || image.pixels().len() as i64 * i64::from(zoom * zoom) <= ENLARGED_PIXELS;
        let zoom = if (2..=MOST_ZOOM).contains(&zoom) && small() { zoom } else { 1 };
        // A blank one may be yet to come, so no copy of it is kept.
        if zoom == 1 && sheet == Sheet::from(sheet.art) || image.coverage() == Coverage::Empty {
            return image.part(source);
        }
        let copy = self.copies.entry((sheet, zoom)).or_insert_with(|| {
            let mut copy = image.enlarged(zoom);
            if let Some(key) = sheet.key {
                copy = copy.without_color(key);
            }
            if sheet.tint == Color::WHITE { copy } else { tinted(&copy, sheet.tint) }
        });
        copy.part(source.scaled(zoom))
    }
}

/// A picture tinted as Tiled does it: laid on white, multiplied, and cut out again.
fn tinted(image: &Image, tint: Color) -> Image {
    let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
    let pixels = image.pixels().iter().map(|pixel| {
        let [alpha, r, g, b] = pixel.to_be_bytes();
        let mix = |own: u8, by: u8| times(own.saturating_add(255 - alpha), by);
        Color::rgba(mix(r, tint.r), mix(g, tint.g), mix(b, tint.b), times(alpha, tint.a)).pixel()
    });
    Image::from_pixels(image.width(), image.height(), pixels.collect())
}
