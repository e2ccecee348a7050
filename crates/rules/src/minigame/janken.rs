//! Rock, paper, scissors: the first to take more than half the rounds wins.

use std::sync::Arc;

use serde::Serialize;
use yusha_data::minigame::janken::{Hand, Settings};

use super::{Foul, MinigameEvent, Move, Referee, Rules, Verdict};
use crate::Roll;

/// A game of janken. The score is the rounds that the player has taken.
#[derive(Clone, Debug, Serialize)]
pub struct Janken {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    /// Rounds taken by the player and by the rival.
    pub taken: [u32; 2],
    pub last: Option<Round>,
    thrown: usize,
}

/// The player's hand and the rival's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Round(pub [Hand; 2]);

impl Round {
    /// Whose hand wins: 0 for the player, 1 for the rival, `None` for a tie.
    pub fn winner(self) -> Option<usize> {
        let [own, other] = self.0;
        ((3 + own as usize - other as usize) % 3).checked_sub(1)
    }
}

impl Janken {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        Self { settings, taken: [0, 0], last: None, thrown: 0 }
    }

    /// The rounds that win the game.
    pub fn goal(&self) -> u32 {
        self.settings.best_of / 2 + 1
    }
}

impl Rules for Janken {
    fn score(&self) -> i32 {
        self.taken[0] as i32
    }

    fn verdict(&self) -> Option<Verdict> {
        let winner = self.taken.iter().position(|&taken| taken >= self.goal())?;
        Some([Verdict::Won, Verdict::Lost][winner])
    }

    fn moves(&self) -> Vec<Move> {
        Hand::WORDS.map(|(_, hand)| Move::Throw(hand)).into()
    }

    fn check(&self, it: Move) -> Result<(), Foul> {
        if matches!(it, Move::Throw(_)) { Ok(()) } else { Err(Foul::WrongGame) }
    }

    fn make(&mut self, it: Move, referee: &mut Referee) {
        let (Move::Throw(own), Settings { pattern, weights, .. }) = (it, &*self.settings) else {
            return;
        };
        let hands = Hand::WORDS.into_iter().map(|(_, hand)| (hand, weights[hand as usize]));
        let other = match pattern.len() {
            0 => referee.rng.weighted(Roll::Minigame, hands).unwrap_or(Hand::Rock),
            length => pattern[self.thrown % length],
        };
        let round = Round([own, other]);
        if let Some(winner) = round.winner() {
            self.taken[winner] += 1;
        }
        (self.last, self.thrown) = (Some(round), self.thrown + 1);
        referee.tell(MinigameEvent::Janken(round));
    }
}
