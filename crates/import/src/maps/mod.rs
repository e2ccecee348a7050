//! Maps: a Tiled file for the tiles, and a script file for the settings and the events.

mod tilesets;
mod tmx;

use std::collections::BTreeMap;

use serde_json::Value;

pub use self::tilesets::{Autotiles, cell_of, plain_sheet};
use crate::Topic;
use crate::events::{VEHICLES, in_quotes, plain, write_events};
use crate::job::{Job, entry};
use crate::json::Json;
use crate::project::{Map, Table};
use crate::toml::{comment, joined};

/// A map as it is drawn: as the project has it, or after Change Tileset or Change Parallax.
#[derive(Clone)]
pub struct Redrawing<'a> {
    id: String,
    map: i32,
    tileset: i32,
    /// The parameters of a Change Parallax.
    parallax: Option<&'a Value>,
}

/// The id of a copy of a map that has another tileset, unless that is 0, or another parallax.
pub fn redrawing<'a>(
    job: &mut Job<'a>,
    map: i32,
    (tileset, parallax): (i32, Option<&'a Value>),
) -> String {
    let (own, id) = (
        job.project.maps[&map].json["tilesetId"].int(),
        job.names.id(Table::MapInfos, map).unwrap_or_default(),
    );
    let tileset = if tileset == 0 { own } else { tileset };
    let known = &mut job.needs.redrawings;
    if (tileset, parallax) == (own, None) {
        return id.into();
    } else if let Some(same) =
        known.iter().find(|one| (one.map, one.tileset, one.parallax) == (map, tileset, parallax))
    {
        return same.id.clone();
    }
    // No id that is made from a name has two underscores together.
    let id = format!("{id}__{}", known.iter().filter(|one| one.map == map).count() + 2);
    known.push(Redrawing { id: id.clone(), map, tileset, parallax });
    id
}

impl Job<'_> {
    /// A cell as a script writes it. One that is off the map is moved onto it.
    pub fn cell(&mut self, map: i32, x: &Value, y: &Value) -> String {
        let (x, y) = self.nearest_cell(map, x, y);
        format!("{x},{y}")
    }

    fn nearest_cell(&mut self, map: i32, x: &Value, y: &Value) -> (i32, i32) {
        let (Map { width, height, .. }, given) = (&self.project.maps[&map], (x.int(), y.int()));
        let cell = (given.0.clamp(0, width - 1), given.1.clamp(0, height - 1));
        if cell != given {
            self.note(
                Topic::Untidy,
                format!("{},{} is off map {map}, so the nearest cell is taken", given.0, given.1),
            );
        }
        cell
    }
}

pub fn write_all(job: &mut Job) {
    let mut drawings = Vec::new();
    for (number, id) in job.names.all(Table::MapInfos) {
        let map = &job.project.maps[&number];
        job.place = Map::place(number);
        let wanted = (map.width * map.height * 6) as usize;
        if map.data.len() != wanted {
            let fate =
                if map.data.len() < wanted { "the rest is empty" } else { "the rest is left out" };
            job.note(
                Topic::Untidy,
                format!("its data holds {} numbers instead of {wanted}; {fate}", map.data.len()),
            );
        }
        let text = settings(job, number, &map.json).join("\n") + "\n" + &write_events(job, number);
        job.files.insert(format!("maps/{id}.yusha"), text);
        job.report.count("Maps");
        drawings.push(Redrawing {
            id: id.into(),
            map: number,
            tileset: map.json["tilesetId"].int(),
            parallax: None,
        });
    }
    vehicles(job);
    for Redrawing { id, map, .. } in job.needs.redrawings.clone() {
        let (own, loops) = (
            job.names.id(Table::MapInfos, map).unwrap_or_default(),
            loops(&job.project.maps[&map].json),
        );
        let lines = [format!("# Nobody comes here: a script on `{own}` says `redraw as {id}`.")];
        job.files.insert(
            format!("maps/{id}.yusha"),
            lines.into_iter().chain(loops).map(|line| line + "\n").collect(),
        );
    }
    drawings.append(&mut job.needs.redrawings);
    let tilesets = tilesets::write_all(job, &drawings);
    for drawing in &drawings {
        let text = tmx::write(job, drawing, &tilesets[&drawing.tileset]);
        job.files.insert(format!("maps/{}.tmx", drawing.id), text);
    }
}

