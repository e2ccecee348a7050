//! What a Yusha game is: files in, immutable [`GameData`] and diagnostics out.

mod assets;
pub mod battle;
pub mod diagnostic;
pub mod files;
pub mod formula;
mod game;
mod grid;
mod id;
pub mod limits;
mod loader;
pub mod party;
pub mod script;
mod settings;
mod shop;
mod source;
mod sprite;
mod terrain;
mod theme;
pub mod tiles;
pub mod toml;
mod variable;
mod words;

pub use assets::{Art, Assets, Audio};
pub use diagnostic::{Diagnostic, Severity};
pub use game::{GameData, Loaded};
pub use grid::{Area, Dir, Pos};
pub use id::{Id, Kind, Table};
pub use loader::{Loader, is_id, is_id_char, plain_id};
pub use settings::Settings;
pub use shop::{Shop, Ware};
pub use source::{Source, Spot, narrow};
pub use sprite::Sprite;
pub use terrain::{Cell, Mark, Terrain};
pub use theme::{Palette, Theme, TitleScreen};
pub use variable::{Flag, Number, Record, Type, Variable, Variables};
pub use words::{Wording, Words, placeholders};
