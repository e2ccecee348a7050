//! The game's buttons, whatever keys or pad they are on.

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

    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}
