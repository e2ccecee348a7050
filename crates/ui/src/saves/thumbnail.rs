//! The small picture of the place that a save carries.

use base64::prelude::{BASE64_STANDARD, Engine};
use yusha_gfx::{Canvas, Image};

use crate::{Context, Pen};

/// Its width and height, in the interface's pixels.
pub const SIZE: (i32, i32) = (64, 40);
/// It is kept at no more than this many times that size.
const MOST_DETAIL: i32 = 2;
/// A PNG's width and height lie at these bytes.
const DIMENSIONS: std::ops::Range<usize> = 16..24;

/// A picture of what is around the hero, without windows, as a PNG in Base64.
pub fn take(cx: &Context) -> String {
    let (world, settings) = (cx.world(), &cx.game().settings);
    let mut canvas = Canvas::new(settings.screen_width, settings.screen_height);
    let view = cx.view.view(world, 1.0);
    cx.view.draw_unveiled(
        world,
        (view.x, view.y),
        &mut Pen::new(&mut canvas, &cx.look, cx.ticks, 1.0),
    );
    let screen = canvas.bounds();
    let (mut part, (x, y)) = (screen, cx.view.subject(world));
    part.w = (screen.w * 3 / 5).min(screen.h * SIZE.0 / SIZE.1);
    part.h = part.w * SIZE.1 / SIZE.0;
    part.x = (x - part.w / 2).clamp(0, screen.w - part.w);
    part.y = (y - part.h / 2).clamp(0, screen.h - part.h);
    let detail = cx.look.scale.min(MOST_DETAIL);
    let small = canvas.image().crop(part).shrunk(SIZE.0 * detail, SIZE.1 * detail);
    BASE64_STANDARD.encode(small.to_png())
}

/// The picture again, unless it is not one that [`take`] could have given.
pub fn develop(text: &str) -> Option<Image> {
    let png = BASE64_STANDARD.decode(text).ok()?;
    let sides = png.get(DIMENSIONS)?.as_chunks().0.iter().copied().map(u32::from_be_bytes);
    let is_small = sides.max()? <= (SIZE.0 * MOST_DETAIL) as u32;
    is_small.then(|| Image::decode(&png).ok())?
}
