//! Mini-games: one file each in `minigames/`, named after its id.
//!
//! A new kind needs a module here, a variant of [`Setup`] and a row of `KINDS`; then the same in
//! the rules and the interface.

pub mod blocks;
pub mod janken;
pub mod jumper;
pub mod mines;
mod options;
pub mod reversi;
pub mod shooter;
pub mod slide;

use std::sync::Arc;

use crate::files::stem_path;
use crate::loader::bad_id;
use crate::toml::{Node, Value};
use crate::{Art, Audio, Diagnostic, Id, Kind, Loader, Source, Spot, Table, is_id, limits};
use foldhash::HashMap;
use options::Options;

/// The settings that belong to one kind of mini-game.
#[derive(Clone, Debug)]
pub enum Setup {
    Janken(Arc<janken::Settings>),
    Slide(Arc<slide::Settings>),
    Mines(Arc<mines::Settings>),
    Reversi(Arc<reversi::Settings>),
    Blocks(Arc<blocks::Settings>),
    Shooter(Arc<shooter::Settings>),
    Jumper(Arc<jumper::Settings>),
}

type Reader = fn(&Options) -> Setup;

/// What `kind` can be.
const KINDS: &[(&str, Reader)] = &[
    ("janken", |file| Setup::Janken(janken::Settings::read(file).into())),
    ("slide", |file| Setup::Slide(slide::Settings::read(file).into())),
    ("mines", |file| Setup::Mines(mines::Settings::read(file).into())),
    ("reversi", |file| Setup::Reversi(reversi::Settings::read(file).into())),
    ("blocks", |file| Setup::Blocks(blocks::Settings::read(file).into())),
    ("shooter", |file| Setup::Shooter(shooter::Settings::read(file).into())),
    ("jumper", |file| Setup::Jumper(jumper::Settings::read(file).into())),
];

/// A mini-game, or one level of one: `reversi` or `reversi.hard`.
#[derive(Clone, Debug)]
pub struct Minigame {
    /// The title on its card, if not that of its kind.
    pub name: Option<String>,
    /// How to play, if not in the words of its kind.
    pub about: Option<String>,
    pub music: Option<Id<Audio>>,
    /// A picture to lie behind it, in place of its kind's.
    pub backdrop: Option<Id<Art>>,
    /// The levels that the player chooses among. A level has none of its own.
    pub levels: Vec<Id<Minigame>>,
    /// The level that these settings are of.
    pub level: Option<Level>,
    pub setup: Setup,
}

/// One `[levels.key]` table.
#[derive(Clone, Debug)]
pub struct Level {
    pub id: Id<Minigame>,
    pub key: String,
    pub name: Option<String>,
}

impl Kind for Minigame {
    const NAME: &'static str = "mini-game";
    const MAY_BE_SPARE: bool = true;
}

impl Minigame {
    /// Declares and reads every mini-game. Nothing that they name can name them.
    pub(crate) fn read_all(loader: &Loader) -> Table<Self> {
        let mut table = Table::default();
        let mut seen = HashMap::default();
        for path in loader.list("minigames", &["toml"]) {
            let key = stem_path(path).rsplit('/').next().unwrap_or(path);
            let spot = Spot::file(path);
            if let Some(first) = seen.get(key) {
                loader.report_twice(key, &spot, first);
            } else if let Some(source) = loader.own_text(path) {
                let errors = loader.error_count();
                let parsed = crate::toml::parse(loader, &source);
                let is_parsed = loader.error_count() == errors;
                let (id, whole) =
                    (loader.declare::<Self>(key, &spot), Value::root(loader, &parsed));
                loader.for_row(id, || Self::read(key, whole, is_parsed, &mut table));
                seen.insert(key, spot);
            }
        }
        table
    }

