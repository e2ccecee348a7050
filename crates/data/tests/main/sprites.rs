//! How character sheets are cut.

use yusha_data::{Dir, Loaded, Sprite};
use yusha_gfx::{Flip, Rect};

use crate::layouts::png;
use crate::{assert_problems, bundle, load_bundle};

fn load(file: &str, (width, height): (i32, i32), rows: &str) -> Loaded {
    load_bundle(
        bundle("")
            .with(&format!("art/characters/{file}.png"), png(width, height))
            .with("data/s.toml", rows),
    )
}

#[track_caller]
fn sprite(file: &str, size: (i32, i32), row: &str) -> Sprite {
    let loaded = load(
        file,
        size,
        &if row.is_empty() { String::new() } else { format!("[sprites.fox]\n{row}") },
    );
    assert_problems(&loaded, &[]);
    let sprites = &loaded.game.expect("no problems").sprites;
    sprites[sprites.find("fox").expect("named after its file")].clone()
}

/// The column and row, in frames, of each direction's first frame.
fn rows(sprite: &Sprite) -> [(i32, i32); 8] {
    Dir::WORDS
        .map(|(_, dir)| sprite.frame(dir, 0).0)
        .map(|frame| (frame.x / frame.w, frame.y / frame.h))
}

#[test]
fn a_bare_sheet_is_three_by_four_and_walks_step_stand_step_stand() {
    let fox = sprite("$fox", (60, 120), "");
    assert_eq!((&fox.cycle[..], fox.stand, fox.object), (&[0, 1, 2, 1][..], 1, false));
    assert_eq!(fox.frame(Dir::Right, 2), (Rect::new(40, 60, 20, 30), Flip::NONE));
    assert_eq!(rows(&fox).map(|(_, row)| row), [0, 1, 2, 3, 1, 2, 1, 2]);
}

#[test]
fn a_picture_that_cannot_be_a_sheet_is_a_still() {
    let fox = sprite("fox", (16, 16), "");
    assert_eq!((fox.frame(Dir::Up, fox.cycle[0]).0, fox.object), (Rect::new(0, 0, 16, 16), true));
}

#[test]
fn eight_directions_lie_as_wolf_has_them() {
    let fox = sprite("fox", (96, 96), "directions = 8");
    assert_eq!(rows(&fox), [(0, 0), (0, 1), (0, 2), (0, 3), (3, 0), (3, 1), (3, 2), (3, 3)]);
}

#[test]
fn one_of_eight_characters_can_be_picked() {
    let fox = sprite("folk", (576, 384), "image = 'folk'\ncharacter = 6");
    assert_eq!(fox.frame(Dir::Left, 1).0, Rect::new(192, 240, 48, 48));
}

#[test]
fn longer_cycles_end_standing_and_a_missing_side_is_mirrored() {
    let fox = sprite("fox", (96, 72), "frames = 6\nrows = ['up', 'right', 'down']");
    assert_eq!((&fox.cycle[..], fox.stand), (&[1, 2, 3, 4, 5, 0][..], 0));
    assert_eq!(fox.frame(Dir::Left, 5), (Rect::new(80, 24, 16, 24), Flip::HORIZONTAL));
    assert_eq!(sprite("fox", (80, 96), "frames = 5").cycle, [1, 0, 1, 2, 3, 4, 3, 2]);
}

#[test]
fn a_sheet_must_hold_its_frames() {
    let loaded = load("fox", (50, 96), "[sprites.fox]\ncycle = [0, 3]");
    assert_problems(
        &loaded,
        &["s.toml:1 | 50x96 px | 3 frames across by 4", "s.toml:2 | from 0 to 2"],
    );
}
