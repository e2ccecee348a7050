//! The mini-games' rules.

mod blocks;
mod boards;
mod jumper;
mod shooter;

use std::sync::Arc;

use yusha_data::GameData;
use yusha_rules::minigame::{MinigameCommand, MinigameEvent, Move, Phase, Verdict};
use yusha_rules::{Buttons, Command, Event, Rng, Roll, World};

use crate::rig::{Rig, files, game};

/// The state of a rig's mini-game, which must be of this kind.
macro_rules! board {
    ($rig:expr, $kind:ident) => {
        match &$rig.world.minigame().unwrap().board {
            yusha_rules::minigame::Board::$kind(game) => game,
            other => panic!("{other:?}"),
        }
    };
}
use board;

/// A game whose mini-game `it` is of this kind, with these settings.
#[track_caller]
fn with(kind: &str, settings: &str) -> Arc<GameData> {
    game(&files("S.", &format!("=== minigames/it.toml\nkind = \"{kind}\"\n{settings}")))
}

impl Rig {
    /// `it`, played alone and past its card.
    fn started(game: &Arc<GameData>, seed: u64) -> Self {
        let world = World::of_minigame(game.clone(), seed, game.minigames.find("it").unwrap());
        let mut rig = Self { world, events: Vec::new() };
        rig.apply(Command::Minigame(MinigameCommand::Start));
        rig
    }

    #[track_caller]
    fn make(&mut self, it: Move) -> &mut Self {
        self.apply(Command::Minigame(MinigameCommand::Move(it)))
    }

    fn verdict(&self) -> Option<Verdict> {
        if let Phase::Over(tally) = self.world.minigame()?.phase {
            Some(tally.verdict)
        } else {
            None
        }
    }

    /// Holds buttons for so many ticks, or until the game is over.
    fn play(&mut self, buttons: impl Into<Buttons>, ticks: usize) -> &mut Self {
        let buttons = buttons.into();
        for _ in 0..ticks {
            if self.verdict().is_none() {
                self.hold(buttons, 1);
            }
        }
        self
    }

    fn told(&self) -> impl Iterator<Item = &MinigameEvent> {
        self.events
            .iter()
            .filter_map(|it| if let Event::Minigame(it) = it { Some(it) } else { None })
    }
}

#[test]
fn a_save_at_any_point_of_any_mini_game_loads_to_the_same_state() {
    for kind in ["janken", "slide", "mines", "reversi", "blocks", "shooter", "jumper"] {
        let (mut rig, mut rng) = (Rig::running(&format!("minigame {kind}"), ""), Rng::new(5, 0));
        rig.apply(Command::Minigame(MinigameCommand::Start));
        let mut states = std::collections::HashSet::new();
        for _ in 0..6 {
            let bout = rig.world.minigame().unwrap();
            if bout.takes_ticks() || bout.is_thinking() {
                let ticks = if bout.is_thinking() { 1 } else { 40 };
                rig.play(Buttons::from_bits(rng.draw(Roll::Script) as u16), ticks);
            } else {
                let offers = rig.world.options().into_iter().map(|offer| offer.command);
                let moves =
                    offers.filter(|it| matches!(it, Command::Minigame(MinigameCommand::Move(_))));
                let moves: Vec<Command> = moves.collect();
                let Some(it) = moves.get(rng.below(Roll::Script, moves.len() as u32) as usize)
                else {
                    break;
                };
                rig.apply(it.clone());
            }
            let (loaded, losses) = rig.reload_in(rig.world.game().clone());
            assert_eq!((loaded.world.hash(), losses), (rig.world.hash(), vec![]), "{kind}");
            states.insert(loaded.world.hash());
        }
        assert!(states.len() > 1, "{kind}");
    }
}
