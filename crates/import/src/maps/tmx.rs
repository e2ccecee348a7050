//! Writes a map's tiles, shadows, regions, parallax and event marks as Tiled saves them.

use std::fmt::Write;

use yusha_data::Cell;
use yusha_data::tileset::{Footing, plain_tsx};

use super::Redrawing;
use super::tilesets::{STAR, Tileset};
use crate::assets::{Recipe, StandIn};
use crate::job::{Job, entry};
use crate::json::Json;
use crate::project::Map;

const SHADOWS: u32 = 16;

struct Tmx<'a> {
    map: &'a Map,
    layers: String,
    /// The last id that a layer was given.
    last: usize,
}

impl Tmx<'_> {
    fn id(&mut self) -> usize {
        self.last += 1;
        self.last
    }

    /// Adds a layer unless it is empty, and gives whether it did.
    fn layer(&mut self, name: &str, visible: bool, tile: impl Fn(i32) -> u32) -> bool {
        let Map { width, height, .. } = *self.map;
        let tiles: Vec<u32> = (0..width * height).map(tile).collect();
        if tiles.iter().all(|&tile| tile == 0) {
            return false;
        }
        let mut data = String::with_capacity(tiles.len() * 3);
        for row in tiles.chunks(width as usize) {
            row.iter().for_each(|tile| _ = write!(data, "{tile},"));
            data.push('\n');
        }
        let (id, hidden, data) =
            (self.id(), if visible { "" } else { " visible=\"0\"" }, &data[..data.len() - 2]);
        self.layers += &format!(
            " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\"{hidden}>\n  \
             <data encoding=\"csv\">\n{data}\n</data>\n </layer>\n"
        );
        true
    }

    /// Gives whether the picture lies fixed under the map, as a floor does.
    fn parallax(&mut self, job: &mut Job, drawing: &Redrawing) -> bool {
        let keys = ["parallaxName", "parallaxLoopX", "parallaxLoopY", "parallaxSx", "parallaxSy"];
        let part = |at: usize| drawing.parallax.map_or(&self.map.json[keys[at]], |p| &p[at]);
        let Some(image) = job.parallax(part(0).text()) else { return false };
        let is_fixed = part(0).text().rsplit('/').next().is_some_and(|name| name.starts_with('!'));
        let (mut attributes, mut drifts) = (String::new(), String::new());
        let (width, height) = job.project.screen();
        for (axis, loops, speed, screen) in
            [("x", part(1), part(3), width), ("y", part(2), part(4), height)]
        {
            let follow = if is_fixed {
                1.0
            } else if loops.on() {
                0.5
            } else {
                0.0
            };
            if !is_fixed {
                // Tiled measures parallax from the middle of the view, and RPG Maker from its corner.
                let offset = f64::from(screen) / 2.0 * (follow - 1.0);
                attributes += &format!(" offset{axis}=\"{offset}\" parallax{axis}=\"{follow}\"");
            }
            if loops.on() && speed.on() {
                let drift = -30.0 * follow * speed.number();
                drifts += &format!(
                    "   <property name=\"drift_{axis}\" type=\"float\" value=\"{drift}\"/>\n"
                );
            }
        }
        let drifts = if drifts.is_empty() {
            drifts
        } else {
            format!("  <properties>\n{drifts}  </properties>\n")
        };
        let id = self.id();
        self.layers += &format!(
            " <imagelayer id=\"{id}\" name=\"Parallax\"{attributes} repeatx=\"1\" repeaty=\"1\">\n  \
             <image source=\"../art/parallaxes/{image}.png\"/>\n{drifts} </imagelayer>\n"
        );
        is_fixed
    }

    /// Each event's place is an object with its name. Gives how many there are.
    fn marks(&mut self, job: &mut Job, number: i32) -> usize {
        let (size, mut objects) = (job.project.tile_size(), Vec::new());
        for (id, (event, json)) in (1..).zip(self.map.json["events"].rows()) {
            job.place =
                format!("{}, {}", Map::place(number), entry("event", event, json["name"].text()));
            let (x, y) = job.nearest_cell(number, &json["x"], &json["y"]);
            let (name, x, y) =
                (job.names.event(number, event).unwrap_or_default(), x * size, y * size);
            objects.push(format!("  <object id=\"{id}\" name=\"{name}\" type=\"event\" x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\"/>\n"));
        }
        let id = self.id();
        self.layers += &format!(
            " <objectgroup id=\"{id}\" name=\"Events\">\n{} </objectgroup>\n",
            objects.concat()
        );
        objects.len()
    }
}

