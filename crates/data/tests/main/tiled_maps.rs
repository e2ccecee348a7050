//! Maps from Tiled.

use std::io::Write;

use base64::Engine;
use yusha_data::Pos;
use yusha_data::files::Bundle;
use yusha_data::tiles::{LoneMap, Look};
use yusha_gfx::{Color, Flip, Rect};

use crate::layouts::{self, ground, marks, pieces, png, sources};

const PATH: &str = "maps/m.tmx";
/// Tile 1 is plain, 2 solid, 3 a bridge, 4 closed at the top, 5 has a small shape, 6 a strip along
/// its left side, 7 is animated and 8 is water.
const TILESET: &str = r#"<tileset tilewidth="16" tileheight="16">
 <image source="../art/sheet.png"/>
 <tile id="1" class="Solid"/>
 <tile id="2"><properties><property name="bridge" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="closed" value="up"/><property name="theirs" value="x"/></properties></tile>
 <tile id="4"><objectgroup><object x="3" y="9" width="10" height="6"><ellipse/></object></objectgroup></tile>
 <tile id="5"><objectgroup><object x="0" y="0" width="3" height="16"/></objectgroup></tile>
 <tile id="6"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
 <tile id="7" type="boat"/>
</tileset>"#;
const LINK: &str = r#"<tileset firstgid="1" source="set.tsx"/>"#;

fn files(map: &str) -> Bundle {
    Bundle::default()
        .with(PATH, map)
        .with("maps/set.tsx", TILESET)
        .with("art/sheet.png", png(64, 32))
}

/// A map of 4x2 cells. `inside` starts on line 3.
fn tmx(inside: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"4\" height=\"2\" tilewidth=\"16\" tileheight=\"16\">\n{LINK}\n{inside}</map>"
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn on_floor(objects: &str) -> String {
    tmx(&format!("{}<objectgroup>{objects}</objectgroup>", layer("", "1,1,1,1,1,1,1,1")))
}

#[track_caller]
fn load(map: &str) -> LoneMap {
    layouts::load(files(map), PATH)
}

#[track_caller]
fn refuses(map: &str, expected: &[&str]) {
    layouts::refuses(files(map), PATH, expected);
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let level = flate2::Compression::fast();
    let packed = match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), level);
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.to_vec(),
    };
    base64::engine::general_purpose::STANDARD.encode(packed)
}

fn packed_layer(compression: &str, bytes: &[u8]) -> String {
    let text = packed(compression, bytes);
    tmx(&format!(
        "<layer><data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data></layer>"
    ))
}

