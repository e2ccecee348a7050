//! The tools, through the crate's public door.

mod check;
mod solve;
mod tileset;
