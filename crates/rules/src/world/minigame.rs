//! Mini-games as a scene of the world.

use std::sync::Arc;

use yusha_data::minigame::Minigame;
use yusha_data::{GameData, Id};

use crate::battle::Outcome;
use crate::minigame::{Bout, MinigameCommand, Tally, Verdict};
use crate::script::Wait;
use crate::state::{Cx, Scene, State};
use crate::{Buttons, World};

impl World {
    /// A world that is one mini-game and nothing else. No script runs, and it cannot be saved.
    pub fn of_minigame(game: Arc<GameData>, seed: u64, minigame: Id<Minigame>) -> Self {
        let game = game.original();
        let mut state = State::new(&game, seed, game.start);
        state.begin_minigame(&game, minigame, true);
        let trail = Some(Box::new(crate::save::Trail::from(&state, true)));
        Self { game, state, trail }
    }

    /// The mini-game being played, whatever the prompt.
    pub fn minigame(&self) -> Option<&Bout> {
        self.state.minigame()
    }
}

impl State {
    pub(crate) fn minigame(&self) -> Option<&Bout> {
        if let Scene::Minigame(bout) = &self.scene { Some(bout) } else { None }
    }

    pub(crate) fn begin_minigame(
        &mut self,
        game: &GameData,
        minigame: Id<Minigame>,
        is_alone: bool,
    ) {
        self.scene = Scene::Minigame(Box::new(Bout::new(
            game,
            minigame,
            is_alone,
            &mut self.dice.minigames,
        )));
    }

    pub(super) fn command_minigame(&mut self, cx: &mut Cx, command: MinigameCommand) {
        if let Scene::Minigame(bout) = &mut self.scene
            && let Some(tally) =
                bout.carry_out(cx.game, command, &mut self.dice.minigames, cx.events)
        {
            self.leave_minigame(cx, tally);
        }
    }

    pub(super) fn tick_minigame(&mut self, cx: &mut Cx, buttons: Buttons) {
        if let Scene::Minigame(bout) = &mut self.scene {
            bout.tick(buttons, &mut self.dice.minigames, cx.events);
        }
    }

    /// Gives the result to the script that began the mini-game, which goes on.
    pub(super) fn leave_minigame(&mut self, cx: &mut Cx, tally: Tally) {
        if let Some(thread) =
            self.scripts.waiting_for(Wait::Scene).and_then(|it| self.scripts.thread(it))
        {
            thread.tally = Some(tally);
            thread.outcome = match tally.verdict {
                Verdict::Won => Some(Outcome::Won),
                Verdict::Lost => Some(Outcome::Lost),
                Verdict::Skipped => None,
            };
        }
        self.close_scene(cx, None);
    }
}
