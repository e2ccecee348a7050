//! Yusha's tools for authors: check, test, sim, solve, render, bench, translate and export.

pub mod bench;
pub mod check;
pub mod export;
pub mod lineup;
pub mod page;
pub mod render;
pub mod sim;
pub mod solve;
pub mod test;
pub mod translate;
