//! What the world is waiting for.

use std::sync::Arc;

use serde::Serialize;
use yusha_data::party::Item;
use yusha_data::script::{Backing, Loot, Placement};
use yusha_data::{Art, Id};

use crate::Line;
use crate::battle::Battle;
use crate::town::Visit;

/// What the world is waiting for. [`crate::World::options`] lists the commands that answer it.
#[derive(Clone, Copy, Debug)]
pub enum Prompt<'a> {
    /// The player steers the hero, and may open the menu.
    Field,
    /// Time must pass: a script is waiting, or a battle has an action to resolve.
    Busy,
    /// As `Busy`, but the script reads the buttons, so time must not be skipped.
    Buttons,
    /// A message, a choice or an entry is up. It may lie over a battle.
    Asking(&'a Asking),
    /// A battle wants an order.
    Battle(&'a Battle),
    /// A shop, an inn, a church or a tavern.
    Visit(&'a Visit),
    /// A mini-game. While the computer thinks in one, the prompt is `Busy`.
    Minigame(&'a crate::minigame::Bout),
    /// The game has been finished. Nothing more can happen.
    Ending(&'a Ending),
    /// The party has fallen. With `can_retry`, [`crate::Command::Retry`] fights the battle again.
    GameOver { can_retry: bool },
    /// A script has gone wrong. Nothing more can happen, and the game cannot be saved.
    Fault(&'a Fault),
}

/// Something that a script has put to the player.
#[derive(Clone, Debug, Serialize)]
pub struct Asking {
    /// It stays up while the question is answered.
    pub message: Option<Message>,
    pub question: Question,
}

/// What must be answered.
#[derive(Clone, Debug, Serialize)]
pub enum Question {
    /// Only the message: `Next`.
    Next,
    /// `Choose` or `Cancel`.
    Choice(Choice),
    /// `PickItem` or `Cancel`. Of the hidden items, only those that the script names can be picked.
    Item { hidden: Vec<Id<Item>> },
    /// `EnterNumber` or `Cancel`.
    Number { low: i32, high: i32, value: i32 },
    /// `EnterText` or `Cancel`. A hero's name cannot be empty.
    Text { length: usize, value: Arc<str>, is_name: bool, face: Option<Id<Art>> },
    /// Scrolling text: `Next` once it has passed.
    Credits(Line),
    /// The save screen: `Next` once it is closed. A save made here loads to this same question.
    Save,
    /// The menu, with its party commands: `Next` once it is closed.
    Menu,
}

/// The answers on offer.
#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    pub answers: Vec<Answer>,
    /// The answer to open on. `None` if each commits the player to something: open on none of them.
    pub safe: Option<usize>,
    /// Whether `Cancel` is taken.
    pub can_cancel: bool,
}

/// One answer to a choice.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    pub label: Line,
    /// False if it is greyed.
    pub open: bool,
    /// Its index in the script's choice, which counts the hidden ones too.
    pub index: usize,
}

/// Words in a window.
#[derive(Clone, Debug, Serialize)]
pub struct Message {
    pub speech: Speech,
    pub speaker: Option<Line>,
    pub face: Option<Id<Art>>,
    pub placement: Placement,
    pub backing: Backing,
}

impl From<Speech> for Message {
    fn from(speech: Speech) -> Self {
        Self {
            speech,
            speaker: None,
            face: None,
            placement: Placement::default(),
            backing: Backing::default(),
        }
    }
}

/// What a message says. All but `Line` are the interface's own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Speech {
    Line(Line),
    Found(Loot, i32),
    /// A chest stays shut, as the bag has no room for this.
    NoRoom(Id<Item>),
    /// A chest has been emptied.
    Empty,
    Locked,
    /// Before a choice of towns to return to.
    WhereTo,
    /// The party was defeated, and wakes at the church with this much less gold.
    Woke(i32),
}

/// How the game ended.
#[derive(Clone, Debug, Serialize)]
pub struct Ending {
    pub words: Option<Line>,
    pub picture: Option<Id<Art>>,
}

/// A script that had to be stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct Fault {
    pub file: Arc<str>,
    pub line: u32,
    pub cause: Cause,
}

/// Why a script was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub enum Cause {
    #[error(
        "this script ran {} commands without waiting; put a `wait` in its loop",
        yusha_data::limits::SCRIPT_STEPS
    )]
    Endless,
    #[error(
        "scripts have called each other {} deep; give them a way to stop",
        yusha_data::limits::CALL_DEPTH
    )]
    TooDeep,
    #[error("a list has grown past the limit of {} entries", yusha_data::limits::LIST_LENGTH)]
    ListTooLong,
    #[error("a text has grown past the limit of {} bytes", yusha_data::limits::TEXT_VALUE_BYTES)]
    TextTooLong,
    #[error(
        "more than {} pictures, texts and gauges are on the screen; hide some",
        yusha_data::limits::PICTURES
    )]
    TooManyPictures,
    #[error("{0} is off the map")]
    OffMap(yusha_data::Pos),
    #[error("an event cannot be placed on another map than its own")]
    WrongMap,
    #[error("this cannot be done during a battle; set a flag, and do it after the battle")]
    InBattle,
}
