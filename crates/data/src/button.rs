//! The game's buttons, whatever keys or pad they are on.

use crate::Dir;

/// One button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Down,
    Left,
    Right,
    Up,
    Confirm,
    Cancel,
    Dash,
    PageUp,
    PageDown,
}

impl Button {
    /// How scripts write each button.
    pub const WORDS: [(&str, Self); 9] = [
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("up", Self::Up),
        ("confirm", Self::Confirm),
        ("cancel", Self::Cancel),
        ("dash", Self::Dash),
        ("page_up", Self::PageUp),
        ("page_down", Self::PageDown),
    ];

    /// The arrow for a direction. For a diagonal it is left or right.
    pub fn toward(dir: Dir) -> Self {
        match dir.delta() {
            (-1, _) => Self::Left,
            (1, _) => Self::Right,
            (_, -1) => Self::Up,
            _ => Self::Down,
        }
    }

    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}
