//! Tilesets made from autotile sheets.

use yusha_data::files::Bundle;
use yusha_data::tiles::LoneMap;
use yusha_data::tiles::autotile::Edges;
use yusha_data::tileset::{Tileset, TilesetError, build, from_sheet};
use yusha_data::{Dir, Pos};
use yusha_gfx::{Color, Image};
use yusha_tools::render;

/// A picture in which no two pixels are alike.
fn sheet(width: i32, height: i32) -> Image {
    Image::from_fn(width, height, |x, y| Color::rgb(x as u8, y as u8, 0))
}

fn tileset(name: &str, image: &Image, edges: Option<Edges>) -> Result<Tileset, TilesetError> {
    let (blocks, size) = from_sheet(name, image, edges, None)?;
    build(&blocks, size, "set.png")
}

fn picture(files: Bundle, path: &str) -> Image {
    let (map, problems) = LoneMap::load(files, path);
    let LoneMap { layout, tiles, assets } = map.unwrap_or_else(|| panic!("{problems:#?}"));
    render::scenery(&layout.scenery, &tiles, &assets, true).unwrap()
}

/// Paints as the terrain brush would, and compares with the text grid's own edges.
#[test]
fn a_terrain_set_paints_what_the_autotile_would() {
    const ROWS: [&str; 5] = ["oooo.oo", "o.ooooo", "oooo.o.", ".ooo.oo", ".oo...o"];
    const CLOCKWISE: [Dir; 8] = [
        Dir::Up,
        Dir::UpRight,
        Dir::Right,
        Dir::DownRight,
        Dir::Down,
        Dir::DownLeft,
        Dir::Left,
        Dir::UpLeft,
    ];
    let painted = |Pos { x, y }| {
        ROWS.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'o')
    };
    for (word, size, corners) in
        [("floor", (32, 48), true), ("wolf", (16, 80), true), ("wall", (32, 32), false)]
    {
        let sheet = sheet(size.0, size.1);
        let Tileset { image, tsx } = tileset("x", &sheet, None).unwrap();
        let gid = |pos: Pos| {
            let joins = |dir: Dir| {
                let beside =
                    |(side, end)| corners && painted(pos.step(side)) && painted(pos.step(end));
                painted(pos.step(dir)) && dir.parts().is_none_or(beside)
            };
            let wanted = CLOCKWISE.map(|dir| u8::from(joins(dir)).to_string()).join(",");
            let line =
                tsx.lines().find(|line| line.contains(&wanted)).expect("every shape is in the set");
            line.split('"').nth(1).unwrap().parse::<u32>().unwrap() + 1
        };
        let cells = (0..35).map(|index| Pos::new(index % 7, index / 7));
        let csv: String =
            cells.map(|pos| format!("{},", if painted(pos) { gid(pos) } else { 0 })).collect();
        let tmx = format!(
            r#"<map width="7" height="5" tilewidth="16" tileheight="16"><tileset firstgid="1" source="set.tsx"/>
            <layer><data encoding="csv">{csv}</data></layer></map>"#
        );
        let files = Bundle::default()
            .with("m.tmx", tmx)
            .with("set.tsx", tsx)
            .with("set.png", image.to_png())
            .with("art/tiles/x.png", sheet.to_png())
            .with("data/t.toml", format!("[tiles.x]\nedges = '{word}'\njoins_border = false"))
            .with("m.map", format!("[legend]\no = x\n[layer]\n{}", ROWS.join("\n")));
        assert_eq!(picture(files.clone(), "m.tmx"), picture(files, "m.map"), "{word}");
    }
}

#[test]
fn rpg_maker_sheets_are_known_by_name() {
    let count = |name, rows: i32, tag| {
        tileset(name, &sheet(128, rows * 8), None).unwrap().tsx.matches(tag).count()
    };
    assert_eq!(count("World_A2", 12, r#"type="mixed""#), 32);
    assert_eq!(count("Outside_A3", 8, r#"type="edge""#), 32);
    assert_eq!((count("a4", 15, r#"type="mixed""#), count("a4", 15, r#"type="edge""#)), (24, 24));
    assert_eq!(count("World_A1", 12, "<frame "), 8 * 47 * 4 + 6 * 16 * 3);
}

#[test]
fn a_picture_of_no_known_layout_is_refused() {
    assert_eq!(tileset("x", &sheet(50, 17), None).err(), Some(TilesetError::UnknownLayout(50, 17)));
    assert!(tileset("x", &sheet(32, 48), Some(Edges::Wolf)).is_err());
}
