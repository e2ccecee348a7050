//! Text grids and the tiles that they name.

use yusha_data::Pos;
use yusha_data::files::Bundle;
use yusha_data::tiles::{LoneMap, Look};

use crate::layouts::{self, ground, marks, pieces, png, sources};

const PATH: &str = "maps/m.map";
const TILES: &str = r##"
[tiles.grass]
color = "#00ff00"
[tiles.wall]
color = "#888888"
solid = true
[tiles.water]
color = "#0000ff"
boat = true
[tiles.bridge]
color = "#884400"
[tiles.flower]
color = "#ff0000"
decoration = true
[tiles.hut]
shape = ["^^^", "#o#"]
anchor = [1, 1]
"##;

fn files(tiles: &str, map: &str) -> Bundle {
    let pictures =
        [("hut", 48, 32), ("tree", 32, 32), ("pond", 96, 48), ("road", 16, 80), ("four", 64, 16)];
    let files =
        Bundle::default().with("data/a.toml", TILES).with("data/b.toml", tiles).with(PATH, map);
    pictures.iter().fold(files, |files, (name, w, h)| {
        files.with(&format!("art/tiles/{name}.png"), png(*w, *h))
    })
}

#[track_caller]
fn load(tiles: &str, map: &str) -> LoneMap {
    layouts::load(files(tiles, map), PATH)
}

#[track_caller]
fn refuses(tiles: &str, map: &str, expected: &[&str]) {
    layouts::refuses(files(tiles, map), PATH, expected);
}

#[test]
fn the_topmost_tile_decides_unless_it_is_decoration() {
    let legend =
        "[legend]\n# a comment\n# = wall\n~ = water\nB = water + bridge\nf = flower\ng = grass\n";
    let map = load("", &format!("{legend}[layer]\n#~Bg.\n#~Bg.\n[layer top]\n.....\nfffff\n"));
    assert_eq!(ground(&map.layout), "#~..# #~..#");
}

#[test]
fn files_as_people_save_them_give_the_same_map() {
    let plain = "ground grass\n[legend]\n# = wall\nS = @start facing up\n[layer]\n###\n#.S\n#..\n[marks]\nwell = 1,2\n";
    let others = [
        format!("\u{feff}{}", plain.replace('\n', "  \r\n\r\n")),
        plain.lines().map(|line| format!("\t{line}\n")).collect(),
        plain.replace("#.S\n#..", "# S\n#"),
        "ground　grass\n［legend］\n壁＝wall\nが　＝　＠start　facing　up\n［layer］\n壁壁壁\n壁　か\u{3099}\n壁・・\n［marks］\nwell＝１、２\n".into(),
        plain.replace('#', "⛰\u{fe0f}"),
    ];
    for text in others.iter().map(String::as_str).chain([plain]) {
        let layout = load("", text).layout;
        assert_eq!(ground(&layout), "### #.. #..", "{text}");
        assert_eq!(marks(&layout), ["start 2,1 1x1 up", "well 1,2 1x1"], "{text}");
    }
}

#[test]
fn marks_and_regions_cover_rectangles() {
    let text = "ground grass\n[legend]\nG = @gate\nr = region 12\n[layer]\nGG.\nGGr\n[regions]\n1.r\n.2.\n[marks]\nyard = 2,1 to 1,0 facing left\n";
    let layout = load("", text).layout;
    assert_eq!(marks(&layout), ["gate 0,0 2x2", "yard 1,0 2x2 left"]);
    let regions: Vec<u8> = layout.terrain.cells.iter().map(|cell| cell.region).collect();
    assert_eq!(regions, [1, 0, 12, 0, 2, 12]);
}

#[test]
fn a_stamp_follows_its_shape_and_may_hang_off_the_map() {
    let map =
        load("", "ground grass\n[legend]\nH = hut\n~ = water\nT = tree\n[layer]\n~...T\n~H~..\n");
    assert_eq!(ground(&map.layout), "~...# #.#..");
    let above: Vec<_> =
        pieces(&map, 0).iter().filter(|p| p.above).map(|p| (p.area.x, p.area.y)).collect();
    assert_eq!(above, [(0, 0), (16, 0), (32, 0)]);
}

#[test]
fn the_lower_of_two_stamps_lies_in_front() {
    let map = load(
        "[tiles.tree]\nanchor = [0, 0]",
        "[legend]\nT = tree\nH = hut\n[layer]\n...\nTH.\n...\n",
    );
    // The tree's letter comes first, but its foot is a row lower than the hut's.
    assert_eq!(sources(&map, Pos::new(1, 1), 0), [(16, 16), (16, 0)]);
}

