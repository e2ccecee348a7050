//! `[renamed]` in `game.toml`: the ids that things used to have, so that old saves still find them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::toml::{Fields, Value};
use crate::{Diagnostic, GameData, Spot, Table, plain_id};

/// Renames of one thing that are followed. More would be a circle.
const LONGEST_CHAIN: usize = 64;

/// What ends an owner's id inside the id of something that it owns: `village.elder`,
/// `village.elder on talk`, `village.elder#1f3a`.
const JOINTS: [char; 4] = ['.', ' ', ':', '#'];

type Names = BTreeMap<String, String>;

/// The old ids of one table's rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Former {
    own: Arc<Names>,
    /// Maps, events and scripts, whose ids begin those of whatever they own.
    owners: Arc<Names>,
}

impl Former {
    /// An id, and then each that it was changed to in turn.
    pub(crate) fn trail(&self, id: &str) -> impl Iterator<Item = String> {
        let next = |id: &String| {
            let joints = id.rmatch_indices(JOINTS).map(|(at, _)| id.split_at(at));
            let mut by_owner = joints
                .filter_map(|(owner, rest)| Some(format!("{}{rest}", self.owners.get(owner)?)));
            self.own.get(id).cloned().or_else(|| by_owner.next())
        };
        std::iter::successors(Some(id.to_owned()), next).take(LONGEST_CHAIN)
    }
}

/// One line: `old = "new"`.
struct Rename {
    old: String,
    new: String,
    old_spot: Spot,
    new_spot: Spot,
}

