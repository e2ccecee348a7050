//! Maps before their scripts are compiled: each layout with its script file and its named places.

use std::collections::BTreeMap;

use super::{Catalog, File, Token, Words};
use crate::dungeon::{self, DungeonTheme, Plan, Recipe};
use crate::files::stem_path;
use crate::map::{Map, Place, map_key};
use crate::tiles::{self, Layout, Tile};
use crate::{Area, Diagnostic, Dir, Loader, Pos, Spot, Table};

/// A map before its script file has been compiled.
pub(crate) struct MapDraft<'a> {
    pub key: String,
    /// `None` if its file has errors.
    pub layout: Option<Layout>,
    pub places: Table<Place>,
    pub file: Option<File<'a>>,
    /// For a floor of a dungeon.
    pub floor: Option<(Plan, Recipe<'a>)>,
}

impl MapDraft<'_> {
    /// The place called `name`.
    pub fn place(&self, loader: &Loader, name: &str, spot: &Spot) -> Option<Place> {
        let found = self.places.find(name).map(|place| self.places[place]);
        // A broken layout has lost its marks, and has been reported.
        if found.is_none() && self.layout.is_some() && !loader.report.is_full(&spot.source.path) {
            let problem = Diagnostic::error(
                "unknown-id",
                spot,
                format!("the map `{}` has no place called `{name}`", self.key),
            );
            loader.report(
                problem
                    .help(format!("add a line `place {name} at X,Y` to maps/{}.yusha", self.key))
                    .suggest(name, self.places.keys()),
            );
        }
        found
    }

    /// Checks that `pos` is on the map.
    pub fn check(&self, loader: &Loader, pos: Pos, spot: &Spot) -> Option<()> {
        let checked =
            self.layout.as_ref().map_or(Ok(()), |layout| layout.terrain.check(pos, &self.key));
        checked
            .map_err(|(message, help)| {
                loader.report(Diagnostic::error("off-map", spot, message).help(help))
            })
            .ok()
    }

    /// `X,Y`, `X,Y to X,Y` or a place's name. A door's last `to` is where it leads.
    pub fn area(&self, words: &mut Words, is_door: bool) -> Option<Place> {
        let spot = words.spot();
        if words.peek_word().is_some() {
            return self.place(words.loader, &words.name("a place")?.0, &spot);
        }
        let corner = |words: &mut Words| {
            let (x, y) = words.pair(0..=i32::MAX - 1)?;
            self.check(words.loader, Pos::new(x, y), &spot).map(|()| Pos::new(x, y))
        };
        let from = corner(words)?;
        let leads_on = matches!(words.peek_at(4), Some(Token::Word(word)) if word == "to");
        let spans = matches!(words.peek_at(1), Some(Token::Whole(_)))
            && (leads_on || !is_door)
            && words.eat("to");
        let to = if spans { corner(words)? } else { from };
        let corner = Pos::new(from.x.min(to.x), from.y.min(to.y));
        Some(Place {
            area: Area {
                corner,
                width: (from.x - to.x).abs() + 1,
                height: (from.y - to.y).abs() + 1,
            },
            facing: None,
        })
    }
}

