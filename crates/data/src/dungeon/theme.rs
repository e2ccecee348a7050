//! The `[dungeon_themes.NAME]` rows: how a dungeon looks from inside and from above.

use yusha_gfx::Color;

use super::{Extra, FLOOR, WALL};
use crate::tiles::{Layout, Tile};
use crate::toml::{Fields, Value};
use crate::{Art, Id, Kind, Sprite, Table, limits};

const FOLDER: &str = "art/dungeons";

/// The pictures of a first-person view, and the tiles of a generated floor.
#[derive(Debug)]
pub struct DungeonTheme {
    /// A wall always shows the same one of these. Never empty.
    pub walls: Vec<Id<Art>>,
    pub floor: Option<Id<Art>>,
    pub ceiling: Option<Id<Art>>,
    /// The floor where boats sail.
    pub water: Option<Id<Art>>,
    /// The floor where it hurts.
    pub hazard: Option<Id<Art>>,
    /// The sides of a counter.
    pub counter: Option<Id<Art>>,
    /// What marks a `door` that has no sprite.
    pub doorway: Option<Id<Art>>,
    /// What the distance fades to.
    pub fog: Color,
    /// Sprites that fill a corridor from wall to wall. The stages of opening lie side by side.
    pub panels: Vec<(Id<Sprite>, Id<Art>)>,
    /// Larger pictures for sprites, likewise.
    pub figures: Vec<(Id<Sprite>, Id<Art>)>,
    /// The wall of a cell that has this tile.
    pub tiles: Vec<(Id<Tile>, Id<Art>)>,
    /// The wall of a cell that has this tag.
    pub tags: Vec<(u8, Id<Art>)>,
    pub overhead: Overhead,
}

impl Kind for DungeonTheme {
    const NAME: &'static str = "dungeon theme";
    const MAY_BE_SPARE: bool = true;
}

/// The tiles of a generated floor.
#[derive(Debug)]
pub struct Overhead {
    ground: Id<Tile>,
    top: Id<Tile>,
    face: Id<Tile>,
    /// Laid where the floor meets a wall's face.
    shade: Option<Id<Tile>>,
    /// Strewn on the floor.
    pub litter: Vec<Id<Tile>>,
    /// Hung on the faces of walls.
    hangings: Vec<Id<Tile>>,
}

impl DungeonTheme {
    /// What a row leaves out is as in the stock theme `brick`.
    pub(crate) fn read(row: &Fields, tiles: &Table<Tile>) -> Self {
        let loader = row.loader();
        let stock = |name: &str| loader.art_if_any(FOLDER, name);
        let picture = |key, usual| art(row.get(key)).or_else(|| stock(usual));
        let mut walls: Vec<_> = row.get("walls").list().take(256).filter_map(art).collect();
        if walls.is_empty() {
            walls.extend(loader.art(FOLDER, "brick_wall", row.spot()));
        }
        let fog = row.get("fog");
        let colour = |text| {
            Color::parse(text)
                .or_else(|| fog.reject("this is not a colour", "write it as \"#rrggbb\""))
        };
        let tag = |entry: Value| {
            let tag = crate::plain_id(entry.key()).parse().ok().filter(|&tag: &u8| tag > 0);
            let help = "for example: tags = { 3 = \"brick_torch\" }";
            tag.or_else(|| entry.reject("a tag is a number from 1 to 255", help)).zip(art(entry))
        };
        let stairs = [("stairs_up", "brick_up"), ("stairs_down", "brick_down")];
        let doors = [("door", "brick_door"), ("gate", "brick_gate")];
        Self {
            walls,
            floor: picture("floor", "brick_floor"),
            ceiling: picture("ceiling", "brick_ceiling"),
            water: picture("water", "water"),
            hazard: picture("hazard", "hazard"),
            counter: picture("counter", "counter"),
            doorway: picture("doorway", "brick_doorway"),
            fog: fog.text().and_then(colour).unwrap_or(Color::rgb(0x0d, 0x0a, 0x16)),
            panels: pictures(row, "panels", &[doors, stairs].concat()),
            figures: pictures(row, "figures", &[("chest", "chest")]),
            tiles: pictures(row, "tiles", &stairs),
            tags: row.get("tags").entries().filter_map(tag).collect(),
            overhead: Overhead::read(row, tiles),
        }
    }
}

/// A picture that is small enough to be kept at every distance.
fn art(value: Value) -> Option<Id<Art>> {
    let art = value.art(FOLDER)?;
    let (width, height) = value.loader.art_size(art);
    if width > 8 * limits::WALL_PIXELS || height > limits::WALL_PIXELS {
        let limit = limits::WALL_PIXELS;
        let message = format!("this picture is past the limit of {}x{limit} px", 8 * limit);
        return value.reject(message, "the stock walls are 96x80");
    }
    Some(art)
}

