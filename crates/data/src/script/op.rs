//! The bytecode. An op is a whole command, so a script can stop, be saved and go on at any of them.

use serde::{Deserialize, Serialize};

use super::{Expr, Phrase, Route, Script, Slot, Subject, Who};
use crate::battle::{Enemy, Troop};
use crate::field::Privilege;
use crate::map::{Map, Vehicle};
use crate::motion::{Ease, Motion};
use crate::party::{Class, GearSlot, Hero, Item, Skill, Stat, State};
use crate::{AlbumEntry, Art, Audio, Dir, Id, Kind, Shop, Sprite};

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

/// The name of a picture, text or gauge that scripts put on the screen.
#[derive(Debug)]
pub struct Overlay;

impl Kind for Overlay {
    const NAME: &'static str = "picture, text or gauge";
}

/// A change to what the screen shows.
#[derive(Debug)]
pub enum StageOp {
    /// To a colour and how fully it covers the screen: red, green, blue, opacity.
    Fade {
        colour: [i32; 4],
        ticks: Expr,
    },
    /// Red, green and blue from -255 to 255, and greyness from 0 to 255.
    Tint {
        tone: [i32; 4],
        ticks: Expr,
    },
    Flash {
        colour: [i32; 4],
        ticks: Expr,
    },
    Shake {
        strength: Expr,
        ticks: Expr,
    },
    Weather {
        weather: Weather,
        strength: Expr,
        ticks: Expr,
    },
    Pan {
        to: Pan,
        ticks: Expr,
    },
    Balloon(Who, Id<Art>),
    Effect(Target, Id<Art>),
    Backdrop(Option<Id<Art>>),
    /// From now on, the second is drawn wherever the first is named.
    ReplaceSprite(Id<Sprite>, Id<Sprite>),
    Show {
        name: Id<Overlay>,
        /// Those on higher layers lie in front.
        layer: i16,
        content: Content,
        anchor: Anchor,
        on_map: bool,
        pose: Pose,
    },
    Move {
        name: Id<Overlay>,
        pose: Pose,
        ticks: Expr,
        ease: Ease,
    },
    Animate {
        name: Id<Overlay>,
        motion: Option<Motion>,
    },
    /// With no name, every one.
    Hide(Option<Id<Overlay>>),
}

/// What an effect is played over.
#[derive(Clone, Debug)]
pub enum Target {
    Walker(Who),
    Fighter(Subject),
}

/// Where the camera goes.
#[derive(Debug)]
pub enum Pan {
    To(Expr, Expr),
    ToWalker(Who),
    By(Dir, Expr),
    Back,
}

/// What falls from the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    #[default]
    Clear,
    Rain,
    Storm,
    Snow,
}

/// What an overlay shows.
#[derive(Debug)]
pub enum Content {
    /// A picture that may be a strip of frames.
    Picture {
        art: Id<Art>,
        frames: u32,
        ticks_per_frame: u32,
        glow: bool,
    },
    Text {
        phrase: Phrase,
        window: bool,
    },
    Gauge {
        value: Expr,
        most: Expr,
        width: Expr,
        ink: super::Ink,
    },
}

/// The point of an overlay that its position places, and that it turns and grows about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    #[default]
    TopLeft,
    TopRight,
    Centre,
}

/// The parts of an overlay's pose that a command sets. The others stay as they are.
#[derive(Debug, Default)]
pub struct Pose {
    pub position: Option<(Expr, Expr)>,
    /// In percent, across and down.
    pub scale: Option<(Expr, Expr)>,
    /// In percent.
    pub opacity: Option<Expr>,
    /// In degrees, clockwise.
    pub angle: Option<Expr>,
    pub tone: Option<[i32; 4]>,
}

/// A sound, and how it is played. `A` is how the file is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track<A = Id<Audio>> {
    pub audio: A,
    /// In percent.
    pub volume: u16,
    /// In percent.
    pub pitch: u16,
    /// From -100, left, to 100.
    pub pan: i16,
}

impl<A> Track<A> {
    /// The sound as it was made.
    pub const fn plain(audio: A) -> Self {
        Self { audio, volume: 100, pitch: 100, pan: 0 }
    }

    /// The same track with its file named another way.
    pub fn renamed<B>(self, rename: impl FnOnce(A) -> Option<B>) -> Option<Track<B>> {
        Some(Track {
            audio: rename(self.audio)?,
            volume: self.volume,
            pitch: self.pitch,
            pan: self.pan,
        })
    }
}

/// A change to what is heard. `None` is silence.
#[derive(Debug)]
pub enum SoundOp {
    Music {
        track: Option<Track>,
        fade: Expr,
    },
    Ambience {
        track: Option<Track>,
        fade: Expr,
    },
    Jingle(Track),
    Effect(Track),
    StopEffects,
    /// `None` is the game's own.
    BattleMusic(Option<Track>),
    RememberMusic,
    /// From now on, the second is played wherever the first is named.
    Replace(Id<Audio>, Id<Audio>),
    ResumeMusic,
}

/// How long a balloon stays.
pub const BALLOON_TICKS: u32 = 60;
/// How long each frame of an effect stays.
pub const EFFECT_FRAME_TICKS: u32 = 4;