/// The closed sides of a cell, where its tiles alone would not give what RPG Maker does: it lets
/// tiles that are never drawn decide, and closes a cell in which no tile decides.
fn correction(map: &Map, set: &Tileset, cell: i32, has_floor: bool) -> Option<u32> {
    let tiles = [3, 2, 1, 0].map(|layer| map.layer(layer, cell));
    let is_drawn =
        |tile: &u16| set.numbers.get(usize::from(*tile)).is_some_and(|&number| number > 0);
    let closed = |tile: u16| {
        Some(set.flags.at(tile.into()).int())
            .filter(|flags| flags & STAR == 0)
            .map(|flags| flags as u32 & 15)
    };
    let wanted = tiles.into_iter().find_map(closed).unwrap_or(15);
    let has_floor =
        has_floor || tiles.iter().any(is_drawn) || map.layer(4, cell) > 0 || map.layer(5, cell) > 0;
    let given = tiles.into_iter().filter(is_drawn).find_map(closed).unwrap_or(if has_floor {
        0
    } else {
        15
    });
    (given != wanted).then_some(wanted)
}

/// The file of a tileset that the importer draws itself.
fn own_tileset(
    job: &mut Job,
    name: &'static str,
    picture: StandIn,
    footing: fn(u8, u8) -> Footing,
    rows: u8,
) -> String {
    let id = job.art("tilesets", &format!("/{name}"), name, |_| Recipe::StandIn(picture));
    let size = job.project.tile_size();
    job.files.entry(format!("art/tilesets/{id}.tsx")).or_insert_with(|| {
        let footings: Vec<_> =
            (0..rows).flat_map(|row| (0..16).map(move |column| footing(row, column))).collect();
        plain_tsx(&footings, 16, size, &format!("{id}.png"))
    });
    id + ".tsx"
}

fn marking(row: u8, column: u8) -> Footing {
    let ground = match row.checked_sub(1) {
        Some(row) => Cell { region: row * 16 + column, ..Cell::default() },
        None => Cell { closed: column, ..Cell::default() },
    };
    Footing { ground, decides: row == 0, ..Footing::default() }
}

pub fn write(job: &mut Job, drawing: &Redrawing, set: &Tileset) -> String {
    let (map, size) = (&job.project.maps[&drawing.map], job.project.tile_size());
    let (mut tmx, mut files) = (Tmx { map, layers: String::new(), last: 0 }, set.files.clone());
    job.place = Map::place(drawing.map);
    let has_floor = tmx.parallax(job, drawing);
    let (shadows, markings) = (set.end, set.end + SHADOWS);
    let from = |first: u32, value: u16| if value == 0 { 0 } else { first + u32::from(value) };
    for layer in 0..4 {
        if layer == 2 && tmx.layer("Shadows", true, |cell| from(shadows, map.layer(4, cell) & 15)) {
            files.push((
                shadows,
                own_tileset(job, "shadows", StandIn::Shadows(size), |_, _| Footing::default(), 1),
            ));
        }
        let number =
            |cell| set.numbers.get(usize::from(map.layer(layer, cell))).copied().unwrap_or(0);
        tmx.layer(&format!("Layer {}", layer + 1), true, number);
    }
    let regions = tmx.layer("Regions", false, |cell| from(markings + 16, map.layer(5, cell) & 255));
    if tmx.layer("Passage", false, |cell| {
        correction(map, set, cell, has_floor).map_or(0, |closed| markings + closed)
    }) || regions
    {
        files.push((markings, own_tileset(job, "markings", StandIn::Markings(size), marking, 17)));
    }
    let is_own = job.names.id(crate::project::Table::MapInfos, drawing.map) == Some(&drawing.id);
    let objects = if is_own { tmx.marks(job, drawing.map) } else { 0 };

    let link = |(first, file): &(u32, String)| {
        format!(" <tileset firstgid=\"{first}\" source=\"../art/tilesets/{file}\"/>\n")
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" orientation=\"orthogonal\" \
         renderorder=\"right-down\" width=\"{}\" height=\"{}\" tilewidth=\"{size}\" tileheight=\"{size}\" \
         infinite=\"0\" nextlayerid=\"{}\" nextobjectid=\"{}\">\n{}{}</map>\n",
        map.width,
        map.height,
        tmx.last + 1,
        objects + 1,
        files.iter().map(link).collect::<String>(),
        tmx.layers
    )
}