impl Catalog<'_> {
    /// Loads every layout, pairs it with the script file of the same name, and lists its places.
    pub fn load_maps(
        &mut self,
        loader: &Loader,
        tiles: &Table<Tile>,
        themes: &Table<DungeonTheme>,
        tile_size: i32,
    ) {
        let key_of = |path: &str| map_key(stem_path(path).rsplit('/').next().unwrap_or_default());
        let mut scripts = BTreeMap::<String, File>::new();
        for file in std::mem::take(&mut self.unpaired) {
            let (key, spot) = (key_of(&file.source.path), Spot::file(&file.source.path));
            if let Some(first) = scripts.insert(key.clone(), file) {
                loader.report_twice(&key, &spot, &Spot::file(&first.source.path));
            }
        }
        let mut paths = Vec::new();
        for path in loader.list("maps", tiles::EXTENSIONS) {
            let (key, errors) = (key_of(path), loader.error_count());
            let loops = scripts.get(&key).map_or((false, false), |file| loops(loader, file));
            let layout = Layout::load(loader, tiles, path, tile_size, loops);
            if layout.is_none()
                && loader.error_count() == errors
                && crate::files::has_extension(path, &["json"])
            {
                continue;
            }
            if let Some(&first) = paths.get(loader.declare::<Map>(&key, &Spot::file(path)).index())
            {
                loader.report_twice(&key, &Spot::file(path), &Spot::file(first));
                continue;
            }
            paths.push(path);
            let file = scripts.remove(&key);
            for (_, line, words) in
                file.iter().flat_map(|file| file.lines_of(loader, &["generate"]))
            {
                let message = format!("this map is drawn in {path}, so it cannot be generated");
                words.fail_at::<()>(line.text, message, "remove that file, or these lines");
            }
            self.maps.push(MapDraft { key, layout, places: Table::default(), file, floor: None });
        }
        let mut budget = crate::limits::DUNGEON_WORK;
        for (key, file) in scripts.extract_if(.., |_, file| dungeon::is_generated(file)) {
            let spot = Spot::file(&file.source.path);
            for floor in
                dungeon::drafts(loader, (tiles, themes, tile_size), &key, &file, &mut budget)
            {
                if loader.declare::<Map>(&floor.key, &spot).index() < self.maps.len() {
                    let message = format!(
                        "another map is called `{}`, as a floor of this dungeon is",
                        floor.key
                    );
                    loader.report(
                        Diagnostic::error("bad-dungeon", &spot, message).help("rename one of them"),
                    );
                    break;
                }
                self.maps.push(floor);
            }
        }
        for (key, file) in scripts {
            let problem = Diagnostic::error(
                "missing-file",
                &Spot::file(&file.source.path),
                format!("there is no layout for the map `{key}`"),
            );
            loader.report(problem.help(format!(
                "add maps/{key}.map or maps/{key}.tmx, or a `generate` line; a file of shared scripts belongs in scripts/"
            )));
            loader.declare::<Map>(&key, &Spot::file(&file.source.path));
            self.maps.push(MapDraft {
                key,
                layout: None,
                places: Table::default(),
                file: Some(file),
                floor: None,
            });
        }
        self.maps.iter_mut().for_each(|map| list_places(loader, map));
    }
}

fn loops(loader: &Loader, file: &File) -> (bool, bool) {
    file.lines_of(loader, &["loops"]).fold((false, false), |(x, y), (_, _, mut words)| {
        let ways = [("across", (true, false)), ("down", (false, true))];
        let (across, down) = if words.is_empty() {
            (true, true)
        } else {
            words.one_of("`across` or `down`", &ways).unwrap_or_default()
        };
        words.end();
        (x || across, y || down)
    })
}

fn list_places(loader: &Loader, map: &mut MapDraft) {
    for mark in map.layout.iter().flat_map(|layout| &layout.marks) {
        if map.places.find(&map_key(&mark.name)).is_none() {
            map.places.insert(&map_key(&mark.name), Place { area: mark.area, facing: mark.facing });
        }
    }
    let Some(file) = map.file.take() else { return };
    for (_, _, mut words) in file.lines_of(loader, &["place"]) {
        words.forms = &["place NAME at X,Y [facing DIRECTION]"];
        let mut read = || {
            if words.peek_word().is_some_and(|name| map.places.find(name).is_some()) {
                return words
                    .fail("this map has a place of that name already", "rename or remove one");
            }
            let (name, _) = words.new_name("the place's name")?;
            words.need("at")?;
            let mut place = map.area(&mut words, false)?;
            if words.eat("facing") {
                place.facing = Some(words.one_of("a direction", &Dir::WORDS)?);
            }
            map.places.insert(&name, place);
            words.end()
        };
        read();
    }
    map.file = Some(file);
}
