//! What every part of loading shares: the files, the ids declared so far and the report.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::Xxh3;

use crate::composed::composed;
use crate::diagnostic::{Report, nearest};
use crate::examination::Examination;
use crate::files::{FileError, Files, has_extension};
use crate::id::Keys;
use crate::needs::Mentions;
use crate::script::words::start_of_unit;
use crate::source::narrow;
use crate::tiles::Tileset;
use crate::variable::Usage;
use crate::{Assets, Diagnostic, Id, Index, Kind, Source, Spot, limits};

/// Accents, the parts of Hangul syllables, and the voicing marks of kana.
const LOOSE_PARTS: [std::ops::RangeInclusive<char>; 3] =
    ['\u{300}'..='\u{36f}', '\u{1100}'..='\u{11ff}', '\u{3099}'..='\u{309a}'];

/// The state of one load. A method that gives `None` has reported why.
pub struct Loader {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) report: Report,
    pub(crate) assets: RefCell<Assets>,
    /// Present if every picture and sound is to be examined.
    pub(crate) examination: Option<Arc<Examination>>,
    pub(crate) variables: RefCell<Usage>,
    pub(crate) index: RefCell<Index>,
    pub(crate) mentions: RefCell<Mentions>,
    /// Tiled's tilesets, by their paths.
    pub(crate) tilesets: RefCell<HashMap<String, Rc<Tileset>>>,
    /// Whether any skill costs TP, or any formula or script asks about it.
    pub(crate) reads_tp: Cell<bool>,
    pub(crate) outliner: crate::toml::Outliner,
    paths: Vec<String>,
    keys: RefCell<HashMap<&'static str, Keys>>,
    /// Ids that may have been lost with the rest of a file that could not be parsed.
    excused: RefCell<HashSet<String>>,
    fingerprint: RefCell<Xxh3>,
}

impl Loader {
    pub fn new(files: Arc<dyn Files>) -> Self {
        let paths = files.list();
        Self {
            assets: RefCell::new(Assets::new(files.clone(), &paths)),
            files,
            report: Report::default(),
            examination: None,
            variables: RefCell::default(),
            index: RefCell::default(),
            mentions: RefCell::default(),
            tilesets: RefCell::default(),
            reads_tp: Cell::default(),
            outliner: Default::default(),
            paths,
            keys: RefCell::default(),
            excused: RefCell::default(),
            fingerprint: RefCell::default(),
        }
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        if !self.index.borrow_mut().allowances.silence(&diagnostic) {
            self.report.add(diagnostic);
        }
    }

