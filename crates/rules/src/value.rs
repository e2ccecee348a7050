//! What a script variable holds, and text with its values filled in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yusha_data::script::{Part, Text};
use yusha_data::{GameData, Id, Type, limits};

/// A value. A flag is the number 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Number(i32),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
}

impl Value {
    /// What a variable of this type starts as.
    pub fn empty(kind: Type) -> Self {
        match kind {
            Type::Flag | Type::Number => Self::Number(0),
            Type::Text => Self::Text(Arc::default()),
            Type::Numbers | Type::Texts => Self::List(Arc::default()),
        }
    }

    /// Whether a variable of this type could hold it, within the limits.
    pub fn fits(&self, kind: Type) -> bool {
        match (self, kind.entry()) {
            (Self::List(entries), Some(entry)) => {
                entries.len() <= limits::LIST_LENGTH && entries.iter().all(|one| one.fits(entry))
            }
            (Self::Text(text), _) => kind == Type::Text && text.len() <= limits::TEXT_VALUE_BYTES,
            (Self::Number(_), _) => matches!(kind, Type::Flag | Type::Number),
            (Self::List(_), None) => false,
        }
    }

    pub fn number(&self) -> i32 {
        if let Self::Number(number) = *self { number } else { 0 }
    }

    pub fn entries(&self) -> &[Value] {
        if let Self::List(entries) = self { entries } else { &[] }
    }
}

/// A list shows one entry a line.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::List(entries) => entries
                .iter()
                .enumerate()
                .try_for_each(|(i, entry)| write!(f, "{}{entry}", if i > 0 { "\n" } else { "" })),
        }
    }
}

/// One of the game's texts, with the values that its braces had when it was shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub text: Id<Text>,
    pub values: Vec<Value>,
}

impl Line {
    /// Its parts, in the form for what it counts.
    pub fn parts<'a>(&self, game: &'a GameData) -> &'a [Part] {
        let count = game.texts[self.text].count.and_then(|index| self.values.get(index));
        game.parts_for(self.text, count.map_or(0, |count| count.number().into()))
    }

    /// One of its values, in the game's language.
    pub fn value(&self, index: usize, game: &GameData) -> String {
        let shown = |value: &Value| match value {
            Value::Text(text) => game.gloss(text),
            other => other.to_string(),
        };
        match self.values.get(index) {
            Some(Value::List(entries)) => entries.iter().map(shown).collect::<Vec<_>>().join("\n"),
            value => value.map(shown).unwrap_or_default(),
        }
    }

    /// The words alone, without colours, icons or pauses.
    pub fn plain(&self, game: &GameData) -> String {
        let part = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Value(index) => self.value(*index, game),
            Part::Page => "\n".to_owned(),
            _ => String::new(),
        };
        self.parts(game).iter().map(part).collect()
    }
}

impl From<Id<Text>> for Line {
    fn from(text: Id<Text>) -> Self {
        Self { text, values: Vec::new() }
    }
}
