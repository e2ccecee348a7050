//! Finds a project's files and reads its data. Nothing here writes.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Value;
use yusha_data::files::{Files, Folder, has_extension};
use yusha_data::plain_id;

use crate::json::Json;
use crate::{ImportError, Report, Topic};

/// RPG Maker's editor stops at 256, and plugins reach a few times that.
const MAP_SIDE: i32 = 2048;
const ENCRYPTED: &[&str] = &["rpgmvp", "rpgmvo", "rpgmvm", "png_", "ogg_", "m4a_"];

/// A list of numbered things in the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Table {
    Actors,
    Classes,
    Skills,
    Items,
    Weapons,
    Armors,
    Enemies,
    Troops,
    States,
    Animations,
    Tilesets,
    CommonEvents,
    MapInfos,
    // The rest are lists of names in System.json.
    Elements,
    SkillTypes,
    WeaponTypes,
    ArmorTypes,
    EquipTypes,
    Switches,
    Variables,
}

impl Table {
    /// Each with its file in `data/` or its key in System.json, and what one entry is called.
    pub const ALL: [(Self, &str, &str); 20] = [
        (Self::Actors, "Actors.json", "actor"),
        (Self::Classes, "Classes.json", "class"),
        (Self::Skills, "Skills.json", "skill"),
        (Self::Items, "Items.json", "item"),
        (Self::Weapons, "Weapons.json", "weapon"),
        (Self::Armors, "Armors.json", "armor"),
        (Self::Enemies, "Enemies.json", "enemy"),
        (Self::Troops, "Troops.json", "troop"),
        (Self::States, "States.json", "state"),
        (Self::Animations, "Animations.json", "animation"),
        (Self::Tilesets, "Tilesets.json", "tileset"),
        (Self::CommonEvents, "CommonEvents.json", "common event"),
        (Self::MapInfos, "MapInfos.json", "map"),
        (Self::Elements, "elements", "element"),
        (Self::SkillTypes, "skillTypes", "skill type"),
        (Self::WeaponTypes, "weaponTypes", "weapon type"),
        (Self::ArmorTypes, "armorTypes", "armor type"),
        (Self::EquipTypes, "equipTypes", "slot"),
        (Self::Switches, "switches", "switch"),
        (Self::Variables, "variables", "variable"),
    ];

