//! What happens in a Yusha game.
//!
//! A [`World`] says what it waits for, lists what may be done and applies a [`Command`]. It has no
//! clock, files, threads or globals, so the same game, seed and commands give the same state on
//! every platform.
//!
//! Ask [`World::prompt`], answer with [`World::apply`], and show the [`Event`]s that come back.
//! [`World::options`] lists the commands and why any would be refused. Clone a world to try a
//! branch; keep one with a [`Save`], or a whole run with a [`Recording`].
//!
//! ```
#![doc = include_str!("../examples/errand.rs")]
//! ```

mod buttons;
mod command;
pub mod dungeon;
mod event;
pub mod field;
pub mod minigame;

mod prompt;
mod recording;
mod refusal;
mod rng;
mod save;
mod script;
pub mod stage;
mod state;
mod story;
pub mod survey;
mod value;
mod world;

pub use buttons::Buttons;
pub use command::{Command, Edit, Offer};
pub use event::Event;
pub use field::{Goal, Meeting};
pub mod battle;
pub mod party;
pub mod town;
pub use prompt::*;
pub use recording::{Chapter, Check, Origin, Recording, ReplayError, Runs};
pub use refusal::Refusal;
pub use rng::{Fate, Rng, Roll};
pub use save::{Loss, Portrait, Restored, Save, SaveError, Summary};
pub use stage::{FULL, Stage};
pub use story::Story;
pub use value::{Line, Value};
pub use world::{Liberties, Running, World};