fn loops(json: &Value) -> Option<String> {
    ["loops down", "loops across", "loops"]
        .get((json["scrollType"].int() - 1) as usize)
        .map(|&line| line.into())
}

fn settings(job: &mut Job, number: i32, json: &Value) -> Vec<String> {
    let mut lines: Vec<String> =
        comment(&entry("Map", number, job.project.name(Table::MapInfos, number))).collect();
    lines.extend(comment(json["note"].text()));
    let name = plain(job, json["displayName"].text())
        .replace(|c| matches!(yusha_data::narrow(c), '{' | '}'), "");
    lines.extend((!name.is_empty()).then(|| format!("name {}", in_quotes(&name))));
    if json["autoplayBgm"].on() {
        lines
            .push(format!("music {}", job.track("bgm", &json["bgm"]).as_deref().unwrap_or("none")));
    }
    if json["autoplayBgs"].on() {
        lines.extend(job.track("bgs", &json["bgs"]).map(|track| format!("ambience {track}")));
    }
    let is_world = job.project.row(Table::Tilesets, json["tilesetId"].int())["mode"] == 0;
    let backdrop = match json["specifyBattleback"].on() {
        true => job.backdrop(json["battleback1Name"].text(), json["battleback2Name"].text()),
        false if is_world && job.has_picture("battlebacks1", "Grassland") => {
            job.backdrop("Grassland", "Grassland")
        }
        false => None,
    };
    lines.extend(backdrop.map(|backdrop| format!("backdrop {backdrop}")));
    lines.extend(loops(json));
    lines.extend(json["disableDashing"].on().then(|| "forbid dash".into()));
    lines.extend(encounters(job, json));
    lines
}

/// A troop with no regions is met everywhere, so each region's table holds those too.
fn encounters(job: &mut Job, json: &Value) -> Vec<String> {
    let mut troops = Vec::new();
    for entry in json["encounterList"].list().iter().filter(|entry| entry["weight"].int() > 0) {
        let regions: Vec<i32> = entry["regionSet"].list().iter().map(Json::int).collect();
        let troop = job.id(Table::Troops, entry["troopId"].int());
        troops
            .extend(troop.map(|troop| {
                (format!("  {troop} {}", entry["weight"].int().min(10_000)), regions)
            }));
    }
    let met_in = |region: i32| -> Vec<String> {
        let met =
            troops.iter().filter(|(_, regions)| regions.is_empty() || regions.contains(&region));
        met.map(|(line, _)| line.clone()).collect()
    };
    let (everywhere, mut tables) = (met_in(0), BTreeMap::<_, Vec<i32>>::new());
    for region in 1..=255 {
        tables.entry(met_in(region)).or_default().push(region);
    }
    tables.remove(&everywhere);
    let mut tables: Vec<_> = tables.into_iter().map(|(lines, regions)| (regions, lines)).collect();
    tables.extend((!everywhere.is_empty()).then_some((Vec::new(), everywhere)));
    tables.sort();
    let steps = json["encounterStep"].int().clamp(1, 10_000);
    let table = |(regions, lines): (Vec<i32>, Vec<String>)| {
        let within = if regions.is_empty() {
            String::new()
        } else {
            format!("in region {} ", joined(regions))
        };
        [format!("encounters {within}every {steps} steps at least 0")].into_iter().chain(lines)
    };
    tables.into_iter().flat_map(table).collect()
}

/// A vehicle that starts nowhere is listed on the first map, if any script names it.
fn vehicles(job: &mut Job) {
    job.place = "data/System.json".into();
    for (index, id) in VEHICLES.into_iter().enumerate() {
        let json = &job.project.system[id];
        let number = json["startMapId"].int();
        let (map, at) =
            match (job.names.id(Table::MapInfos, number), job.names.all(Table::MapInfos).next()) {
                (Some(map), _) => {
                    (map, format!(" at {}", job.cell(number, &json["startX"], &json["startY"])))
                }
                (None, Some((_, first))) if job.needs.vehicles[index] => (first, String::new()),
                _ => continue,
            };
        job.needs.vehicles[index] = true;
        let sprite =
            job.sprite_or_blank(json["characterName"].text(), json["characterIndex"].int());
        let music = job.track("bgm", &json["bgm"]).unwrap_or_else(|| job.silence("bgm"));
        job.append(
            &format!("maps/{map}.yusha"),
            &format!("\n{id} {id}{at}\n  sprite {sprite}\n  music {music}\n"),
        );
    }
}
