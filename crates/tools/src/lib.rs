//! Yusha's tools for authors: check, render, bench and sim.

pub mod bench;
pub mod export;
pub mod lineup;
pub mod page;
pub mod render;
pub mod sim;
pub mod test;
pub mod translate;
