//! The tools, through the crate's public door.

mod solve;
mod check;
mod tileset;
