//! Writes frames as an animated PNG that is small enough to keep in a repository.

use std::collections::HashMap;

use yusha_gfx::{Color, Image};

use crate::Result;

/// The index of the pixels that are as they were in the frame before.
const UNCHANGED: u8 = 0;

/// The commonest colours, after a place for [`UNCHANGED`].
fn palette(frames: &[Image]) -> Vec<u32> {
    let mut counts = HashMap::<u32, usize>::new();
    frames.iter().flat_map(Image::pixels).for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    let mut colors: Vec<_> = counts.into_iter().map(|(pixel, count)| (count, pixel)).collect();
    colors.sort_unstable_by(|a, b| b.cmp(a));
    [0].into_iter().chain(colors.into_iter().map(|it| it.1)).take(256).collect()
}

fn channels(pixel: u32) -> [u8; 3] {
    let color = Color::hex(pixel);
    [color.r, color.g, color.b]
}

fn nearest(palette: &[u32], pixel: u32) -> u8 {
    let distance = |other: u32| -> u32 {
        let pairs = channels(pixel).into_iter().zip(channels(other));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (1..palette.len()).min_by_key(|&at| distance(palette[at])).unwrap_or(1) as u8
}

/// Each frame shows for so many sixtieths of a second, with its pixels `scale` times as large.
pub fn encode(frames: &[Image], ticks: u16, scale: usize) -> Result<Vec<u8>> {
    let (first, palette) = (frames.first().ok_or("there are no frames")?, palette(frames));
    let (width, height) = (first.width() as usize, first.height() as usize);
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, (width * scale) as u32, (height * scale) as u32);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(palette.iter().copied().flat_map(channels).collect::<Vec<_>>());
    png.set_trns(vec![0]);
    png.set_compression(png::Compression::High);
    png.set_filter(png::Filter::NoFilter);
    png.set_animated(frames.len() as u32, 0)?;
    png.set_frame_delay(ticks, 60)?;
    png.set_blend_op(png::BlendOp::Over)?;
    let mut writer = png.write_header()?;

    let (mut known, mut before) = (HashMap::new(), vec![UNCHANGED; width * height]);
    for frame in frames {
        let index = |&pixel: &u32| *known.entry(pixel).or_insert_with(|| nearest(&palette, pixel));
        let now: Vec<u8> = frame.pixels().iter().map(index).collect();
        let changes: Vec<u8> = now
            .iter()
            .zip(&before)
            .map(|(&new, &old)| if new == old { UNCHANGED } else { new })
            .collect();
        // A scrolling map packs better whole, as its tiles repeat.
        let is_calm = changes.iter().filter(|&&it| it != UNCHANGED).count() < now.len() / 4;
        let rows = if is_calm { &changes } else { &now }.chunks(width);
        let wide = rows.map(|row| row.iter().flat_map(|&it| vec![it; scale]).collect::<Vec<_>>());
        writer.write_image_data(&wide.flat_map(|row| row.repeat(scale)).collect::<Vec<_>>())?;
        before = now;
    }
    writer.finish()?;
    Ok(bytes)
}
