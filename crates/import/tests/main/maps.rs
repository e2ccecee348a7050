//! Tiles, passage and a map's settings.

use serde_json::json;
use yusha_data::{Cell, Dir, Pos};
use yusha_gfx::{Color, Image};

use crate::rig::{FLOOR, Imported, Project, TILE, list, page};

const HALF: i32 = TILE / 2;

/// A sheet in which each quarter of a tile has its column as its red, and its row as its green.
fn quarters(rows: i32) -> Vec<u8> {
    Image::from_fn(16 * TILE, rows * TILE, |x, y| Color::rgb((x / HALF) as u8, (y / HALF) as u8, 0))
        .to_png()
}

fn cell(game: &Imported, x: i32, y: i32) -> Cell {
    game.game.maps[game.game.start.map].terrain().cell(Pos::new(x, y))
}

fn render(game: &Imported) -> Image {
    yusha_tools::render::map(&game.play().world).unwrap()
}

#[test]
fn autotiles_are_drawn_from_the_quarters_that_rpg_maker_takes() {
    // Each tile with its four quarters: top left, top right, bottom left, bottom right.
    let cases = [
        (2816, [(2, 4), (1, 4), (2, 3), (1, 3)]),
        (2816 + 5, [(2, 0), (1, 4), (2, 3), (3, 1)]),
        (2816 + 26, [(2, 0), (3, 4), (2, 3), (3, 3)]),
        (2816 + 43, [(0, 2), (1, 2), (0, 5), (1, 5)]),
        (2816 + 47, [(0, 0), (1, 0), (0, 1), (1, 1)]),
        (2816 + 9 * 48 + 46, [(4, 8), (7, 8), (4, 11), (7, 11)]),
        (2048 + 48, [(2, 10), (1, 10), (2, 9), (1, 9)]),
        (2048 + 2 * 48, [(14, 4), (13, 4), (14, 3), (13, 3)]),
        (2048 + 5 * 48 + 1, [(28, 0), (29, 0), (28, 1), (29, 1)]),
        (5888 + 8 * 48 + 6, [(2, 6), (3, 6), (2, 7), (3, 7)]),
    ];
    let mut project = Project::new();
    project.at("Tilesets")[1]["tilesetNames"] = json!(["Water", "Land", "", "Walls", "Floor"]);
    project
        .file("img/tilesets/Water.png", quarters(12))
        .file("img/tilesets/Land.png", quarters(12));
    project.file("img/tilesets/Walls.png", quarters(15));
    (0..).zip(cases).for_each(|(at, (tile, _))| _ = project.paint(0, (at % 5, 2 + at / 5), tile));
    let game = project.import();
    let picture = render(&game);
    for (at, (tile, wanted)) in (0..).zip(cases) {
        let seen = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| {
            let colour = picture.color_at(at % 5 * TILE + x * HALF, (2 + at / 5) * TILE + y * HALF);
            (colour.r, colour.g)
        });
        assert_eq!(seen, wanted, "tile {tile}");
    }
    let water = game.text("art/tilesets/town__A1.tsx");
    assert_eq!(
        (water.matches("<wangset ").count(), water.matches("<animation>").count()),
        (3, 48 + 16)
    );
}

#[test]
fn the_topmost_tile_without_a_star_decides_who_may_pass() {
    let (wall, bridge, roof, rail, water, grass) = (1537, 1, 2, 3, 1538, 1539);
    let mut project = Project::new();
    for (tile, flags) in
        [(wall, 0xe0f), (roof, 0x61f), (rail, 0x604), (water, 0x80f), (grass, 0x3740)]
    {
        project.at("Tilesets")[1]["flags"][tile as usize] = flags.into();
    }
    let piles = [[wall, bridge], [wall, roof], [0, roof], [1536, rail], [water, 0]];
    for (x, [low, high]) in piles.into_iter().enumerate() {
        project.paint(0, (x, 0), low).paint(3, (x, 0), high);
    }
    let game =
        project.paint(0, (0, 3), grass).paint(2, (0, 3), bridge).paint(5, (0, 3), 255).import();
    assert_eq!(
        [0, 1, 2, 3, 4].map(|x| cell(&game, x, 0).closed),
        [0, 15, 15, 1 << Dir::Right as u8, 15]
    );
    assert!(cell(&game, 4, 0).boat && !cell(&game, 1, 0).boat);
    assert_eq!(
        cell(&game, 0, 3),
        Cell { bush: true, damage: 10, tag: 3, region: 255, ..Cell::default() }
    );
}

