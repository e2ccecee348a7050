//! Autotiles are painted as whole islands, so that their borders meet, and then cut into a block.

use crate::art::sprite::{CLEAR, Colour, Sprite};

const TILE: i32 = 16;
const QUARTER: i32 = TILE / 2;

/// A cross, whose middle has the four inner corners; a square, with every edge and outer corner;
/// and a lone tile.
const ISLANDS: [&[u8; 8]; 3] = [b".#..##.#", b"###.##..", b".#......"];

fn is_land(column: i32, row: i32) -> bool {
    let cell = || ISLANDS.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?);
    cell() == Some(&b'#')
}

/// The islands in one flat colour. `insets` says how far the coast lies inside its tile at each
/// pixel along an edge, and `radius` how round the outer corners are.
pub fn islands(colour: Colour, insets: &[i32], radius: i32) -> Sprite {
    // For one axis: the distance to the nearer border of the tile, and which way that lies.
    let border = |at: i32| match at % TILE {
        near if near < QUARTER => (near, -1),
        far => (TILE - 1 - far, 1),
    };
    // Opposite coasts read the insets in opposite directions, or a road would look mirrored.
    let inset = |along: i32, side: i32| {
        let along = if side < 0 { along % TILE } else { TILE - 1 - along % TILE };
        insets[along as usize % insets.len()]
    };
    let within = |x: i32, y: i32, radius: i32| {
        (2 * x + 1).pow(2) + (2 * y + 1).pow(2) <= (2 * radius).pow(2)
    };
    Sprite::from_fn(8 * TILE, 3 * TILE, |x, y| {
        let (column, row) = (x / TILE, y / TILE);
        let ((across, side), (down, end)) = (border(x), border(y));
        let (clear_of_side, clear_of_end) = (across >= inset(y, side), down >= inset(x, end));
        let to_centre = |at: i32| (insets[0] + radius - 1 - at).max(0);
        let inside = match (is_land(column + side, row), is_land(column, row + end)) {
            (true, true) => is_land(column + side, row + end) || !within(across, down, insets[0]),
            (false, true) => clear_of_side,
            (true, false) => clear_of_end,
            (false, false) => {
                let rounded = within(to_centre(across), to_centre(down), radius.max(1));
                clear_of_side && clear_of_end && rounded
            }
        };
        if inside && is_land(column, row) { colour } else { CLEAR }
    })
}

/// Cuts painted [`islands`] into RPG Maker's block of 2x3 tiles.
pub fn block(islands: &Sprite) -> Sprite {
    let mut block = Sprite::new(2 * TILE, 3 * TILE);
    block.put(&islands.crop(7 * TILE, 0, TILE, TILE), 0, 0);
    block.put(&islands.crop(TILE, TILE, TILE, TILE), TILE, 0);
    block.put(&islands.crop(4 * TILE, 0, 2 * TILE, 2 * TILE), 0, TILE);
    block
}

/// One block for each tile of `fills`, which shows wherever the block has the colour `unpainted`.
/// The blocks of `edges` are used in turn, so that they can be the frames of every variant.
pub fn inlaid(edges: &Sprite, unpainted: Colour, fills: &Sprite) -> Sprite {
    Sprite::from_fn(2 * fills.width, edges.height, |x, y| match edges.get(x % edges.width, y) {
        colour if colour == unpainted => {
            fills.get(x / (2 * TILE) * TILE + x % TILE, y % fills.height)
        }
        colour => colour,
    })
}
