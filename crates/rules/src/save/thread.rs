//! A script in the middle of its run, and where it goes on if it has been edited.

use serde::{Deserialize, Serialize};
use yusha_data::script::{Op, SceneOp, Script};
use yusha_data::{GameData, Id, limits};

use crate::Value;
use crate::battle::Outcome;
use crate::minigame::Tally;
use crate::script::{Frame, Parallel, Thread, Wait};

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
    #[serde(default)]
    shape: String,
    next: usize,
    /// Which of the script's [`deeds`] was done last, counted from 1.
    deeds: usize,
    locals: Vec<Value>,
    #[serde(default)]
    me: Option<String>,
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

/// A hash of the kinds of its ops and of its jumps, which other words and numbers leave as it is.
fn shape(script: &Script) -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    for op in &script.ops {
        let code = match op {
            Op::Wait(_) | Op::WaitForMoves(_) | Op::WaitForButton => 0,
            Op::Set(..) | Op::List(..) => 1,
            Op::Say(_) | Op::Ask(_) => 2,
            Op::Party(_) => 3,
            Op::Call { .. } => 4,
            Op::Scene(_) => 5,
            Op::Jump(to) | Op::JumpUnless(_, to) => 7 + *to as u32,
            _ => 6,
        };
        hash.update(&code.to_le_bytes());
    }
    format!("{:016x}", hash.digest())
}

impl SavedThread {
    pub fn of(game: &GameData, thread: &Thread) -> Self {
        let frame = |frame: &Frame| {
            let script = &game.scripts[frame.script];
            SavedFrame {
                script: game.scripts.key(frame.script).to_owned(),
                fingerprint: fingerprint(script),
                shape: shape(script),
                next: frame.next,
                deeds: deeds(script).take_while(|&at| at < frame.after_deed).count(),
                locals: frame.locals.clone(),
                me: frame.me.map(|event| game.events.key(event).to_owned()),
                result: frame.result,
            }
        };
        Self {
            frames: thread.frames.iter().map(frame).collect(),
            wait: thread.wait,
            outcome: thread.outcome,
            tally: thread.tally,
        }
    }

    fn empty(&self) -> Option<Thread> {
        let thread = Thread { outcome: self.outcome, tally: self.tally, ..Thread::default() };
        (self.frames.len() <= limits::CALL_DEPTH + 1).then_some(thread)
    }

    /// A script that has been removed is taken to have ended, with those that it had called.
    pub fn restore(&self, game: &GameData, parallel: &Parallel) -> Option<Thread> {
        let mut thread = self.empty().filter(|_| !self.wait.has_floor())?;
        let mut is_exact = true;
        for saved in &self.frames {
            // An event's script is named after its condition, which may have been reworded.
            let is_alike =
                |&own: &Id<_>| thread.frames.is_empty() && saved.fits(&game.scripts[own]);
            let script = game.scripts.recall(&saved.script).or(parallel.script.filter(is_alike));
            let Some(script) = script else { return Some(thread) };
            // An edited caller has other local variables, and so no place for a result.
            let result = saved.result.filter(|_| is_exact);
            thread.frames.push(Frame {
                me: Some(parallel.event),
                result,
                ..saved.frame(game, script)
            });
            is_exact = saved.fits(&game.scripts[script]);
        }
        Some(Thread { wait: if is_exact { self.wait } else { Wait::Nothing }, ..thread })
    }

    /// The thread at its `open save`, unless commands were added to its scripts or taken away.
    pub fn restore_offer(&self, game: &GameData) -> Option<Thread> {
        let mut thread = self.empty()?;
        for saved in &self.frames {
            let script = game.scripts.recall(&saved.script);
            let script = script.filter(|&script| saved.fits(&game.scripts[script]))?;
            thread.frames.push(saved.frame(game, script));
        }
        let last = thread.frames.last()?;
        let op = game.scripts[last.script].ops.get(last.next.checked_sub(1)?)?;
        let event = thread.frames[0].me;
        matches!(op, Op::Scene(SceneOp::Save)).then(|| Thread {
            wait: Wait::Answer,
            event,
            ..thread
        })
    }
}

impl SavedFrame {
    /// Whether its place and its variables still mean in a script what they did.
    fn fits(&self, script: &Script) -> bool {
        (fingerprint(script) == self.fingerprint || shape(script) == self.shape)
            && self.locals.len() == script.locals.len()
            && self.locals.iter().zip(&script.locals).all(|(value, &kind)| value.fits(kind))
    }

    /// In a script that it no longer fits, it goes on after the deed that it did last.
    fn frame(&self, game: &GameData, id: Id<Script>) -> Frame {
        let (script, me) =
            (&game.scripts[id], self.me.as_ref().and_then(|me| game.events.recall(me)));
        let after = |nth| deeds(script).nth(nth).map_or(script.ops.len(), |at| at + 1);
        let after_deed = self.deeds.checked_sub(1).map_or(0, after);
        let next = if self.fits(script) { self.next } else { after_deed };
        let mut frame = Frame { next, after_deed, result: self.result, ..Frame::new(game, id, me) };
        // Arguments and the counts of loops are kept for as far as they line up.
        let locals = frame.locals.iter_mut().zip(&self.locals).zip(&script.locals);
        for ((local, saved), _) in locals.take_while(|((_, saved), kind)| saved.fits(**kind)) {
            *local = saved.clone();
        }
        frame
    }
}
