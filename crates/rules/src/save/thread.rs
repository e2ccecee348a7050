//! A parallel script in the middle of a pass, and where it goes on if it has been edited.

use serde::{Deserialize, Serialize};
use yusha_data::map::Event;
use yusha_data::script::{Op, Script};
use yusha_data::{GameData, Id, limits};

use crate::Value;
use crate::battle::Outcome;
use crate::minigame::Tally;
use crate::script::{Frame, Thread, Wait};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedThread {
    frames: Vec<SavedFrame>,
    wait: Wait,
    outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tally: Option<Tally>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedFrame {
    script: String,
    fingerprint: String,
    next: usize,
    /// How many of the script's [`deeds`] come before `next`.
    deeds: usize,
    locals: Vec<Value>,
    result: Option<usize>,
}

/// The places of the ops that must be neither repeated nor skipped: changes to the party, and
/// calls, which may make some.
fn deeds(script: &Script) -> impl Iterator<Item = usize> {
    let ops = script.ops.iter().enumerate();
    ops.filter(|(_, op)| matches!(op, Op::Party(_) | Op::Call { .. })).map(|(at, _)| at)
}

fn fingerprint(script: &Script) -> String {
    format!("{:016x}", script.fingerprint)
}

impl SavedThread {
    pub fn of(game: &GameData, thread: &Thread) -> Self {
        let frame = |frame: &Frame| SavedFrame {
            script: game.scripts.key(frame.script).to_owned(),
            fingerprint: fingerprint(&game.scripts[frame.script]),
            next: frame.next,
            deeds: deeds(&game.scripts[frame.script]).take_while(|&at| at < frame.next).count(),
            locals: frame.locals.clone(),
            result: frame.result,
        };
        Self {
            frames: thread.frames.iter().map(frame).collect(),
            wait: thread.wait,
            outcome: thread.outcome,
            tally: thread.tally,
        }
    }

    /// A script that has been removed is taken to have ended, with those that it had called.
    pub fn restore(&self, game: &GameData, event: Id<Event>) -> Option<Thread> {
        if self.frames.len() > limits::CALL_DEPTH + 1 || self.wait.has_floor() {
            return None;
        }
        let mut thread = Thread { outcome: self.outcome, tally: self.tally, ..Thread::default() };
        let mut is_exact = true;
        for saved in &self.frames {
            let Some(script) = game.scripts.recall(&saved.script) else { return Some(thread) };
            let frame = Frame::new(game, script, Some(event));
            let frame = match saved.is_of(&game.scripts[script]) {
                true => Frame { next: saved.next, locals: saved.locals.clone(), ..frame },
                false => Frame { next: saved.place_in(&game.scripts[script]), ..frame },
            };
            // An edited caller has other local variables, and so no place for a result.
            thread.frames.push(Frame { result: saved.result.filter(|_| is_exact), ..frame });
            is_exact = saved.is_of(&game.scripts[script]);
        }
        Some(Thread { wait: if is_exact { self.wait } else { Wait::Nothing }, ..thread })
    }
}

impl SavedFrame {
    /// Whether a script is as it was.
    fn is_of(&self, script: &Script) -> bool {
        fingerprint(script) == self.fingerprint
            && self.locals.len() == script.locals.len()
            && self.locals.iter().zip(&script.locals).all(|(value, &kind)| value.fits(kind))
    }

    /// Where to go on in an edited script: after as many deeds as had been done.
    fn place_in(&self, script: &Script) -> usize {
        let last = |nth| deeds(script).nth(nth).map_or(script.ops.len(), |at| at + 1);
        self.deeds.checked_sub(1).map_or(0, last)
    }
}
