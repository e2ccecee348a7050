//! Events: the people, doors, chests and triggers of a map.

use std::sync::Arc;

use super::Map;
use crate::script::{Expr, Route, Script, Text};
use crate::{Area, Dir, Id, Kind, Sprite};

/// Something that stands on a map or runs by itself. Its key is `map.event`.
#[derive(Debug)]
pub struct Event {
    /// `None` for an event in `scripts/`, which runs on every map.
    pub map: Option<Id<Map>>,
    /// `None` if it has no place. One that is larger than a cell never moves or blocks.
    pub area: Option<Area>,
    pub role: Role,
    /// What the author calls it in text mode.
    pub name: Option<Id<Text>>,
    /// Whether it stays where it was moved to when the hero leaves the map.
    pub lasting: bool,
    /// What shared scripts know it by; 0 is none.
    pub number: u16,
    /// The last one whose condition holds is in force. With none, the event is not there.
    pub variants: Vec<Variant>,
    pub file: Arc<str>,
    pub line: u32,
}

impl Event {
    /// Whether it covers more than one cell.
    pub fn is_wide(&self) -> bool {
        self.area.is_some_and(|area| area.width > 1 || area.height > 1)
    }
}

impl Kind for Event {
    const NAME: &'static str = "event";
}

/// What an event is to the player, for describing it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Event,
    Chest,
    Sign,
    Door,
    /// A door in a corridor, which opens and leads to no other map.
    Gate,
    /// A gate that takes a key.
    Lock,
    Enemy,
}

/// How an event looks and acts while a condition holds.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// The condition's text, which names the variant in a save. Empty for the event's own lines.
    pub key: String,
    pub condition: Option<Expr>,
    /// That of its `when`, or 0.
    pub line: u32,
    /// The event is not there.
    pub gone: bool,
    pub look: Look,
    pub facing: Dir,
    pub habit: Habit,
    /// The mean wait between two steps of a habit, in ticks; `None` is the habit's own.
    pub rest: Option<u16>,
    /// By [`Trigger`].
    pub scripts: [Option<Id<Script>>; Trigger::WORDS.len()],
}

impl Variant {
    pub fn on(&self, trigger: Trigger) -> Option<Id<Script>> {
        self.scripts[trigger as usize]
    }

    /// The script that walking onto or into the event starts, as a door's does.
    pub fn on_contact(&self) -> Option<Id<Script>> {
        self.on(Trigger::Step).or(self.on(Trigger::Touch))
    }
}

/// What starts an event's script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The hero presses confirm facing it, or standing on it.
    Talk,
    /// The hero steps onto it or, if that cannot be done, walks into it.
    Step,
    /// As `Step`, and also when it walks into the hero.
    Touch,
    /// The hero arrives on the map.
    Enter,
    /// Whenever no other script holds the hero.
    Auto,
    /// Once a tick, beside everything else.
    Parallel,
}

impl Trigger {
    /// How scripts write each trigger.
    pub const WORDS: [(&str, Self); 6] = [
        ("talk", Self::Talk),
        ("step", Self::Step),
        ("touch", Self::Touch),
        ("enter", Self::Enter),
        ("auto", Self::Auto),
        ("parallel", Self::Parallel),
    ];
}

/// How an event moves when no script moves it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Habit {
    #[default]
    Stand,
    /// At random, no farther than this from where it started.
    Wander {
        range: u16,
    },
    /// Toward the hero while they are within sight; otherwise it wanders.
    Approach {
        sight: u16,
    },
    /// Away from the hero while they are within sight; otherwise it wanders.
    Flee {
        sight: u16,
    },
    Patrol(Id<Route>),
}

/// Where someone is drawn, and so whom they block.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Height {
    Below,
    #[default]
    Level,
    Above,
}

/// How someone on the map looks and walks. `S` is how the sprite is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Look<S = Id<Sprite>> {
    pub sprite: Option<S>,
    pub opacity: u8,
    pub height: Height,
    /// Ticks that one step takes.
    pub pace: u8,
    /// Not drawn, though still there.
    pub hidden: bool,
    /// Blocks the way even without a sprite.
    pub solid: bool,
    /// Walks through everything, and blocks nobody.
    pub ghost: bool,
    /// Makes its cell walkable, whatever the ground.
    pub bridge: bool,
    /// Does not turn when it walks or is talked to.
    pub fixed: bool,
    /// Plays its walk cycle while standing.
    pub marching: bool,
    /// Does not play its walk cycle while walking.
    pub gliding: bool,
}

/// How scripts write each speed, with the ticks that a step takes.
pub const SPEEDS: [(&str, u8); 6] =
    [("slowest", 128), ("slower", 64), ("slow", 32), ("normal", 16), ("fast", 8), ("fastest", 4)];

impl Default for Look {
    fn default() -> Self {
        Self {
            sprite: None,
            opacity: u8::MAX,
            height: Height::Level,
            pace: 16,
            hidden: false,
            solid: false,
            ghost: false,
            bridge: false,
            fixed: false,
            marching: false,
            gliding: false,
        }
    }
}

impl<S> Look<S> {
    /// The same look with its sprite named another way.
    pub fn renamed<T>(self, rename: impl FnOnce(S) -> Option<T>) -> Look<T> {
        let Self {
            sprite,
            opacity,
            height,
            pace,
            hidden,
            solid,
            ghost,
            bridge,
            fixed,
            marching,
            gliding,
        } = self;
        let sprite = sprite.and_then(rename);
        Look {
            sprite,
            opacity,
            height,
            pace,
            hidden,
            solid,
            ghost,
            bridge,
            fixed,
            marching,
            gliding,
        }
    }
}

impl Look {
    /// Whether others must walk round it.
    #[inline]
    pub fn blocks(&self) -> bool {
        !self.ghost
            && (self.solid || self.sprite.is_some() && self.height == Height::Level && !self.bridge)
    }

    pub fn change(&mut self, manner: Manner) {
        match manner {
            Manner::Sprite(sprite) => self.sprite = sprite,
            Manner::Opacity(opacity) => self.opacity = opacity,
            Manner::Height(height) => self.height = height,
            Manner::Pace(pace) => self.pace = pace,
            Manner::Hidden(on) => self.hidden = on,
            Manner::Solid(on) => self.solid = on,
            Manner::Ghost(on) => self.ghost = on,
            Manner::Bridge(on) => {
                (self.bridge, self.height) = (on, if on { Height::Below } else { Height::Level })
            }
            Manner::Fixed(on) => self.fixed = on,
            Manner::Marching(on) => self.marching = on,
            Manner::Gliding(on) => self.gliding = on,
        }
    }
}

/// One change to a [`Look`], as a line of an event or a move of a route.
#[derive(Clone, Copy, Debug)]
pub enum Manner {
    Sprite(Option<Id<Sprite>>),
    Opacity(u8),
    Height(Height),
    Pace(u8),
    Hidden(bool),
    Solid(bool),
    Ghost(bool),
    Bridge(bool),
    Fixed(bool),
    Marching(bool),
    Gliding(bool),
}
