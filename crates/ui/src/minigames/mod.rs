//! The mini-games' screens. A [`Table`] shows one kind's [`View`]; the card, the pause menu and the
//! result open over it.

mod blocks;
mod card;
mod janken;
mod jumper;
mod menu;
mod mines;
mod result;
mod reversi;
mod shooter;
mod slide;
mod sparks;
mod stage;
mod table;
mod view;
mod viewport;

use yusha_rules::minigame::{Board, Bout};

use crate::{Context, Next};
use table::Table;

/// The screen for the mini-game that is being played.
pub fn open(bout: &Bout, cx: &Context) -> Next {
    match &bout.board {
        Board::Janken(game) => Next::open(Table::<janken::JankenView>::new(game, cx)),
        Board::Slide(game) => Next::open(Table::<slide::SlideView>::new(game, cx)),
        Board::Mines(game) => Next::open(Table::<mines::MinesView>::new(game, cx)),
        Board::Reversi(game) => Next::open(Table::<reversi::ReversiView>::new(game, cx)),
        Board::Blocks(game) => Next::open(Table::<blocks::BlocksView>::new(game, cx)),
        Board::Shooter(game) => Next::open(Table::<shooter::ShooterView>::new(game, cx)),
        Board::Jumper(game) => Next::open(Table::<jumper::JumperView>::new(game, cx)),
    }
}
