//! One TOML value, read as the type that its key wants.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::parse::{Node, Shape};
use super::{Fields, Outline, Wanted};
use crate::{Art, Audio, Diagnostic, Id, Kind, Loader, Spot};

/// A value that may be absent. Each reader gives `None` for an absent value, and for a wrong one
/// after reporting it, so `fields.get("price").whole(0..=999).unwrap_or(0)` is a whole rule.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub loader: &'a Loader,
    pub(super) key: &'a str,
    pub(super) node: Option<&'a Node>,
    /// Where to point when the value is absent.
    pub(super) owner: &'a Spot,
    /// Its place among the loader's outlines.
    pub(super) outline: usize,
}

impl<'a> Value<'a> {
    /// The whole of a parsed file.
    pub fn root(loader: &'a Loader, node: &'a Node) -> Self {
        let outline = loader.outliner.file(node.spot.path());
        Self { loader, key: "", node: Some(node), owner: &node.spot, outline }
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    /// The value's place or, if it is absent, that of its table.
    pub fn spot(self) -> &'a Spot {
        self.node.map_or(self.owner, |node| &node.spot)
    }

    /// Where its key is written.
    pub fn key_spot(self) -> &'a Spot {
        self.owner
    }

    pub fn is_present(self) -> bool {
        self.node.is_some()
    }

    pub fn is_text(self) -> bool {
        self.want(|| Wanted::Several);
        matches!(self.shape(), Some(Shape::Text(_)))
    }

    pub fn is_number(self) -> bool {
        self.want(|| Wanted::Several);
        matches!(self.shape(), Some(Shape::Whole(_) | Shape::Decimal(_)))
    }

    pub fn is_list(self) -> bool {
        self.want(|| Wanted::Several);
        matches!(self.shape(), Some(Shape::List(_)))
    }

    pub fn is_table(self) -> bool {
        self.want(|| Wanted::Several);
        matches!(self.shape(), Some(Shape::Table(_)))
    }

    /// Whether it is a table or absent, as [`Value::fields`] expects.
    pub(super) fn has_fields(self) -> bool {
        matches!(self.shape(), None | Some(Shape::Table(_)))
    }

    fn want(self, wanted: impl FnOnce() -> Wanted) {
        self.loader.outliner.want(self.outline, wanted);
    }

    fn shape(self) -> Option<&'a Shape> {
        self.node.map(|node| &node.shape)
    }

    /// Reports a wrong value, and gives `None`.
    pub fn reject<T>(self, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.loader.report(Diagnostic::error("bad-value", self.spot(), message).help(help));
        None
    }

    fn expected<T>(self, what: &str, example: impl Display) -> Option<T> {
        let reads_plain = |text: &str| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
        let help = match self.shape() {
            Some(Shape::Text(text)) if reads_plain(text) && reads_plain(&example.to_string()) => {
                format!("take the quotes away: {} = {text}", self.key)
            }
            _ => format!("for example: {} = {example}", self.key),
        };
        self.reject(format!("`{}` must be {what}", self.key), help)
    }

    pub fn text(self) -> Option<&'a str> {
        self.want(|| Wanted::Text);
        self.quoted()
    }

    fn quoted(self) -> Option<&'a str> {
        match self.shape()? {
            Shape::Text(text) => Some(text),
            _ => self.expected("text in quotes", "\"...\""),
        }
    }

    /// The place of the bytes `span` of this text, for errors inside a formula.
    pub fn spot_in_text(self, span: std::ops::Range<usize>) -> Spot {
        let spot = self.spot();
        let written = spot.span.clone().map(|at| (at.start, &spot.source.text[at]));
        match (written, self.shape()) {
            (Some((start, written)), Some(Shape::Text(text))) => {
                match written.find(text.as_str()) {
                    Some(quote) => {
                        spot.source.at(start + quote + span.start..start + quote + span.end)
                    }
                    None => spot.clone(),
                }
            }
            _ => spot.clone(),
        }
    }

    pub fn flag(self) -> Option<bool> {
        self.want(|| Wanted::Flag);
        match self.shape()? {
            Shape::Flag(flag) => Some(*flag),
            _ => self.expected("true or false, without quotes", "true"),
        }
    }

    /// A whole number within `range`.
    pub fn whole<T: TryFrom<i64> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        self.want(|| Wanted::Whole);
        let number = match self.shape()? {
            Shape::Whole(number) => T::try_from(*number).ok().filter(|n| range.contains(n)),
            _ => None,
        };
        number.or_else(|| {
            let what = format!("a whole number from {} to {}", range.start(), range.end());
            self.expected(&what, range.start())
        })
    }

    /// A whole or decimal number within `range`.
    pub fn decimal(self, range: RangeInclusive<f64>) -> Option<f64> {
        self.want(|| Wanted::Decimal);
        let number = match self.shape()? {
            Shape::Whole(number) => Some(*number as f64),
            Shape::Decimal(number) => Some(*number),
            _ => None,
        };
        number.filter(|n| range.contains(n)).or_else(|| {
            self.expected(
                &format!("a number from {} to {}", range.start(), range.end()),
                range.start(),
            )
        })
    }

    /// One of a fixed set of words.
    pub fn word<T: Copy>(self, words: &[(&str, T)]) -> Option<T> {
        words.iter().for_each(|&(word, _)| self.want(|| Wanted::Word(word.to_owned())));
        let typed = self.quoted()?;
        let found = words.iter().find(|(word, _)| *word == typed).map(|&(_, meaning)| meaning);
        if found.is_none() {
            let message = format!("`{}` cannot be `{typed}`", self.key);
            let problem = Diagnostic::error("bad-value", self.spot(), message);
            self.loader.report(problem.suggest(typed, words.iter().map(|(word, _)| *word)));
        }
        found
    }

    /// The text id of something that the game defines.
    pub fn id<T: Kind>(self) -> Option<Id<T>> {
        self.loader.find(self.text()?, self.spot())
    }

    /// The key itself as a text id, for tables such as `{ fire = 2 }`.
    pub fn key_id<T: Kind>(self) -> Option<Id<T>> {
        self.loader.find(self.key, self.owner)
    }

    /// A picture in `folder`, named by its stem.
    pub fn art(self, folder: &str) -> Option<Id<Art>> {
        self.loader.art(folder, self.text()?, self.spot())
    }

    /// A sound in `folder`, named by its stem.
    pub fn audio(self, folder: &str) -> Option<Id<Audio>> {
        self.loader.audio(folder, self.text()?, self.spot())
    }

    /// The values of a list. A lone value is a list of one, and an absent one is empty.
    pub fn list(self) -> impl ExactSizeIterator<Item = Value<'a>> {
        self.want(|| Wanted::List);
        let outline = self.loader.outliner.child(self.outline, Outline::ITEM);
        let nodes = match self.node {
            Some(Node { shape: Shape::List(nodes), .. }) => nodes.as_slice(),
            Some(node) => std::slice::from_ref(node),
            None => &[],
        };
        nodes.iter().map(move |node| Value { node: Some(node), outline, ..self })
    }

    /// The values of a table whose keys are the author's own. See [`Value::key`].
    pub fn entries(self) -> impl ExactSizeIterator<Item = Value<'a>> {
        let outline = self.loader.outliner.child(self.outline, Outline::ANY_KEY);
        self.table().iter().map(move |entry| Value {
            loader: self.loader,
            key: &entry.key,
            node: Some(&entry.node),
            owner: &entry.spot,
            outline,
        })
    }

    /// A table with fixed keys; empty if absent.
    pub fn fields(self) -> Fields<'a> {
        Fields::new(self, self.table())
    }

    fn table(self) -> &'a [super::parse::Entry] {
        self.want(|| Wanted::Table);
        match self.shape() {
            Some(Shape::Table(entries)) => entries,
            Some(_) => self.expected("a table", "{ key = value }").unwrap_or(&[]),
            None => &[],
        }
    }
}
