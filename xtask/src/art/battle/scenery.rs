//! The steps that paint landscapes, which are too large to spell out as rows.
//!
//! | Step | Does |
//! |---|---|
//! | `bands C Y C Y C ...` | Fills the picture with bands that change colour at each `Y` |
//! | `polygon PAINT X,Y ...` | Paints a shape with straight edges |
//! | `curve PAINT X,Y ...` | Paints a rounded shape; `X,Y!` is a sharp corner |
//! | `discs PAINT X,Y,RX,RY ...` | Paints ellipses around their middles |
//! | `puffs CCC X,Y,RX,RY ...` | Paints overlapping lobes, in a dark, a mid and a light colour |
//! | `leaves CCC X,Y,RX,RY ...` | The same, with notched edges |
//! | `ripples PAINT X,Y,W,H COUNT LENGTH` | Scatters level dashes, most of them near the middle |
//! | `stand PART X,Y ...` | Stands copies of a part with their feet at each point |
//!
//! A paint is a colour, or `FROM>TO` to recolour only what is already there: light and shadow.

use super::shapes::{Point, chance, corners, crossings, curve, leaf_clump, numbers};
use crate::Result;
use crate::art::grids::Grids;
use crate::art::sprite::{CLEAR, Colour, Sprite};
use crate::art::steps::part;

/// Takes one step on `sprite`.
pub fn run(words: &[&str], sprite: &mut Sprite, grids: &Grids) -> Result {
    match *words {
        ["bands", top, ref changes @ ..] => bands(sprite, top, changes)?,
        ["polygon", paint, ref points @ ..] => polygon(sprite, paint, &corners(points)?),
        ["curve", paint, ref points @ ..] => polygon(sprite, paint, &curve(points)?),
        ["discs", paint, ref discs @ ..] => {
            let discs = discs.iter().map(|disc| numbers(disc)).collect::<Result<Vec<_>>>()?;
            for (x, y) in sprite.points() {
                if discs.iter().any(|disc| within(*disc, middle(x, y))) {
                    dab(sprite, paint, x, y);
                }
            }
        }
        ["puffs", tones, ref list @ ..] => lobes(sprite, tones, list, middle)?,
        ["leaves", tones, ref list @ ..] => lobes(sprite, tones, list, leaf_clump)?,
        ["ripples", paint, area, count, length] => {
            ripples(sprite, paint, numbers(area)?, count.parse()?, length.parse()?);
        }
        ["stand", name, ref places @ ..] => {
            let part = part(name, grids)?;
            for (x, y) in corners(places)? {
                sprite.put(&part, x as i32 - part.width / 2, y as i32 - part.height);
            }
        }
        _ => {
            let step = words.join(" ");
            return Err(format!("`{step}` is not a step; steps.rs and scenery.rs list them").into());
        }
    }
    Ok(())
}

fn middle(x: i32, y: i32) -> Point {
    (x as f32 + 0.5, y as f32 + 0.5)
}

fn within([x, y, across, down]: [f32; 4], point: Point) -> bool {
    let (dx, dy) = ((point.0 - x) / across, (point.1 - y) / down);
    dx * dx + dy * dy <= 1.0
}

fn dab(sprite: &mut Sprite, paint: &str, x: i32, y: i32) {
    let colour = match paint.split_once('>') {
        Some((from, to)) => {
            let swap = from.bytes().zip(to.bytes()).find(|(old, _)| *old == sprite.get(x, y));
            swap.map_or(CLEAR, |(_, new)| new)
        }
        None => paint.as_bytes()[0],
    };
    sprite.set(x, y, colour);
}

/// Each band starts with a stray line of the one above, and the reverse, which softens the change.
fn bands(sprite: &mut Sprite, top: &str, changes: &[&str]) -> Result {
    let mut rows = vec![top.as_bytes()[0]; usize::try_from(sprite.height)?];
    for change in changes.chunks_exact(2) {
        let (start, colour): (usize, Colour) = (change[0].parse()?, change[1].as_bytes()[0]);
        for (y, row) in rows.iter_mut().enumerate() {
            if y + 3 == start || (y >= start && y != start + 2) {
                *row = colour;
            }
        }
    }
    *sprite = Sprite::from_fn(sprite.width, sprite.height, |_, y| rows[y as usize]);
    Ok(())
}

fn polygon(sprite: &mut Sprite, paint: &str, outline: &[Point]) {
    for y in 0..sprite.height {
        let edges = crossings(outline, y as f32 + 0.5);
        for x in 0..sprite.width {
            if edges.iter().filter(|edge| **edge < x as f32 + 0.5).count() % 2 == 1 {
                dab(sprite, paint, x, y);
            }
        }
    }
}

/// Each lobe is lit from above and a little to the left. `sample` says where a pixel looks.
fn lobes(sprite: &mut Sprite, tones: &str, list: &[&str], sample: fn(i32, i32) -> Point) -> Result {
    let &[dark, mid, light] = tones.as_bytes() else {
        return Err(format!("`{tones}` should be three colours, from dark to light").into());
    };
    for lobe in list {
        let [x, y, across, down] = numbers(lobe)?;
        let raised = |by: f32| [x - across * by / 2.0, y - down * by, across, down];
        // Sampling is slow, and moves a point by only a few pixels.
        let reach = [x, y, across + 6.0, down + 6.0];
        for (column, row) in sprite.points().filter(|&(x, y)| within(reach, middle(x, y))) {
            let point = sample(column, row);
            let colour = match [0.0, 0.3, 0.85].map(|by| within(raised(by), point)) {
                [false, ..] => CLEAR,
                [_, false, _] => dark,
                [_, _, false] => mid,
                _ => light,
            };
            sprite.set(column, row, colour);
        }
    }
    Ok(())
}

fn ripples(sprite: &mut Sprite, paint: &str, area: [f32; 4], count: i32, length: f32) {
    let [left, top, width, height] = area;
    for ripple in 0..count {
        let roll = |which| chance(ripple * 4 + which, (left + top * width) as i32);
        let x = left + width * (roll(0) + roll(1)) / 2.0;
        let y = top + height * roll(2);
        let half = length * (0.2 + 0.3 * roll(3));
        for x in (x - half) as i32..=(x + half) as i32 {
            dab(sprite, paint, x, y as i32);
        }
    }
}