    /// [`Diagnostic::suggest`], which reads every name, unless the error will not be kept.
    pub(crate) fn suggest<'a>(
        &self,
        problem: Diagnostic,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        match self.report.is_full(&problem.spot.source.path) {
            true => problem,
            false => problem.suggest(typed, known),
        }
    }

    pub fn has_errors(&self) -> bool {
        self.report.has_errors()
    }

    pub(crate) fn error_count(&self) -> usize {
        self.report.error_count()
    }

    /// Lists a piece of another engine's code that an import left in place.
    pub(crate) fn report_unconverted(&self, spot: &Spot) {
        self.index.borrow_mut().unconverted.insert(spot.source.path.clone());
        let problem =
            Diagnostic::warning("unconverted", spot, "this was not converted, and is never run");
        self.report(problem.help("write what it did in Yusha's terms, or remove it"));
    }

    /// Reports a second definition of `key`.
    pub fn report_twice(&self, key: &str, second: &Spot, first: &Spot) {
        if !self.report.is_full(&second.source.path) {
            let problem =
                Diagnostic::error("duplicate-id", second, format!("`{key}` is defined twice"));
            self.report(problem.help(format!("it is also at {first}; rename or remove one")));
        }
    }

    /// The files under `folder`, however deep, that have one of `extensions`; sorted.
    pub fn list<'a>(&'a self, folder: &str, extensions: &[&str]) -> Vec<&'a str> {
        let prefix = format!("{folder}/");
        let from = self.paths.partition_point(|path| *path < prefix);
        let inside = self.paths[from..].iter().take_while(|path| path.starts_with(&prefix));
        inside.map(String::as_str).filter(|path| has_extension(path, extensions)).collect()
    }

    /// The file that `written` names, relative to the file that `spot` is in.
    pub fn resolve(&self, written: &str, spot: &Spot) -> Option<String> {
        self.resolve_from(spot.path(), written, spot)
    }

    pub(crate) fn resolve_from(&self, from: &str, written: &str, spot: &Spot) -> Option<String> {
        let resolved = self.files.resolve(from, written);
        resolved.map_err(|error| self.report_file(written, &error, spot)).ok()
    }

    /// The bytes of a file that was asked for at `spot`.
    pub fn bytes(&self, path: &str, spot: &Spot) -> Option<Arc<[u8]>> {
        self.files.read(path).map_err(|error| self.report_file(path, &error, spot)).ok()
    }

    fn report_file(&self, path: &str, error: &FileError, spot: &Spot) {
        let problem = |code| Diagnostic::error(code, spot, format!("`{path}` {error}"));
        self.report(match error {
            _ if self.report.is_full(&spot.source.path) => problem("missing-file"),
            FileError::Missing => match nearest(path, self.paths.iter().map(String::as_str)) {
                Some(near) => problem("missing-file").help(format!("did you mean `{near}`?")),
                None => problem("missing-file").help("add the file, or correct the name"),
            },
            FileError::Outside => problem("outside-game").help("copy it into the game's folder"),
            _ => problem("unreadable-file"),
        });
    }

    /// The text of a file that was asked for at `spot`, with `\n` ending each line.
    pub fn text(&self, path: &str, spot: &Spot) -> Option<Arc<Source>> {
        let bytes = self.bytes(path, spot)?;
        let (most, kind) = match path {
            _ if has_extension(path, &["toml"]) => (limits::TOML_BYTES, "a TOML file"),
            _ if has_extension(path, &["yusha"]) => (limits::SCRIPT_BYTES, "a file of scripts"),
            _ => (limits::TEXT_BYTES, "a text file"),
        };
        if bytes.len() > most {
            let message =
                format!("`{path}` is larger than the limit of {} MiB for {kind}", most >> 20);
            self.report(
                Diagnostic::error("limit", spot, message).help("split it into several files"),
            );
            return None;
        }
        let (mut text, damaged) = crate::decode(&bytes);
        // Text pasted on a Mac may have its accents apart from their letters, and fonts draw whole letters.
        if !text.is_ascii()
            && text
                .chars()
                .any(|c| !c.is_ascii() && LOOSE_PARTS.iter().any(|parts| parts.contains(&c)))
        {
            text = composed(&text);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let source = Source::new(path, text);
        let (nul, lost) = (source.text.find('\0'), damaged.then(|| source.text.find('\u{fffd}')));
        if let Some(at) = nul.into_iter().chain(lost.flatten()).min() {
            let problem = Diagnostic::error(
                "encoding",
                &source.at(at..at + 1),
                "this file is not UTF-8 text",
            );
            self.report(
                problem
                    .help("it may be Shift_JIS or Windows-1252 (\"ANSI\"); save it again as UTF-8"),
            );
            return None;
        }
        // In XML and JSON, only the scripts inside have comments.
        self.note_source(
            &source,
            !has_extension(path, &["tmx", "tsx", "tx", "tmj", "tsj", "tj", "json"]),
        );
        // Wording and tests change no outcome, so they do not outdate recordings.
        if !path.starts_with("lang/") && !crate::scenario::is_test(path) {
            let mut fingerprint = self.fingerprint.borrow_mut();
            fingerprint.update(path.as_bytes());
            fingerprint.update(source.text.as_bytes());
        }
        Some(source)
    }

    /// The text of a file that no other file asked for.
    pub fn own_text(&self, path: &str) -> Option<Arc<Source>> {
        self.text(path, &Spot::file(path))
    }

    /// Makes a text id known, and gives its index: they count up in the order of these calls.
    pub fn declare<T: Kind>(&self, key: &str, spot: &Spot) -> Id<T> {
        if !is_id(key) {
            self.report(bad_id(key, spot));
        }
        let id = self.declare_qualified(key);
        self.note_definition(id, key, spot);
        id
    }

    /// Like [`Loader::declare`], for a key that is put together from ids: `village.elder`.
    pub(crate) fn declare_qualified<T: Kind>(&self, key: &str) -> Id<T> {
        Id::new(self.keys.borrow_mut().entry(T::NAME).or_default().add(key))
    }

    /// The `T` called `key`, if there is one. Reports nothing.
    pub fn peek<T: Kind>(&self, key: &str) -> Option<Id<T>> {
        let id = self.defined(key)?;
        self.note_use(id);
        self.mentions.borrow_mut().row(id);
        Some(id)
    }

    /// The same, for the line that defines it, which does not count as using it.
    pub(crate) fn defined<T: Kind>(&self, key: &str) -> Option<Id<T>> {
        let keys = self.keys.borrow();
        let keys = keys.get(T::NAME)?;
        keys.find(key).or_else(|| keys.find(&plain_id(key))).map(Id::new)
    }

    /// The text id of every `T`, for suggestions.
    pub fn keys<T: Kind>(&self) -> Vec<String> {
        self.keys
            .borrow()
            .get(T::NAME)
            .into_iter()
            .flat_map(Keys::iter)
            .map(str::to_owned)
            .collect()
    }

    /// Keeps one slip in a TOML file from being reported again at each use of what the file defines.
    pub(crate) fn excuse_headings(&self, text: &str) {
        let ids =
            text.lines().filter_map(|line| line.trim().strip_prefix('[')?.split(['.', ']']).nth(1));
        self.excused.borrow_mut().extend(ids.map(str::to_owned));
    }

    /// The `T` called `key`.
    pub fn find<T: Kind>(&self, key: &str, spot: &Spot) -> Option<Id<T>> {
        let found = self.peek(key);
        if found.is_none()
            && !self.report.is_full(&spot.source.path)
            && !self.excused.borrow().contains(key)
        {
            let mut problem = Diagnostic::error(
                "unknown-id",
                spot,
                format!("there is no {} called `{key}`", T::NAME),
            );
            problem = problem
                .suggest(key, self.keys.borrow().get(T::NAME).into_iter().flat_map(Keys::iter));
            let stock = if T::MAY_BE_SPARE { "; `yusha stock` lists the stock ones" } else { "" };
            let help = || format!("define that {}, or correct the name{stock}", T::NAME);
            problem.help.get_or_insert_with(help);
            self.report(problem);
        }
        found
    }

    /// A hash of every text file read so far.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint.borrow().digest()
    }

    /// Ends the load, giving the assets that it named and every problem that it found.
    pub fn finish(self) -> (Assets, Vec<Diagnostic>) {
        (self.assets.into_inner(), self.report.finish())
    }
}

