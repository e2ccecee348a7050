//! Maps: a layout from Tiled or a text grid, and the settings and events in the `.yusha` beside it.

mod event;
pub(crate) mod lines;
pub(crate) mod read_event;
mod read_line;
pub(crate) mod roll;
pub(crate) mod shorthand;
mod watch;

use std::ops::Range;

pub use event::*;
pub use watch::Watch;

use crate::battle::Troop;
use crate::dungeon::{DungeonTheme, Plan};
use crate::field::Privileges;
use crate::script::{Expr, Text, Track};
use crate::tiles::Layout;
use crate::toml::Value;
use crate::{Art, Dir, Id, Kind, Pos, Table, Terrain, is_id_char, plain_id};

/// One map. Its key is the name of its file.
pub struct Map {
    /// For a generated floor, only its [kit](crate::dungeon): ask the world for the floor itself.
    pub layout: Layout,
    /// What is to be generated, for a floor of a dungeon.
    pub plan: Option<Plan>,
    pub settings: MapSettings,
    /// Named cells: marks, `place` lines and where events start.
    pub places: Table<Place>,
    /// Its events, as indices into [`crate::GameData::events`].
    pub events: Range<usize>,
    pub watch: Watch,
}

impl Kind for Map {
    const NAME: &'static str = "map";
}

impl Map {
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.layout.terrain
    }

    /// Whether the party draws an automap of it.
    #[inline]
    pub fn is_charted(&self) -> bool {
        self.plan.is_some() || self.settings.first_person.is_some()
    }

    /// The encounters of a region, or else those of the whole map.
    pub fn encounters(&self, region: u8) -> Option<&Encounters> {
        let tables = &self.settings.encounters;
        let own = tables.iter().find(|table| table.regions.contains(&region));
        own.or_else(|| tables.iter().find(|table| table.regions.is_empty()))
    }
}

/// What a map's own lines say.
#[derive(Debug, Default)]
pub struct MapSettings {
    pub name: Option<Id<Text>>,
    /// `None` keeps the music that is playing; `Some(None)` is silence.
    pub music: Option<Option<Track>>,
    pub ambience: Option<Track>,
    pub backdrop: Option<Id<Art>>,
    /// Whether the weather is kept off it.
    pub indoors: bool,
    /// How its walls look, if it is walked in first person.
    pub first_person: Option<Id<DungeonTheme>>,
    pub privileges: Privileges,
    pub encounters: Vec<Encounters>,
    /// Where a skill that returns to this town arrives, once it has been visited.
    pub town: Option<Location>,
    /// Where a skill that leaves this dungeon arrives.
    pub exit: Option<Location>,
}

/// The random battles of a map, or of some of its regions.
#[derive(Debug)]
pub struct Encounters {
    /// Empty for the rest of the map.
    pub regions: Vec<u8>,
    pub mean_steps: u16,
    pub least_steps: u16,
    pub backdrop: Option<Id<Art>>,
    pub troops: Vec<Encounter>,
}

/// One line of an encounter table.
#[derive(Debug)]
pub struct Encounter {
    pub troop: Id<Troop>,
    pub weight: u32,
    pub condition: Option<Expr>,
}

/// A named cell of a map.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub area: crate::Area,
    pub facing: Option<Dir>,
}

/// A cell of some map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Location {
    pub map: Id<Map>,
    pub pos: Pos,
    /// `None` keeps the way that the hero faces.
    pub facing: Option<Dir>,
}

/// A boat, a ship or an airship.
#[derive(Debug)]
pub struct Vehicle {
    pub craft: Craft,
    /// `None` if it is nowhere until a script places it.
    pub start: Option<Location>,
    pub look: Look,
    pub name: Option<Id<Text>>,
    pub music: Option<Track>,
}

impl Kind for Vehicle {
    const NAME: &'static str = "vehicle";
}

/// What a vehicle can cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Craft {
    Boat,
    Ship,
    Airship,
}

/// The id of the map in a file called `stem`: `old town-2` gives `old_town_2`.
pub fn map_key(stem: &str) -> String {
    let key: String = plain_id(stem).chars().map(|c| if is_id_char(c) { c } else { '_' }).collect();
    if crate::is_id(&key) { key } else { format!("map{key}") }
}

/// Where the hero stands on a map when nothing says where: its place `start`, or else the open
/// cell nearest its middle.
pub fn default_place(terrain: &Terrain, places: &Table<Place>) -> Place {
    places.find("start").map(|start| places[start]).unwrap_or_else(|| {
        let middle = Pos::new(terrain.width / 2, terrain.height / 2);
        Place { area: crate::Area::cell(terrain.nearest_open(middle)), facing: None }
    })
}

/// Reads `village`, `village.gate` or `village,3,4`. The error is a message and a likely fix.
pub fn locate(maps: &Table<Map>, written: &str) -> Result<Location, (String, String)> {
    let unknown = |what: &str, name: &str, known: Vec<&str>| {
        let help = match crate::diagnostic::nearest(name, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => format!("add that {what}"),
            None => format!("for example: {}", known[..known.len().min(10)].join(", ")),
        };
        (format!("there is no {what} called `{name}`"), help)
    };
    let written = plain_id(written);
    let mut parts = written.split([',', '、']).map(str::trim);
    let head = parts.next().unwrap_or_default();
    let (name, place) =
        head.split_once('.').map_or((head, None), |(map, place)| (map, Some(place)));
    let map =
        maps.find(&map_key(name)).ok_or_else(|| unknown("map", name, maps.keys().collect()))?;
    let (terrain, places) = (maps[map].terrain(), &maps[map].places);
    let numbers: Vec<_> = parts.map(str::parse::<i32>).collect();
    let place = match (place, &numbers[..]) {
        (None, []) => default_place(terrain, places),
        (Some(place), []) => {
            places[places
                .find(place)
                .ok_or_else(|| unknown("place", place, places.keys().collect()))?]
        }
        (None, &[Ok(x), Ok(y)]) => Place { area: crate::Area::cell(Pos::new(x, y)), facing: None },
        _ => {
            return Err((
                format!("`{written}` is not a place"),
                "write `map`, `map.place` or `map,x,y`".into(),
            ));
        }
    };
    terrain.check(place.area.corner, name)?;
    Ok(Location { map, pos: place.area.corner, facing: place.facing })
}

/// The `start` of `game.toml`. A game with one map need not say.
pub(crate) fn read_start(start: Value, maps: &Table<Map>) -> Location {
    let declared = start.loader.keys::<Map>();
    start.loader.note("start", start.spot());
    let written = match &declared[..] {
        _ if start.is_present() => start.text(),
        [only] => Some(only.as_str()),
        [] => start.reject(
            "this game has no map",
            "add a text grid such as maps/village.map, or a Tiled map",
        ),
        [first, ..] => {
            start.reject("`start` is missing", format!("add a line such as: start = \"{first}\""))
        }
    };
    // A map with errors has been left out, and reported.
    let found = written.filter(|_| maps.len() == declared.len()).and_then(|written| {
        locate(maps, written).map_or_else(|(message, help)| start.reject(message, help), Some)
    });
    found.unwrap_or(Location { map: Id::new(0), pos: Pos::default(), facing: None })
}
