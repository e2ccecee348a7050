//! The scripts that an import adds. Nothing in a game is reached by a computed name, so a number
//! that stood for a map, a troop or an actor is looked up in a table.

use super::field::VEHICLES;
use crate::job::Job;
use crate::json::Json;
use crate::project::Table;

/// The names of the importer's own scripts and variables, which nothing of the project's may take.
pub const OWN_NAMES: &str = "go_to_map cut_to_map moor_boat moor_ship moor_airship fight fight_or_flee \
    fight_or_lose fight_flee_or_lose random_troop map_number hero_number hero_name chosen_item \
    chosen_key_item chosen_hidden_item_a chosen_hidden_item_b keypad screen_x screen_y is_on_map \
    board_or_leave own_a own_b own_c own_d set_own_a set_own_b set_own_c set_own_d timer_is_running \
    unlisted_switch unshown_pictures new_game number place value roll faces_left faces_right faces_up";

/// One of the importer's own scripts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lookup {
    Go {
        instant: bool,
    },
    Moor(usize),
    /// With the words in brackets after `battle`.
    Fight(&'static str),
    RandomTroop,
    MapNumber,
    HeroNumber,
    HeroName,
    /// With RPG Maker's type of item.
    ChosenItem(i32),
    Keypad,
    ScreenX,
    ScreenY,
    IsOnMap,
    BoardOrLeave,
    /// A self switch of the event that called a common event.
    Own(&'static str),
    SetOwn(&'static str),
}

impl Lookup {
    fn name(self) -> String {
        match self {
            Self::Go { instant: false } => "go_to_map",
            Self::Go { instant: true } => "cut_to_map",
            Self::Moor(vehicle) => return format!("moor_{}", VEHICLES[vehicle]),
            Self::Fight("") => "fight",
            Self::Fight(" (can flee)") => "fight_or_flee",
            Self::Fight(" (can lose)") => "fight_or_lose",
            Self::Fight(_) => "fight_flee_or_lose",
            Self::RandomTroop => "random_troop",
            Self::MapNumber => "map_number",
            Self::HeroNumber => "hero_number",
            Self::HeroName => "hero_name",
            Self::ChosenItem(1) => "chosen_item",
            Self::ChosenItem(2) => "chosen_key_item",
            Self::ChosenItem(3) => "chosen_hidden_item_a",
            Self::ChosenItem(_) => "chosen_hidden_item_b",
            Self::Keypad => "keypad",
            Self::ScreenX => "screen_x",
            Self::ScreenY => "screen_y",
            Self::IsOnMap => "is_on_map",
            Self::BoardOrLeave => "board_or_leave",
            Self::Own(letter) => return format!("own_{letter}"),
            Self::SetOwn(letter) => return format!("set_own_{letter}"),
        }
        .into()
    }

    /// What it is for, what follows its name, and its lines.
    fn script(self, job: &Job) -> (&'static str, &'static str, String) {
        match self {
            Self::Go { instant } => {
                let option = if instant { " (instant)" } else { "" };
                (
                    "Goes to a map by its old number.",
                    "(number, x, y)",
                    by_map(job, |cell| format!("go {cell}{option}")),
                )
            }
            Self::Moor(vehicle) => {
                let lines = by_map(job, |cell| format!("place {} at {cell}", VEHICLES[vehicle]));
                ("Puts a vehicle on a map by its old number.", "(number, x, y)", lines)
            }
            Self::Fight(terms) => {
                let troops = job.names.all(Table::Troops);
                let cases = troops.map(|(number, id)| {
                    (format!("number = {number}"), format!("battle {id}{terms}"))
                });
                ("Fights a troop by its old number.", "(number)", chain(cases))
            }
            Self::RandomTroop => (
                "The old number of one of this map's random troops.",
                " gives number",
                random_troop(job),
            ),
            Self::MapNumber => {
                let cases = job
                    .names
                    .all(Table::MapInfos)
                    .map(|(number, id)| (format!("in {id}"), format!("return {number}")));
                ("The old number of this map.", " gives number", chain(cases))
            }
            Self::HeroNumber => {
                let cases = job.named(Table::Actors).into_iter().map(|(n, id)| {
                    (format!("{id}.place = place and place > 0"), format!("return {n}"))
                });
                (
                    "The old number of the hero at a place in the party.",
                    "(place) gives number",
                    chain(cases),
                )
            }
            Self::HeroName => {
                let cases = job
                    .named(Table::Actors)
                    .into_iter()
                    .map(|(n, id)| (format!("number = {n}"), format!("return {id}.name")));
                ("The name of a hero, by their old number.", "(number) gives text", chain(cases))
            }
            Self::ChosenItem(kind) => {
                let mut items = job.named(Table::Items);
                items.retain(|&(number, _)| {
                    job.project.row(Table::Items, number)["itypeId"] == kind
                });
                let cases: String = items
                    .iter()
                    .map(|(number, id)| format!("  {id}\n    return {number}\n"))
                    .collect();
                (
                    "Asks for an item, and gives its old number or 0.",
                    " gives number",
                    format!("ask item\n{cases}  else\n    return 0\n"),
                )
            }
            Self::Keypad => {
                let cases = [("left", 4), ("right", 6), ("up", 8)]
                    .map(|(way, key)| (format!("faces_{way}"), format!("return {key}")));
                let header = "(faces_left: flag, faces_right: flag, faces_up: flag) gives number";
                (
                    "A direction as a number: 2 down, 4 left, 6 right, 8 up.",
                    header,
                    chain(cases) + "return 2\n",
                )
            }
            Self::ScreenX | Self::ScreenY => on_screen(job, self == Self::ScreenX),
            Self::IsOnMap => {
                let test = "return x >= 0 and y >= 0 and x < map.width and y < map.height\n";
                ("Whether this map has a cell.", "(x, y) gives flag", test.into())
            }
            Self::BoardOrLeave => {
                let near = VEHICLES
                    .map(|id| (format!("distance(hero, {id}) <= 1"), format!("board {id}")));
                let riding =
                    [("riding airship", "disembark"), ("aboard", "disembark\n  move hero forward")];
                let cases =
                    riding.map(|(test, lines)| (test.into(), lines.into())).into_iter().chain(near);
                ("Gets off a vehicle, or onto one that is at hand.", "", chain(cases))
            }
            Self::Own(letter) => (
                "A flag of the event that is running.",
                " gives flag",
                by_lender(job, |event| format!("return {event}.{letter}")),
            ),
            Self::SetOwn(letter) => {
                let lines = by_lender(job, |event| format!("set {event}.{letter} to value"));
                ("Sets a flag of the event that is running.", "(value: flag)", lines)
            }
        }
    }
}

impl<'a> Job<'a> {
    /// A call of one of the importer's scripts, which is then sure to be written.
    pub fn lookup(&mut self, lookup: Lookup, arguments: &str) -> String {
        self.needs.lookups.insert(lookup);
        format!("{}({arguments})", lookup.name())
    }

    /// The entries of a list that have a name, and so are more than a blank row. They are always written.
    pub fn named(&self, table: Table) -> Vec<(i32, &'a str)> {
        let project = self.project;
        self.names
            .all(table)
            .filter(|&(number, _)| !project.name(table, number).trim().is_empty())
            .collect()
    }
}

/// An `if` for the first case, and an `else if` for each other.
fn chain(cases: impl IntoIterator<Item = (String, String)>) -> String {
    let case = |(index, (test, lines))| {
        format!("{}if {test}\n  {lines}\n", if index > 0 { "else " } else { "" })
    };
    cases.into_iter().enumerate().map(case).collect()
}

fn by_map(job: &Job, line: impl Fn(&str) -> String) -> String {
    let case = |(number, id)| {
        let map = &job.project.maps[&number];
        let cell = format!("{id} min(x, {}),min(y, {})", map.width - 1, map.height - 1);
        (format!("number = {number}"), line(&cell))
    };
    format!(
        "set x to max(x, 0)\nset y to max(y, 0)\n{}",
        chain(job.names.all(Table::MapInfos).map(case))
    )
}

fn by_lender(job: &Job, line: impl Fn(&str) -> String) -> String {
    chain(job.needs.lenders.iter().filter_map(|&(map, event)| {
        let (map, id) = (job.names.id(Table::MapInfos, map)?, job.names.event(map, event)?);
        Some((format!("in {map} and me.number = {event}"), line(&format!("{map}.{id}"))))
    }))
}

/// Each troop in turn takes the place of those before it, by its share of the weight so far.
fn random_troop(job: &Job) -> String {
    let cases = job.names.all(Table::MapInfos).filter_map(|(number, id)| {
        let offers = job.project.maps[&number].json["encounterList"].list().iter().map(|entry| {
            let regions: Vec<_> = entry["regionSet"].list().iter().map(|region| format!("hero.region = {}", region.int())).collect();
            let test = if regions.is_empty() { "true".into() } else { regions.join(" or ") };
            let (weight, troop) = (entry["weight"].int().max(0), entry["troopId"].int());
            format!("if {test}\n    add {weight} to value\n    if random(1, max(value, 1)) <= {weight}\n      set number to {troop}")
        });
        let lines = offers.collect::<Vec<_>>().join("\n  ");
        (!lines.is_empty()).then(|| (format!("in {id}"), lines))
    });
    format!("let number = 0\nlet value = 0\n{}return number\n", chain(cases))
}

/// Where a cell is drawn while the camera follows the hero.
fn on_screen(job: &Job, across: bool) -> (&'static str, &'static str, String) {
    let (tile, (width, height)) = (job.project.tile_size(), job.project.screen());
    let (axis, side, screen, feet) =
        if across { ("x", "width", width, tile / 2) } else { ("y", "height", height, tile - 6) };
    let lines = format!(
        "let value = map.{side} * {tile} - {screen}\nif value > 0\n  \
         set value to min(max(hero.{axis} * {tile} - {}, 0), value)\nelse\n  set value to value / 2\n\
         return place * {tile} + {feet} - value\n",
        (screen - tile) / 2
    );
    (
        "Where a column or a row of the map is on the screen, in pixels.",
        "(place) gives number",
        lines,
    )
}

/// Writes what the game's scripts have called for. It comes last, so that nothing is missed.
pub fn write_lookups(job: &mut Job) {
    for lookup in std::mem::take(&mut job.needs.lookups) {
        let (about, header, lines) = lookup.script(job);
        let lines: String = lines.lines().map(|line| format!("  {line}\n")).collect();
        job.append(
            "scripts/lookups.yusha",
            &format!("# {about}\nscript {}{header}\n{lines}\n", lookup.name()),
        );
    }
}
