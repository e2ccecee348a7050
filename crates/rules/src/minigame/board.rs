//! The list of mini-games, and what each of them must provide.

use serde::Serialize;
use yusha_data::minigame::Setup;

use super::{Foul, Keys, Move, Verdict, blocks, janken, jumper, mines, reversi, shooter, slide};
use crate::{Event, Rng, Roll};

/// The state of whichever mini-game is being played.
#[derive(Clone, Debug, Serialize)]
pub enum Board {
    Janken(janken::Janken),
    Slide(slide::Slide),
    Mines(mines::Mines),
    Reversi(reversi::Reversi),
    Blocks(blocks::Blocks),
    Shooter(shooter::Shooter),
    Jumper(jumper::Jumper),
}

/// Something in a mini-game to be seen or heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MinigameEvent {
    /// A fresh board has taken the place of the last.
    SetOut,
    Janken(janken::Round),
    Slide(slide::Push),
    Mines(mines::MinesEvent),
    Reversi(reversi::ReversiEvent),
    Blocks(blocks::BlocksEvent),
    Shooter(shooter::ShooterEvent),
    Jumper(jumper::JumperEvent),
}

impl Board {
    pub(super) fn new(setup: &Setup, rng: &mut Rng) -> Self {
        match setup.clone() {
            Setup::Janken(settings) => Self::Janken(janken::Janken::new(settings)),
            Setup::Slide(settings) => Self::Slide(slide::Slide::new(settings, rng)),
            Setup::Mines(settings) => Self::Mines(mines::Mines::new(settings)),
            Setup::Reversi(settings) => Self::Reversi(reversi::Reversi::new(settings)),
            Setup::Blocks(settings) => Self::Blocks(blocks::Blocks::new(settings, rng)),
            Setup::Shooter(settings) => Self::Shooter(shooter::Shooter::new(settings)),
            Setup::Jumper(settings) => Self::Jumper(jumper::Jumper::new(settings)),
        }
    }

    pub(super) fn rules(&self) -> &dyn Rules {
        match self {
            Self::Janken(game) => game,
            Self::Slide(game) => game,
            Self::Mines(game) => game,
            Self::Reversi(game) => game,
            Self::Blocks(game) => game,
            Self::Shooter(game) => game,
            Self::Jumper(game) => game,
        }
    }

    pub(super) fn rules_mut(&mut self) -> &mut dyn Rules {
        match self {
            Self::Janken(game) => game,
            Self::Slide(game) => game,
            Self::Mines(game) => game,
            Self::Reversi(game) => game,
            Self::Blocks(game) => game,
            Self::Shooter(game) => game,
            Self::Jumper(game) => game,
        }
    }
}

/// The rules of one kind. A turn-based game has moves; an action game has steps.
pub(crate) trait Rules {
    fn score(&self) -> i32;

    /// Won or lost, once it is over.
    fn verdict(&self) -> Option<Verdict>;

    /// The moves worth checking. Every legal one is among them.
    fn moves(&self) -> Vec<Move> {
        Vec::new()
    }

    fn check(&self, _move: Move) -> Result<(), Foul> {
        Err(Foul::WrongGame)
    }

    /// Makes a move that has been checked.
    fn make(&mut self, _move: Move, _referee: &mut Referee) {}

    /// Whether it is played against the clock.
    fn is_action(&self) -> bool {
        false
    }

    /// Whether it needs steps before it can take another move.
    fn is_thinking(&self) -> bool {
        false
    }

    /// A sixtieth of a second of the game's own time passes.
    fn step(&mut self, _keys: Keys, _referee: &mut Referee) {}
}

/// What a mini-game may touch besides itself: its own random stream, and the list of events.
pub(crate) struct Referee<'a> {
    pub rng: &'a mut Rng,
    pub events: &'a mut Vec<Event>,
}

impl Referee<'_> {
    pub fn tell(&mut self, event: MinigameEvent) {
        self.events.push(Event::Minigame(event));
    }
}

/// Puts things in an order that is as likely as any other.
pub(super) fn shuffle<T>(things: &mut [T], rng: &mut Rng) {
    for last in (1..things.len()).rev() {
        things.swap(last, rng.below(Roll::Minigame, last as u32 + 1) as usize);
    }
}
