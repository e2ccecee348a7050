//! What battles and full-screen pictures need beyond plain grids.

mod shapes;

pub mod battlers;
pub mod scenery;
