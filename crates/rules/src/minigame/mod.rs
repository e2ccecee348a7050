//! Mini-games: what they all share. A card, then play, then a result; slowing, and skipping.
//!
//! A new kind needs a module that implements `Rules`, a variant of [`Board`] and one of
//! [`MinigameEvent`].

pub mod blocks;
mod board;
pub mod janken;
pub mod jumper;
pub mod mines;
mod pace;
pub mod reversi;
pub mod shooter;
pub mod slide;
mod stride;

use serde::{Deserialize, Serialize};
use yusha_data::minigame::Minigame;
use yusha_data::minigame::janken::Hand;
use yusha_data::{GameData, Id};

use crate::{Buttons, Event, Refusal, Rng};
pub use board::{Board, MinigameEvent};
pub(crate) use board::{Referee, Rules};
pub(crate) use pace::Keys;
pub use pace::Pace;
pub use stride::{PIXEL, Place, Stride};

/// One playing of a mini-game.
#[derive(Clone, Debug, Serialize)]
pub struct Bout {
    /// What was asked for, whose levels the player may choose among.
    pub minigame: Id<Minigame>,
    /// What is being played: that, or one of its levels.
    pub level: Id<Minigame>,
    pub phase: Phase,
    pub board: Board,
    /// Whether it is being played by itself, with no story to go back to.
    pub is_alone: bool,
    clock: pace::Clock,
}

/// How far a bout has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    /// The card that tells how to play is up.
    Card,
    /// Ticks move an action game on, so a pause is simply no ticks.
    Playing,
    Over(Tally),
}

/// How a mini-game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Won,
    Lost,
    Skipped,
}

/// What a script gets back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub verdict: Verdict,
    pub score: i32,
}

/// What a player can do in a mini-game, besides holding buttons through ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MinigameCommand {
    /// Puts the card away.
    Start,
    /// On the card, sets out another level.
    Level(Id<Minigame>),
    Pace(Pace),
    Move(Move),
    /// Ends it as lost.
    GiveUp,
    Skip,
    /// Once it is over, goes back to the story.
    Leave,
    /// Once a mini-game that is played alone is over, goes back to its card.
    Again,
}

/// A move in a turn-based game. Cells count along the rows, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Throw(Hand),
    /// Pushes the tile on this cell, and any between, towards the gap.
    Slide(usize),
    /// Opens a cell; or, if it is open and has all its flags, those around it.
    Open(usize),
    /// Plants a flag, or pulls it up.
    Flag(usize),
    Place(usize),
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// It is a move of another game.
    WrongGame,
    /// There is no such cell.
    OffBoard,
    /// That tile is not in line with the gap.
    OutOfLine,
    /// That cell has a flag.
    Flagged,
    /// That cell is open already.
    Opened,
    /// That cell is taken.
    Taken,
    /// That would turn no disc.
    TurnsNothing,
    /// It is the other side's turn.
    OutOfTurn,
}

impl Foul {
    /// The key of its text, under `refusal`.
    pub fn key(self) -> &'static str {
        match self {
            Self::WrongGame => "not_now",
            Self::OffBoard => "minigame_off_board",
            Self::OutOfLine => "minigame_out_of_line",
            Self::Flagged => "minigame_flagged",
            Self::Opened => "minigame_opened",
            Self::Taken => "minigame_taken",
            Self::TurnsNothing => "minigame_turns_nothing",
            Self::OutOfTurn => "minigame_out_of_turn",
        }
    }
}

impl Bout {
    pub(crate) fn new(
        game: &GameData,
        minigame: Id<Minigame>,
        is_alone: bool,
        rng: &mut Rng,
    ) -> Self {
        let level = game.minigames[minigame].level.as_ref().map_or(minigame, |level| level.id);
        let board = Board::new(&game.minigames[level].setup, rng);
        Self { minigame, level, phase: Phase::Card, board, is_alone, clock: pace::Clock::default() }
    }

    pub fn score(&self) -> i32 {
        match self.phase {
            Phase::Over(tally) => tally.score,
            _ => self.board.rules().score(),
        }
    }

    /// Whether it is played against the clock, with buttons held through ticks.
    pub fn is_action(&self) -> bool {
        self.board.rules().is_action()
    }