#[test]
fn an_event_that_is_a_tile_bridges_or_blocks() {
    let mut project = Project::new();
    project.at("Tilesets")[1]["flags"][2] = 15.into();
    for (cell, tile) in [((2, 1), 1), ((1, 2), 2)] {
        project.event(
            1,
            "Plank",
            cell,
            vec![page(json!([]), json!({ "image": { "tileId": tile } }))],
        );
    }
    let mut play = project.paint(3, (2, 1), 2).import().play();
    assert_eq!([Dir::Down, Dir::Right].map(|dir| play.walk(dir)), [(1, 1), (2, 1)]);
}

#[test]
fn a_shadow_halves_the_light_of_its_quarters() {
    let white = Image::filled(8 * TILE, 16 * TILE, Color::WHITE).to_png();
    let picture = render(
        &Project::new().file("img/tilesets/Floor.png", white).paint(4, (4, 0), 0b0101).import(),
    );
    assert_eq!([0, HALF].map(|x| picture.color_at(4 * TILE + x, HALF).r), [127, 255]);
}

#[test]
fn settings_and_encounters_carry_over() {
    let mut project = Project::new();
    let settings = json!({ "displayName": "Old \"Town\"", "scrollType": 2, "disableDashing": true, "encounterStep": 20,
        "parallaxName": "Sky", "parallaxLoopX": true, "parallaxSx": 2,
        "encounterList": [{ "troopId": 1, "weight": 5, "regionSet": [] }, { "troopId": 1, "weight": 2, "regionSet": [3, 4] }] });
    *project.at("Map001") = crate::rig::changed(crate::rig::map(), settings);
    let game = project.import();
    game.has(
        "maps/village.yusha",
        "loops across\nforbid dash\nencounters every 20 steps at least 0\nbats 5\n\
         encounters in region 3, 4 every 20 steps at least 0\nbats 5\nbats 2",
    );
    let sky = &game.game.maps[game.game.start.map].layout.scenery.layers[0];
    assert_eq!((sky.parallax, sky.drift), ((0.5, 0.0), (-30.0, 0.0)));
}

#[test]
fn change_tileset_changes_the_ground() {
    let mut project = Project::running(json!([[282, 0, 2]]));
    let mut flooded = project.at("Tilesets")[1].clone();
    flooded["flags"][1] = 15.into();
    let mut play = project.push("Tilesets", flooded).paint(3, (2, 1), 1).import().play();
    assert_eq!([Dir::Right, Dir::Down].map(|dir| play.walk(dir)), [(1, 1), (1, 2)]);
}

#[test]
fn change_tileset_finds_its_map_from_a_common_event_and_after_a_transfer() {
    let transfer = json!([201, 0, 0, 2, 1, 1, 0, 0]);
    for (commands, end) in [
        (json!([[117, 0, 1]]), (1, 1)),
        (json!([transfer, [282, 0, 2]]), (1, 1)),
        (json!([[282, 0, 2], transfer]), (2, 1)),
    ] {
        let mut project = Project::running(commands);
        let mut flooded = project.at("Tilesets")[1].clone();
        flooded["flags"][FLOOR as usize] = 15.into();
        project
            .push("CommonEvents", json!({ "name": "Flood", "list": list(json!([[282, 0, 2]])) }));
        assert_eq!(project.push("Tilesets", flooded).import().play().walk(Dir::Right), end);
    }
}

#[test]
fn a_door_opens_across_the_edge_of_a_tile() {
    let mut project = Project::new();
    project.at("Tilesets")[1]["flags"][1] = 0x608.into();
    let door =
        page(json!([[201, 0, 0, 2, 3, 3, 0, 0]]), json!({ "trigger": 1, "priorityType": 1 }));
    let mut play = project.event(1, "Door", (1, 0), vec![door]).paint(3, (1, 1), 1).import().play();
    assert_eq!(play.walk(Dir::Up), (3, 3));
}
