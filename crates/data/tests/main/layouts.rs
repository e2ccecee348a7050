//! What the tests of text and Tiled maps share.

use yusha_data::files::Bundle;
use yusha_data::tiles::{Layout, LoneMap, Look, Piece, Viewing};
use yusha_data::{Cell, Dir, Loaded, Pos};
use yusha_gfx::{Color, Image};

pub fn png(width: i32, height: i32) -> Vec<u8> {
    Image::filled(width, height, Color::WHITE).to_png()
}

/// The map, if it loads, once its problems have been checked against `expected`.
#[track_caller]
pub fn refuses(files: Bundle, path: &str, expected: &[&str]) -> Option<LoneMap> {
    let (map, diagnostics) = LoneMap::load(files, path);
    crate::assert_problems(
        &Loaded { game: None, diagnostics, scenarios: Vec::new(), index: Default::default() },
        expected,
    );
    map
}

#[track_caller]
pub fn load(files: Bundle, path: &str) -> LoneMap {
    refuses(files, path, &[]).expect("a map without problems loads")
}

/// The ground as rows of letters, with a space between rows. A partly closed cell shows the first
/// letter of its first closed side.
pub fn ground(layout: &Layout) -> String {
    let letter = |cell: &Cell| match Dir::STRAIGHT.into_iter().find(|&d| cell.closes(d)) {
        _ if cell.boat => '~',
        _ if cell.is_solid() => '#',
        Some(side) => side.word().chars().next().unwrap(),
        None if cell.bush => '"',
        None => '.',
    };
    let rows = layout.terrain.cells.chunks(layout.terrain.width as usize);
    rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join(" ")
}

/// Each mark as `name x,y widthxheight [facing]`, sorted.
pub fn marks(layout: &Layout) -> Vec<String> {
    let mut marks: Vec<String> = (layout.marks.iter())
        .map(|mark| {
            let facing = mark.facing.map(|dir| format!(" {}", dir.word())).unwrap_or_default();
            let area = mark.area;
            format!("{} {} {}x{}{facing}", mark.name, area.corner, area.width, area.height)
        })
        .collect();
    marks.sort();
    marks
}

/// Everything that is drawn at a tick, in order, at its place on the map.
pub fn pieces(map: &LoneMap, tick: u64) -> Vec<Piece> {
    let (scenery, mut pieces) = (&map.layout.scenery, Vec::new());
    for layer in &scenery.layers {
        let (x, y) = layer.offset;
        let viewing = Viewing { tiles: &map.tiles, tick };
        scenery.pieces(layer, scenery.picture_bounds().offset(-x, -y), &viewing, &mut |piece| {
            pieces.push(Piece {
                area: piece.area.offset(x, y),
                above: piece.above || layer.above,
                ..piece
            });
        });
    }
    pieces
}

/// The top left pixel, in its sheet, of each piece of a picture that starts within a 16 px cell.
pub fn sources(map: &LoneMap, cell: Pos, tick: u64) -> Vec<(i32, i32)> {
    let source = |piece: Piece| match piece.look {
        Look::Part(_, source) if Pos::new(piece.area.x / 16, piece.area.y / 16) == cell => {
            Some((source.x, source.y))
        }
        _ => None,
    };
    pieces(map, tick).into_iter().filter_map(source).collect()
}
