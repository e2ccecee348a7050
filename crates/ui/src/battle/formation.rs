//! Where fighters stand when the troop does not say.

use yusha_gfx::Rect;

/// The sizes at which a crowd is tried, in eighths.
const SHRINKS: [i32; 6] = [8, 6, 4, 3, 2, 1];
const MOST_RANKS: usize = 3;

/// A troop, lined up.
pub struct Formation {
    /// The size of its pictures, in eighths.
    pub eighths: i32,
    /// Where the feet of each are.
    pub feet: Vec<(i32, i32)>,
}

/// Lines up pictures of these sizes in as few ranks, and as large, as fit an area. `depth` is how
/// far up the area the ground reaches.
pub fn line_up(sizes: &[(i32, i32)], area: Rect, depth: i32) -> Formation {
    let tallest = sizes.iter().map(|size| size.1).max().unwrap_or(0);
    let fits = |&(eighths, ranks): &(i32, usize)| {
        // Those in a crowd may overlap a little, since few pictures fill their corners.
        let room = if ranks == 1 { area.w * 21 / 20 } else { area.w * 5 / 4 };
        let height =
            tallest * eighths / 8 + rise(tallest * eighths / 8, ranks, depth) * (ranks as i32 - 1);
        height <= area.h * 9 / 8
            && ranked(sizes, ranks).all(|rank| width_of(rank, eighths) <= room)
            && sizes.iter().all(|size| size.0 * eighths / 8 <= area.w * 9 / 8)
    };
    let most_ranks = MOST_RANKS.min(sizes.len().div_ceil(2)).max(1);
    let mut tries =
        SHRINKS.into_iter().flat_map(|eighths| (1..=most_ranks).map(move |ranks| (eighths, ranks)));
    let (eighths, ranks) = tries.find(fits).unwrap_or((1, most_ranks));

    let step = rise(tallest * eighths / 8, ranks, depth);
    let lengths: Vec<_> = ranked(sizes, ranks).map(<[_]>::len).collect();
    let mut feet = Vec::new();
    for (index, rank) in ranked(sizes, ranks).enumerate() {
        let behind = (lengths.len() - 1 - index) as i32;
        // Ranks of equal length are set off from each other, so that every face shows.
        let is_masked = lengths.windows(2).any(|pair| pair[0] == pair[1]);
        let offset =
            if is_masked { width_of(rank, eighths).min(area.w) / rank.len() as i32 / 4 } else { 0 };
        let room = area.inset(offset, 0).offset(if behind % 2 == 0 { offset } else { -offset }, 0);
        let y = area.bottom() - behind * step;
        feet.extend(spread(rank, eighths, room).map(|x| (x, y)));
    }
    Formation { eighths, feet }
}

/// The ranks, from the back.
fn ranked(sizes: &[(i32, i32)], ranks: usize) -> impl Iterator<Item = &[(i32, i32)]> {
    sizes.rchunks(sizes.len().div_ceil(ranks).max(1)).rev()
}

/// How much higher each rank stands than the one before it.
fn rise(tallest: i32, ranks: usize, depth: i32) -> i32 {
    (tallest * 3 / 5).min(depth / (ranks as i32 - 1).max(1))
}

fn width_of(rank: &[(i32, i32)], eighths: i32) -> i32 {
    rank.iter().map(|size| size.0 * eighths / 8).sum()
}

/// The middle of each picture of a rank.
fn spread(rank: &[(i32, i32)], eighths: i32, room: Rect) -> impl Iterator<Item = i32> {
    let (width, gaps) = (width_of(rank, eighths), rank.len() as i32 - 1);
    let gap = (room.w - width).div_euclid(gaps.max(1)).min(width / (gaps + 1) / 4);
    let mut left = room.x + (room.w - width - gap * gaps) / 2;
    rank.iter().map(move |size| {
        let width = size.0 * eighths / 8;
        left += width + gap;
        left - gap - width + width / 2
    })
}

/// Where the feet of the heroes are in side view: in slanting files of up to four.
pub fn file(heroes: usize, area: Rect, depth: i32) -> Vec<(i32, i32)> {
    let heroes = heroes.max(1) as i32;
    let files = (heroes - 1) / 4 + 1;
    let length = (heroes - 1) / files + 1;
    let (down, across) =
        ((depth / (length - 1).max(1)).min(depth * 2 / 5), area.w / (2 + 3 * files));
    let width = across * (length - 1) + across * 3 * (files - 1);
    let (left, bottom) =
        (area.x + (area.w - width) / 2, area.bottom() - (depth - down * (length - 1)) / 2);
    let feet = |index: i32| {
        let (file, place) = (index / length, index % length);
        (left + across * place + across * 3 * file, bottom - down * (length - 1 - place))
    };
    (0..heroes).map(feet).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_troop_stays_in_the_arena_with_a_place_for_each() {
        for area in
            [Rect::new(4, 25, 152, 60), Rect::new(4, 45, 312, 125), Rect::new(16, 200, 1888, 600)]
        {
            for (count, size) in
                (1..=16).flat_map(|count| [(44, 42), (92, 82), (146, 95)].map(|size| (count, size)))
            {
                let Formation { eighths, mut feet } = line_up(&vec![size; count], area, area.h / 3);
                let half = size.0 * eighths / 16;
                for &(x, y) in &feet {
                    assert!(
                        x - half >= area.x - 8 && x + half <= area.right() + 8,
                        "{count} of {size:?} in {area:?}"
                    );
                    assert!(y <= area.bottom() && y - size.1 * eighths / 8 >= area.y - area.h / 8);
                }
                feet.sort_unstable();
                feet.dedup();
                assert_eq!(feet.len(), count);
            }
        }
    }
}
