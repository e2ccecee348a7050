//! The tools, through the crate's public door.

mod tileset;
