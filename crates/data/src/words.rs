//! The interface's own text, in each language: `lang/CODE/*.toml`, a game's keys over the stock ones.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Write};

use crate::files::has_extension;
use crate::language::{
    INTERFACE, Known, PluralRule, Translation, Translations, family, normal_code,
    unknown_placeholder,
};
use crate::toml::{Value, parse};
use crate::{Diagnostic, Loader, Source};

/// The language in which every key exists.
const BASE_LANGUAGE: &str = "en";
/// Ends the key of the wording for a `{count}` of one, in languages that have one.
const SINGULAR: &str = "_one";
/// The key of what a language calls itself.
const NAME: &str = "language.name";

/// The text of menus, prompts and battle reports in every language that the game has.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// What TOML files say.
    languages: BTreeMap<String, Wording>,
    /// The language and the key of each text that the game's own TOML files give.
    reworded: BTreeSet<(String, String)>,
    /// What PO files say.
    translated: BTreeMap<String, Wording>,
}

/// The interface's text in one language, by key.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    texts: BTreeMap<String, String>,
    /// The forms of the texts that a PO file gives several for.
    plurals: BTreeMap<String, (PluralRule, Vec<String>)>,
}

impl Words {
    pub(crate) fn read(loader: &Loader, translations: &Translations, own_language: &str) -> Self {
        let mut stock = Self::default();
        let mut stock_files = BTreeMap::new();
        // Read past the game's layer, or a file that rewords one key would hide its namesake.
        if let Some(files) = loader.files.stock() {
            for path in files.list() {
                let Some(code) = language_of(&path) else { continue };
                let Ok(bytes) = files.read(&path) else { continue };
                let source = Source::new(&path, String::from_utf8_lossy(&bytes).into_owned());
                let wording = stock.languages.entry(code).or_default();
                each_text(Value::root(loader, &parse(loader, &source)), "", &mut |key, text, _| {
                    wording.texts.insert(key, text.to_owned());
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
            let wording = words.languages.entry(code.clone()).or_default();
            each_text(Value::root(loader, &parse(loader, &source)), "", &mut |key, text, value| {
                stock.check(&key, text, value);
                words.reworded.insert((code.clone(), key.clone()));
                wording.reword(key, text);
            });
        }
        words.languages.entry(own_language.to_owned()).or_default();
        let original = words.wording_as_written(own_language);
        for (code, translation) in translations {
            words.languages.entry(code.clone()).or_default();
            words.translated.insert(code.clone(), words.translate(&original, code, translation));
        }
        words
    }

    /// What a PO file says of the interface, apart from what a TOML file of the game's says too.
    fn translate(&self, original: &Wording, code: &str, translation: &Translation) -> Wording {
        let mut wording = Wording::default();
        for (key, text) in original.texts.iter().filter(|(key, _)| !self.is_reworded(key, code)) {
            let context = format!("{INTERFACE}{key}");
            let mut entries = original.singular(key).into_iter().chain([text.as_str()]);
            let forms = entries.find_map(|text| translation.forms(&context, text));
            let is_sound = |form: &&str| unknown_placeholder(form, &context, text).is_none();
            let Some(forms) = forms.filter(|forms| forms.iter().all(is_sound)) else { continue };
            wording.texts.insert(key.clone(), forms[forms.len() - 1].to_owned());
            if forms.len() > 1 {
                let forms = forms.into_iter().map(str::to_owned).collect();
                wording.plurals.insert(key.clone(), (translation.plural.clone(), forms));
            }
        }
        wording
    }

    fn is_reworded(&self, key: &str, language: &str) -> bool {
        self.reworded.contains(&(language.to_owned(), key.to_owned()))
    }

    /// Whether a translator must give a key in a language: no TOML file does, or the game has
    /// changed what it says in its own language only.
    pub(crate) fn lacks(&self, key: &str, language: &str, own_language: &str) -> bool {
        let codes = [language, family(language)];
        let is_written =
            |code: &&str| self.written_in(code).is_some_and(|wording| wording.get(key).is_some());
        match key {
            _ if key.ends_with(SINGULAR)
                || codes.iter().any(|code| self.is_reworded(key, code)) =>
            {
                false
            }
            NAME => Known::name(language).is_none(),
            _ => self.is_reworded(key, own_language) || !codes.iter().any(is_written),
        }
    }

    /// What a language calls itself.
    pub fn name_of<'a>(&'a self, language: &'a str) -> &'a str {
        let mut given =
            [&self.translated, &self.languages].into_iter().filter_map(|all| all.get(language));
        given.find_map(|wording| wording.get(NAME)).or(Known::name(language)).unwrap_or(language)
    }

    /// Reports a key that the interface never uses, and a placeholder that it never fills.
    fn check(&self, key: &str, text: &str, value: Value) {
        let Some(base) = self.languages.get(BASE_LANGUAGE) else { return };
        let plural = key.strip_suffix(SINGULAR).filter(|plural| base.texts.contains_key(*plural));
        let originals =
            self.languages.values().filter_map(|wording| wording.texts.get(plural.unwrap_or(key)));
        let mut known: Vec<&str> = originals.flat_map(|original| placeholders(original)).collect();
        known.sort_unstable();
        known.dedup();
        if plural.is_none() && !base.texts.contains_key(key) {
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
        Self::layered(language, &[&self.languages, &self.translated])
    }

    /// The same without PO files, which are translations of this.
    pub(crate) fn wording_as_written(&self, language: &str) -> Wording {
        Self::layered(language, &[&self.languages])
    }

    fn layered(language: &str, sources: &[&BTreeMap<String, Wording>]) -> Wording {
        let mut wording = Wording::default();
        for code in [BASE_LANGUAGE, family(language), language] {
            for layer in sources.iter().filter_map(|source| source.get(code)) {
                layer.texts.iter().for_each(|(key, text)| wording.reword(key.clone(), text));
                wording.plurals.extend(layer.plurals.clone());
            }
        }
        wording
    }
}

impl Wording {
    /// A new text replaces the old forms too, which may be in another language.
    fn reword(&mut self, key: String, text: &str) {
        self.texts.remove(&format!("{key}{SINGULAR}"));
        self.plurals.remove(&key);
        self.texts.insert(key, text.to_owned());
    }

    /// The text for a `{count}` of one, if it differs.
    pub(crate) fn singular(&self, key: &str) -> Option<&str> {
        self.get(&format!("{key}{SINGULAR}"))
    }

    /// The text for a key, in the form for a count.
    fn form(&self, key: &str, count: Option<i64>) -> Option<&str> {
        let special = match (count, self.plurals.get(key)) {
            (Some(count), Some((rule, forms))) => forms.get(rule.form(count)).map(String::as_str),
            (Some(1), None) => self.singular(key),
            _ => None,
        };
        special.or(self.get(key))
    }

    /// Every key, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str)
    }

    /// The text for a key, placeholders and all.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.texts.get(key).map(String::as_str)
    }

    /// The text for a key with its placeholders filled.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
        let value = |name: &str| values.iter().find(|value| value.0 == name).map(|value| value.1);
        let mut rest =
            self.form(key, value("count").and_then(|count| count.to_string().parse().ok()))?;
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

fn language_of(path: &str) -> Option<String> {
    let (code, _) = path.strip_prefix("lang/")?.split_once('/')?;
    has_extension(path, &["toml"]).then(|| normal_code(code).unwrap_or_else(|| code.to_owned()))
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