#[test]
fn every_encoding_and_both_formats_give_the_same_map() {
    let gids = [1u32, 2, 0, 8, 0x8000_0001, 1, 2, 1];
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let json = |data: String| {
        format!(
            r#"{{"type": "map", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "source": "set.tsx"}}], "layers": [{{"type": "tilelayer", {data}}}]}}"#
        )
    };
    let elements: String = gids
        .map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") })
        .concat();
    let mut maps = vec![
        tmx(&format!("<layer><data>{elements}</data></layer>")),
        json(format!(r#""data": {gids:?}"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(compression, &bytes);
        maps.push(packed_layer(compression, &bytes));
        maps.push(json(format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{text}""#
        )));
    }
    let csv = load(&tmx(&layer("", "1,2,0,8,\n2147483649,1,2,1")));
    assert_eq!(ground(&csv.layout), ".##~ ..#.");
    for text in maps {
        let map = load(&text);
        assert_eq!(
            (pieces(&map, 0), ground(&map.layout)),
            (pieces(&csv, 0), ground(&csv.layout)),
            "{text}"
        );
    }
}

#[test]
fn flag_bits_are_masked_and_honoured() {
    let flags = [0u32, 8, 4, 2, 10, 12, 6, 1];
    let csv = flags.map(|flags| (flags << 28 | 4).to_string()).join(",");
    let map = load(&tmx(&layer("", &csv)));
    let flip = |flags: u32| Flip {
        horizontal: flags & 8 > 0,
        vertical: flags & 4 > 0,
        diagonal: flags & 2 > 0,
    };
    assert_eq!(pieces(&map, 0).iter().map(|piece| piece.flip).collect::<Vec<_>>(), flags.map(flip));
    assert_eq!(sources(&map, Pos::new(3, 1), 0), [(48, 0)]);
    assert_eq!(ground(&map.layout), "uudl rdlu", "the closed side turns with the tile");
}

#[test]
fn a_tile_object_is_anchored_at_its_bottom_left() {
    let map = load(&on_floor(
        r#"<object name="tile" gid="1" x="16" y="16" width="16" height="16"/><object name="box" x="16" y="16" width="16" height="16"/>
        <object name="turned" gid="2" x="64" y="16" width="32" height="16" rotation="180"/>"#,
    ));
    assert_eq!(marks(&map.layout), ["box 1,1 1x1", "tile 1,0 1x1"]);
    assert_eq!(ground(&map.layout), ".... ..##");
    let drawn: Vec<_> =
        pieces(&map, 0)[8..].iter().map(|piece| (piece.area, piece.degrees)).collect();
    assert_eq!(drawn, [(Rect::new(16, 0, 16, 16), 0.0), (Rect::new(32, 16, 32, 16), 180.0)]);
}

#[test]
fn class_and_type_both_work_and_others_are_left_alone() {
    for key in ["class", "type"] {
        let map = load(&on_floor(&format!(
            r#"<object {key}="arrival" name="West gate" x="0" y="0" width="16" height="32"><properties><property name="facing" value="right"/></properties></object>
            <object {key}="solid" x="32" y="0" width="32" height="16"/><object {key}="bush" x="20" y="20"/>
            <object {key}="Trigger" name="theirs" x="0" y="0"><properties><property name="script" value="a.lua"/></properties></object>"#
        )));
        assert_eq!(marks(&map.layout), ["West_gate 0,0 1x2 right"]);
        assert_eq!(ground(&map.layout), "..## .\"..");
    }
}

#[test]
fn an_object_takes_what_it_lacks_from_its_template() {
    let template = r#"<template><tileset firstgid="5" source="../maps/set.tsx"/><object gid="7" width="16" height="16">
        <properties><property name="script">on talk
  &quot;Hello&quot;</property><property name="facing" value="up"/></properties></object></template>"#;
    let object = r#"<object id="9" template="../art/sign.tx" x="48" y="32"><properties><property name="facing" value="left"/></properties></object>"#;
    let map = layouts::load(files(&on_floor(object)).with("art/sign.tx", template), PATH);
    assert_eq!(marks(&map.layout), ["object_9 3,1 1x1 left"]);
    assert_eq!(map.layout.marks[0].script.as_deref(), Some("on talk\n  \"Hello\""));
    assert_eq!(sources(&map, Pos::new(3, 1), 0), [(0, 0), (32, 0)]);
}

#[test]
fn a_tile_object_takes_what_it_lacks_from_its_tile() {
    let set = r#"<tileset firstgid="20" tilewidth="16" tileheight="16"><image source="../art/sheet.png"/>
        <tile id="0"><properties><property name="script" value="sprite chest"/><property name="facing" value="up"/></properties></tile></tileset>"#;
    let objects = r#"<objectgroup><object id="1" gid="20" x="0" y="16"/>
        <object id="2" gid="20" x="16" y="16"><properties><property name="facing" value="left"/></properties></object>
        <object id="3" gid="20" x="32" y="16"><properties><property name="script" value=""/></properties></object></objectgroup>"#;
    let map = load(&tmx(&format!("{set}{objects}")));
    assert_eq!(marks(&map.layout), ["object_1 0,0 1x1 up", "object_2 1,0 1x1 left"]);
    assert_eq!(map.layout.marks[1].script.as_deref(), Some("sprite chest"));
}

#[test]
fn closed_replaces_what_is_inherited_and_outlasts_an_unticked_solid() {
    let object = |x: i32, properties: &str| {
        format!(r#"<object gid="4" x="{x}" y="16"><properties>{properties}</properties></object>"#)
    };
    let objects = [
        object(0, r#"<property name="solid" type="bool" value="false"/>"#),
        object(16, r#"<property name="closed" value="left"/>"#),
        object(32, r#"<property name="closed" value=""/>"#),
        object(48, r#"<property name="solid" type="bool" value="true"/>"#),
    ];
    assert_eq!(ground(&load(&on_floor(&objects.concat())).layout), "ul.# ....");
}

#[test]
fn margin_spacing_and_negative_chunks_are_placed_as_tiled_places_them() {
    let text = r#"<map infinite="1" width="9" height="9" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="../art/gaps.png"/></tileset>
        <layer><data encoding="csv"><chunk x="-18" y="-2" width="2" height="1">0,5</chunk><chunk x="0" y="0" width="1" height="1">3</chunk></data></layer>
        <objectgroup><object name="origin" x="0" y="0"/></objectgroup></map>"#;
    let map = layouts::load(files(text).with("art/gaps.png", png(54, 36)), PATH);
    assert_eq!(map.layout.scenery.size, (48, 32));
    assert_eq!(sources(&map, Pos::new(15, 14), 0), [(19, 19)]);
    assert_eq!(sources(&map, Pos::new(32, 16), 0), [(37, 1)]);
    assert_eq!(marks(&map.layout), ["origin 32,16 1x1"]);
}

#[test]
fn collection_tiles_stand_on_the_bottom_left_of_their_cell() {
    let set = r#"<tileset firstgid="20"><tileoffset x="2" y="1"/><tile id="3" x="8" y="4" width="24" height="20"><image source="../art/sheet.png"/></tile></tileset>"#;
    let map = load(&tmx(&format!("{set}{}", layer("", "0,0,0,0,0,23,0,0"))));
    let [piece] = pieces(&map, 0)[..] else { panic!("not one piece") };
    assert_eq!(piece.area, Rect::new(18, 13, 24, 20));
    assert!(matches!(piece.look, Look::Part(_, source) if source == Rect::new(8, 4, 24, 20)));
}

#[test]
fn layers_add_up_and_hidden_ones_count() {
    let layers = [
        layer("", "8,8,2,1,1,1,1,1"),
        layer("", "0,3,1,5,6,0,0,0"),
        layer(r#"name="Collision" visible="0""#, "0,0,0,0,0,0,1,0"),
        layer(r#"name="Solid clouds" parallaxx="0.5""#, "0,0,0,0,0,0,0,2"),
    ];
    let map = load(&tmx(&layers.concat()));
    assert_eq!(ground(&map.layout), "~.## l.#.");
    assert_eq!(map.layout.scenery.layers.len(), 3);
}

#[test]
fn lines_are_fences_and_polygons_fill_the_cells_whose_middles_they_hold() {
    let map = load(&on_floor(
        r#"<object type="solid" x="0" y="16"><polyline points="0,0 16,0"/></object>
        <object type="solid" x="16" y="0"><polygon points="0,0 48,0 48,30"/></object>"#,
    ));
    assert_eq!(ground(&map.layout), "..## u..#");
}

#[test]
fn a_capsule_has_round_ends_and_an_object_its_own_opacity() {
    let map = load(&on_floor(
        r#"<object type="solid" x="4" y="2" width="60" height="60"><capsule/></object>
        <object gid="1" x="0" y="16" opacity="0.4"/>"#,
    ));
    assert_eq!(ground(&map.layout), ".##. ####");
    assert!(matches!(pieces(&map, 0)[8].look, Look::Part(sheet, _) if sheet.tint.a == 102));
}

#[test]
fn groups_pass_down_their_look() {
    let inner = layer(
        r##"offsetx="1" opacity="0.5" tintcolor="#80ffff" parallaxy="2""##,
        "1,0,0,0,0,0,0,0",
    );
    let map = load(&tmx(&format!(
        r##"<group name="Above" offsetx="2" offsety="-5" opacity="0.5" tintcolor="#ff00ff">{inner}</group>"##
    )));
    let layer = &map.layout.scenery.layers[0];
    assert_eq!(
        (layer.offset, layer.opacity, layer.parallax, layer.above),
        ((3, -5), 63, (1.0, 2.0), true)
    );
    assert!(
        matches!(pieces(&map, 0)[0].look, Look::Part(sheet, _) if sheet.tint == Color::rgb(128, 0, 255))
    );
    assert_eq!(map.layout.scenery.picture_bounds(), Rect::new(0, -5, 67, 37));
}

#[test]
fn animation_keeps_its_milliseconds() {
    let map = load(&tmx(&layer("", "7,0,0,0,0,0,0,0")));
    let shown = [0, 5, 6, 8, 9]
        .map(|tick| (sources(&map, Pos::default(), tick)[0].0, pieces(&map, tick)[0].until));
    assert_eq!(shown, [(0, 6), (0, 6), (16, 9), (16, 9), (0, 15)]);
}

#[test]
fn bad_maps_are_refused_at_their_line() {
    for kind in ["isometric", "staggered", "hexagonal"] {
        refuses(&tmx("").replace("orthogonal", kind), &[&format!("m.tmx:1 | this map is {kind}")]);
    }
    refuses(&tmx(&layer("", "1,1,1")), &["m.tmx:3 | has 3 cells, not 8"]);
    refuses(&tmx(&layer("", "1,1,1,1,1,1,1,x")), &["m.tmx:3 | `x` is not a tile"]);
    refuses(&tmx(&layer("", "1,1,1,1,1,1,1,99")), &["m.tmx:3 | tile 99"]);
    refuses(&tmx(&layer("opacity='much'", "")), &["m.tmx:3 | `opacity` must be a number"]);
    refuses(&tmx("<layer>\n</group>"), &["m.tmx:4 | damaged"]);
    refuses(&tmx("<layer>").replace("</map>", ""), &["m.tmx:3 | `<layer>` never ends"]);
    refuses("{\n\"type\": \"map\",\n\"width\": }", &["m.tmx:3 | damaged"]);
    refuses(
        "{\"type\": \"map\", \"tilewidth\": 8,\n\"tileheight\": 0}",
        &["m.tmx:2 | `tileheight` must be"],
    );
    refuses(
        &on_floor("").replace("set.tsx", "sets.tsx"),
        &["m.tmx:2 | did you mean `maps/set.tsx`"],
    );
    refuses(&on_floor("").replace("set.tsx", "../../set.tsx"), &["m.tmx:2 | outside"]);
}

#[test]
fn the_tiles_of_a_tileset_are_checked_though_they_are_read_late() {
    let refuses_set = |set: &str, expected| {
        layouts::refuses(files(&on_floor("")).with("maps/set.tsx", set), PATH, &[expected]);
    };
    let adding = |tiles: &str| TILESET.replace("</tileset>", &format!("{tiles}</tileset>"));
    let half = format!("<tile id='0'>{}</tile>", "<a/>".repeat(250_000));
    refuses_set(&adding(&half.repeat(2)), "set.tsx:10 limit | 500000 elements");
    refuses_set(&adding("<tile id='0'>&bad;</tile>"), "set.tsx:10 | damaged");
    refuses_set(&TILESET.replace("</tileset>", "<tile id='0'>"), "set.tsx:1 | never ends");
}

#[test]
fn limits_are_refused_by_name() {
    for compression in ["zlib", "gzip", "zstd"] {
        refuses(&packed_layer(compression, &vec![0; 1 << 20]), &["more than its 8 cells"]);
    }
    refuses(&tmx("").replace("\"4\"", "\"2000000000\""), &["limit | 2000000000x2 cells"]);
    refuses(&tmx(&"<group>".repeat(100_000)), &["limit | nested 32 deep"]);
    refuses(
        &format!("{}{}", "{\"layers\":[".repeat(1000), "]}".repeat(1000)),
        &["limit | nested 32 deep"],
    );
    refuses(&tmx(&"<objectgroup/>".repeat(501)), &["limit | 500 layers"]);
    refuses(
        &on_floor(r#"<object type="solid" width="9000000" height="9000000"/>"#),
        &["limit | shapes"],
    );
    let far = r#"<layer><data><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="90000" y="0" width="1" height="1">1</chunk></data></layer>"#;
    refuses(&tmx(far).replace("<map", "<map infinite='1'"), &["limit | 90016x16 cells"]);
}

#[test]
fn no_damage_to_a_map_panics() {
    let objects = r#"<object name="a" gid="5" x="1" y="17" width="16" height="16" rotation="45"/><object type="solid" x="3" y="4"><polygon points="0,0 20,1 9,30"/></object>"#;
    let picture = r#"<imagelayer repeatx="1" offsetx="1"><image source="../art/sheet.png"/></imagelayer><layer offsety="2" "#;
    let whole = on_floor(objects).replace("<layer ", picture);
    let sound = files(&whole);
    let try_with = |path, text: &str| match LoneMap::load(sound.clone().with(path, text), PATH) {
        (Some(map), _) if map.layout.scenery.picture_bounds().w < 1000 => drop(pieces(&map, 7)),
        (map, problems) => assert!(map.is_some() || !problems.is_empty()),
    };
    for (text, path) in [(&whole[..], PATH), (TILESET, "maps/set.tsx")] {
        for (at, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
            for number in ["0", "-1", "1024", "9999999", "-9999999", "4294967295", "NaN", "1e-300"]
            {
                try_with(path, &format!("{}{number}{}", &text[..at], &text[at + 1..]));
            }
            try_with(path, &text[..at]);
        }
    }
}
