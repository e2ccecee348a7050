//! Everything that can be done to a world, and why it may be refused.

use serde::{Deserialize, Serialize};
use yusha_data::battle::Troop;
use yusha_data::map::{Location, Map};
use yusha_data::party::Item;
use yusha_data::script::Script;
use yusha_data::{Dir, Flag, Id, Number};

use crate::battle::{BattleCommand, Outcome, Terms};
use crate::minigame::{MinigameCommand, Tally};
use crate::party::{PartyCommand, SavedParty};
use crate::town::VisitCommand;
use crate::{Buttons, Fate, Goal, Refusal, Roll};

/// One input to [`crate::World::apply`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// A sixtieth of a second passes, with these buttons held. In a battle, one action resolves.
    Tick(Buttons),
    /// Ticks, with no button held, until the player has something to decide. It gives up after ten
    /// minutes of the game's time, so it always returns.
    RunOn,
    /// Lets a second pass, or less if something happens.
    Wait,
    /// Sets out on one step.
    Step(Dir),
    /// Turns on the spot, as the hero does on coming up to someone.
    Face(Dir),
    /// Talks to what is ahead, or searches the ground.
    Search,
    /// Sets out for a goal. Ticks take the hero there, unless a direction is pressed.
    WalkTo(Goal),
    /// Runs one of the menu's scripts.
    Run(Id<Script>),
    /// Closes a message, the credits, or a screen that a script opened.
    Next,
    /// The answer with this index in [`crate::Choice::answers`].
    Choose(usize),
    Cancel,
    PickItem(Id<Item>),
    EnterNumber(i32),
    EnterText(Box<str>),
    Party(PartyCommand),
    Visit(VisitCommand),
    Battle(BattleCommand),
    Minigame(MinigameCommand),
    /// After a defeat, fights the same battle again.
    Retry,
    /// The player is about to save by hand, which scripts can count.
    CountSave,
    /// Only in a world built for tools or for debugging.
    Edit(Box<Edit>),
}

/// What tools and debuggers may do, and players may not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// Decides how the next roll of a kind comes out.
    Assume(Roll, Fate),
    /// Ends the battle with this result, unfought.
    Decide(Outcome),
    /// Ends the mini-game with this result, unplayed.
    Tally(Tally),
    Flag(Id<Flag>, bool),
    Number(Id<Number>, i32),
    Give(Id<Item>, u32),
    Gold(i32),
    /// Sets every hero's level.
    Level(i32),
    Warp(Location),
    Encounters(bool),
    Liberties(crate::Liberties),
    Battle(Id<Troop>),
    Suppose(crate::survey::Premise),
    /// Replaces the whole party.
    Party(SavedParty),
    /// In an [arena](crate::World::arena), fights a battle whose dice are set by `seed`.
    Trial {
        troop: Id<Troop>,
        terms: Terms,
        seed: u64,
    },
    /// In an arena, walks until a battle of one of a map's encounter tables begins.
    Roam {
        map: Id<Map>,
        table: usize,
        seed: u64,
    },
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(Box::new(edit))
    }
}

impl From<crate::survey::Premise> for Command {
    fn from(premise: crate::survey::Premise) -> Self {
        Edit::Suppose(premise).into()
    }
}

/// A command that fits the prompt, and why it would be refused, if it would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub command: Command,
    pub refusal: Option<Refusal>,
}
