//! What an author's debug view may know of a world, and the liberties that it may take.

use serde::{Deserialize, Serialize};
use yusha_data::Id;
use yusha_data::minigame::Minigame;
use yusha_data::script::Script;

use crate::World;
use crate::script::{Thread, Wait};

/// Rules that are lifted for an author. They are neither saved nor part of the state's hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Liberties {
    /// The player's own steps pass through walls and people.
    pub through_walls: bool,
    /// There are no random battles.
    pub no_encounters: bool,
}

/// Where a running script is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Running {
    /// The innermost script that it has called.
    pub script: Id<Script>,
    /// The line that it waits on.
    pub line: u32,
    /// Whether it runs beside the others, and does not hold the hero.
    pub is_parallel: bool,
}

impl World {
    /// The same world, made to take [`Command::Edit`](crate::Command::Edit). Unlike one
    /// [for tools](World::for_tools), it can still be saved at any prompt.
    pub fn for_debugging(mut self) -> Self {
        if let Some(trail) = &mut self.trail {
            trail.takes_edits = true;
        }
        self
    }

    /// The mini-game that is being played with no story around it.
    pub fn lone_minigame(&self) -> Option<Id<Minigame>> {
        self.state.minigame().filter(|bout| bout.is_alone).map(|bout| bout.minigame)
    }

    pub fn liberties(&self) -> Liberties {
        self.state.liberties
    }

    /// The scripts that are under way: a troop's, the main one, then the parallel ones.
    pub fn running(&self) -> impl Iterator<Item = Running> {
        let place = |thread: &Thread, is_parallel| {
            let frame = thread.frames.last()?;
            let op = frame.next.saturating_sub(usize::from(thread.wait != Wait::Retry));
            let line = *self.game.scripts[frame.script].lines.get(op)?;
            Some(Running { script: frame.script, line, is_parallel })
        };
        let scripts = &self.state.scripts;
        let parallel = scripts.parallel.iter().filter_map(move |one| {
            // One that never waits is between two passes whenever it is looked at.
            let idle = || {
                let line = *self.game.scripts[one.script?].lines.first()?;
                Some(Running { script: one.script?, line, is_parallel: true })
            };
            place(&one.thread, true).or_else(idle)
        });
        let holding = scripts.troop.iter().chain(&scripts.main);
        holding.filter_map(move |thread| place(thread, false)).chain(parallel)
    }
}
