//! Why a command is not allowed.

use crate::party::Reason;

/// The reason for a refusal. The interface words it from `refusal.KEY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It does not fit what the world is waiting for.
    NotNow,
    /// Nothing leads there.
    NoWay,
    /// The answer's condition does not hold.
    Closed,
    /// The choice has no safe answer to cancel to.
    MustChoose,
    OutOfRange,
    TooLong,
    NoName,
    /// The game, the map or a script forbids it here.
    NotHere,
    Minigame(crate::minigame::Foul),
    /// The party, a town or a battle has its own reason.
    Party(Reason),
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::NotNow => Self::NotNow,
            Reason::NotHere => Self::NotHere,
            _ => Self::Party(reason),
        }
    }
}

impl Refusal {
    /// The end of its key in the interface's text.
    pub fn key(self) -> &'static str {
        match self {
            Self::NotNow => "not_now",
            Self::NoWay => "no_way",
            Self::Closed => "closed",
            Self::MustChoose => "must_choose",
            Self::OutOfRange => "out_of_range",
            Self::TooLong => "too_long",
            Self::NoName => "no_name",
            Self::Minigame(foul) => foul.key(),
            Self::NotHere => "not_here",
            Self::Party(reason) => reason.key(),
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.key().replace('_', " "))
    }
}

impl std::error::Error for Refusal {}