/// A table from ids to pictures, the author's before the `usual` ones.
fn pictures<T: Kind>(
    row: &Fields,
    key: &'static str,
    usual: &[(&str, &str)],
) -> Vec<(Id<T>, Id<Art>)> {
    let loader = row.loader();
    let own = row.get(key).entries().filter_map(|entry| entry.key_id().zip(art(entry)));
    let mut all: Vec<_> = own.collect();
    for (id, name) in usual {
        if let Some(id) = loader.peek(id).filter(|id| all.iter().all(|(other, _)| other != id)) {
            all.extend(loader.art_if_any(FOLDER, name).map(|art| (id, art)));
        }
    }
    all
}

impl Overhead {
    /// A tile that did not block, or did, as the generator expects would break its promise.
    fn read(row: &Fields, tiles: &Table<Tile>) -> Self {
        let checked = |value: Value, fits: fn(&Tile) -> bool, wanted: &str| {
            let tile = value.id::<Tile>()?;
            let message = format!("the tile `{}` is not {wanted}", tiles.key(tile));
            let help = "choose another, or change its row in `[tiles]`";
            if fits(&tiles[tile]) { Some(tile) } else { value.reject(message, help) }
        };
        let needed = |key, usual, fits, wanted| {
            let usual = || row.loader().find(usual, row.spot());
            checked(row.get(key), fits, wanted).or_else(usual).unwrap_or(Id::new(0))
        };
        let solid = |tile: &Tile| tile.is_wall();
        let open = |tile: &Tile| tile.is_open_ground();
        let decoration = |value| checked(value, Tile::is_decoration, "a decoration");
        let decorations = |key| row.get(key).list().take(32).filter_map(decoration).collect();
        Self {
            ground: needed("ground", "stone_floor", open, "one cell of open ground"),
            top: needed("wall_top", "wall_top", solid, "one solid cell"),
            face: needed("wall_face", "stone_wall", solid, "one solid cell"),
            shade: decoration(row.get("shade")),
            litter: decorations("litter"),
            hangings: decorations("hangings"),
        }
    }

    /// The ground and the picture of a floor's cells. A wall's face is up to `face` cells high.
    pub fn lay(
        &self,
        tiles: &Table<Tile>,
        tile_size: i32,
        (width, face): (i32, i32),
        cells: &[u8],
        extras: &[Extra],
    ) -> Layout {
        let on_ground = |upper: &[Id<Tile>]| [&[self.ground], upper].concat();
        let mut piles = vec![on_ground(&[self.top]), on_ground(&[])];
        piles.extend(extras.iter().map(|extra| on_ground(&extra.tiles)));
        let (faced, shaded) = (piles.len(), piles.len() + 1);
        piles.extend([on_ground(&[self.face]), on_ground(self.shade.as_slice())]);
        let littered = piles.len();
        piles.extend(self.litter.iter().map(|&tile| on_ground(&[tile])));
        let hung = piles.len();
        piles.extend(self.hangings.iter().map(|&tile| on_ground(&[self.face, tile])));

        let row = width as usize;
        let is_wall = |index: usize| cells.get(index).is_none_or(|&cell| cell == WALL);
        let one_in = |index: usize, odds: usize, kinds: usize| {
            let mixed = (index as u32).wrapping_mul(0x9E37_79B1);
            let roll = ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 12) as usize;
            roll.is_multiple_of(odds).then(|| (roll / odds).checked_rem(kinds)).flatten()
        };
        let pile = |(index, &cell): (usize, &u8)| match cell {
            WALL if !is_wall(index + row) => {
                let hanging =
                    one_in(index, 7, self.hangings.len()).filter(|_| index.is_multiple_of(2));
                hanging.map_or(faced, |nth| hung + nth)
            }
            WALL if face > 1 && !is_wall(index + 2 * row) && is_wall(index.wrapping_sub(row)) => {
                faced
            }
            FLOOR => match one_in(index, 24, self.litter.len()) {
                _ if is_wall(index.wrapping_sub(row)) && self.shade.is_some() => shaded,
                litter => litter.map_or(FLOOR.into(), |nth| littered + nth),
            },
            other => other.into(),
        };
        let chosen: Vec<u16> = cells.iter().enumerate().map(|cell| pile(cell) as u16).collect();
        let mut layout = Layout::piled(tiles, tile_size, width, &piles, &chosen);
        if extras.iter().any(|extra| extra.region > 0) {
            for (ground, &cell) in layout.terrain.cells.iter_mut().zip(cells) {
                let extra = usize::from(cell).checked_sub(2).map(|nth| extras[nth].region);
                ground.region = extra.filter(|&region| region > 0).unwrap_or(ground.region);
            }
        }
        layout
    }
}
