//! Move routes, and whom they move.

use crate::map::{Event, Manner, Vehicle};
use crate::script::Track;
use crate::{Dir, Flag, Id, Pos};

/// Someone on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The one whom the player steers.
    Hero,
    /// The event whose script is running.
    Me,
    /// Counted from 0.
    Follower(usize),
    Event(Id<Event>),
    /// The event with this `number` on whichever map the hero is on.
    Numbered(u16),
    Vehicle(Id<Vehicle>),
}

/// A list of moves. Its key is its own text, so a save can find it again.
#[derive(Debug)]
pub struct Route {
    /// Each with how many times it is made.
    pub moves: Vec<(Move, u16)>,
    /// Whether a blocked step is left out, rather than waited for.
    pub skips_blocked: bool,
    /// Whether it starts again when it ends, until another route replaces it.
    pub loops: bool,
}

/// One move of a route.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Step(Heading),
    /// One step back, without turning round.
    Backward,
    /// Finds its own way there.
    To(Pos),
    Face(Heading),
    Jump(i16, i16),
    Wait(u16),
    Change(Manner),
    Sound(Track),
    SetFlag(Id<Flag>, bool),
}

/// A direction that may depend on where people stand.
#[derive(Clone, Copy, Debug)]
pub enum Heading {
    Fixed(Dir),
    /// This many quarter turns clockwise from the way that the walker faces.
    Turned(u8),
    Toward(Who),
    Away(Who),
    Random,
}
