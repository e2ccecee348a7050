//! Dungeons: how their walls look, and the plans from which their floors are generated.
//!
//! Each floor is an ordinary [`crate::map::Map`] with ordinary events. Only where things stand is
//! left to the generator, so the map's own layout is a *kit*: blank ground of the floor's size, and
//! under it every [`Piece`] that the floor must hold. Scripts name cells of the kit, and a
//! generated floor says where each of them went.

mod floors;
mod furniture;
mod kit;
mod lattice;
mod plan;
mod recipe;
mod room;
mod theme;

pub(crate) use floors::{drafts, is_generated};
pub(crate) use furniture::{first_person, generate};
pub use lattice::Lattice;
pub use plan::{Extra, FLOOR, LOOT_ROLLS, Piece, Plan, Purpose, Room, Style, WALL};
pub(crate) use recipe::Recipe;
pub use theme::{DungeonTheme, Overhead};