    fn read(key: &str, whole: Value, is_parsed: bool, table: &mut Table<Self>) {
        let stock;
        let (loader, file) = (whole.loader, whole.fields());
        let kind = is_parsed.then(|| kind_of(key, file.get("kind"))).flatten();
        let text = |key| file.get(key).text().map(str::to_owned);
        let mut minigame = Self {
            name: text("name"),
            about: text("about"),
            music: None,
            backdrop: None,
            levels: Vec::new(),
            level: None,
            setup: Setup::Janken(Arc::default()),
        };
        // Its row comes before those of its levels, as it was declared before them.
        table.insert(key, minigame.clone());
        let Some((kind, read)) = kind else {
            // With no kind, nobody can tell which of the other keys are wrong.
            return whole.entries().for_each(|entry| _ = file.get(entry.key()));
        };
        stock = stock_file(loader, kind, whole.spot().path());
        let usual = stock.as_ref().map(|usual| Value::root(loader, usual).fields());
        // The stock file lends its settings, and keeps its levels.
        if let Some(usual) = &usual {
            _ = (usual.get("level"), usual.get("levels"));
        }
        let shared = || [&file].into_iter().chain(&usual);
        let options = Options(shared().collect());
        minigame.music = options.get("music").audio("audio/music");
        minigame.backdrop = options.get("backdrop").art("art/pictures");
        let (levels, mut ids) = (file.get("levels"), Vec::new());
        if levels.entries().len() > limits::MINIGAME_LEVELS {
            let message = format!("the limit is {} levels", limits::MINIGAME_LEVELS);
            levels.reject::<()>(message, "split them among several mini-games");
        }
        for level in levels.entries().take(limits::MINIGAME_LEVELS) {
            if !is_id(level.key()) {
                loader.report(bad_id(level.key(), level.spot()));
            }
            let (fields, full_key) = (level.fields(), format!("{key}.{}", level.key()));
            let id = loader.declare_qualified(&full_key);
            // A script that names only the level needs all that the file names.
            loader.for_row(id, || loader.peek::<Self>(key));
            let name = fields.get("name").text().map(str::to_owned);
            let level = Some(Level { id, key: level.key().to_owned(), name });
            let setup = read(&Options([&fields].into_iter().chain(shared()).collect()));
            table.insert(&full_key, Self { level, setup, ..minigame.clone() });
            ids.push((fields.key(), id));
        }
        match ids.first() {
            None => minigame.setup = read(&options),
            Some(&(_, first)) => {
                let usual = file.get("level").word(&ids).unwrap_or(first);
                let levels = ids.iter().map(|&(_, id)| id).collect();
                minigame = Self { levels, ..table[usual].clone() };
            }
        }
        table.insert(key, minigame);
    }
}

/// The stock file of a kind, unless that is the file at `path`.
fn stock_file(loader: &Loader, kind: &str, path: &str) -> Option<Node> {
    let stock = loader.files.stock().filter(|_| !loader.files.is_stock(path))?;
    let path = format!("minigames/{kind}.toml");
    let text = String::from_utf8_lossy(&stock.read(&path).ok()?).into_owned();
    Some(crate::toml::parse(loader, &Source::new(&format!("stock/{path}"), text)))
}

/// A file that is named after a kind need not say its kind.
fn kind_of(key: &str, kind: Value) -> Option<(&'static str, Reader)> {
    if kind.is_present() {
        return kind.word(&KINDS.iter().map(|&row| (row.0, row)).collect::<Vec<_>>());
    }
    let found = KINDS.iter().find(|(word, _)| *word == key).copied();
    if found.is_none() {
        let words: Vec<&str> = KINDS.iter().map(|&(word, _)| word).collect();
        let problem = Diagnostic::error("missing-key", kind.spot(), "`kind` is missing");
        let help = format!("add a line `kind = \"...\"` with one of: {}", words.join(", "));
        kind.loader.report(problem.help(help));
    }
    found
}

/// The rows of a board that is drawn in text, a letter a cell. Spaces are only for the eye.
/// `None` if it is absent or wrong.
pub(crate) fn read_board<T: Copy>(
    value: Value,
    columns: usize,
    letters: &[(char, T)],
) -> Option<Vec<Vec<T>>> {
    let (text, errors) = (value.text()?, value.loader.error_count());
    let report = |span, message: String, help: String| {
        let problem = Diagnostic::error("bad-value", &value.spot_in_text(span), message);
        value.loader.report(problem.help(help));
    };
    let (mut rows, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if value.loader.report.is_full(&value.spot().source.path) {
            return None;
        }
        let mut row = Vec::new();
        let written = line.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        for (at, letter) in written.clone() {
            let plain = crate::narrow(letter).to_ascii_lowercase();
            let Some(&(_, cell)) = letters.iter().find(|(known, _)| *known == plain) else {
                let known: Vec<String> = letters.iter().map(|(one, _)| one.to_string()).collect();
                let span = start + at..start + at + letter.len_utf8();
                let message = format!("`{letter}` cannot be on this board");
                report(span, message, format!("use one of: {}", known.join(" ")));
                break;
            };
            row.push(cell);
        }
        match written.count() {
            0 => {}
            count if count == columns => rows.push(row),
            count => report(
                start..start + line.trim_end().len(),
                format!("this row has {count} cells, and the board is {columns} wide"),
                "write one letter for each cell".to_owned(),
            ),
        }
        start += line.len();
    }
    (value.loader.error_count() == errors).then_some(rows)
}
