//! Generators for the sheets that maps need: autotiles and walking people.

pub mod autotile;
pub mod walker;
