//! Text that the player reads, cut into words, values and directions for the message window.

use super::Expr;
use crate::{Art, Id, Spot};

/// One translatable piece of text. Its key in [`crate::GameData::texts`] is its translation key:
/// the owner's id and a hash of speaker and words, so that moving lines about changes no key.
#[derive(Clone, Debug)]
pub struct Text {
    /// As the author typed it, braces and all.
    pub source: String,
    pub parts: Vec<Part>,
    /// Who says it, for the translator.
    pub speaker: Option<String>,
    pub role: Role,
    /// The first of its values that is a number, whose plural forms a translation may have.
    pub count: Option<usize>,
    pub spot: Spot,
}

/// What a text is for. One that is written twice in an event has the later of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Speech,
    /// One of the answers to a choice.
    Answer,
    /// The name of a speaker, a map or an event.
    Name,
    /// It is stored in a variable, or compared with one.
    Value,
}

/// A stretch of a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Plain words. `\n` starts a new line.
    Words(String),
    /// The value with this index.
    Value(usize),
    /// What follows has this colour.
    Ink(Ink),
    Icon(Id<Art>),
    /// Typing rests for this many ticks.
    Pause(u32),
    /// Typing rests until the player presses confirm.
    Press,
    /// What follows starts a new page.
    Page,
    /// The rest of the page appears at once.
    Fast,
    /// The message ends without waiting for the player.
    Close,
}

impl Part {
    /// The ticks of a `{pause}` that gives no time.
    pub const USUAL_PAUSE: u32 = 20;
}

/// A colour of text. The theme picks the shades, so that each reads well on its window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    #[default]
    Plain,
    Accent,
    Red,
    Green,
    Blue,
    Yellow,
    Violet,
    Grey,
}

impl Ink {
    /// How scripts write each colour.
    pub const WORDS: [(&str, Self); 9] = [
        ("plain", Self::Plain),
        ("accent", Self::Accent),
        ("red", Self::Red),
        ("green", Self::Green),
        ("blue", Self::Blue),
        ("yellow", Self::Yellow),
        ("violet", Self::Violet),
        ("grey", Self::Grey),
        ("gray", Self::Grey),
    ];
}

/// A text with the expressions that fill its braces.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: Id<Text>,
    pub values: Vec<Expr>,
}
