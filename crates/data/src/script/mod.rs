//! The script language: `.yusha` files in, bytecode out.
//!
//! A file is cut into an outline of indented lines, and each line into words. The first words
//! pick a row of the command table in `commands/`, whose function reads the rest and emits [`Op`]s.

pub(crate) mod commands;
pub(crate) mod compile;
mod expr;
mod op;
pub(crate) mod outline;
pub mod reference;
mod route;
mod stage;
mod text;
pub(crate) mod words;

use std::sync::Arc;

pub use commands::dialogue::is_speaker;
pub use compile::{Moment, Recurs, TroopScript};
pub use expr::*;
pub use op::*;
pub use route::*;
pub use stage::*;
pub use text::*;

use crate::{Kind, Type};

/// A compiled script. A shared one's key is its name; an event's names the event and trigger.
#[derive(Debug, Default)]
pub struct Script {
    pub ops: Vec<Op>,
    /// The type of each local variable. The arguments come first.
    pub locals: Vec<Type>,
    /// Whether it asks after the buttons, so that time must not be skipped while it waits.
    pub reads_buttons: bool,
    /// A hash of its text. A save resumes a running script only if this has not changed.
    pub fingerprint: u64,
    pub file: Arc<str>,
    /// The line that opens it.
    pub line: u32,
    /// The line of each op.
    pub lines: Vec<u32>,
}

impl Kind for Script {
    const NAME: &'static str = "script";
}
