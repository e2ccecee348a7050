//! Arithmetic on one premultiplied pixel, without branches so that loops over it vectorise.

use crate::Tone;

/// Every other byte: two channels are worked on at once, with room to overflow between them.
const LANES: u32 = 0x00ff_00ff;

/// `value * by / 255`, rounded.
#[inline(always)]
pub const fn scale_channel(value: u32, by: u32) -> u32 {
    let product = value * by + 128;
    (product + (product >> 8)) >> 8
}

#[inline(always)]
const fn scale_lanes(lanes: u32, by: u32) -> u32 {
    let product = lanes.wrapping_mul(by).wrapping_add(0x0080_0080);
    (product.wrapping_add((product >> 8) & LANES) >> 8) & LANES
}

/// All four channels times `by / 255`.
#[inline(always)]
pub const fn scale(pixel: u32, by: u32) -> u32 {
    scale_lanes(pixel & LANES, by) | scale_lanes((pixel >> 8) & LANES, by) << 8
}

/// The pixel `share / 256` of the way from one to another.
#[inline(always)]
pub const fn mix(from: u32, to: u32, share: u32) -> u32 {
    mix_lanes(from, to, share) >> 8 | mix_lanes(from >> 8, to >> 8, share)
}

#[inline(always)]
const fn mix_lanes(from: u32, to: u32, share: u32) -> u32 {
    let (from, to) = ((from & LANES).wrapping_mul(256 - share), (to & LANES).wrapping_mul(share));
    from.wrapping_add(to).wrapping_add(0x0080_0080) & !LANES
}

/// `top` laid over `bottom`.
#[inline(always)]
pub const fn over(top: u32, bottom: u32) -> u32 {
    top.wrapping_add(scale(bottom, 255 - (top >> 24)))
}

#[inline(always)]
const fn add_lanes(a: u32, b: u32) -> u32 {
    let sum = (a & LANES).wrapping_add(b & LANES);
    let carry = sum & 0x0100_0100;
    (sum | carry.wrapping_sub(carry >> 8)) & LANES
}

/// The sum of each channel, stopping at 255.
#[inline(always)]
pub const fn add(a: u32, b: u32) -> u32 {
    add_lanes(a, b) | add_lanes(a >> 8, b >> 8) << 8
}

/// The product of each channel.
#[inline(always)]
pub const fn multiply(a: u32, b: u32) -> u32 {
    scale_channel(a >> 24, b >> 24) << 24
        | scale_channel((a >> 16) & 255, (b >> 16) & 255) << 16
        | scale_channel((a >> 8) & 255, (b >> 8) & 255) << 8
        | scale_channel(a & 255, b & 255)
}

/// The pixel with a tone applied.
#[inline(always)]
pub fn tone(pixel: u32, tone: Tone) -> u32 {
    let alpha = (pixel >> 24) as i32;
    let [r, g, b] = [16, 8, 0].map(|shift| ((pixel >> shift) & 255) as i32);
    let luma = (r * 77 + g * 150 + b * 29) >> 8;
    let gray = i32::from(tone.gray) + i32::from(tone.gray >> 7);
    let cover = alpha + (alpha >> 7);
    let shifted = |value: i32, by: i16| {
        let drained = value + (((luma - value) * gray) >> 8);
        (drained + ((i32::from(by) * cover) >> 8)).min(alpha).max(0) as u32
    };
    pixel & 0xff00_0000
        | shifted(r, tone.red) << 16
        | shifted(g, tone.green) << 8
        | shifted(b, tone.blue)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_rounds_exactly_for_every_value() {
        for value in 0..=255 {
            for by in 0..=255 {
                let expected = (value * by + 127) / 255;
                assert_eq!(scale(value * 0x0101_0101, by), expected * 0x0101_0101);
            }
        }
    }

    #[test]
    fn mixing_reaches_both_ends_and_leaves_equal_pixels_alone() {
        let mixed = [0, 64, 256].map(|share| mix(0xff00_80ff, 0xffff_8000, share));
        assert_eq!(mixed, [0xff00_80ff, 0xff40_80bf, 0xffff_8000]);
    }

    #[test]
    fn adding_stops_at_full_without_spilling() {
        assert_eq!(add(0xff80_01f0, 0x1090_0120), 0xffff_02ff);
    }
}
