//! A world with no story, in which tools fight one battle after another.

use std::sync::Arc;

use yusha_data::battle::Troop;
use yusha_data::map::{Encounters, Location, Map};
use yusha_data::script::Expr;
use yusha_data::{GameData, Id};

use crate::battle::Terms;
use crate::party::Party;
use crate::script::Eval;
use crate::state::{Cx, Dice, Scene, State};
use crate::{Rng, Roll, Value, World};

impl World {
    /// A world for [`crate::Edit::Trial`] and [`crate::Edit::Roam`]. Only troops' scripts run in it.
    /// Between battles its prompt is `Field`, where it takes edits and the party's commands.
    pub fn arena(game: Arc<GameData>, party: Party) -> Self {
        let mut state = State::new(&game, 0, game.start);
        (state.story.party, state.scene) = (party, Scene::Arena);
        Self { game, state, trail: None }
    }

    /// An arena with this world's story, and its party rested.
    pub fn to_arena(&self) -> Self {
        let mut arena = Self::arena(self.game.clone(), self.party().clone());
        arena.state.story = self.state.story.clone();
        arena.state.story.party.recover_all(&self.game);
        arena
    }

    /// A new game for tools that begins at `at`, with the story as it has been arranged here.
    pub fn set_out(&self, seed: u64, at: Location) -> Self {
        let (game, story) = (self.game.clone(), self.state.story.clone());
        let mut state = State::on_arrival(&game, story, Dice::new(seed), at);
        state.choose_every_variant(&game);
        Self::arriving(game, state, &mut Vec::new()).for_tools()
    }

    /// The value of an expression that stands outside any script, such as a test's.
    pub fn value(&self, expression: &Expr) -> Value {
        Eval::new(&self.game, &self.state, None).value(expression)
    }

    /// The steps that the party has taken.
    pub fn steps(&self) -> u32 {
        self.state.clock.steps
    }
}

impl State {
    pub(super) fn is_in_arena(&self) -> bool {
        matches!(self.scene, Scene::Arena)
    }

    pub(super) fn can_roam(&self, game: &GameData, map: Id<Map>, table: usize) -> bool {
        let table = game.maps.get(map).and_then(|map| map.settings.encounters.get(table));
        self.is_in_arena() && table.is_some_and(|table| !self.troops_about(game, table).is_empty())
    }

    pub(super) fn begin_trial(&mut self, cx: &mut Cx, troop: Id<Troop>, terms: Terms, seed: u64) {
        (self.dice.battle, self.dice.scripts) = (Rng::new(seed, 0), Rng::new(seed, 3));
        self.begin_battle(cx, troop, terms, None, true);
    }

    pub(super) fn roam(&mut self, cx: &mut Cx, table: &Encounters, seed: u64) {
        self.dice.encounters = Rng::new(seed, 1);
        let due = self.draw_encounter_steps(cx.game, table).min(u16::MAX.into());
        let steps = due * 100 / self.encounter_percent(cx.game).max(50);
        (0..steps).for_each(|_| self.party_step(cx, 0));
        self.clock.steps = self.clock.steps.saturating_add(steps);
        let troops = self.troops_about(cx.game, table).into_iter();
        if let Some(troop) = self.dice.encounters.weighted(Roll::Troop, troops) {
            self.begin_trial(cx, troop, Terms::RANDOM, seed);
        }
    }
}