#[test]
fn autotiles_take_each_quarter_from_their_neighbours() {
    let text = "[legend]\no = pond\n[layer]\noo..\nooo.\nooo.\n....\n..o.\n....\n";
    let map = load("[tiles.pond]\nedges = 'floor'", text);
    let at = |x, y| sources(&map, Pos::new(x, y), 0);
    assert_eq!(at(2, 4), [(0, 16), (24, 16), (0, 40), (24, 40)], "alone");
    assert_eq!(at(0, 0), [(16, 32), (8, 32), (16, 24), (8, 24)], "joined to the border");
    assert_eq!(at(1, 1), [(16, 32), (24, 0), (16, 24), (8, 24)], "an inner corner");

    let road = "[tiles.road]\nedges = 'wolf'\njoins_border = false\njoins = 'bridge'";
    let map = load(road, "[legend]\no = road\nB = bridge\n[layer]\nooB\noo.\n");
    let at = |x, y| sources(&map, Pos::new(x, y), 0);
    assert_eq!(at(0, 0), [(0, 0), (8, 32), (0, 24), (8, 72)]);
    assert_eq!(at(1, 0), [(0, 32), (8, 32), (0, 72), (8, 56)]);
}

#[test]
fn frames_bounce_and_say_when_they_change() {
    let map = load(
        "[tiles.pond]\nedges = 'floor'\nbounce = true\nticks = 10",
        "[legend]\no = pond\n[layer]\no\n",
    );
    let frames = [0, 9, 10, 20, 30, 40].map(|tick| sources(&map, Pos::new(0, 0), tick)[0].0 / 32);
    assert_eq!(frames, [0, 0, 1, 2, 1, 0]);
    assert_eq!(pieces(&map, 14)[0].until, 20);
}

#[test]
fn variants_follow_their_weights() {
    let rows = format!("{}\n", ".".repeat(50)).repeat(40);
    let map =
        load("[tiles.four]\nvariants = [14, 4, 1, 1]", &format!("ground four\n[layer]\n{rows}"));
    let mut counts = [0i32; 4];
    for piece in pieces(&map, 0) {
        let Look::Part(_, source) = piece.look else { panic!("not a picture") };
        counts[source.x as usize / 16] += 1;
    }
    assert!(
        counts.iter().zip([1400, 400, 100, 100]).all(|(found, share)| (found - share).abs() < 50),
        "{counts:?}"
    );
}

#[test]
fn every_mistake_is_reported_at_its_line() {
    let text = "grond grass\n[legend]\n. = gras\n. = wall\nTT tree\nM = @m\n[layer]\nM.M\n.x..\n...\n[layer]\n...\n[marcs]\n[marks]\nfar = 9,9\nodd = 1,one\n";
    refuses(
        "",
        text,
        &[
            "m.map:1 | `grond` cannot start",
            "m.map:3 | did you mean `grass`",
            "m.map:4 | defined twice | m.map:3",
            "m.map:5 | one letter",
            "m.map:8 | not one rectangle",
            "m.map:9 | has 4 cells | is 3 wide",
            "m.map:9 | `x` is not in the legend",
            "m.map:11 | has 1 rows | has 3",
            "m.map:13 | did you mean `[marks]`",
            "m.map:15 | 9,9 is off the map | 0,0 to 2,2",
            "m.map:16 | `one` is not a number",
        ],
    );
    refuses("", "", &["no cells | [layer]"]);
}

#[test]
fn a_tile_must_fit_its_picture() {
    let map = "[layer]\n.\n";
    refuses("[tiles.four]\nframes = 3", map, &["b.toml:1 | 64x16 px | takes 48x16"]);
    refuses("[tiles.x]\nimage = 'four'\nat = [4, 0]", map, &["b.toml:1 | takes 80x16"]);
    refuses("[tiles.tree]\nshape = '^^ #?'", map, &["b.toml:2 | `?` means nothing"]);
    refuses("[tiles.tree]\nanchor = [2, 0]", map, &["b.toml:2 | outside this tile of 2x2"]);
    refuses("[tiles.nothing]", map, &["b.toml:1 | no `nothing` in art/tiles/"]);
}

#[test]
fn limits_are_refused_by_name() {
    refuses("", &format!("[layer]\n{}\n", ".".repeat(9000)), &["limit | 9000x1 cells | 8192"]);
    let tower = format!("[legend]\ng = grass\n{}", "[layer]\ng\n".repeat(101));
    refuses("", &tower, &["limit | 100 tiles on one cell"]);
}

#[test]
fn a_games_own_picture_need_not_be_laid_out_as_the_stock_tile_of_its_name() {
    let map = "=== maps/village.map\n[legend]\n. = grass\n~ = water\nF = fireplace\n[layer]\n.~F";
    let own = ["grass", "water", "fireplace"].iter().fold(crate::bundle(map), |files, name| {
        files.with(&format!("art/tiles/{name}.png"), png(16, 16))
    });
    let loaded = crate::load_bundle(own);
    crate::assert_problems(&loaded, &[]);
    let game = loaded.game.unwrap();
    let terrain = game.maps[game.start.map].terrain();
    assert_eq!([0, 1].map(|x| terrain.cell(Pos::new(x, 0)).is_solid()), [false, true]);
}
