//! The first pass over the script files: everything that has a name is listed, so that any line
//! can name it, whichever file is compiled first.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Words;
use crate::dungeon::{self, DungeonTheme, Plan, Recipe};
use crate::files::stem_path;
use crate::map::{Map, Place, map_key};
use crate::party::Item;
use crate::script::Script;
use crate::script::outline::{Line, outline};
use crate::tiles::{self, Layout, Tile};
use crate::variable::Access;
use crate::{Area, Art, Diagnostic, Dir, Id, Loader, Pos, Source, Spot, Table, Type};

const EXTENSION: &[&str] = &["yusha"];

/// How scripts write each type.
pub(crate) const TYPES: [(&str, Type); 5] = [
    ("flag", Type::Flag),
    ("number", Type::Number),
    ("text", Type::Text),
    ("numbers", Type::Numbers),
    ("texts", Type::Texts),
];

/// The text of every script file. The outlines in a [`Catalog`] borrow from it.
pub(crate) struct ScriptFiles {
    shared: Vec<Arc<Source>>,
    maps: Vec<Arc<Source>>,
    tests: Vec<Arc<Source>>,
}

impl ScriptFiles {
    pub fn read(loader: &Loader, with_tests: bool) -> Self {
        let read = |folder| {
            loader
                .list(folder, EXTENSION)
                .into_iter()
                .filter_map(|path| loader.own_text(path))
                .collect()
        };
        for path in
            loader.list("scripts", &["txt"]).into_iter().chain(loader.list("maps", &["txt"]))
        {
            // Notepad adds this, and Windows then hides it.
            if crate::files::has_extension(stem_path(path), &["yusha", "map"]) {
                let problem = Diagnostic::error(
                    "stray-file",
                    &Spot::file(path),
                    "this file's name ends in `.txt`, so it would not be read",
                );
                loader.report(problem.help(format!("rename it to `{}`", stem_path(path))));
            }
        }
        let tests = if with_tests { read(crate::scenario::FOLDER) } else { Vec::new() };
        Self { shared: read("scripts"), maps: read("maps"), tests }
    }
}

/// One script file, outlined.
pub(crate) struct File<'a> {
    pub source: &'a Arc<Source>,
    pub lines: Vec<Line<'a>>,
}

impl<'a> File<'a> {
    /// The top-level lines that start with one of `keywords`, each with the words after it.
    pub fn lines_of<'s>(
        &'s self,
        loader: &'s Loader,
        keywords: &'s [&str],
    ) -> impl Iterator<Item = (String, &'s Line<'a>, Words<'s>)> {
        self.lines
            .iter()
            .map(|line| (line.keyword(), line))
            .filter(|(keyword, _)| keywords.contains(&keyword.as_str()))
            .map(move |(keyword, line)| {
                let mut words = Words::new(loader, self.source, line.text);
                words.skip();
                (keyword, line, words)
            })
    }
}

/// What a shared script takes and gives.
pub(crate) struct Signature {
    pub name: String,
    pub parameters: Vec<(String, Type)>,
    pub gives: Option<Type>,
    pub header: String,
    pub spot: Spot,
}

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
        use super::Token;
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

/// Everything that scripts can name.
pub(crate) struct Catalog<'a> {
    pub shared: Vec<File<'a>>,
    pub maps: Vec<MapDraft<'a>>,
    pub tests: Vec<File<'a>>,
    /// By the id of the shared script.
    pub signatures: Vec<Signature>,
    pub speakers: HashMap<String, Id<Art>>,
    /// The items that cannot be lost.
    pub key_items: Vec<Id<Item>>,
    /// Maps' script files, until [`Catalog::load_maps`] pairs them with layouts.
    unpaired: Vec<File<'a>>,
}

impl<'a> Catalog<'a> {
    /// Declares the shared scripts and the variables, which tables may name.
    pub fn declare(loader: &Loader, files: &'a ScriptFiles) -> Self {
        let outlined = |sources: &'a [Arc<Source>]| {
            sources.iter().map(|source| File { source, lines: outline(loader, source) }).collect()
        };
        let (shared, unpaired): (Vec<_>, Vec<_>) = (outlined(&files.shared), outlined(&files.maps));
        let (mut signatures, mut speakers) = (Vec::<Signature>::new(), HashMap::new());
        for file in shared.iter().chain(&unpaired) {
            for (_, line, words) in file.lines_of(loader, &["script"]) {
                let Some(signature) = signature(line, words) else { continue };
                match signatures
                    .get(loader.declare::<Script>(&signature.name, &signature.spot).index())
                {
                    Some(first) => {
                        loader.report_twice(&signature.name, &signature.spot, &first.spot)
                    }
                    None => signatures.push(signature),
                }
            }
            for (keyword, _, mut words) in file.lines_of(loader, &TYPES.map(|(word, _)| word)) {
                let kind = TYPES
                    .into_iter()
                    .find(|(word, _)| *word == keyword)
                    .map_or(Type::Flag, |(_, kind)| kind);
                while let Some((name, spot)) = words.new_name("a name") {
                    loader.variable(&name, kind, Access::Declare, &spot);
                    if !words.eat(",") {
                        words.end();
                        break;
                    }
                }
            }
            speakers.extend(
                file.lines_of(loader, &["speaker"]).filter_map(|(_, _, words)| speaker(words)),
            );
        }
        let tests = outlined(&files.tests);
        Self {
            shared,
            tests,
            maps: Vec::new(),
            signatures,
            speakers,
            key_items: Vec::new(),
            unpaired,
        }
    }

    pub fn script_names(&self) -> impl Iterator<Item = &str> {
        self.signatures.iter().map(|signature| signature.name.as_str())
    }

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

fn signature(line: &Line, mut words: Words) -> Option<Signature> {
    words.forms = &["script NAME", "script NAME(NAME, NAME: text) gives number"];
    let (name, spot) = words.new_name("the script's name")?;
    let mut signature =
        Signature { name, parameters: Vec::new(), gives: None, header: line.text.to_owned(), spot };
    // A script whose first line has a slip is still declared, so that its callers are not errors.
    let mut rest = || {
        if words.eat("(") {
            while !words.eat(")") {
                let (name, _) = words.new_name("a name or `)`")?;
                signature.parameters.push((
                    name,
                    if words.eat(":") { words.one_of("a type", &TYPES)? } else { Type::Number },
                ));
                words.eat(",");
            }
        }
        if words.eat("gives") {
            signature.gives = Some(words.one_of("a type", &TYPES)?);
        }
        words.end()
    };
    rest();
    Some(signature)
}

fn speaker(mut words: Words) -> Option<(String, Id<Art>)> {
    words.forms = &["speaker NAME face FILE", "speaker \"TWO WORDS\" face FILE"];
    let (name, _) = words.file_name("the speaker's name")?;
    words.need("face")?;
    let (face, spot) = words.file_name("the name of a picture in art/faces/")?;
    words.end()?;
    Some((name, words.loader.art("art/faces", &face, &spot)?))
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
