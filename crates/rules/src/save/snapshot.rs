//! The world at a moment when the player had control, by text ids.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yusha_data::GameData;

use super::Loss;
use super::dungeon::SavedCharts;
use super::field::SavedField;
use super::stage::SavedStage;
use super::story::SavedStory;
use super::thread::SavedThread;
use crate::state::{Clock, Dice, State, Timer};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Snapshot {
    /// A new game whose first scripts have yet to run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub arriving: bool,
    story: SavedStory,
    field: SavedField,
    stage: SavedStage,
    charts: SavedCharts,
    /// The parallel scripts that are in the middle of a pass, by event.
    parallel: BTreeMap<String, SavedThread>,
    ticks: u64,
    steps: u32,
    #[serde(default)]
    saves: u32,
    battles: [u32; 3],
    timer: Option<Timer<String>>,
    dice: Dice,
}

impl Snapshot {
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
            ticks: state.clock.ticks,
            steps: state.clock.steps,
            saves: state.clock.saves,
            battles: state.clock.battles,
            timer: state.clock.timer.as_ref().map(timer),
            dice: state.dice.clone(),
        }
    }

    /// Nothing in a save is trusted: what does not fit the game is dropped or mended.
    pub fn restore(&self, game: &GameData, losses: &mut Vec<Loss>) -> State {
        let mut state =
            self.field.restore(game, self.story.restore(game, losses), self.dice.clone(), losses);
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
            let thread = saved.and_then(|saved| saved.restore(game, parallel.event));
            // An event that now runs another script starts that one from the top.
            parallel.thread = thread
                .filter(|thread| {
                    thread.frames.first().is_none_or(|frame| Some(frame.script) == parallel.script)
                })
                .unwrap_or_default();
        }
        state
    }
}
