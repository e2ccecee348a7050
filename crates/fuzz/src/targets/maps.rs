//! Damaged maps: text grids with their tiles and generators, and Tiled's files.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::Value;
use yusha_data::tiles::LoneMap;
use yusha_gfx::Canvas;
use yusha_tools::render;

use super::games::{damage_one, use_game};
use crate::case::{Case, Tree};
use crate::seeds::{Seeds, written};
use crate::{json, text};

/// A larger picture is legal, and only slow to draw.
const MOST_PIXELS: i64 = 1 << 20;

pub fn text(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let mut tree = seeds.any_tree(case);
    let ending = case.pick(&[".map", ".map", ".map", "tiles.toml", "crypt.yusha"]);
    let ending = if tree.keys().any(|path| path.ends_with(ending)) { ending } else { ".map" };
    damage_one(seeds, case, &mut tree, ending);
    if let Some(path) = case.any(tree.keys().filter(|path| path.ends_with(".map"))) {
        draw(case, &tree, path);
    }
    use_game(case, tree, None).map(drop)
}

pub fn tiled(_: &Seeds, case: &mut Case) -> Option<()> {
    let mut tiled = written(include_str!("../../seeds/tiled.txt"));
    let texts: Vec<_> = tiled.values().map(|it| String::from_utf8_lossy(it).into_owned()).collect();
    let map = *case.pick(&["maps/yard.tmj", "maps/yard.tmj", "maps/plain.tmj", "maps/lane.tmx"]);
    for (path, bytes) in &mut tiled {
        let is_hit = if path.starts_with("maps/") { path == map } else { case.one_in(4) };
        match serde_json::from_slice(bytes) {
            _ if !is_hit => {}
            Ok(mut value) if !case.one_in(10) => {
                json::damage(case, &mut value, 6);
                compress(case, &mut value);
                *bytes = value.to_string().into_bytes();
            }
            _ => text::damage_file(case, bytes, &texts, 4),
        }
    }
    tiled.retain(|path, _| path == map || !path.starts_with("maps/"));
    tiled.insert("tiled/sheet.png".into(), Canvas::new(70, 36).into_image().to_png());
    draw(case, &tiled, map)?;
    if case.one_in(3) {
        let start = map.trim_start_matches("maps/").split('.').next()?;
        let manifest = format!("id = \"t\"\ntitle = \"T\"\nstart = \"{start}.gate\"\n");
        tiled.insert("game.toml".into(), manifest.into_bytes());
        use_game(case, tiled, None);
    }
    Some(())
}

/// Packs the cells of some layers as Tiled can, so that damaged numbers get past the unpacking.
fn compress(case: &mut Case, map: &mut Value) {
    let layers = map.get_mut("layers").and_then(Value::as_array_mut);
    for layer in layers.into_iter().flatten() {
        let Some(cells) = layer["data"].as_array().filter(|_| case.one_in(4)) else { continue };
        let cells = cells.iter().flat_map(|cell| (cell.as_u64().unwrap_or(0) as u32).to_le_bytes());
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        let packed = encoder.write_all(&cells.collect::<Vec<_>>()).and_then(|()| encoder.finish());
        let mut packed = packed.expect("a list grows");
        if case.one_in(10) {
            text::damage_bytes(case, &mut packed);
        }
        layer["data"] = STANDARD.encode(packed).into();
        (layer["encoding"], layer["compression"]) = ("base64".into(), "zlib".into());
    }
}

/// As `yusha render MAP_FILE` does.
fn draw(case: &Case, tree: &Tree, path: &str) -> Option<()> {
    let (map, problems) = LoneMap::load(case.files(tree), path);
    problems.iter().for_each(|problem| drop(problem.render(false)));
    let LoneMap { layout, tiles, assets } = map?;
    let bounds = layout.scenery.picture_bounds();
    if i64::from(bounds.w) * i64::from(bounds.h) <= MOST_PIXELS {
        render::scenery(&layout.scenery, &tiles, &assets, true).ok()?;
    }
    Some(())
}