    pub fn file(self) -> &'static str {
        if self < Self::Elements { Self::ALL[self as usize].1 } else { "System.json" }
    }

    pub fn noun(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// A map that could be read.
pub struct Map {
    pub json: Value,
    /// Six layers, each row by row. It may be shorter than that.
    pub data: Vec<u16>,
    pub width: i32,
    pub height: i32,
}

impl Map {
    pub fn place(number: i32) -> String {
        format!("data/Map{number:03}.json")
    }

    pub fn layer(&self, layer: i32, cell: i32) -> u16 {
        self.data.get((layer * self.width * self.height + cell) as usize).copied().unwrap_or(0)
    }

    fn read(mut json: Value) -> Result<Self, String> {
        let (width, height) = (json["width"].int(), json["height"].int());
        if ![width, height].iter().all(|side| (1..=MAP_SIDE).contains(side)) {
            return Err(format!("is {width} by {height} cells; a side must be 1 to {MAP_SIDE}"));
        }
        let tile = |tile: &Value| u16::try_from(tile.int()).unwrap_or(0);
        let data = json["data"].take().list().iter().map(tile).collect();
        Ok(Self { json, data, width, height })
    }
}

pub struct Project {
    folder: Folder,
    /// Every file's path, by its path below the game's root in lower case.
    paths: HashMap<String, String>,
    /// Such as `www/`.
    root: String,
    pub system: Value,
    tables: Vec<Value>,
    pub maps: BTreeMap<i32, Map>,
}

/// The folder that is meant by a folder, or by a file such as Game.rpgproject.
pub fn folder_of(source: &Path) -> &Path {
    match source.parent() {
        Some(parent) if source.is_file() && parent == Path::new("") => Path::new("."),
        Some(parent) if source.is_file() => parent,
        _ => source,
    }
}

impl Project {
    pub fn read(source: &Path, report: &mut Report) -> Result<Self, ImportError> {
        let mut project = Self::open(folder_of(source))?;
        let system = project.json("data/System.json");
        project.system = system
            .and_then(|json| json.is_object().then_some(json).ok_or("holds no settings".into()))
            .map_err(|why| ImportError::Broken("data/System.json".into(), why))?;
        let claims = ["hasEncryptedImages", "hasEncryptedAudio"];
        if let Some(key) = claims.iter().find(|key| project.system[key].on()) {
            return Err(ImportError::Encrypted(format!("{key} in System.json")));
        }
        for (table, name, _) in Table::ALL {
            let path = format!("data/{name}");
            let rows = match table < Table::Elements {
                true => project.json(&path).and_then(|json| match json.is_array() {
                    true => Ok(json),
                    false => Err("is not a list".into()),
                }),
                false => Ok(project.system[name].clone()),
            };
            project.tables.push(rows.unwrap_or_else(|why| {
                report.note(Topic::Untidy, &path, format!("{why}, so it counts as empty"));
                Value::Null
            }));
        }
        project.read_maps(report);
        if project.maps.is_empty() {
            return Err(ImportError::Broken("data/Map001.json".into(), "cannot be read".into()));
        }
        report.maker = if project.is_mz() { "MZ" } else { "MV" };
        report.plugins = project.plugins(report);
        Ok(project)
    }

    fn open(source: &Path) -> Result<Self, ImportError> {
        let refuse = |why: &str| ImportError::NotAProject(source.into(), why.into());
        // Asked first, so that a wrong path such as the home folder is not listed to its depths.
        let entries = std::fs::read_dir(source).map_err(|error| refuse(&error.to_string()))?;
        let mut names = entries.flatten().map(|entry| entry.file_name().to_ascii_lowercase());
        if !names.any(|name| name == "data" || name == "www") {
            return Err(refuse("it has no data/System.json"));
        }
        let folder = Folder::open(source).map_err(|error| refuse(&format!("it {error}")))?;
        let listed = folder.list();
        let has = |path: String| listed.iter().any(|other| other.eq_ignore_ascii_case(&path));
        let Some(root) =
            ["", "www/"].into_iter().find(|root| has(format!("{root}data/System.json")))
        else {
            let older = ["rxdata", "rvdata", "rvdata2"];
            return Err(refuse(match listed.iter().any(|path| has_extension(path, &older)) {
                true => "it is from RPG Maker XP, VX or VX Ace",
                false => "it has no data/System.json",
            }));
        };
        let below = |path: &String| Some((key(path).strip_prefix(root)?.to_owned(), path.clone()));
        let paths: HashMap<_, _> = listed.iter().filter_map(below).collect();
        // A few encrypted leftovers beside the plain files do no harm.
        let pictures = |extensions| {
            let inside = |path: &&String| path.starts_with("img/") || path.starts_with("audio/");
            let found = paths.keys().filter(inside).filter(|path| has_extension(path, extensions));
            found.collect::<Vec<_>>()
        };
        let encrypted = pictures(ENCRYPTED);
        if encrypted.len() * 4 > pictures(&["png", "ogg"]).len()
            && let Some(first) = encrypted.into_iter().min()
        {
            return Err(ImportError::Encrypted(paths[first].clone()));
        }
        let (system, tables, maps) = Default::default();
        Ok(Self { folder, paths, root: root.into(), system, tables, maps })
    }

    fn read_maps(&mut self, report: &mut Report) {
        let mut numbers: Vec<i32> = self.table(Table::MapInfos).rows().map(|(n, _)| n).collect();
        let mut files: Vec<_> =
            self.paths.iter().filter(|(key, _)| key.starts_with("data/")).collect();
        files.sort();
        for (key, path) in files {
            let digits = key.strip_prefix("data/map").and_then(|rest| rest.strip_suffix(".json"));
            let number = digits.and_then(|digits| digits.parse().ok());
            let is_table =
                |&(table, ..): &(Table, _, _)| table.file().eq_ignore_ascii_case(&key[5..]);
            match number.filter(|&n| n > 0 && Map::place(n).eq_ignore_ascii_case(key)) {
                Some(number) if numbers.contains(&number) => {}
                Some(number) => {
                    report.note(Topic::Untidy, path, "is not in MapInfos.json, but is imported");
                    numbers.push(number);
                }
                None if Table::ALL.iter().any(is_table) => {}
                None => report.note(Topic::Untidy, path, "is no file of RPG Maker's, and is left"),
            }
        }
        let read = |number| (number, self.json(&Map::place(number)).and_then(Map::read));
        for (number, map) in numbers.into_par_iter().map(read).collect::<Vec<_>>() {
            match map {
                Ok(map) => drop(self.maps.insert(number, map)),
                Err(why) => {
                    let message = format!("{why}, so this map is left out");
                    report.note(Topic::Untidy, &Map::place(number), message)
                }
            }
        }
    }

    /// The names of the plugins that are switched on.
    fn plugins(&self, report: &mut Report) -> Vec<String> {
        let Ok(bytes) = self.bytes("js/plugins.js") else { return Vec::new() };
        let text = String::from_utf8_lossy(&bytes);
        let list = text.find('[').zip(text.rfind(']')).and_then(|(from, to)| text.get(from..=to));
        let Some(Ok(list)) = list.map(serde_json::from_str::<Value>) else {
            report.note(
                Topic::Untidy,
                "js/plugins.js",
                "holds no list of plugins that can be read",
            );
            return Vec::new();
        };
        let enabled = list.list().iter().filter(|plugin| plugin["status"].on());
        enabled.map(|plugin| plugin["name"].text().to_owned()).collect()
    }

    /// How a path is really spelt, below the game's root.
    pub fn find(&self, path: &str) -> Option<&str> {
        self.paths.get(&key(path)).map(|path| &path[self.root.len()..])
    }

    /// The error continues a sentence that names the file.
    pub fn bytes(&self, path: &str) -> Result<Arc<[u8]>, String> {
        let path = self.paths.get(&key(path)).ok_or("is missing")?;
        self.folder.read(path).map_err(|error| error.to_string())
    }

    fn json(&self, path: &str) -> Result<Value, String> {
        let bytes = self.bytes(path)?;
        let text = String::from_utf8_lossy(&bytes);
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("is not JSON ({error})"))
    }

    pub fn table(&self, table: Table) -> &Value {
        &self.tables[table as usize]
    }

    pub fn row(&self, table: Table, number: i32) -> &Value {
        self.table(table).at(number)
    }

    /// What the author called an entry.
    pub fn name(&self, table: Table, number: i32) -> &str {
        let row = self.row(table, number);
        row.as_str().unwrap_or(row["name"].text())
    }

    pub fn is_mz(&self) -> bool {
        self.system["advanced"].is_object()
    }

    pub fn tile_size(&self) -> i32 {
        Some(self.system["tileSize"].int()).filter(|size| (8..=64).contains(size)).unwrap_or(48)
    }

    pub fn screen(&self) -> (i32, i32) {
        let side = |key, usual, least, most| match self.system["advanced"][key].int() {
            0 => usual,
            side => side.clamp(least, most),
        };
        (side("screenWidth", 816, 160, 1920), side("screenHeight", 624, 144, 1080))
    }
}

/// Windows, where most projects are made, minds neither case nor normal form.
fn key(path: &str) -> String {
    plain_id(path).to_lowercase()
}
