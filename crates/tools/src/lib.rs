//! Yusha's tools for authors: check, render, bench and sim.

pub mod render;
pub mod tileset;