    /// Whether an action game is under way.
    pub fn takes_ticks(&self) -> bool {
        self.phase == Phase::Playing && self.is_action()
    }

    /// Whether ticks must pass for the computer to make its move.
    pub fn is_thinking(&self) -> bool {
        self.phase == Phase::Playing && self.board.rules().is_thinking()
    }

    pub fn pace(&self) -> Pace {
        self.clock.pace
    }

    /// How far an action game's next step is, from 0 to 100, when the next tick is `between`
    /// hundredths of the way here. Drawing by it keeps a slowed game smooth.
    pub fn progress(&self, between: i32) -> i32 {
        self.clock.progress(between)
    }

    /// Every command that would be taken, ticks apart.
    pub(crate) fn commands(&self, game: &GameData) -> Vec<MinigameCommand> {
        use MinigameCommand::*;
        let moves = self.board.rules().moves().into_iter().map(Move);
        let levels = game.minigames[self.minigame].levels.iter().copied().map(Level);
        let all =
            [Start, Leave, Again].into_iter().chain(moves).chain([Skip, GiveUp]).chain(levels);
        let paces = pace::Pace::ALL.into_iter().filter(|&pace| pace != self.pace()).map(Pace);
        all.chain(paces).filter(|command| self.check(game, command).is_ok()).collect()
    }

    pub(crate) fn check(&self, game: &GameData, command: &MinigameCommand) -> Result<(), Refusal> {
        use MinigameCommand::*;
        let fits = match (*command, self.phase) {
            (Move(it), Phase::Playing) => {
                return self.board.rules().check(it).map_err(Refusal::Minigame);
            }
            (Level(level), Phase::Card) => game.minigames[self.minigame].levels.contains(&level),
            (Start, Phase::Card) | (GiveUp, Phase::Playing) => true,
            (Pace(_) | Skip, Phase::Card | Phase::Playing) => true,
            (Leave, Phase::Over(_)) => !self.is_alone,
            (Again, Phase::Over(_)) => self.is_alone,
            _ => false,
        };
        if fits { Ok(()) } else { Err(Refusal::NotNow) }
    }

    /// Carries out a command that has been checked. Gives the result if it is to be left.
    pub(crate) fn carry_out(
        &mut self,
        game: &GameData,
        command: MinigameCommand,
        rng: &mut Rng,
        events: &mut Vec<Event>,
    ) -> Option<Tally> {
        match command {
            MinigameCommand::Start => self.phase = Phase::Playing,
            MinigameCommand::Level(level) => self.set_out(game, level, rng, events),
            MinigameCommand::Again => self.set_out(game, self.level, rng, events),
            MinigameCommand::Pace(pace) => self.clock.pace = pace,
            MinigameCommand::Move(it) => {
                self.board.rules_mut().make(it, &mut Referee { rng, events });
                self.end_with(self.board.rules().verdict());
            }
            MinigameCommand::GiveUp => self.end_with(Some(Verdict::Lost)),
            MinigameCommand::Skip => self.end_with(Some(Verdict::Skipped)),
            MinigameCommand::Leave => {}
        }
        // A skip has no result to look at.
        let leaves = matches!(command, MinigameCommand::Leave | MinigameCommand::Skip);
        match self.phase {
            Phase::Over(tally) if leaves && !self.is_alone => Some(tally),
            _ => None,
        }
    }

    pub(crate) fn tick(&mut self, buttons: Buttons, rng: &mut Rng, events: &mut Vec<Event>) {
        if self.phase == Phase::Playing
            && let Some(keys) = self.clock.tick(buttons)
        {
            self.board.rules_mut().step(keys, &mut Referee { rng, events });
            self.end_with(self.board.rules().verdict());
        }
    }

    fn set_out(
        &mut self,
        game: &GameData,
        level: Id<Minigame>,
        rng: &mut Rng,
        events: &mut Vec<Event>,
    ) {
        self.board = Board::new(&game.minigames[level].setup, rng);
        (self.level, self.phase) = (level, Phase::Card);
        events.push(Event::Minigame(MinigameEvent::SetOut));
    }

    fn end_with(&mut self, verdict: Option<Verdict>) {
        if let Some(verdict) = verdict {
            let score = if verdict == Verdict::Skipped { 0 } else { self.score() };
            self.phase = Phase::Over(Tally { verdict, score });
        }
    }
}
