//! What a Yusha game is: files in, immutable [`GameData`] and diagnostics out.
//!
//! [`GameData::load`] takes any [`files::Files`]: a [`files::Folder`], a [`files::Pack`] or a
//! [`files::Bundle`] in memory, usually [`files::Layered`] over `yusha_stock::ASSETS`. The result,
//! [`Loaded`], has every [`Diagnostic`], and the game unless one is an error.
//!
//! Each kind of thing is a [`Table`]. [`Table::find`] turns a text id into a typed [`Id`], which
//! indexes it. The crate `yusha-rules` plays the game, and its front page has a whole example.

mod album;
mod allow;
mod animation;
mod assets;
pub mod battle;
mod button;
mod composed;
pub mod diagnostic;
pub mod dungeon;
mod examination;
pub mod field;
pub mod files;
mod fonts;
pub mod formula;
mod game;
mod grid;
mod id;
mod index;
mod kept;
pub mod language;
pub mod limits;
mod loader;
pub mod map;
mod menu;
pub mod minigame;
pub mod motion;
mod needs;
pub mod party;
mod renamed;
pub mod scenario;
pub mod script;
mod settings;
mod shop;
mod source;
mod sprite;
mod terrain;
mod theme;
pub mod tiles;
pub mod tileset;
pub mod toml;
mod variable;
mod words;

pub use album::AlbumEntry;
pub use allow::{Allowance, Allowances};
pub use animation::Animation;
pub use assets::{Art, Assets, Audio};
pub use button::Button;
pub use composed::is_whole_letter;
pub use diagnostic::{Diagnostic, Severity};
pub use fonts::Fonts;
pub use game::{Care, GameData, Loaded};
pub use grid::{Area, Dir, Pos};
pub use id::{Id, Kind, Table};
pub use index::{Definition, Index};
pub use loader::{Loader, is_id, is_id_char, plain_id};
pub use menu::MenuEntry;
pub use needs::Needs;
pub use settings::Settings;
pub use shop::{Shop, Ware};
pub use source::{Source, Spot, decode, narrow};
pub use sprite::Sprite;
pub use terrain::{Cell, Mark, Terrain};
pub use theme::{Palette, Theme, TitleScreen};
pub use variable::{Flag, Number, Record, Type, Variable, Variables};
pub use words::{Wording, Words, placeholders};
