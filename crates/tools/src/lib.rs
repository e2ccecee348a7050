//! Yusha's tools for authors: check, test, sim, solve, render, bench, translate and export.
//!
//! Each module is the work behind the `yusha` subcommand of its name. It takes a game that
//! `yusha_data` has loaded, and plays it, where it must, through `yusha_rules::World`. [`page`]
//! writes the HTML reports, and [`lineup`] makes the parties that are tried.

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
