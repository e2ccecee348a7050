//! The interface's own text, in each language: `lang/CODE/*.toml`, a game's keys over the stock ones.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use crate::files::has_extension;
use crate::toml::{Value, parse};
use crate::{Diagnostic, Loader, Source};

/// The language in which every key exists.
const BASE_LANGUAGE: &str = "en";
/// Ends the key of the wording for a `{count}` of one, in languages that have one.
const SINGULAR: &str = "_one";

/// The text of menus, prompts and battle reports in every language that the game has.
#[derive(Clone, Debug, Default)]
pub struct Words {
    languages: BTreeMap<String, Wording>,
}

/// The interface's text in one language, by key.
#[derive(Clone, Debug, Default)]
pub struct Wording(BTreeMap<String, String>);

impl Words {
    pub(crate) fn read(loader: &Loader) -> Self {
        let mut stock = Self::default();
        let mut stock_files = BTreeMap::new();
        // Read past the game's layer, or a file that rewords one key would hide its namesake.
        if let Some(files) = loader.files.stock() {
            for path in files.list() {
                let Some(code) = language_of(&path) else { continue };
                let Ok(bytes) = files.read(&path) else { continue };
                let source = Source::new(&path, String::from_utf8_lossy(&bytes).into_owned());
                let wording = stock.languages.entry(code.to_owned()).or_default();
                each_text(Value::root(loader, &parse(loader, &source)), "", &mut |key, text, _| {
                    wording.0.insert(key, text.to_owned());
                });
                stock_files.insert(path, bytes);
            }
        }
        let mut words = stock.clone();
        for path in loader.list("lang", &["toml"]) {
            let Some(code) = language_of(path) else { continue };
            if stock_files
                .get(path)
                .is_some_and(|stock| loader.files.read(path).as_ref() == Ok(stock))
            {
                continue;
            }
            let Some(source) = loader.own_text(path) else { continue };
            let wording = words.languages.entry(code.to_owned()).or_default();
            each_text(Value::root(loader, &parse(loader, &source)), "", &mut |key, text, value| {
                stock.check(&key, text, value);
                wording.reword(key, text);
            });
        }
        words
    }

    /// Reports a key that the interface never uses, and a placeholder that it never fills.
    fn check(&self, key: &str, text: &str, value: Value) {
        let Some(base) = self.languages.get(BASE_LANGUAGE) else { return };
        let plural = key.strip_suffix(SINGULAR).filter(|plural| base.0.contains_key(*plural));
        let originals =
            self.languages.values().filter_map(|wording| wording.0.get(plural.unwrap_or(key)));
        let mut known: Vec<&str> = originals.flat_map(|original| placeholders(original)).collect();
        known.sort_unstable();
        known.dedup();
        if plural.is_none() && !base.0.contains_key(key) {
            let message = format!("the interface has no text called `{key}`");
            let problem = Diagnostic::error("unknown-key", value.spot(), message);
            value.loader.report(problem.suggest(key, base.keys()));
        } else if let Some(name) = placeholders(text).find(|name| !known.contains(name)) {
            let help = match known.is_empty() {
                true => "this text takes no placeholders".to_owned(),
                false => format!("this text can use {{{}}}", known.join("}, {")),
            };
            value.reject::<()>(format!("`{key}` has nothing to put in `{{{name}}}`"), help);
        }
    }

    /// The codes of the languages, such as `en` and `ja`.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.keys().map(String::as_str)
    }

    /// Only what is written in one language, with nothing filled in from another.
    pub fn written_in(&self, language: &str) -> Option<&Wording> {
        self.languages.get(language)
    }

    /// Every text in a language. `pt-BR` falls back on `pt`, and any language on English.
    pub fn wording(&self, language: &str) -> Wording {
        let family = language.split(['-', '_']).next().unwrap_or(language);
        let mut wording = Wording::default();
        for layer in
            [BASE_LANGUAGE, family, language].iter().filter_map(|code| self.written_in(code))
        {
            layer.0.iter().for_each(|(key, text)| wording.reword(key.clone(), text));
        }
        wording
    }
}

impl Wording {
    /// A new text replaces the old singular too, which may be in another language.
    fn reword(&mut self, key: String, text: &str) {
        self.0.remove(&format!("{key}{SINGULAR}"));
        self.0.insert(key, text.to_owned());
    }

    /// Every key, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The text for a key, placeholders and all.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// The text for a key with its placeholders filled.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
        let value = |name: &str| values.iter().find(|value| value.0 == name).map(|value| value.1);
        let one = value("count").filter(|count| count.to_string() == "1");
        let mut rest = one.and_then(|_| self.get(&format!("{key}{SINGULAR}"))).or(self.get(key))?;
        let mut text = String::new();
        while let Some((before, name, after)) = next_placeholder(rest) {
            // Writing to a string cannot fail.
            let _ = match value(name) {
                Some(value) => write!(text, "{before}{value}"),
                None => write!(text, "{before}{{{name}}}"),
            };
            rest = after;
        }
        Some(text + rest)
    }
}

fn language_of(path: &str) -> Option<&str> {
    let (code, _) = path.strip_prefix("lang/")?.split_once('/')?;
    has_extension(path, &["toml"]).then_some(code)
}

/// Visits every text of a file. `[menu]` with `items = "..."` under it is the key `menu.items`.
fn each_text(table: Value, prefix: &str, visit: &mut dyn FnMut(String, &str, Value)) {
    let mut values: Vec<Value> = table.entries().collect();
    // A singular comes after its plural, which would otherwise remove it.
    values.sort_by_key(|value| value.key().ends_with(SINGULAR));
    for value in values {
        let key = format!("{prefix}{}", value.key());
        if value.is_table() {
            each_text(value, &(key + "."), visit);
        } else if let Some(text) = value.text() {
            visit(key, text, value);
        }
    }
}

fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

/// The names in braces in a text.
pub fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(next_placeholder(text), |found| next_placeholder(found.2))
        .map(|found| found.1)
}
