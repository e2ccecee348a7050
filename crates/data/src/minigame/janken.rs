//! Rock, paper, scissors.

use serde::{Deserialize, Serialize};

use super::Options;
use crate::{Art, Id, limits};

/// What is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hand {
    Rock,
    Paper,
    Scissors,
}

impl Hand {
    pub const WORDS: [(&str, Self); 3] =
        [("rock", Self::Rock), ("paper", Self::Paper), ("scissors", Self::Scissors)];

    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

/// The settings of `kind = "janken"`.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// An odd number. Ties are thrown again, and do not count.
    pub best_of: u32,
    /// The other player's name.
    pub rival: Option<String>,
    pub face: Option<Id<Art>>,
    /// How likely the rival is to throw each [`Hand`].
    pub weights: [u32; 3],
    /// What the rival throws, over and over. If it is empty, the weights decide.
    pub pattern: Vec<Hand>,
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        let best_of = file.get("best_of");
        let rounds = best_of.whole(1..=limits::JANKEN_ROUNDS).unwrap_or(3);
        if rounds.is_multiple_of(2) {
            let help = format!("write {} or {}", rounds - 1, rounds + 1);
            best_of.reject::<()>("`best_of` must be odd, so that somebody wins", help);
        }
        let (given, pattern) = (file.get("weights"), file.get("pattern"));
        let each = given.fields();
        let weights = Hand::WORDS.map(|(word, _)| each.get(word).whole(0..=1000).unwrap_or(1));
        if weights == [0; 3] {
            given.reject::<()>("the rival has no hand to throw", "give one a weight above 0");
        } else if given.is_present() && pattern.is_present() {
            given.reject::<()>("`weights` does nothing beside `pattern`", "remove one of them");
        }
        let (rival, face) = (file.get("rival").text(), file.get("face"));
        let stranger = || rival.is_none().then(|| face.loader.art_if_any("art/faces", "elder"))?;
        Self {
            best_of: rounds,
            rival: rival.map(str::to_owned),
            face: face.art("art/faces").or_else(stranger),
            weights,
            pattern: pattern.list().filter_map(|hand| hand.word(&Hand::WORDS)).collect(),
        }
    }
}
