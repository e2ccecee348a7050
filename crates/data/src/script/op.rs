//! The bytecode. An op is a whole command, so a script can stop, be saved and go on at any of them.

use serde::Serialize;

use super::{Expr, Phrase, Route, Script, Slot, SoundOp, StageOp, Subject, Who};
use crate::battle::{Enemy, Troop};
use crate::field::Privilege;
use crate::map::{Map, Vehicle};
use crate::party::{Class, GearSlot, Hero, Item, Skill, Stat, State};
use crate::{AlbumEntry, Art, Dir, Id, Shop, Sprite};

/// One instruction. Times are in ticks; a `usize` that is jumped to is an index into the ops.
#[derive(Debug)]
pub enum Op {
    Jump(usize),
    JumpUnless(Expr, usize),
    /// `result` is the local variable that takes what the script gives back.
    Call {
        script: Id<Script>,
        arguments: Vec<Expr>,
        result: Option<usize>,
    },
    Return(Option<Expr>),
    Wait(Expr),
    /// Until someone's route ends or, with nobody named, everyone's.
    WaitForMoves(Option<Who>),
    WaitForButton,
    Set(Slot, Expr),
    List(Slot, ListOp),
    /// Puts a random number from `low` to `high` in a local variable.
    Roll {
        into: usize,
        low: Expr,
        high: Expr,
    },
    /// A condition from another engine that could not be converted. It puts 0 in a local
    /// variable, unless a tool assumes otherwise.
    Unconverted {
        into: usize,
    },
    Say(Box<Say>),
    Ask(Box<Ask>),
    Scene(SceneOp),
    Party(PartyOp),
    Battle(BattleOp),
    Field(FieldOp),
    Stage(Box<StageOp>),
    Sound(SoundOp),
}

/// A change to a list. Entries are counted from 1.
#[derive(Debug)]
pub enum ListOp {
    Push(Expr),
    Remove(Expr),
    RemoveAt(Expr),
    SetAt(Expr, Expr),
}

/// A message. One that stands right before an [`Ask`] stays up as its question.
#[derive(Debug)]
pub struct Say {
    pub speech: Speech,
    pub speaker: Option<Phrase>,
    pub face: Face,
    pub placement: Placement,
    pub backing: Backing,
}

/// What a message says.
#[derive(Debug)]
pub enum Speech {
    Phrase(Phrase),
    /// The engine's own words, which the interface translates.
    Found(Loot, Expr),
    NoRoom(Id<Item>),
    Empty,
    Locked,
}

/// Something that can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Loot {
    Gold,
    Item(Id<Item>),
}

/// The portrait beside a message.
#[derive(Clone, Debug)]
pub enum Face {
    None,
    Art(Id<Art>),
    Of(Subject),
}

/// Where on the screen a message is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Placement {
    /// At the bottom, unless that would cover the hero.
    #[default]
    Auto,
    Top,
    Middle,
    Bottom,
}

/// What is behind a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Backing {
    #[default]
    Window,
    Dim,
    Clear,
}

/// Something that the player must answer. Cancelling an entry changes nothing.
#[derive(Debug)]
pub enum Ask {
    /// With no option open, the script goes on at `cancel`, or else `after`.
    Choice {
        options: Vec<ChoiceOption>,
        cancel: Option<usize>,
        after: usize,
    },
    Item {
        cases: Vec<(Id<Item>, usize)>,
        other: usize,
        cancel: usize,
    },
    Number {
        into: Slot,
        low: Expr,
        high: Expr,
    },
    Text {
        into: Slot,
        length: usize,
    },
    Name {
        of: Subject,
        length: usize,
    },
}

/// One answer to a choice.
#[derive(Debug)]
pub struct ChoiceOption {
    pub label: Phrase,
    pub condition: Option<Expr>,
    /// Whether it is left out, rather than greyed, while its condition fails.
    pub hides: bool,
    /// Whether choosing it commits the player to nothing that another answer would not.
    pub safe: bool,
    pub target: usize,
    pub line: u32,
}

/// Something that takes over the screen until it is done.
#[derive(Debug)]
pub enum SceneOp {
    Battle { troop: Id<Troop>, can_flee: bool, can_lose: bool },
    Shop(Id<Shop>),
    Inn(Expr),
    Church,
    Tavern,
    Minigame(Id<crate::minigame::Minigame>),
    Credits(Phrase),
    Save,
    Menu,
    Ending { name: Option<Phrase>, picture: Option<Id<Art>> },
    GameOver,
}

/// A change to the party. Those with a [`Subject`] also work on fighters in a battle.
#[derive(Debug)]
pub enum PartyOp {
    Give(Loot, Expr),
    Take(Loot, Expr),
    Join(Id<Hero>),
    Leave(Id<Hero>),
    Change(Subject, Change),
    Unlock(Id<AlbumEntry>),
}

/// A change to one hero or enemy. An amount below 0 takes away.
#[derive(Debug)]
pub enum Change {
    Hp {
        amount: Expr,
        can_fall: bool,
    },
    Mp(Expr),
    Tp(Expr),
    Recover,
    Inflict(Id<State>),
    Cure(Id<State>),
    Learn(Id<Skill>),
    Forget(Id<Skill>),
    /// A level that is gained `quietly` gets no window.
    Exp {
        amount: Expr,
        quietly: bool,
    },
    Level {
        amount: Expr,
        quietly: bool,
    },
    Grow(Id<Stat>, Expr),
    Class(Id<Class>),
    Equip(Id<Item>),
    Unequip(Id<Item>),
    Rename(Expr),
    Sprite(Id<Sprite>),
    Face(Id<Art>),
    Battler(Id<Art>),
    Describe(Expr),
    EmptySlot(Id<GearSlot>),
    Reset,
}

/// Something that only means anything in a battle. Elsewhere it does nothing.
#[derive(Debug)]
pub enum BattleOp {
    Force { user: Subject, skill: Id<Skill>, target: Option<Subject> },
    Appear(Subject),
    Transform(Subject, Id<Enemy>),
    End,
}

/// A cell that a script names.
#[derive(Clone, Debug)]
pub struct Destination {
    /// `None` is the map that the hero is on.
    pub map: Option<Id<Map>>,
    pub x: Expr,
    pub y: Expr,
    pub facing: Option<Dir>,
}

/// A change on the map.
#[derive(Debug)]
pub enum FieldOp {
    /// Starts to darken the screen for a `Go`, which clears it again.
    Curtain,
    Go(Box<Destination>),
    Place(Who, Box<Destination>),
    Move(Who, Id<Route>),
    /// Until the hero next enters the map.
    Vanish(Who),
    /// Gives this map the tiles and the ground of another, until the hero leaves.
    Redraw(Id<Map>),
    Followers(bool),
    Gather,
    Board(Id<Vehicle>),
    Disembark,
    Allow(Privilege, bool),
    StartTimer {
        ticks: Expr,
        then: Option<Id<Script>>,
        shown: bool,
    },
    StopTimer,
}
