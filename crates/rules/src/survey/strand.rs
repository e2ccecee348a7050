//! The running scripts, as a tool sees them.

use yusha_data::Id;
use yusha_data::map::Event;
use yusha_data::motion::SECOND;

use super::Site;
use crate::battle::Outcome;
use crate::script::{Thread, Wait};
use crate::{Value, World};

/// In a still world, a parallel script that waits this many ticks or more waits for a premise.
pub const LONG_WAIT: u32 = SECOND;

/// One running script, with those that it has called.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strand {
    /// The event whose parallel script it is.
    pub parallel: Option<Id<Event>>,
    /// The innermost last. A parallel script has none between two passes.
    pub calls: Vec<Call>,
    /// Ticks left of a wait.
    pub ticks: u32,
    /// Whether the prompt is this one's.
    pub has_floor: bool,
    /// How its last battle or mini-game went, and the score.
    pub result: (Option<Outcome>, Option<i32>),
}

/// One script of a [`Strand`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The op that it will run next.
    pub next: Site,
    pub me: Option<Id<Event>>,
    pub locals: Vec<Value>,
}

impl Strand {
    fn new(thread: &Thread, parallel: Option<Id<Event>>) -> Self {
        let calls = thread.frames.iter().map(|frame| Call {
            next: Site { script: frame.script, op: frame.next },
            me: frame.me,
            locals: frame.locals.clone(),
        });
        Self {
            parallel,
            calls: calls.collect(),
            ticks: if let Wait::Ticks(left) | Wait::Curtain(left) = thread.wait { left } else { 0 },
            has_floor: thread.wait.has_floor(),
            result: (thread.outcome, thread.tally.map(|tally| tally.score)),
        }
    }

    /// Whether it is a parallel script in a long wait.
    pub fn is_asleep(&self) -> bool {
        self.parallel.is_some() && self.ticks >= LONG_WAIT
    }

    /// The op that it ran last.
    pub fn last(&self) -> Option<Site> {
        let next = self.calls.last()?.next;
        Some(Site { op: next.op.checked_sub(1)?, ..next })
    }
}

impl World {
    /// The troop's script, the one that holds the hero, those that wait their turn, and then the
    /// parallel ones.
    pub fn strands(&self) -> impl Iterator<Item = Strand> {
        let scripts = &self.state.scripts;
        let own = scripts.troop.iter().chain(&scripts.main).map(|one| Strand::new(one, None));
        let queued = (scripts.queued.iter())
            .map(|&(script, event)| Strand::new(&Thread::new(&self.game, script, event), None));
        let parallel = scripts.parallel.iter().map(|one| Strand::new(&one.thread, Some(one.event)));
        own.chain(queued).chain(parallel)
    }

    /// Whether a troop's script is running.
    pub fn has_troop_script(&self) -> bool {
        self.state.scripts.troop.is_some()
    }

    /// The op whose message, question, battle or visit the world is waiting on.
    pub fn prompt_site(&self) -> Option<Site> {
        self.strands().find(|strand| strand.has_floor)?.last()
    }
}
