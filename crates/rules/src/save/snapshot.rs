//! The world at a moment when the player had control or was offered a save, by text ids.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yusha_data::GameData;

use super::dungeon::SavedCharts;
use super::field::SavedField;
use super::stage::SavedStage;
use super::story::SavedStory;
use super::thread::SavedThread;
use super::{Loss, Restored, Trail};
use crate::script::Wait;
use crate::state::{Clock, Dice, State, Timer};
use crate::{Asking, Question, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Snapshot {
    /// A new game whose first scripts have yet to run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    arriving: bool,
    story: SavedStory,
    field: SavedField,
    stage: SavedStage,
    charts: SavedCharts,
    /// The parallel scripts that are in the middle of a pass, by event.
    parallel: BTreeMap<String, SavedThread>,
    /// The script that is offering a save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    main: Option<SavedThread>,
    ticks: u64,
    steps: u32,
    #[serde(default)]
    saves: u32,
    battles: [u32; 3],
    timer: Option<Timer<String>>,
    dice: Dice,
}

impl State {
    /// Whether the save screen of a script is up, and nothing else is pending.
    pub(super) fn is_offering_save(&self) -> bool {
        matches!(self.asking, Some(Asking { question: Question::Save, .. }))
            && self.scripts.main.as_ref().is_some_and(|main| main.wait == Wait::Answer)
            && self.scripts.queued.is_empty()
    }
}

impl Snapshot {
    pub fn of_offer(game: &GameData, state: &State) -> Option<Self> {
        state.is_offering_save().then(|| Self::of(game, state, false))
    }

    pub fn of(game: &GameData, state: &State, arriving: bool) -> Self {
        let running = state.scripts.parallel.iter().filter(|parallel| {
            !parallel.thread.frames.is_empty()
                || parallel.thread.outcome.is_some()
                || parallel.thread.tally.is_some()
        });
        let timer = |&Timer { ticks_left, then, shown }: &Timer| Timer {
            ticks_left,
            then: then.map(|script| game.scripts.key(script).to_owned()),
            shown,
        };
        Self {
            arriving,
            story: SavedStory::of(game, &state.story),
            field: SavedField::of(game, &state.field),
            stage: SavedStage::of(game, &state.stage),
            charts: SavedCharts::of(game, &state.charts),
            parallel: running
                .map(|parallel| {
                    (
                        game.events.key(parallel.event).to_owned(),
                        SavedThread::of(game, &parallel.thread),
                    )
                })
                .collect(),
            main: state.scripts.main.as_ref().map(|main| SavedThread::of(game, main)),
            ticks: state.clock.ticks,
            steps: state.clock.steps,
            saves: state.clock.saves,
            battles: state.clock.battles,
            timer: state.clock.timer.as_ref().map(timer),
            dice: state.dice.clone(),
        }
    }

    pub fn world(&self, game: &Arc<GameData>) -> Restored {
        let (game, mut losses) = (game.clone(), Vec::new());
        let state = self.restore(&game, &mut losses);
        let world = match self.arriving || self.field.is_gone(&game) {
            true => World::arriving(game, state, &mut Vec::new()),
            false => World { trail: Some(Box::new(Trail::from(&state, false))), game, state },
        };
        Restored { world, losses }
    }

    /// Nothing in a save is trusted: what does not fit the game is dropped or mended.
    fn restore(&self, game: &GameData, losses: &mut Vec<Loss>) -> State {
        let story = self.story.restore(game, losses);
        let is_adrift = self.story.is_aboard() && story.riding.is_none();
        let mut state = self.field.restore(game, story, is_adrift, self.dice.clone(), losses);
        state.stage = self.stage.restore(game);
        state.charts = self.charts.restore(game);
        let timer = |saved: &Timer<String>| Timer {
            ticks_left: saved.ticks_left,
            then: saved.then.as_ref().and_then(|key| game.scripts.recall(key)),
            shown: saved.shown,
        };
        state.clock = Clock {
            ticks: self.ticks.min(1 << 48),
            steps: self.steps,
            saves: self.saves,
            battles: self.battles,
            timer: self.timer.as_ref().map(timer),
        };
        // Only an update to the game can make these differ from the variants that were saved.
        state.choose_every_variant(game);
        let threads = self.parallel.iter();
        let threads: BTreeMap<_, _> =
            threads.filter_map(|(key, saved)| Some((game.events.recall(key)?, saved))).collect();
        for parallel in &mut state.scripts.parallel {
            let saved = threads.get(&parallel.event);
            let thread = saved.and_then(|saved| saved.restore(game, parallel));
            // An event that now runs another script starts that one from the top.
            parallel.thread = thread
                .filter(|thread| {
                    thread.frames.first().is_none_or(|frame| Some(frame.script) == parallel.script)
                })
                .unwrap_or_default();
        }
        if !self.field.is_gone(game)
            && let Some(main) = self.main.as_ref().and_then(|main| main.restore_offer(game))
        {
            state.scripts.main = Some(main);
            state.asking = Some(Asking { message: None, question: Question::Save });
        }
        state
    }
}
