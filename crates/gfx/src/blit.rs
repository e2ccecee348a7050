//! The inner loops, each compiled for plain and for wide vectors and chosen at run time.
//!
//! Callers clip first: every `area` here is not empty and lies inside the target.

use multiversion::multiversion;

use crate::{Blend, Coverage, Image, Rect, Sprite, Tone, pixel};

/// Pixels in one wide vector. Rows go by whole vectors, as a sprite's row is too short to repay
/// the set-up of a general loop or a call to `memcpy`.
const LANES: usize = 8;
/// Rows at least this long are better left to `memcpy`.
const LONG_ROW: i32 = 128;

/// Fills a run with a sprite's pixels for one row of the target; see [`styled`].
pub type Gather<'a> = &'a dyn Fn(i32, &mut [u32]) -> i32;

#[inline(always)]
fn row_mut(target: &mut Image, area: Rect, row: i32) -> &mut [u32] {
    let start = target.index(area.x, area.y + row);
    &mut target.pixels[start..start + area.w as usize]
}

/// In pieces, because past 2 KiB `memcpy` may turn to an instruction that on some AMD processors is
/// several times slower between certain addresses.
#[inline(always)]
pub fn copy(to: &mut [u32], from: &[u32]) {
    const PIECE: usize = 512;
    to.chunks_mut(PIECE).zip(from.chunks(PIECE)).for_each(|(to, from)| to.copy_from_slice(from));
}

#[inline(always)]
fn combine(to: &mut [u32], from: &[u32], mix: impl Fn(u32, u32) -> u32) {
    let (to_vectors, to_rest) = to.as_chunks_mut::<LANES>();
    let (from_vectors, from_rest) = from.as_chunks::<LANES>();
    for (to, from) in to_vectors.iter_mut().zip(from_vectors) {
        let (top, mut bottom) = (*from, *to);
        for lane in 0..LANES {
            bottom[lane] = mix(top[lane], bottom[lane]);
        }
        *to = bottom;
    }
    for (to, from) in to_rest.iter_mut().zip(from_rest) {
        *to = mix(*from, *to);
    }
}

#[inline(always)]
fn each_row(
    target: &mut Image,
    area: Rect,
    image: &Image,
    (x, y): (i32, i32),
    work: impl Fn(&mut [u32], &[u32]),
) {
    let width = area.w as usize;
    let (mut to, to_stride) = (target.index(area.x, area.y), target.width() as usize);
    let (mut from, from_stride) = (image.index(x, y), image.width() as usize);
    let (target, source) = (&mut target.pixels[..], &image.pixels[..]);
    for _ in 0..area.h {
        work(&mut target[to..to + width], &source[from..from + width]);
        to += to_stride;
        from += from_stride;
    }
}

/// Draws a picture's pixels, from `origin` on, as they are.
#[multiversion(targets("x86_64+avx2"))]
pub fn plain(
    target: &mut Image,
    area: Rect,
    image: &Image,
    origin: (i32, i32),
    coverage: Coverage,
) {
    match coverage {
        Coverage::Empty => {}
        Coverage::Opaque if area.w == 16 => {
            each_row(target, area, image, origin, |to, from| to[..16].copy_from_slice(&from[..16]));
        }
        Coverage::Opaque => each_row(target, area, image, origin, copy),
        Coverage::Masked if area.w == 16 => {
            each_row(target, area, image, origin, |to, from| {
                combine(&mut to[..16], &from[..16], mask)
            });
        }
        Coverage::Masked if area.w == 8 => {
            each_row(target, area, image, origin, |to, from| {
                combine(&mut to[..8], &from[..8], mask)
            });
        }
        Coverage::Masked => {
            each_row(target, area, image, origin, |to, from| combine(to, from, mask))
        }
        #[allow(clippy::redundant_closure, reason = "only a closure inherits the wide vectors")]
        Coverage::Blended if area.w >= LONG_ROW => {
            each_row(target, area, image, origin, |to, from| blend_sparse(to, from));
        }
        Coverage::Blended => {
            each_row(target, area, image, origin, |to, from| combine(to, from, pixel::over));
        }
    }
}

#[inline(always)]
fn mask(top: u32, bottom: u32) -> u32 {
    let solid = ((top as i32) >> 31) as u32;
    top & solid | bottom & !solid
}

/// Blends a long row, most of which is usually all solid or all unseen.
#[inline(always)]
fn blend_sparse(to: &mut [u32], from: &[u32]) {
    const RUN: usize = 4 * LANES;
    let (to_runs, to_rest) = to.as_chunks_mut::<RUN>();
    let (from_runs, from_rest) = from.as_chunks::<RUN>();
    for (to, from) in to_runs.iter_mut().zip(from_runs) {
        if from.iter().fold(0, |any, p| any | p) == 0 {
            continue;
        }
        if from.iter().fold(u32::MAX, |all, p| all & p) >> 24 == 255 {
            *to = *from;
        } else {
            combine(to, from, pixel::over);
        }
    }
    combine(to_rest, from_rest, pixel::over);
}

/// Draws a sprite with all its options. `gather` fills a row of the area with the sprite's pixels
/// and returns how many rows, from that one on, look the same.
#[multiversion(targets("x86_64+avx2"))]
pub fn styled(target: &mut Image, area: Rect, sprite: &Sprite, run: &mut Vec<u32>, gather: Gather) {
    run.resize(area.w as usize, 0);
    let mut top = 0;
    while top < area.h {
        let bottom = top.saturating_add(gather(area.y + top, run).max(1)).min(area.h);
        sprite.recolor(run);
        let solid = run.iter().fold(u32::MAX, |all, p| all & p) >> 24 == 255;
        for row in top..bottom {
            let to = row_mut(target, area, row);
            match sprite.blend {
                Blend::Normal if solid => copy(to, run),
                Blend::Normal => blend_sparse(to, run),
                Blend::Add => combine(to, run, pixel::add),
            }
        }
        top = bottom;
    }
}

/// Lays one premultiplied pixel over an area.
#[multiversion(targets("x86_64+avx2"))]
pub fn fill(target: &mut Image, area: Rect, color: u32) {
    for row in 0..area.h {
        let row = row_mut(target, area, row);
        if color >> 24 == 255 {
            row.fill(color);
        } else {
            row.iter_mut().for_each(|p| *p = pixel::over(color, *p));
        }
    }
}

/// Shifts the colours of an area.
#[multiversion(targets("x86_64+avx2"))]
pub fn tone(target: &mut Image, area: Rect, tone: Tone) {
    for row in 0..area.h {
        row_mut(target, area, row).iter_mut().for_each(|p| *p = pixel::tone(*p, tone));
    }
}
