//! The steps that lay stones, for walls and floors that are seen from close by.
//!
//! | Step | Does |
//! |---|---|
//! | `courses TONES H,SHIFT,W,W... ...` | Lays rows of squared stones, each with its height and widths |
//! | `boulders TONES X,Y ...` | Fits a rounded stone about each point |
//!
//! Both fill the picture and wrap round at its edges. `TONES` is the colour of the joints, then a
//! shadow, a face and a light for each kind of stone: `h/i[j/[jk`.

use super::sprite::{Colour, Sprite};
use crate::Result;

/// Takes the step `courses`.
pub fn courses(sprite: &mut Sprite, tones: &str, courses: &[&str]) -> Result {
    let mut stones = Vec::new();
    for (nth, course) in (0..).zip(courses) {
        let [height, shift, ref widths @ ..] = wholes(course)?[..] else {
            return Err(format!("`{course}` needs a height, a shift and widths").into());
        };
        let along = (0..).zip(widths).flat_map(|(stone, &w)| vec![nth * 16 + stone; w as usize]);
        let along: Vec<i32> = along.collect();
        let row = (0..sprite.width).map(|x| along[(x + shift) as usize % along.len()]);
        stones.extend(row.collect::<Vec<_>>().repeat(height as usize));
    }
    if stones.len() != (sprite.width * sprite.height) as usize {
        return Err("the courses must add up to the picture's height".into());
    }
    carve(sprite, tones, &stones, 1);
    Ok(())
}

/// Takes the step `boulders`.
pub fn boulders(sprite: &mut Sprite, tones: &str, points: &[&str]) -> Result {
    let points = points.iter().map(|point| wholes(point)).collect::<Result<Vec<_>>>()?;
    let gap = |a: i32, b: i32, round: i32| (a - b).rem_euclid(round).min((b - a).rem_euclid(round));
    let nearest = |(x, y)| {
        // Distances count for more up and down, so that the stones lie flat.
        let far = |at: &[i32]| {
            2 * gap(x, at[0], sprite.width).pow(2) + 3 * gap(y, at[1], sprite.height).pow(2)
        };
        (0..).zip(&points).min_by_key(|(_, at)| far(at)).map_or(0, |(stone, _)| stone)
    };
    let stones: Vec<i32> = sprite.points().map(nearest).collect();
    carve(sprite, tones, &stones, 3);
    Ok(())
}

fn wholes(text: &str) -> Result<Vec<i32>> {
    text.split(',').map(|number| Ok(number.parse()?)).collect()
}

fn scramble(a: i32, b: i32) -> u32 {
    let mixed = (a as u32).wrapping_mul(0x9E37_79B1) ^ (b as u32).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35) >> 16
}

/// Paints the stone that each pixel belongs to, lit from above left. `depth` is how round they are.
fn carve(sprite: &mut Sprite, tones: &str, stones: &[i32], depth: i32) {
    let (width, height) = (sprite.width, sprite.height);
    let ramps: Vec<&[Colour]> = tones.split('/').skip(1).map(str::as_bytes).collect();
    let stone =
        |x: i32, y: i32| stones[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize];
    let is_joint = |x: i32, y: i32| {
        let own = stone(x, y);
        let around =
            (-depth..=depth).flat_map(|down| (-depth..=depth).map(move |across| (across, down)));
        let kin =
            around.filter(|&(across, down)| stone(x + across, y + down) == own).count() as i32;
        // Corners have few of their own kind about them, and are worn away.
        stone(x + 1, y) != own || stone(x, y + 1) != own || 2 * kin < (2 * depth + 1).pow(2)
    };
    *sprite = Sprite::from_fn(width, height, |x, y| {
        let ramp = ramps[scramble(stone(x, y), 1) as usize % ramps.len()];
        let near = |(across, down), reach| {
            (1..=reach).any(|far| is_joint(x + across * far, y + down * far))
        };
        let wear = (scramble((x + 3 * stone(x, y)) / 5, stone(x, y)) % 3 / 2) as i32;
        let is_pit = |y: i32| scramble((x + 7 * y) / 3, y).is_multiple_of(29);
        match () {
            () if is_joint(x, y) => tones.as_bytes()[0],
            () if near((0, 1), 2 * depth - 1 + wear) || near((1, 0), depth) => ramp[0],
            () if near((0, -1), depth + 1 - wear.max(1 / depth)) || near((-1, 0), 1) => ramp[2],
            () if is_pit(y) => ramp[0],
            () => ramp[1],
        }
    });
}
