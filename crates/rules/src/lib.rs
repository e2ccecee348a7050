//! The deterministic rules of a Yusha game: field, scripts, party, battle and saves.

mod rng;

pub use rng::{Fate, Rng, Roll};