/// An id as it is compared: full-width letters and digits made plain, accents composed.
pub fn plain_id(typed: &str) -> String {
    if typed.is_ascii() {
        typed.to_owned()
    } else {
        composed(&String::from_iter(typed.chars().map(narrow)))
    }
}

/// Whether `c` may be part of an id. Any letter of any language may.
pub fn is_id_char(c: char) -> bool {
    let c = narrow(c);
    c.is_ascii_alphanumeric()
        || c == '_'
        || !c.is_ascii() && !c.is_whitespace() && !"、。「」".contains(c)
}

/// Whether scripts could write `key` as one word.
pub fn is_id(key: &str) -> bool {
    key.chars().any(|c| !narrow(c).is_ascii_digit())
        && key.chars().all(is_id_char)
        && start_of_unit(key).is_none()
}

/// The error for a `key` that is no id.
pub(crate) fn bad_id(key: &str, spot: &Spot) -> Diagnostic {
    let help = match start_of_unit(key).filter(|_| key.chars().all(is_id_char)) {
        Some(at) => {
            format!("scripts read that as an amount; write `{}_{}`", &key[..at], &key[at..])
        }
        None => "use letters, digits and `_`, with at least one letter".into(),
    };
    Diagnostic::error("bad-id", spot, format!("`{key}` cannot be an id")).help(help)
}
