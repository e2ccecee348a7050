//! The ways in which heroes fight when nobody gives them orders.

use serde::{Deserialize, Serialize};

/// A way of giving orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tactic {
    /// Everyone attacks a standing enemy at random.
    Attack,
    /// The game's auto-battle: the skill that does most, and healing in an emergency. No items.
    Auto,
    /// As a good player would: heals early, revives, cures, uses items and keeps MP for healing.
    Careful,
}

impl Tactic {
    /// How tests and the command line write each.
    pub const WORDS: [(&str, Self); 3] =
        [("attack", Self::Attack), ("auto", Self::Auto), ("careful", Self::Careful)];
}