/// The lines of `[renamed]`, by the kind of thing.
pub(crate) struct Renames(BTreeMap<&'static str, Vec<Rename>>);

const KINDS: [&str; 17] = [
    "heroes",
    "classes",
    "items",
    "skills",
    "states",
    "stats",
    "slots",
    "enemies",
    "album",
    "sprites",
    "maps",
    "events",
    "vehicles",
    "scripts",
    "variables",
    "overlays",
    "files",
];

/// `village.chest = ".."` is a table to TOML, and is taken as the one id that it looks like.
fn read_lines(table: Value, prefix: &str, lines: &mut Vec<Rename>) {
    for line in table.entries() {
        let old = format!("{prefix}{}", plain_id(line.key()));
        if line.is_table() {
            read_lines(line, &format!("{old}."), lines);
        } else if let Some(new) = line.text() {
            let (old_spot, new_spot) = (line.key_spot().clone(), line.spot().clone());
            lines.push(Rename { old, new: plain_id(new), old_spot, new_spot });
        }
    }
}

impl Renames {
    pub(crate) fn read(manifest: &Fields) -> Self {
        let renamed = manifest.get("renamed").fields();
        let lines = |kind| {
            let mut lines = Vec::new();
            read_lines(renamed.get(kind), "", &mut lines);
            (kind, lines)
        };
        Self(KINDS.map(lines).into())
    }

    fn names(&self, kind: &str) -> Names {
        self.0[kind].iter().map(|line| (line.old.clone(), line.new.clone())).collect()
    }

    /// Gives every table that a save names its old ids, and returns what is wrong with the lines.
    pub(crate) fn apply(&self, game: &mut GameData) -> Vec<Diagnostic> {
        let maps = with_lower_floors(self.names("maps"), game);
        let owners = [self.names("scripts"), self.names("events"), maps.clone()];
        let owners: Arc<Names> = Arc::new(owners.into_iter().flatten().collect());
        let plain = |kind| Former { own: self.names(kind).into(), ..Former::default() };
        let owned = |kind| Former { owners: owners.clone(), ..plain(kind) };
        game.heroes.former = plain("heroes");
        game.classes.former = plain("classes");
        game.items.former = plain("items");
        game.skills.former = plain("skills");
        game.states.former = plain("states");
        game.stats.former = plain("stats");
        game.slots.former = plain("slots");
        game.enemies.former = plain("enemies");
        game.album.former = plain("album");
        unshared(&mut game.sprites).former = plain("sprites");
        unshared(&mut game.maps).former.own = maps.into();
        unshared(&mut game.events).former = owned("events");
        unshared(&mut game.vehicles).former = plain("vehicles");
        unshared(&mut game.scripts).former = owned("scripts");
        game.variables.flags.former = owned("variables");
        game.variables.numbers.former = owned("variables");
        game.variables.records.former = owned("variables");
        unshared(&mut game.overlays).former = plain("overlays");
        unshared(&mut game.assets).art.former = plain("files");
        unshared(&mut game.assets).audio.former = plain("files");
        unshared(&mut game.routes).former.owners = owners.clone();
        game.texts.former.owners = owners;
        self.problems(game)
    }

    fn problems(&self, game: &GameData) -> Vec<Diagnostic> {
        let (variables, assets) = (&game.variables, &game.assets);
        let tables: [&[&dyn Register]; KINDS.len()] = [
            &[&game.heroes],
            &[&game.classes],
            &[&game.items],
            &[&game.skills],
            &[&game.states],
            &[&game.stats],
            &[&game.slots],
            &[&game.enemies],
            &[&game.album],
            &[&*game.sprites],
            &[&*game.maps],
            &[&*game.events],
            &[&*game.vehicles],
            &[&*game.scripts],
            &[&variables.flags, &variables.numbers, &variables.records],
            &[&*game.overlays],
            &[&assets.art, &assets.audio],
        ];
        let lines = KINDS
            .into_iter()
            .zip(tables)
            .flat_map(|(kind, tables)| self.0[kind].iter().map(move |line| (line, kind, tables)));
        let problems = lines.filter_map(|(line, kind, tables)| line.problem(kind, tables));
        problems.take(crate::limits::PROBLEMS_PER_FILE).collect()
    }
}

impl Rename {
    fn problem(&self, kind: &str, tables: &[&dyn Register]) -> Option<Diagnostic> {
        let Self { old, new, .. } = self;
        if tables.iter().any(|table| table.has(old)) {
            let message = format!("`{old}` is listed as renamed, but is still one of the {kind}");
            let help =
                "an old save could mean either, so give the one that is there now another id";
            return Some(Diagnostic::error("duplicate-id", &self.old_spot, message).help(help));
        }
        if tables.iter().any(|table| table.recalls(old)) {
            return None;
        }
        let message = format!("`{new}` is not one of the {kind}");
        let mut problem = Diagnostic::error("unknown-id", &self.new_spot, message)
            .suggest(new, tables.iter().flat_map(|table| table.all()));
        let help = "write `old_id = \"new_id\"`; if the thing has been removed, remove this line";
        problem.help.get_or_insert_with(|| help.to_owned());
        Some(problem)
    }
}

/// A dungeon's lower floors are `cave_2`, `cave_3` and so on, and are renamed with the first.
fn with_lower_floors(mut maps: Names, game: &GameData) -> Names {
    let first_floors = Former { own: maps.clone().into(), ..Former::default() };
    let is_floor = |id: &str| game.maps.find(id).is_some_and(|map| game.maps[map].plan.is_some());
    for old in first_floors.own.keys() {
        let Some(new) = first_floors.trail(old).find(|id| is_floor(id)) else { continue };
        for depth in (2..).take_while(|depth| is_floor(&format!("{new}_{depth}"))) {
            maps.entry(format!("{old}_{depth}")).or_insert(format!("{new}_{depth}"));
        }
    }
    maps
}

/// A table of any kind, as far as its ids go.
trait Register {
    fn has(&self, id: &str) -> bool;
    fn recalls(&self, id: &str) -> bool;
    fn all(&self) -> Vec<&str>;
}

impl<T> Register for Table<T> {
    fn has(&self, id: &str) -> bool {
        self.find(id).is_some()
    }

    fn recalls(&self, id: &str) -> bool {
        self.recall(id).is_some()
    }

    fn all(&self) -> Vec<&str> {
        self.keys().collect()
    }
}

/// A part of a game that is being loaded, and so has no translations to share it with yet.
fn unshared<T>(part: &mut Arc<T>) -> &mut T {
    Arc::get_mut(part).expect("a game is not copied until it has been loaded")
}
