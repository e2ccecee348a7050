//! The buttons that are down during one tick.

use serde::{Deserialize, Serialize};
use yusha_data::{Button, Dir};

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons(u16);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Button::WORDS.len()) - 1);

    /// The buttons whose bits, `1 << button as u16`, are set.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn has(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those of these that are not among `others`.
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::WORDS.into_iter().map(|(_, button)| button).filter(move |&button| self.has(button))
    }

    /// The directions among them.
    pub fn directions(self) -> impl Iterator<Item = Dir> {
        let arrows = [Button::Down, Button::Left, Button::Right, Button::Up];
        arrows
            .into_iter()
            .zip(Dir::STRAIGHT)
            .filter(move |&(button, _)| self.has(button))
            .map(|(_, dir)| dir)
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(1 << button as u16)
    }
}

impl<B: Into<Self>> std::ops::BitOr<B> for Buttons {
    type Output = Self;

    fn bitor(self, other: B) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl std::ops::BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, |all, button| all | button)
    }
}
