//! The ops that change what is seen and heard, and nothing of the story.

use serde::{Deserialize, Serialize};

use super::{Expr, Phrase, Subject, Who};
use crate::motion::{Ease, Motion};
use crate::{Art, Audio, Dir, Id, Kind, Sprite};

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
    /// The skin of windows; `None` is the theme's.
    Window(Option<Id<Art>>),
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
