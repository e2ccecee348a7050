//! Gives everything that has a number in the project an id, made from its name.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;
use yusha_data::{limits, plain_id};

use crate::json::Json;
use crate::project::{Project, Table};

/// Characters of a name that its id keeps.
const LENGTH: usize = 40;

/// Words that mean something where an id could stand, and files that Windows will not make.
const RESERVED: &str = "a abs aboard airship and at battle blocked boat cancel chance close color \
    colour contains count defeated distance down else enemies enemy event event_at everyone facing false fast \
    fled follower followers from gauge gold has held hero icon if in is left length lost map max me \
    member min minigame moving music my none not or over page party pause picture pictures position \
    press pressed random region riding right room round ship skipped slot start steps tag text \
    tick ticks timer to true unconverted up usual won x y entry button back toward away \
    con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3";

/// The engine's own rows, which stand for RPG Maker's fixed ones.
const FIXED: [(Table, i32, &str); 3] =
    [(Table::Skills, 1, "attack"), (Table::Skills, 2, "guard"), (Table::States, 1, "fallen")];

/// RPG Maker's eight parameters, in order.
pub const STATS: [&str; 8] =
    ["max_hp", "max_mp", "attack", "defense", "magic", "spirit", "speed", "luck"];

/// Ids that must differ from each other, even on a disk that does not mind case.
#[derive(Default)]
pub struct Namespace(HashSet<String>);

impl Namespace {
    /// An id that is as near to `name` as can be. `fallback` is for a name with no letters.
    pub fn claim(&mut self, name: &str, fallback: &str) -> String {
        let plain = plain_id(name);
        let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("_").chars().take(LENGTH).collect();
        let stem = match stem.trim_end_matches('_') {
            "" => fallback.to_owned(),
            stem if stem.starts_with(|c: char| c.is_ascii_digit()) => format!("_{stem}"),
            stem => stem.to_owned(),
        };
        let mut id = stem.clone();
        for count in 2.. {
            let folded = id.to_lowercase();
            if !RESERVED.split(' ').any(|word| word == folded) && self.0.insert(folded) {
                break;
            }
            id = format!("{stem}_{count}");
        }
        id
    }

    /// The same in lower case, for entry `number` of a list of `noun`s.
    fn entry(&mut self, name: &str, noun: &str, number: i32) -> String {
        let name = name.to_lowercase().replace(['\'', '’'], "");
        self.claim(&name, &format!("{}_{number}", noun.replace(' ', "_")))
    }
}

pub struct Names {
    ids: BTreeMap<(Table, i32), String>,
    /// By map and event.
    events: BTreeMap<(i32, i32), String>,
}

impl Names {
    pub fn of(project: &Project) -> Self {
        use Table::*;
        // The first group can all stand in an expression, beside the importer's own scripts.
        let groups: [(&[Table], &str); 13] = [
            (
                &[Actors, Items, Weapons, Armors, Switches, Variables, CommonEvents],
                crate::events::OWN_NAMES,
            ),
            (&[WeaponTypes, ArmorTypes], ""),
            (&[Skills], "attack guard"),
            (&[States], "fallen"),
            (&[Classes], "adventurer"),
            (&[Enemies], ""),
            (&[Troops], ""),
            (&[Animations], ""),
            (&[Tilesets], ""),
            (&[MapInfos], ""),
            (&[Elements], "weapon"),
            (&[SkillTypes], ""),
            (&[EquipTypes], ""),
        ];
        let mut ids = BTreeMap::new();
        for (tables, taken) in groups {
            let mut space = Namespace(taken.split(' ').map(str::to_owned).collect());
            for &table in tables {
                for number in numbers(project, table) {
                    let id = match FIXED.iter().find(|fixed| (fixed.0, fixed.1) == (table, number))
                    {
                        Some((.., id)) => (*id).to_owned(),
                        None => space.entry(project.name(table, number), table.noun(), number),
                    };
                    ids.insert((table, number), id);
                }
            }
        }
        let mut names = Self { ids, events: BTreeMap::new() };
        for (&map, read) in &project.maps {
            let mut space = Namespace::default();
            for (number, event) in read.json["events"].rows() {
                let id = space.entry(&names.event_name(event), "event", number);
                names.events.insert((map, number), id);
            }
        }
        names
    }

    /// Most events keep the editor's `EV001`, so one that leads somewhere is named for that.
    fn event_name(&self, event: &Value) -> String {
        let name = event["name"].text();
        let is_stock = name.strip_prefix("EV").is_some_and(|rest| rest.parse::<u32>().is_ok());
        let page = &event["pages"][0];
        let commands = page["list"].list();
        let transfer = commands.iter().find(|one| one["code"] == 201 && one["parameters"][0] == 0);
        match transfer.and_then(|one| self.id(Table::MapInfos, one["parameters"][1].int())) {
            Some(map) if is_stock && commands.len() < 24 => format!("to {map}"),
            _ => name.to_owned(),
        }
    }

    pub fn id(&self, table: Table, number: i32) -> Option<&str> {
        self.ids.get(&(table, number)).map(String::as_str)
    }

    pub fn all(&self, table: Table) -> impl Iterator<Item = (i32, &str)> {
        let ids = self.ids.range((table, 0)..=(table, i32::MAX));
        ids.map(|(&(_, number), id)| (number, id.as_str()))
    }

    pub fn event(&self, map: i32, event: i32) -> Option<&str> {
        self.events.get(&(map, event)).map(String::as_str)
    }
}

/// The most entries of a list that the engine takes.
pub fn limit(table: Table) -> usize {
    match table {
        Table::Elements => limits::ELEMENTS,
        Table::SkillTypes => limits::SKILL_TYPES,
        Table::EquipTypes => limits::SLOTS,
        _ => usize::MAX,
    }
}

/// The entries of a list that can become something.
fn numbers(project: &Project, table: Table) -> Vec<i32> {
    let rows = project.table(table);
    let is_enemy =
        |member: &Value| project.row(Table::Enemies, member["enemyId"].int()).is_object();
    match table {
        Table::MapInfos => project.maps.keys().copied().collect(),
        Table::Troops => {
            let manned = rows.rows().filter(|(_, row)| row["members"].list().iter().any(is_enemy));
            manned.map(|(number, _)| number).collect()
        }
        _ if table >= Table::Elements => (1..rows.list().len() as i32).take(limit(table)).collect(),
        _ => rows.rows().map(|(number, _)| number).collect(),
    }
}
