//! Writes the game that the field's speed is measured on: 100, 1,000 and 5,000 people, who never
//! rest, on a map of 256x256 cells.
//!
//! `cargo run -p yusha-tools --example crowd -- DIR [WIDTH HEIGHT TILE]`, then `yusha bench DIR`.

use std::fs;
use std::path::Path;

const SIDE: u32 = 256;
const LEGEND: &str =
    "ground grass\n[legend]\n~ = water\n: = path\nT = tree\n\" = tall_grass\n* = daisies\n";
const SPRITES: [&str; 6] = ["man", "woman", "boy", "girl", "guard", "cat"];

/// Lakes, roads, woods and meadows, all over the map.
fn letter(x: u32, y: u32) -> char {
    match (x % 32, y % 24) {
        (0 | 1, _) | (_, 0) => ':',
        (4..=12, 3..=8) => '~',
        (17..=29, 4..=10) if (x + y).is_multiple_of(2) => 'T',
        (5..=11, 14..=19) => '"',
        _ if (x * 7 + y * 13).is_multiple_of(17) => '*',
        _ => '.',
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (folder, screen) = match &arguments[..] {
        [folder] => (Path::new(folder), String::new()),
        [folder, width, height, tile] => (
            Path::new(folder),
            format!("screen = {{ width = {width}, height = {height}, tile = {tile} }}\n"),
        ),
        _ => return Err("usage: crowd DIR [WIDTH HEIGHT TILE]".into()),
    };
    fs::create_dir_all(folder.join("maps"))?;
    fs::write(
        folder.join("game.toml"),
        format!("id = \"crowd\"\ntitle = \"Crowd\"\nstart = \"walkers_100\"\n{screen}"),
    )?;

    let rows = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| letter(x, y)).chain(['\n']));
    let grid = format!("{LEGEND}[layer]\n{}", rows.collect::<String>());
    for count in [100, 1000, 5000] {
        // Stepping by a number that is prime to the map's size scatters them, each on its own cell.
        let cells = (1..SIDE * SIDE)
            .map(|nth| nth * 40_503 % (SIDE * SIDE))
            .map(|at| (at % SIDE, at / SIDE));
        let open =
            cells.filter(|&(x, y)| !"~T".contains(letter(x, y)) && letter(x.max(1) - 1, y) != 'T');
        let people = open.zip(0..count).map(|((x, y), nth)| {
            format!(
                "event p{nth} at {x},{y}\n  sprite {}\n  wander\n  rest 0\n",
                SPRITES[nth % SPRITES.len()]
            )
        });
        fs::write(folder.join(format!("maps/walkers_{count}.map")), &grid)?;
        fs::write(folder.join(format!("maps/walkers_{count}.yusha")), people.collect::<String>())?;
    }
    Ok(())
}
