//! What a Yusha player sees and presses: screens, widgets and text mode.
//!
//! A shell drives a [`Play`]. Each [`Screen`] is first a [`Model`], from which its pixels, text mode
//! and hit-testing all derive. Nothing here decides an outcome: screens ask the world and give it
//! commands, through their [`Context`].
//!
//! A shell makes a [`Play`] from a game and [`Options`], and passes on input with calls such as
//! [`Play::key_down`]. Once a frame it calls [`Play::frame`] and shows [`Play::shown`]. With no
//! clock, as in a test, call [`Play::tick`] and [`Play::draw`] instead.

mod announcer;
mod automap;
mod battle;
mod context;
mod controls;
mod debug;
pub mod field;
mod fit;
mod held;
mod hud;
mod icon;
mod input;
mod layer;
mod layout;
mod lettering;
mod look;
mod minigames;
mod model;
mod opened;
mod pen;
mod play;
mod preferences;
pub mod prose;
mod saves;
mod screen;
mod screens;
mod speaker;
mod stack;
mod storage;
mod tape;
mod text_mode;
mod widgets;

pub use announcer::{Announcer, News};
pub use context::Context;
pub use controls::{MouseButton, TouchPhase};
pub use fit::{Misfit, misfits};
pub use icon::icon;
pub use input::Input;
pub use layout::Layout;
pub use look::{EFFECTS, GAP, ICON, ICONS, Look, MARGIN, PADDING, POINTER};
pub use model::{Entry, Model, Row};
pub use pen::{Pen, Target};
pub use play::{Options, Play, TICK};
pub use preferences::Preferences;
pub use saves::{Contents, Saves, Slot, Trouble};
pub use screen::{Manner, Next, Screen};
pub use screens::{Amount, Confirm, Dial, Notice};
pub use storage::{Memory, Storage};
pub use text_mode::{TextMode, play_as_text, play_at_terminal};
pub use widgets::Page;
