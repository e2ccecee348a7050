//! Letting time pass up to the next decision.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use yusha_rules::survey::LONG_WAIT;
use yusha_rules::{Buttons, Command, Prompt, Question, Speech};

use super::Attempt;
use crate::solve::model::situation::{Ground, Stage, strands};
use crate::solve::model::{Doubt, Trust};

/// Ticks that a parallel script may go on changing things before it is skipped for good.
const RESTLESS_TICKS: u32 = 3600;
/// Ticks that one action may take.
const MOST_TICKS: u32 = 40_000;

impl Attempt<'_> {
    /// Lets time pass until the world waits for the player, or will never change again. `None` if it
    /// cannot be followed that far.
    pub fn run_on(&mut self) -> Option<Stage> {
        let (mut seen, mut last, mut free) = (FxHashSet::default(), None, 0);
        for ticks in 0..MOST_TICKS {
            if self.watcher.is_lost {
                return None;
            }
            if let Some(fork) = self.watcher.halted {
                return Some(Stage::Fork(fork));
            }
            let stage = Stage::of(&self.world);
            let is_free = stage == Some(Stage::Rest);
            let may_tick = self.world.check(&Command::Tick(Buttons::NONE)).is_ok()
                && self.world.minigame().is_none();
            let is_quiet = match &stage {
                Some(Stage::Battle { .. }) => true,
                Some(_) if !may_tick => true,
                _ if !self.world.scope().is_settled() => false,
                Some(_) if !self.watcher.is_lively() => {
                    self.watcher.begin_round();
                    true
                }
                None if ticks < LONG_WAIT => false,
                _ => {
                    // Nothing more will happen once each script has come round with nothing changed.
                    let scope = self.world.scope();
                    let now = Some((
                        self.watcher.ledger.touched(scope),
                        Ground::of(scope, self.watcher.ledger.relevance),
                        scope.location(),
                    ));
                    if now != last {
                        seen.clear();
                        self.watcher.begin_round();
                        if free > LONG_WAIT && last.is_some() {
                            self.suspect_restless(free);
                        }
                        last = now;
                    }
                    let strands = strands(&self.world, self.watcher.ledger.relevance);
                    let states = strands
                        .iter()
                        .map(|it| FxBuildHasher.hash_one(it))
                        .chain([strands.len() as u64]);
                    states.fold(true, |all, state| !seen.insert(state) & all)
                }
            };
            if is_quiet || self.restless.is_some() {
                match (self.world.prompt(), stage) {
                    (Prompt::Asking(asking), _) if self.is_passing(asking) => {
                        self.apply(Command::Next)?
                    }
                    (_, stage) => return Some(stage.unwrap_or(Stage::Held)),
                }
                continue;
            }
            free = if is_free { free + 1 } else { 0 };
            self.watcher.has_had_control |= is_free && self.world.scope().is_settled();
            if free > RESTLESS_TICKS {
                self.suspect_restless(free);
            }
            self.apply(Command::Tick(Buttons::NONE))?;
        }
        self.watcher
            .distrust(Trust::Blind, Some(self.doubt("this goes on for too long to be followed")));
        None
    }

    /// Whether a message is one under which nothing can happen.
    fn is_passing(&self, asking: &yusha_rules::Asking) -> bool {
        let is_waking =
            asking.message.as_ref().is_some_and(|it| matches!(it.speech, Speech::Woke(_)));
        let is_timed = self.world.scope().timer().is_some() && self.world.battle().is_none();
        matches!(asking.question, Question::Next) && !is_waking && !is_timed
    }

    fn suspect_restless(&mut self, free: u32) {
        if let Some((event, site)) = self.watcher.busy {
            self.watcher.distrust(
                Trust::Blind,
                Some(Doubt::on(self.world.game(), site, Doubt::RESTLESS.into())),
            );
            self.restless = (free > RESTLESS_TICKS).then_some(event);
        }
    }
}
