//! An author's tests, from `tests/*.yusha`: steps that play the game, and what must then be so.

mod check;
mod read;

pub(crate) use read::read_file;

use crate::battle::Tactic;
use crate::battle::Troop;
use crate::map::{Event, Location, Map, Vehicle};
use crate::party::{Hero, Item, Skill, State};
use crate::script::{Expr, Loot, Script};
use crate::{Button, Dir, Flag, Id, Number, Pos, Spot};

/// Where tests are kept. Nothing in it is part of the game.
pub const FOLDER: &str = "tests";

/// Whether a file is in [`FOLDER`].
pub fn is_test(path: &str) -> bool {
    path.split_once('/').is_some_and(|(top, _)| top == FOLDER)
}

/// One `test` block.
#[derive(Debug)]
pub struct Scenario {
    pub name: String,
    pub spot: Spot,
    /// `None` if its lines have errors, which have been reported.
    pub steps: Option<Vec<Step>>,
}

/// One line of a test.
#[derive(Debug)]
pub struct Step {
    pub spot: Spot,
    pub intent: Intent,
}

/// What a line asks for.
#[derive(Debug)]
pub enum Intent {
    Seed(u64),
    Start(Location),
    Arrange(Arrangement),
    /// Walks there by any doors, and talks to it or steps onto it.
    Go(Target),
    Walk(Dir, u32),
    Search,
    /// Walks about until a random battle has been fought.
    Hunt,
    /// The answer whose label holds these words.
    Choose(String),
    Cancel,
    EnterNumber(i32),
    EnterText(String),
    Pick(Id<Item>),
    Fight(Tactic),
    /// Ends a battle or a mini-game, unplayed.
    Win,
    Lose,
    Skip,
    Flee,
    Use(Usable, Option<Id<Hero>>),
    Equip(Id<Item>, Option<Id<Hero>>),
    Menu(Id<Script>),
    Buy(Id<Item>, u32),
    Sell(Id<Item>, u32),
    Stay,
    Cure(Id<State>, Id<Hero>),
    Recruit(Id<Hero>),
    /// Holds a button, or none, for so many ticks, and lets go.
    Hold(Option<Button>, u16),
    WaitUntil(Check),
    Repeat(u32, Vec<Step>),
    RepeatUntil(Check, Vec<Step>),
    Expect(Check),
    Balance(Balance),
}

/// A change that a test makes by decree.
#[derive(Debug)]
pub enum Arrangement {
    Party(Vec<Id<Hero>>),
    Level(i32),
    Give(Loot, i32),
    Flag(Id<Flag>, bool),
    Number(Id<Number>, i32),
    Encounters(bool),
}

/// Somewhere to go. A name that several maps use stands for all of them until the step is taken.
#[derive(Debug)]
pub enum Target {
    Map(Id<Map>),
    Events(Vec<Id<Event>>),
    Vehicle(Id<Vehicle>),
    /// With no map, a cell of the one that the hero is on.
    Cells(Vec<(Option<Id<Map>>, Pos)>),
}

#[derive(Clone, Copy, Debug)]
pub enum Usable {
    Item(Id<Item>),
    Skill(Id<Skill>),
}

/// Something that is so, or is not.
#[derive(Debug)]
pub struct Check {
    pub claim: Claim,
    pub negated: bool,
}

#[derive(Debug)]
pub enum Claim {
    /// A condition, as scripts write them.
    Holds(Expr),
    /// A message since the last action held these words, or a text on the screen does.
    Said(String),
    /// An answer with these words can be chosen.
    Offered(String),
    Reachable(Target),
    Battle(Option<Id<Troop>>),
    Ending,
    GameOver,
}

/// How often the party should beat a troop.
#[derive(Debug)]
pub struct Balance {
    /// If not the heroes' own.
    pub level: Option<i32>,
    pub troop: Id<Troop>,
    /// The least and the most, in percent.
    pub rate: (i32, i32),
    pub tactic: Tactic,
}
