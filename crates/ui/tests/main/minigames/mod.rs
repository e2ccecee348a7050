//! The mini-games, played with buttons, the mouse and typed lines.

mod bots;
mod frame;
mod steering;
mod text;
mod wins;

use std::sync::Arc;

use yusha_data::{Button, GameData};
use yusha_rules::minigame::{Bout, Phase};
use yusha_ui::{Memory, Options};

use crate::player::Player;

const KINDS: [&str; 7] = ["janken", "slide", "mines", "reversi", "blocks", "shooter", "jumper"];

/// The state of the mini-game that a player is in, which must be of this kind.
macro_rules! board {
    ($player:expr, $kind:ident) => {
        match &$player.play.world().minigame().unwrap().board {
            yusha_rules::minigame::Board::$kind(game) => game,
            other => panic!("{other:?}"),
        }
    };
}
use board;

impl Player {
    /// At the card of a mini-game that is played alone, and recorded.
    fn alone(game: &Arc<GameData>, id: &str, language: &str) -> Self {
        let (minigame, language) = (game.minigames.find(id), Some(language.into()));
        let options = Options { minigame, language, seed: 3, record: true, ..Options::default() };
        let mut player = Self::with(game, Memory::default(), options);
        player.wait_for_rows();
        player
    }

    /// Just past the card.
    fn playing(game: &Arc<GameData>, id: &str) -> Self {
        let mut player = Self::alone(game, id, "en");
        player.press(Button::Confirm);
        player
    }

    #[track_caller]
    fn bout(&self) -> &Bout {
        self.play.world().minigame().expect("a mini-game is being played")
    }

    fn is_playing(&self) -> bool {
        self.bout().phase == Phase::Playing
    }

    /// Waits until the game wants a move or shows its result.
    fn settle(&mut self) -> &mut Self {
        self.wait_until(|play| play.model().is_some_and(|(model, _)| !model.busy))
    }
}
