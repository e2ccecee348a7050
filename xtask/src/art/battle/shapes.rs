//! Curves and scattered points. Only exact arithmetic is used, so every machine draws the same.

use crate::Result;

/// A position in pixels.
pub type Point = (f32, f32);

/// Reads `N` numbers that are joined by commas.
pub fn numbers<const N: usize>(word: &str) -> Result<[f32; N]> {
    let numbers = word.split(',').map(str::parse).collect::<std::result::Result<Vec<_>, _>>()?;
    Ok(numbers.try_into().map_err(|_| format!("`{word}` should be {N} numbers"))?)
}

/// The corners of a polygon.
pub fn corners(words: &[&str]) -> Result<Vec<Point>> {
    words.iter().map(|word| Ok(numbers(word.trim_end_matches('!'))?.into())).collect()
}

/// A closed curve through the points, as a polygon. It turns sharply where a point ends in `!`.
pub fn curve(words: &[&str]) -> Result<Vec<Point>> {
    const PIECES: u8 = 12;
    let points = corners(words)?;
    let mut outline = Vec::new();
    for index in 0..points.len() {
        let next = (index + 1) % points.len();
        let (from, to) = (points[index], points[next]);
        let heading = |at: usize| {
            if words[at].ends_with('!') {
                return (to.0 - from.0, to.1 - from.1);
            }
            let before = points[(at + points.len() - 1) % points.len()];
            let after = points[(at + 1) % points.len()];
            ((after.0 - before.0) / 2.0, (after.1 - before.1) / 2.0)
        };
        let (leaving, arriving) = (heading(index), heading(next));
        outline.extend((0..PIECES).map(|piece| {
            let t = f32::from(piece) / f32::from(PIECES);
            let x = hermite(from.0, leaving.0, to.0, arriving.0, t);
            (x, hermite(from.1, leaving.1, to.1, arriving.1, t))
        }));
    }
    Ok(outline)
}

fn hermite(from: f32, leaving: f32, to: f32, arriving: f32, t: f32) -> f32 {
    let bend = (1.0 - t) * leaving - t * arriving;
    from + (to - from) * t * t * (3.0 - 2.0 * t) + bend * t * (1.0 - t)
}

/// Where the edges of a polygon cross the height `y`.
pub fn crossings(polygon: &[Point], y: f32) -> Vec<f32> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    edges
        .filter(|(from, to)| (from.1 <= y) != (to.1 <= y))
        .map(|(from, to)| from.0 + (to.0 - from.0) * (y - from.1) / (to.1 - from.1))
        .collect()
}

/// A number from 0 to 1 that looks random and depends only on the arguments.
pub fn chance(first: i32, second: i32) -> f32 {
    let mut bits = first.wrapping_mul(73_856_093) ^ second.wrapping_mul(19_349_663);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    f32::from((bits >> 12) as u16) / 65_536.0
}

/// The middle of the nearest clump of leaves. A shape sampled there gets notched edges.
pub fn leaf_clump(x: i32, y: i32) -> Point {
    const WIDTH: i32 = 4;
    const HEIGHT: i32 = 3;
    let cells = (0..9).map(|n| (x / WIDTH + n % 3 - 1, y / HEIGHT + n / 3 - 1));
    let middles = cells.map(|(column, row)| {
        let across = (column as f32 + chance(column, row)) * WIDTH as f32;
        (across, (row as f32 + chance(row, !column)) * HEIGHT as f32)
    });
    let distance = |to: &Point| (to.0 - x as f32).abs() + 1.5 * (to.1 - y as f32).abs();
    middles.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
}
