//! A game in other languages: `lang/CODE.po`.
//!
//! The rules only ever see a game as it was written, so that saves and recordings are the same in
//! every language. [`GameData::in_language`] makes the copy that the interface reads its words from.

mod codes;
mod fields;
mod glossary;
mod line;
mod messages;
mod plural;
pub mod po;
mod translated;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use self::codes::{Known, family, normal_code};
pub(crate) use self::codes::{by_language, for_language};
use self::codes::{is_traditional, same_family};
pub(crate) use self::fields::{Places, name_stock_rows};
pub(crate) use self::messages::INTERFACE;
pub use self::messages::{Message, Subject, id_as_name};
pub use self::plural::PluralRule;
pub use self::translated::Slip;
pub(crate) use self::translated::{Translated, unknown_placeholder};
use crate::files::stem_path;
use crate::{Diagnostic, GameData, Loader, Source, Spot};

/// One PO file.
#[derive(Debug)]
pub struct Translation {
    pub source: Arc<Source>,
    pub entries: Vec<po::Entry>,
    pub plural: PluralRule,
    /// The entries that are not obsolete, by context and text.
    index: HashMap<(String, String), usize>,
}

/// Every translation that a game has, by its language's code.
pub type Translations = BTreeMap<String, Translation>;

impl Translation {
    pub(crate) fn read_all(loader: &Loader) -> Translations {
        let mut translations = Translations::new();
        for path in loader.list("lang", &["po"]) {
            let Some(code) = stem_path(path).strip_prefix("lang/").and_then(normal_code) else {
                let message = format!("`{path}` is not named for a language, so it is not used");
                let problem = Diagnostic::warning("po-name", &Spot::file(path), message);
                loader.report(problem.help("name it like `lang/fr.po` or `lang/pt-BR.po`"));
                continue;
            };
            if let Some(first) = translations.get(&code) {
                loader.report_twice(&code, &Spot::file(path), &Spot::file(&first.source.path));
            } else if let Some(source) = loader.own_text(path) {
                let translation = Self::read(&code, source, loader);
                translations.insert(code, translation);
            }
        }
        translations
    }

    fn read(code: &str, source: Arc<Source>, loader: &Loader) -> Self {
        let (entries, mistakes) = po::parse(&source.text);
        for po::Mistake { span, message, help } in mistakes {
            loader.report(Diagnostic::error("po-syntax", &source.at(span), message).help(help));
        }
        let mut index = HashMap::new();
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_obsolete) {
            if let Some(first) = index.insert(entry.key(), at) {
                let (first, second) =
                    (source.at(entries[first].span.clone()), source.at(entry.span.clone()));
                let problem = Diagnostic::error("po-syntax", &second, "this text has two entries");
                loader.report(problem.help(format!("the other is at {first}; remove one")));
            }
        }
        let header = entries.iter().find(|entry| entry.is_header());
        let written = header.and_then(|header| Some((header, header.field("Plural-Forms")?)));
        let plural = written.and_then(|(header, rule)| {
            let report = |why| {
                let at =
                    source.text.find("Plural-Forms").map_or(header.span.clone(), |at| at..at + 12);
                let problem =
                    Diagnostic::error("po-syntax", &source.at(at), format!("`Plural-Forms` {why}"));
                loader.report(
                    problem
                        .help(format!("for example: Plural-Forms: {}", Known::plural_forms(code))),
                );
            };
            PluralRule::parse(rule).map_err(report).ok()
        });
        Self { plural: plural.unwrap_or_else(|| PluralRule::of(code)), source, entries, index }
    }

    /// The entry for a text, translated or not.
    pub fn entry(&self, context: &str, text: &str) -> Option<&po::Entry> {
        self.index.get(&(context.to_owned(), text.to_owned())).map(|&at| &self.entries[at])
    }

    /// Where an entry's translation is written.
    pub fn spot(&self, entry: &po::Entry) -> Spot {
        self.source.at(entry.span.clone())
    }
}

impl GameData {
    /// The language to start in, given those of the player's system, best first. It is one that
    /// the whole game is in; for a player who has none of them, English if there is a choice.
    pub fn first_language(&self, wanted: &[String]) -> &str {
        let offered = || [&self.settings.language].into_iter().chain(self.translations.keys());
        let find = |wanted: &str| {
            let wanted = normal_code(wanted.split(['.', '@']).next()?)?;
            let near = || {
                offered().filter(|code| same_family(code, &wanted)).min_by_key(|code| {
                    (is_traditional(code) != is_traditional(&wanted), code.len())
                })
            };
            offered().find(|code| **code == wanted).or_else(near)
        };
        let is_stated =
            wanted.iter().any(|code| normal_code(code.split('.').next().unwrap_or(code)).is_some());
        let found =
            wanted.iter().find_map(|code| find(code)).or_else(|| find("en").filter(|_| is_stated));
        found.unwrap_or(&self.settings.language)
    }
}
