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

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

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
use crate::{Diagnostic, GameData, Loader, Source, Spot, limits};

/// One PO file.
#[derive(Debug)]
pub struct Translation {
    pub source: Arc<Source>,
    pub plural: PluralRule,
    /// What players are shown, by [`key`]. Whole entries would take five times the memory.
    usable: HashMap<u128, Box<[Box<str>]>>,
}

fn key(context: &str, text: &str) -> u128 {
    xxh3_128_with_seed(text.as_bytes(), xxh3_64(context.as_bytes()))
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
        let (mut usable, mut spans, mut header) = (HashMap::default(), HashMap::default(), None);
        let (mut count, mut twins) = (0, Vec::new());
        let mistakes = po::parse(&source.text, |entry| {
            count += 1;
            if entry.is_obsolete {
                return;
            }
            let key = key(entry.context.as_deref().unwrap_or_default(), &entry.text);
            twins.extend(spans.insert(key, entry.span.clone()).zip(Some(entry.span.clone())));
            if let Some(forms) = entry.usable_forms() {
                usable.insert(key, forms.into_iter().map(Box::from).collect());
            }
            if entry.is_header() {
                header.get_or_insert(entry);
            }
        });
        for po::Mistake { span, message, help } in mistakes {
            loader.report(Diagnostic::error("po-syntax", &source.at(span), message).help(help));
        }
        // A file that passes the limit is refused for that alone.
        for (first, second) in twins.into_iter().filter(|_| count < limits::PO_ENTRIES) {
            let (first, second) = (source.at(first), source.at(second));
            let problem = Diagnostic::error("po-syntax", &second, "this text has two entries");
            loader.report(problem.help(format!("the other is at {first}; remove one")));
        }
        let written =
            header.as_ref().and_then(|header| Some((header, header.field("Plural-Forms")?)));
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
        Self { plural: plural.unwrap_or_else(|| PluralRule::of(code)), source, usable }
    }

    /// The [forms to show](po::Entry::usable_forms) for a text, if it is translated.
    pub fn forms(&self, context: &str, text: &str) -> Option<Vec<&str>> {
        Some(self.usable.get(&key(context, text))?.iter().map(|form| &**form).collect())
    }

    /// Every entry, with its comments, read again from the file's text.
    pub fn entries(&self) -> Vec<po::Entry> {
        let mut entries = Vec::new();
        po::parse(&self.source.text, |entry| entries.push(entry));
        entries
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
